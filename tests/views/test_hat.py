import numpy as np
import pytest
from pytest import approx

from tests.samples import AWKWARD, lab_for, random_table
from webapp.drawing.readout import to_json
from webapp.views.hat import VIEW


def series(lab, name):
    moving = VIEW.live(lab).marks["hat-effect"]
    return next(mark["values"] for mark in moving if mark.get("name") == name)


def test_the_nudged_fit_is_the_fit_of_the_nudged_data():
    x, y = np.arange(1, 6), np.array([2, 3 + 1.5, 5, 4, 6])
    lab = lab_for(x=["x", "x^2"], hat_row=2, nudge=1.5)
    assert series(lab, "after") == approx(np.polyval(np.polyfit(x, y, 2), x))


def test_the_worked_example():
    assert VIEW.still(lab_for(hat_row=1)).values["column"] == approx([0.6, 0.4, 0.2, 0, -0.2])
    assert series(lab_for(hat_row=1, hat_show="M", nudge=1), "after") == approx(
        [0.4, -0.4, -0.2, 0, 0.2]
    )
    assert VIEW.still(lab_for(hat_show="identities")).values["traces"] == {"H": 2, "M": 3}


@pytest.mark.parametrize(("asked", "row"), [(3, 3), (4, 5), (344, 344)])
def test_rows_are_the_tables_own(asked, row):
    values = VIEW.still(lab_for(dataset="penguins", hat_row=asked)).values
    assert values["row"] == row
    assert row in values["rows"]


def test_a_long_table_is_sampled():
    lab = lab_for(data=random_table(10_000, 2))
    assert len(to_json(VIEW.still(lab).figures)) < 100_000
    assert len(to_json(VIEW.live(lab))) < 6000


@pytest.mark.parametrize("case", AWKWARD)
def test_every_facet_on_awkward_tables(client, case):
    form = {**AWKWARD[case], "view": "hat"}
    page = client.post("/lab", data={**form, "hat_show": "identities"}).text
    assert (page.count("✓"), page.count("✗")) == (7, 0)
    for facet in "HM":
        assert (
            client.post("/lab", data={**form, "hat_show": facet, "nudge": 1e100}).status_code == 200
        )
