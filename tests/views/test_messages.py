"""Parameters are read as people type them, and messages call them what the page calls them."""

import re

import pytest

from ols_lab.problems import Problem
from tests.samples import lab_for
from webapp.content.language import Translator
from webapp.drawing.chosen import choose_column, choose_row, choose_value
from webapp.state.params import number, numbers
from webapp.views import PARAMS


@pytest.mark.parametrize(
    ("typed", "value"),
    [("１２．５", 12.5), ("−3", -3), ("－３", -3), ("0。5", 0.5), ("1,200", 1200), ("0，5", 0.5)],
)
def test_a_number_is_read_as_people_type_it(typed, value):
    assert number("a", 0, -1e4, 1e4).read([typed]) == value


@pytest.mark.parametrize("typed", ["1，2", "１，２", "1、2", "1; 2", " 1 , 2 "])
def test_a_list_is_read_with_any_comma(typed):
    assert numbers("a", 10).read([typed]) == (1, 2)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_only_a_program_is_told_a_parameters_name(lang):
    t, refused = Translator(lang), 0
    for name, param in PARAMS.items():
        try:
            param.read(["?!"])
        except Problem as problem:
            if "parameter" in problem.values:
                refused += 1
                assert t.problem(problem, for_program=True).startswith(name)
                assert not re.match(rf"{name}\b|\w+_", t.problem(problem), re.ASCII)
    assert refused > 50


def test_what_is_replaced_is_said():
    design, t = lab_for(data="x,y\n1,2\n2,\n3,5\n4,4").study.design, Translator("en")
    assert choose_row(design, 3, 0) == (1, None)
    for asked, words in [(2, "left out"), (0, "from 1 to 4"), (99, "from 1 to 4")]:
        index, note = choose_row(design, asked, 2)
        assert index == 2
        assert words in t.note(note)
        assert "Row 4 is shown" in t.note(note)
    assert choose_column(design, 0, range(2), 1) == (0, None)
    assert "“x” is shown" in t.note(choose_column(design, 7, range(2), 1)[1])
    assert choose_value(2.0, 1.0, 3.0) == (2, None)
    assert "3 is shown instead of 6" in t.note(choose_value(6.0, 1.0, 3.0)[1])


def test_the_other_notation():
    t = Translator("zh", "sst")
    ours = r"TSS=ESS+RSS，β₀ + β̂₁x，$\hat\beta_0 + \beta_{1}\mathrm{RSS}$ PRESS"
    assert t.relabel(ours) == r"SST=SSR+SSE，β₁ + β̂₂x，$\hat\beta_1 + \beta_{2}\mathrm{SSE}$ PRESS"
    assert t.relabel("RSS is also called SSE") == "RSS is also called SSE"
    assert [t.beta(0, True), t.beta(0, False)] == ["β₁", "β₁"]
    assert [Translator("en").beta(0, has) for has in (True, False)] == ["β₀", "β₁"]
    assert "“RSS”" in t("note.column_unavailable", shown="RSS")


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("view=partial&partial_column=gone", "so “x” is shown instead"),
        ("view=inference&inference_facet=nested&inference_drop=9", "This test leaves out: x."),
    ],
)
def test_a_view_says_when_it_shows_another_column(client, query, said):
    assert said in client.get(f"/?{query}").text
    assert said not in client.get("/?" + query.replace("gone", "x").replace("9", "1")).text
