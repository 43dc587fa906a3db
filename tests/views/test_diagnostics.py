import re

import numpy as np
import pytest
import statsmodels.api as sm

from tests.samples import AWKWARD, as_csv, lab_for
from tests.views.printed import NUMBER, TABLES, gives, value
from webapp.drawing.panel import Inapplicable
from webapp.drawing.sample import MOST_POINTS
from webapp.views.diagnostics import VIEW


def panel(**params):
    return VIEW.still(lab_for(**params))


def drawn(figure, name="points"):
    (mark,) = (mark for mark in figure.marks if mark.get("name") == name)
    return mark


def test_thinning_keeps_the_most_extreme_rows_and_the_selected_one():
    random = np.random.default_rng(1)
    X, y = random.standard_t(3, (20_000, 2)), random.standard_t(3, 20_000)
    oracle = sm.OLS(y, sm.add_constant(X)).fit()
    influence = oracle.get_influence()
    measures = oracle.resid, oracle.fittedvalues, influence.hat_matrix_diag
    ends = [sign * values for values in measures for sign in (1, -1)]
    wanted = {i + 1 for v in [*ends, influence.cooks_distance[0]] for i in np.argsort(v)[-50:]}
    for figure in panel(data=as_csv(X, y), diagnostics_row=777).figures.values():
        rows = set(drawn(figure)["rows"])
        assert wanted | {777} <= rows
        assert len(rows) <= MOST_POINTS + 1


def test_rows_are_numbered_as_in_the_table():
    data = "x,y\n1,2\n2,\n3,5\n4,4\n5,6\n6,20"
    shown = panel(data=data)
    assert drawn(shown.figures["diagnostics-qq"])["rows"].tolist() == [1, 3, 4, 5, 6]
    assert shown.values["selected"]["row"] == 6
    assert panel(data=data, diagnostics_row=3).values["selected"]["y"] == 5
    assert panel(data=data, diagnostics_row=2).values["selected"]["row"] == 6


def test_anscombes_odd_rows_are_found():
    third, fourth = panel(dataset="anscombe-3"), panel(dataset="anscombe-4")
    assert third.values["selected"]["row"] == 3
    assert third.values["moved"] == {"name": "x", "before": "0.4997", "after": "0.3454"}
    assert fourth.values["selected"]["row"] == 8
    assert drawn(fourth.figures["diagnostics-leverage"], "pinned")["rows"].tolist() == [8]
    assert 8 not in drawn(fourth.figures["diagnostics-qq"])["rows"]


def test_an_exact_fit_has_nothing_to_diagnose():
    with pytest.raises(Inapplicable):
        panel(**AWKWARD["exact fit"])


@pytest.mark.parametrize("case", AWKWARD)
def test_a_single_plot_explains_a_row_of_any_table(client, case):
    form = {**AWKWARD[case], "view": "diagnostics", "diagnostics_plot": "leverage"}
    page = client.post("/lab", data={**form, "diagnostics_row": 2}).text
    assert ("Row 2" in page) != ("nothing to diagnose" in page)


@pytest.mark.parametrize("case", TABLES)
def test_the_worked_r_and_d_multiply_out(case):
    lines = VIEW.still(lab_for(**TABLES[case])).values["worked"]
    first, second = (
        re.findall(NUMBER, re.sub(r"1-|\^2|\\dfrac", "", line.split(" = ", 2)[2])) for line in lines
    )
    e, sigma, h = value(first[:3])
    assert gives(e / sigma / (1 - h) ** 0.5, first[3])
    r, rank, h, again = value(second[:4])
    assert gives(r**2 / rank * h / (1 - again), second[4])


@pytest.mark.parametrize(
    ("row", "words"), [(99, "from 1 to 5"), (0, "from 1 to 5"), (2, "left out")]
)
def test_a_row_that_is_not_in_the_fit_gets_a_plain_message(client, row, words):
    form = {"view": "diagnostics", "diagnostics_row": row, "exclude": 2}
    message = re.search(rf"<strong>Row {row} .*?</strong>", client.post("/lab", data=form).text)
    assert words in message[0]
