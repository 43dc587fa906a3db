import math
import re

import numpy as np
import pytest

from tests.samples import AWKWARD, lab_for, random_table
from webapp.content.language import Translator
from webapp.views.inference import FACETS, VIEW


def panel(**params):
    return VIEW.still(lab_for(**params))


def cells(values):
    rows = [*values["rows"], *[values[key] for key in values if key == "footer"]]
    return {cell.key: cell.text for row in rows for cell in row.cells}


def test_the_worked_example():
    table = cells(panel().values)
    slope = [table[f"{kind}.1"] for kind in ("beta", "se", "t", "p", "low", "high")]
    assert slope == ["0.9", "0.2517", "3.58", "0.0374", "0.0991", "1.701"]
    table = cells(panel(inference_facet="anova").values)
    sums = [table[key] for key in ("ss.model", "ss.residual", "ss.total", "f.model")]
    assert sums == ["8.1", "1.9", "10", "12.79"]


@pytest.mark.parametrize("facet", [facet for facet in FACETS if facet != "predict"])
@pytest.mark.parametrize("case", AWKWARD)
def test_every_number_has_an_explanation(client, case, facet):
    for robust, lang in ((0, "en"), (1, "zh")):
        form = {**AWKWARD[case], "inference_facet": facet, "robust": robust, "lang": lang}
        # The first two lines and the last ones hold every kind of number.
        keys = list(cells(panel(**form).values))
        for key in sorted({*keys[:12], *keys[-10:]}):
            why = panel(**form, explain=key).values["why"]
            words = Translator(lang).html(f"inference.why.{why.text}", **why.values)
            assert not re.search(r"\b(nan|inf|None)\b|<img", " ".join([*why.steps, words])), key
        for key in keys[robust:12:5] + keys[-1 - robust :: -4][:2]:
            page = client.post("/lab", data={**form, "view": "inference", "explain": key}).text
            assert re.search(f'id="explain-{key}"[^>]*aria-pressed="true"', page)
            assert not re.search(r"\b(nan|inf|None)\b|<img src=x", page), key


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"x": ["x", "x"]}, "not_unique"),
        (AWKWARD["two rows"], "saturated"),
        (AWKWARD["exact fit"], "exact"),
        ({"dataset": "anscombe-4", "robust": 1}, "no_robust"),
        ({"x": ["x", "x"], "inference_facet": "nested"}, "no_direction"),
        ({**AWKWARD["kelvin"], "inference_facet": "bands"}, "not_estimable"),
    ],
)
def test_an_undefined_number_says_why(params, reason):
    assert panel(**params).values["why"].text == reason


def test_the_scene_has_the_true_lengths():
    params = {"dataset": "stack-loss", "inference_facet": "nested", "inference_drop": "1,3"}
    study = lab_for(**params).study
    X0, y = study.design.X[:, [0, 2]], study.design.y
    smaller = X0 @ np.linalg.lstsq(X0, y)[0]
    scene = panel(**params).figures["inference-scene"]
    legs = {m["name"]: np.diff(m["p"], axis=0)[0] for m in scene.marks if "name" in m}
    assert legs["step"] @ legs["e"] == 0
    assert legs["step"] @ legs["step"] == pytest.approx(np.sum((study.fit.y_hat - smaller) ** 2))
    assert legs["e"] @ legs["e"] == pytest.approx(study.fit.rss)


def test_the_bands_are_read_off_where_the_link_says():
    text = VIEW.live(lab_for(inference_facet="bands", band_at=3)).text
    assert text["inference.centre.mean"] == "4"
    assert float(text["inference.se.mean"]) == pytest.approx((1.9 / 3 / 5) ** 0.5, rel=1e-3)
    assert float(text["inference.se.new"]) == pytest.approx((1.9 / 3 * 1.2) ** 0.5, rel=1e-3)


def test_choices_that_do_not_suit_the_data_fall_back():
    assert panel(explain="se.7").values["selected"].key == "p.1"
    assert panel(inference_facet="nested", inference_drop="9,0.5").values["dropped"] == (1,)
    values = panel(dataset="longley", inference_facet="bands", band_column=9, band_at=0).values
    assert (values["column"], values["notes"][0].code) == (1, "column_unavailable")
    assert values["track"][0] < values["at"] == 0


@pytest.mark.parametrize("key", ["zzz", "se", "se.", "se.x", "sd.1", "r2.1", "p.1.2"])
def test_a_cell_that_no_table_has_is_refused(client, key):
    page = client.post("/lab", data={"view": "inference", "explain": key})
    assert page.status_code == 422
    assert f"The selected number cannot be “{key}”" in page.text
    assert client.post("/api/fit", data={"explain": key}).json["error"]["parameter"] == "explain"


