"""The lesson file, which is a stored format. docs/lessons.md describes it for teachers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Text = Annotated[dict[Literal["en", "zh"], str], Meta(min_length=1)]
Slug = Annotated[str, Meta(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")]


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Mistake(Record, frozen=True):
    """For a blank, `when` is the wrong number; otherwise, a condition on the learner's lab."""

    when: str
    say: Text


class Blank(Record, frozen=True):
    label: str
    value: str
    within: str = ""
    mistakes: tuple[Mistake, ...] = ()


class Choice(Record, frozen=True):
    text: Text
    right: bool = False
    say: Text | None = None


class Step(Record, frozen=True):
    id: Slug
    title: Text
    text: Text
    task: Text
    why: Text
    lab: str = ""
    models: dict[str, str] = {}
    practice: bool = False
    own_table: bool = False
    obstacles: tuple[Mistake, ...] = ()
    goal: str = ""
    solution: str = ""
    mistakes: tuple[Mistake, ...] = ()
    blanks: tuple[Blank, ...] = ()
    choices: tuple[Choice, ...] = ()
    hints: tuple[Text, ...] = ()
    proof: tuple[Text, ...] = ()
    after: str = ""
    same_numbers: bool = False

    @property
    def holds_points(self) -> bool:
        """Whether the task is about the step's own table, so that moving a point would falsify it."""
        follows = any("now." in blank.value for blank in self.blanks)
        return "movable=0" in self.lab.split("&") or (bool(self.blanks) and not follows)

    def __post_init__(self) -> None:
        if sum(map(bool, (self.goal, self.blanks, self.choices))) != 1:
            raise ValueError("A step needs exactly one of `goal`, `blanks` and `choices`")
        if self.choices and sum(choice.right for choice in self.choices) != 1:
            raise ValueError("Exactly one choice needs `right = true`")
        if bool(self.goal) != bool(self.solution):
            raise ValueError("A `goal` and its `solution` go together")


class Lesson(Record, frozen=True):
    format: Literal[1]
    title: Text
    summary: Text
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    order: float = 1000
    optional: bool = False

    def __post_init__(self) -> None:
        ids = [step.id for step in self.steps]
        if repeated := [name for name in ids if ids.count(name) > 1]:
            raise ValueError(f"Two steps have the id `{repeated[0]}`")
