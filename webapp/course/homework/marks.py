"""Pasted hand-in codes to marks. Every answer is marked afresh, and nothing is stored."""

import csv
import io
from collections import Counter
from dataclasses import dataclass, field

from ols_lab.problems import Problem, TooLarge
from webapp.content.language import Translator, shorten
from webapp.course.catalogue import lessons
from webapp.course.homework.assignment import LONGEST_ID, Answer, Assignment, mark
from webapp.course.homework.code import CODE, HandIn, label_in, read_code
from webapp.exports.spreadsheet import inert
from webapp.state import work

MOST_CODES = 1000
MOST_ANSWERS = 10_000
SECONDS_AN_ANSWER = 0.004


@dataclass
class Row:
    """One pasted code."""

    line: int
    student: str
    status: str = "ok"
    """"ok", "damaged", "repeated" for a copy, or "again" for a student's later code."""
    notes: list[str] = field(default_factory=list)
    marks: dict[str, bool | None] = field(default_factory=dict)
    """By `slug/step`; None where there is no answer. It is empty for a code that is not marked."""

    @property
    def score(self) -> int:
        return sum(map(bool, self.marks.values()))


@dataclass(frozen=True)
class Marks:
    rows: list[Row]

    @property
    def places(self) -> list[str]:
        """The steps that were set to any of the students, in the order of the course."""
        everything, asked = Assignment("", tuple(lessons())), set[str]()
        asked.update(*(row.marks for row in self.rows))
        return [place for place in everything.steps if place in asked]

    def right(self, place: str) -> int:
        return sum(bool(row.marks.get(place)) for row in self.rows)

    def as_csv(self) -> str:
        """The marks as CSV. It starts with a byte-order mark, by which Excel recognises UTF-8."""
        out, places = io.StringIO(), self.places
        writer = csv.writer(out)
        writer.writerow(
            ["student", "status", "score", "out_of", *map(inert, places), "line", "note"]
        )
        for row in self.rows:
            totals = [row.score, len(row.marks)] if row.marks else ["", ""]
            cells = ["" if (got := row.marks.get(place)) is None else int(got) for place in places]
            note = inert(" ".join(row.notes))
            writer.writerow([inert(row.student), row.status, *totals, *cells, row.line, note])
        return "\ufeff" + out.getvalue()


def mark_codes(text: str, t: Translator) -> Marks:
    rows: list[Row] = []
    to_mark: list[tuple[Row, Assignment, HandIn]] = []
    by_student: dict[str, list[tuple[Row, HandIn]]] = {}
    for number, code in _codes_in(text):
        rows.append(row := Row(number, shorten(label_in(code), LONGEST_ID)))
        try:
            handed = read_code(code)
            assignment = Assignment.of(handed.student, handed.lessons)
        except Problem as problem:
            row.status, row.notes = "damaged", [t.problem(problem)]
            continue
        row.student = assignment.student
        earlier = by_student.setdefault(assignment.identity, [])
        if copied := next((other for other, same in earlier if same == handed), None):
            row.status, row.notes = "repeated", [t("homework.repeated", line=copied.line)]
            continue
        if earlier:
            row.status, row.notes = "again", [t("homework.again", line=earlier[0][0].line)]
        earlier.append((row, handed))
        to_mark.append((row, assignment, handed))
    if (count := sum(len(handed.answers) for *_, handed in to_mark)) > MOST_ANSWERS:
        raise TooLarge("homework_too_many", codes=MOST_CODES, answers=MOST_ANSWERS)
    work.expect(count * SECONDS_AN_ANSWER)
    usual = Counter(assignment.slugs for _, assignment, _ in to_mark).most_common(1)
    for row, assignment, handed in to_mark:
        for place in assignment.steps:
            row.marks[place] = _earned(assignment, place, handed.answers.get(place, Answer()), t)
        if assignment.slugs != usual[0][0]:
            row.notes.append(t("homework.other_lessons"))
    return Marks(rows)


def _codes_in(text: str) -> list[tuple[int, str]]:
    """Each code with the number of its line. A line without one is kept, so that it is named."""
    if text.count("OLS") > 2 * MOST_CODES or len(text.split("\n", 3 * MOST_CODES)) > 3 * MOST_CODES:
        raise TooLarge("homework_too_many", codes=MOST_CODES, answers=MOST_ANSWERS)
    codes = [
        (number, code)
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip()
        for code in [found[0] for found in CODE.finditer(line)] or [line]
    ]
    if not codes:
        raise Problem("homework_no_codes")
    if len(codes) > MOST_CODES:
        raise TooLarge("homework_too_many", codes=MOST_CODES, answers=MOST_ANSWERS)
    return codes


def _earned(assignment: Assignment, place: str, answer: Answer, t: Translator) -> bool | None:
    """Whether the answer is right, or None if the step was not answered."""
    if answer == Answer():
        return None
    try:
        return mark(assignment.own_step(place), answer, t).passed
    except Problem:  # The answer holds parameters that the lab refuses.
        return False