@pytest.mark.parametrize("facet", [facet for facet in FACETS if facet != "predict"])
def test_a_selected_cell_survives_a_change_of_tab_and_model(facet):
    for key in cells(panel(dataset="stack-loss", inference_facet=facet, robust=1).values):
        for other in FACETS:
            assert panel(inference_facet=other, explain=key).values["facet"] == other


def test_a_p_that_underflows_is_a_bound():
    assert "< 10⁻³⁰⁰" in cells(panel(data=random_table(5000, 3)).values).values()


@pytest.mark.parametrize(
    ("params", "expected"),
    [
        ({"band_at": 6}, (6.70, 3.03, 10.37)),
        ({"dataset": "penguins", "x": "species", "band_at": 1}, (3733, 2817, 4649)),
        (
            {"dataset": "stack-loss", "x": ["air_flow", "air_flow^2", "water_temp"], "band_at": 75},
            (27.64, 19.67, 35.61),
        ),
    ],
)
def test_the_bands_move_a_variable_and_not_a_column(params, expected):
    text = VIEW.live(lab_for(inference_facet="bands", **params)).text
    shown = [float(text[f"inference.{kind}.new"]) for kind in ("centre", "low", "high")]
    assert shown == pytest.approx(expected, rel=1e-3)
    assert bool(text["inference.outside"]) == (params["band_at"] == 6)


def test_a_one_sided_test_takes_one_tail(fit):
    greater, less = (panel(alternative=side).values for side in ("greater", "less"))
    assert (cells(greater)["p.1"], greater["verdict"]) == ("0.0187", "greater")
    assert (cells(less)["p.1"], less["verdict"]) == ("0.981", "kept")
    assert fit(alternative="greater")["p_values"][1] == pytest.approx(0.018693, rel=1e-4)
    assert panel(alternative="greater", explain="t.1").values["why"].values[
        "critical"
    ] == pytest.approx(2.353363)


def test_predictions_are_listed_and_bad_rows_stay_to_be_mended(client):
    (case,) = panel(at="x\n6").values["cases"]
    assert (case.numbers, case.outside) == (["6.7", "4.044", "9.356", "3.03", "10.37"], True)
    page = client.post("/lab", data={"view": "inference", "at": "x\n6\nseven"})
    assert page.status_code == 200
    assert "“seven” for x" in page.text and "6\nseven</textarea>" in page.text


@pytest.mark.parametrize("case", AWKWARD)
def test_any_model_opens_on_a_prediction(client, case):
    assert panel(**AWKWARD[case], inference_facet="predict").values["problem"] is None
    page = client.post(
        "/lab", data={**AWKWARD[case], "view": "inference", "inference_facet": "predict"}
    )
    assert page.status_code == 200
    assert not re.search(r"\b(nan|inf|None)\b|<img src=x", page.text)


def redone(tex):
    """The value of a printed step, by Python's own arithmetic."""
    tex = re.sub(r"\{\\times\}10\^\{(-?\d+)\}", r"e\1", re.sub(r"\\htmlClass\{\w+\}", "", tex))
    tex = re.sub(r"\{(-?[\d.]+(?:e-?\d+)?)\}", r"(\1)", tex).replace("{(", "{ (")
    tex = tex.replace(r"\times", "*").replace(r"\sqrt", "math.sqrt").replace("}{", ")/(")
    tex = re.sub(r"\\dfrac(\([^()]*\))(?=\()", r"\1/", tex).replace(r"\dfrac", "")
    return eval(tex.lstrip("= ").replace("{", "(").replace("}", ")"), {"math": math})


@pytest.mark.parametrize("dataset", ["trend", "longley", "stack-loss", "penguins"])
def test_printed_arithmetic_multiplies_out(dataset):
    lines = {
        "coefficients": "se.0 se.1 t.0 t.1 low.0 high.0 low.1 high.1 sigma.fit r2.fit",
        "anova": "ss.1 ms.model f.1 f.model ss.total ms.residual",
        "nested": "ss.extra ss.smaller f.extra",
    }
    for facet, keys in lines.items():
        for key in keys.split():
            *_, step, result = (
                panel(dataset=dataset, inference_facet=facet, explain=key).values["why"].steps
            )
            assert result.startswith("= ")
            digits = len(re.sub(r"\D", "", result.partition("{\\times")[0]).lstrip("0"))
            last_place = 10 ** (math.floor(math.log10(abs(redone(result)))) + 1 - digits)
            assert abs(redone(step) - redone(result)) <= 0.500001 * last_place, (key, step, result)
