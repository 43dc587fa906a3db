"""The docs and the interface text keep up with the code."""

import re
import string

import msgspec
import pytest

from tests.browser.driver import ROOT
from webapp.content.language import TEXTS
from webapp.course.expressions import FUNCTIONS
from webapp.course.format import Lesson, Step
from webapp.course.proofread import mistake_in
from webapp.course.quantities import DERIVED, FIELDS
from webapp.views import PARAMS, VIEWS

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def undocumented(names, pages):
    text = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob(pages))
    return [name for name in names if f"`{name}`" not in text]


def test_every_parameter_is_documented_on_its_own_page():
    for view in VIEWS.values():
        assert undocumented([param.name for param in view.params], f"views/{view.name}.md") == []
    of_views = {param.name for view in VIEWS.values() for param in view.params}
    assert undocumented(set(PARAMS) - of_views, "*.md") == []


def test_every_key_of_a_fit_is_documented(fit):
    assert undocumented(fit(beta="1,1", ridge=1), "*.md") == []


def test_the_lesson_format_is_documented_and_its_example_works():
    keys = [*Lesson.__struct_fields__, *Step.__struct_fields__, *FIELDS, *DERIVED, *FUNCTIONS]
    assert undocumented(keys, "lessons.md") == []
    example = re.search("```toml(.*?)```", (ROOT / "docs/lessons.md").read_text("utf-8"), re.DOTALL)
    assert mistake_in(msgspec.toml.decode(example[1], type=Lesson).steps[0]) is None


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_text_has_both_languages_with_the_same_values():
    def values(text):
        prose = "".join(text.split("$")[::2])
        return {name for _, name, *_ in string.Formatter().parse(prose) if name}

    assert [key for key, text in TEXTS.items() if values(text["en"]) != values(text["zh"])] == []
