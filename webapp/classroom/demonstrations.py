"""The talks that come with the lab, from content/teachers.toml."""

import functools
from urllib.parse import parse_qs

from msgspec import Struct

from webapp.classroom.talk import Slide, Talk
from webapp.content.files import CONTENT, decode
from webapp.content.language import Translator
from webapp.course.format import Text


class DemonstrationSlide(Struct, frozen=True):
    lab: str
    minutes: int
    caption: Text
    notes: Text
    reveal: bool = False


class Demonstration(Struct, frozen=True):
    title: Text
    about: Text
    slides: tuple[DemonstrationSlide, ...]

    def talk(self, t: Translator) -> Talk:
        slides = [
            Slide(
                parse_qs(slide.lab, keep_blank_values=True),
                caption=t.pick(slide.caption),
                notes=t("talk.timed", minutes=slide.minutes) + t.pick(slide.notes),
                reveal=slide.reveal,
            )
            for slide in self.slides
        ]
        return Talk(title=t.pick(self.title), slides=slides)


@functools.cache
def demonstrations() -> dict[str, Demonstration]:
    return decode(CONTENT / "teachers.toml", dict[str, dict[str, Demonstration]])["talks"]
