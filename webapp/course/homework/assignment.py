"""The lessons that a teacher sets, as one student gets them. A "place" is `slug/step`."""

import hashlib
import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from msgspec import Struct
from msgspec.structs import replace

from ols_lab.problems import Problem
from webapp.content.language import Translator
from webapp.course.attempt import Attempt, open_step, read_query
from webapp.course.catalogue import lessons
from webapp.course.format import Mistake, Step, Text
from webapp.course.homework.tables import redrawn
from webapp.course.judge import Verdict, judge, obstacle_in
from webapp.course.practice import practice_table
from webapp.state.model import FITTING, MODEL, model_fields
from webapp.state.page import BETA, PAGE, SHOW
from webapp.state.reading import DATA, DATASET, READING, SOURCE, TABLE
from webapp.state.state import Fields, State
from webapp.state.study import open_table
from webapp.views import PARAMS

LONGEST_ID = 40
MOST_TABLES_TRIED = 20
ENGLISH = Translator("en")
TABLE_PARAMS = {param.name for param in (*SOURCE, *READING)}
MODEL_PARAMS = {param.name for param in (*MODEL, *FITTING)}
PAGE_PARAMS = {param.name for param in PAGE if param is not BETA}


class Answer(Struct, frozen=True, omit_defaults=True):
    """What a student gave for one step."""

    typed: tuple[str, ...] = ()
    """The text in each blank, or the index of the choice."""
    lab: dict[str, tuple[str, ...]] = {}
    """The parameters of the lab that the student changed."""


@dataclass(frozen=True)
class Assignment:
    student: str
    slugs: tuple[str, ...]

    @classmethod
    def of(cls, student: str, slugs: Sequence[str]) -> "Assignment":
        """Full-width letters and stray spaces in the ID are tidied away, so that it has one form."""
        student = " ".join(unicodedata.normalize("NFKC", student).split())
        if not 0 < len(student) <= LONGEST_ID or not student.isprintable():
            raise Problem("homework_id", limit=LONGEST_ID)
        return cls(student, chosen_lessons(slugs))

    @property
    def identity(self) -> str:
        """The same for two IDs that differ only in case."""
        return self.student.casefold()

    @property
    def steps(self) -> dict[str, Step]:
        """The steps by place, as the lessons have them, before a student's numbers are put in."""
        return {f"{slug}/{step.id}": step for slug in self.slugs for step in lessons()[slug].steps}

    def own_step(self, place: str) -> Step:
        """The step with this student's numbers, and without anything that gives its answer."""
        step = self.steps[place]
        shared = open_step(step, ENGLISH)
        for table in self._tables(place, shared):
            if _can_be_done(own := _as_homework(shared, table)):
                return own
        return _as_homework(shared, None)

    def _tables(self, place: str, shared: Attempt) -> Iterator[str]:
        """Yield tables to try for this student, always in the same order. A multiple-choice step
        gets none, since other numbers could make another choice right."""
        step, lab = shared.step, shared.start
        if step.choices or step.same_numbers or TABLE_PARAMS & _named_in(step.solution):
            return
        for turn in range(MOST_TABLES_TRIED):
            digest = hashlib.sha256(f"{self.identity}\n{place}\n{turn}".encode()).digest()
            seed = int.from_bytes(digest[:4], "big")
            if step.practice:
                yield practice_table(seed)
            elif table := redrawn(open_table(lab.state), lab.study, seed):
                yield table


def chosen_lessons(slugs: Sequence[str]) -> tuple[str, ...]:
    """Each once, in the order of the course."""
    if unknown := [slug for slug in slugs if slug not in lessons()]:
        raise Problem("homework_lesson", name=unknown[0])
    if not slugs:
        raise Problem("homework_empty")
    return tuple(slug for slug in lessons() if slug in slugs)


def _named_in(query: str) -> set[str]:
    return {part.partition("=")[0] for part in query.split("&")}


