import numpy as np
import pytest
from pytest import approx

from tests.samples import AWKWARD, lab_for, random_table, sample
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


@pytest.mark.parametrize(
    ("asked", "shown"), [(3, True), (344, True), (4, False), (0, False), (999, False)]
)
def test_a_row_is_shown_or_else_the_view_says_why_not(client, asked, shown):
    params = {"dataset": "penguins", "hat_row": asked}
    values = VIEW.still(lab_for(**params)).values
    assert values["row"] in values["rows"]
    assert (values["row"] == asked) == shown
    page = client.post("/lab", data={**params, "view": "hat"}).text
    assert (f"Row {values['row']} is shown instead" in page) != shown


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("letters", ["HH", "MM", "HM", "MHH"])
def test_applying_h_and_m_moves_y_as_the_matrices_do(seed, letters):
    s = sample(seed)
    values = VIEW.still(lab_for(**s.form, hat_show="acts", hat_apply=letters)).values
    H = s.X @ np.linalg.pinv(s.X)
    vector = s.y - s.y.mean() * values["centred"]
    for letter, image in zip(letters, values["images"][1:], strict=True):
        before, vector = vector, H @ vector if letter == "H" else vector - H @ vector
        assert image.entries == approx(vector[: len(image.entries)], abs=1e-9)
        assert image.moved == approx(np.linalg.norm(vector - before), abs=1e-9)
        assert np.linalg.norm(image.tip) == approx(np.linalg.norm(vector), abs=1e-9)


@pytest.mark.parametrize("letters", ["HHHH", "X", "h"])
def test_other_letters_are_refused(client, letters):
    reply = client.post("/lab", data={"view": "hat", "hat_apply": letters})
    assert "of the letters H and M" in reply.text


def test_a_long_table_is_sampled():
    lab = lab_for(data=random_table(10_000, 2))
    assert len(to_json(VIEW.still(lab).figures)) < 100_000
    assert len(to_json(VIEW.live(lab))) < 6000


@pytest.mark.parametrize("case", AWKWARD)
def test_every_facet_on_awkward_tables(client, case):
    form = {**AWKWARD[case], "view": "hat"}
    page = client.post("/lab", data={**form, "hat_show": "identities"}).text
    assert (page.count("✓"), page.count("✗")) == (7, 0)
    for facet in ("H", "M", "acts"):
        assert (
            client.post(
                "/lab", data={**form, "hat_show": facet, "nudge": 1e100, "hat_apply": "MH"}
            ).status_code
            == 200
        )
