import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import AWKWARD, lab_for, random_table
from webapp.views.compare import VIEW
from webapp.views.compare.history import MOST_MODELS, TRIED, spell

FACTORS = ("size", "value", "momentum", "low_vol")
NAMES = st.sampled_from([".", "-", "a", "b", ".,", "a,b", '"', "a\nb", " 身高 "])


def values(**params):
    return VIEW.still(lab_for(**params)).values


@given(st.lists(st.lists(NAMES, max_size=4).map(tuple), max_size=8))
def test_the_address_gives_back_the_models(models):
    assert TRIED.read(spell(models)) == tuple(models)


def test_it_opens_on_the_model_built_up_term_by_term():
    entries = values(dataset="factors")["entries"]
    assert [entry.terms for entry in entries] == [FACTORS[:k] for k in range(5)]
    assert [entry.current for entry in entries] == [False] * 4 + [True]


def test_going_back_adds_no_row_and_a_branch_names_its_parent():
    tried = ["size", ".,value", ".,momentum"]
    back = values(dataset="factors", tried=tried, x=["value", "size"])
    assert (len(back["entries"]), back["current"].number) == (3, 2)
    step = values(dataset="factors", tried=tried, x=["size", "signal"])["current"].step
    assert (step.parent, step.added, step.removed) == (0, ("signal",), ())


def test_noise_raises_r2_while_bic_refuses_it_and_the_list_stays_bounded():
    shown = values(dataset="factors")
    for _ in range(7):
        changes = shown["noise"][5]
        shown = values(dataset="factors", x=list(changes["x"]), tried=changes["tried"])
        assert shown["entries"][shown["best"]["bic"] - 1].terms == FACTORS
    r2 = [entry.score.r2 for entry in shown["entries"]]
    assert len(r2) == MOST_MODELS
    assert r2 == sorted(set(r2))


def test_noise_is_not_offered_when_x_is_full():
    noise = values(data=random_table(3, 199))["noise"]
    assert len(noise[1]["x"]) == 200
    assert noise[5] is None


@pytest.mark.parametrize(
    "tried", [["x"] * 31, ['"x'], ["x\ny"], [",".join("x" * 201)], ["x" * 20_001]]
)
def test_a_bad_list_is_refused(client, tried):
    assert client.post("/lab", data={"view": "compare", "tried": tried}).status_code == 422


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("show", ["scores", "coefficients", "residual"])
def test_awkward_tables_take_noise(client, case, show):
    form = {**AWKWARD[case], "view": "compare", "compare_show": show}
    reply = client.post("/lab", data={**form, "tried": ["", "noise(1)", ".,noise(2)", "x,y"]})
    assert reply.status_code == 200
    assert "<img src=x" not in reply.text


def test_coefficients_side_by_side_are_those_of_the_whole_model(fit):
    whole = {"dataset": "stack-loss", "exclude": "21", "robust": 1}
    beside = values(**whole, compare_show="coefficients")["beside"]
    assert [entry.number for entry in beside.entries] == [1, 2, 3, 4]
    alone = fit(**whole, x="air_flow")
    assert beside.rows["air_flow"][:2] == [
        None,
        (f"{alone['beta'][1]:.4g}", f"{alone['se'][1]:.3g}"),
    ]


def test_a_row_left_out_cannot_disqualify_a_model():
    shown = values(data="x,y\n0,1\n1,2\n2,4\n3,3\n4,7", exclude=1, tried="log(x)")
    assert ([entry.terms for entry in shown["entries"]], shown["n"]) == ([("log(x)",), ("x",)], 4)


def test_a_link_with_much_noise_lists_the_model_without_it():
    noise = [f"noise({k})" for k in range(1, 31)]
    entries = values(dataset="factors", x=[*FACTORS, *noise])["entries"]
    assert FACTORS in [entry.terms for entry in entries]