def _as_homework(shared: Attempt, table: str | None) -> Step:
    """The step on `table`, or on its own table if that is None, with everything removed that would
    give the answer away."""
    step, parts = shared.step, shared.step.lab.split("&")
    fields = read_query("&".join(part for part in parts if "{{" not in part))
    needs_the_table = (TABLE_PARAMS | MODEL_PARAMS) & _named_in(step.solution)
    hidden = {"reveal"} if needs_the_table else {"reveal", "data"}
    fields[SHOW.name] = [part for part in shared.start[SHOW] if part not in hidden] or ["none"]
    if table:
        fields = {k: v for k, v in fields.items() if k not in TABLE_PARAMS | MODEL_PARAMS}
        model = model_fields(shared.start.study.model)
        fields |= {DATA.name: [table], **{k: list(v) for k, v in model.items() if k != "exclude"}}
    if DATA.name not in _named_in(step.solution):
        fields["movable"] = ["0"]
    blanks = [
        replace(blank, mistakes=tuple(_without_numbers(blank.mistakes))) for blank in step.blanks
    ]
    return replace(
        step,
        lab="&".join([urlencode(fields, doseq=True), *(part for part in parts if "{{" in part)]),
        practice=step.practice and not table,
        own_table=False,
        blanks=tuple(blanks),
        hints=tuple(hint for hint in step.hints if not _has_numbers(hint)),
        why={"en": ""},
        proof=(),
        after="",
    )


def _has_numbers(text: Text) -> bool:
    return any("{{" in source for source in text.values())


def _without_numbers(mistakes: Sequence[Mistake]) -> Iterator[Mistake]:
    """Advice that quotes a computed number might quote the answer, so a plain line replaces it."""
    plain: Text = {"en": Translator("en")("homework.slip"), "zh": Translator("zh")("homework.slip")}
    return (replace(m, say=plain) if _has_numbers(m.say) else m for m in mistakes)


def _can_be_done(step: Step) -> bool:
    """Whether the step's table leaves the task possible and not done already, and gives no known
    mistake the same value as the right answer."""
    try:
        attempt = open_step(step, ENGLISH)
        if step.goal:
            return attempt.value(step.goal) != 1 and attempt.solved().value(step.goal) == 1
        return not obstacle_in(attempt) and all(
            math.isfinite(value := attempt.value(blank.value))
            and not any(math.isclose(attempt.value(m.when), value) for m in blank.mistakes)
            for blank in step.blanks
        )
    except Problem:
        return False


def answer_to(step: Step, typed: Sequence[str], lab: Fields) -> Answer:
    """The answer that is given by what is typed, or else by the lab as the student has it."""
    if not step.goal:
        return Answer(tuple(typed[: len(step.blanks) or 1]) if any(typed) else ())
    start = open_step(step, ENGLISH).start.state.fields
    # An empty value asks for the default, in place of one that the step gives and the lab has lost.
    now = {**dict.fromkeys(start if lab else (), ("",)), **lab}
    changes = _changeable(step, now)
    return Answer(lab={name: sent for name, sent in changes.items() if sent != start.get(name)})


def _changeable(step: Step, lab: Fields) -> dict[str, tuple[str, ...]]:
    """The parameters of `lab` that the task lets a student change. The others are ignored, so that
    neither another table nor `reveal=1` can earn a mark."""
    fixed = ((TABLE_PARAMS | MODEL_PARAMS) - _named_in(step.solution)) | PAGE_PARAMS | {TABLE.name}
    return {name: tuple(lab[name]) for name in lab if name in PARAMS and name not in fixed}


def _attempt_with(step: Step, answer: Answer, t: Translator) -> Attempt:
    """The step, with the lab as the answer leaves it."""
    attempt = open_step(step, t)
    changes = _changeable(step, answer.lab) if step.goal else {}
    kept = attempt.start.state.without([DATA] if DATASET.name in changes else [])
    return open_step(step, t, now=State.parse({**kept.fields, **changes}, PARAMS))


def mark(step: Step, answer: Answer, t: Translator) -> Verdict:
    attempt = _attempt_with(step, answer, t)
    obstacle = obstacle_in(attempt)
    return Verdict(False, [obstacle]) if obstacle else judge(attempt, answer.typed)
