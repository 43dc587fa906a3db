"""Formulas and terms: what they mean, where their errors point, and that any text is safe."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ols_lab.model.arithmetic import evaluate
from ols_lab.model.design import build_design
from ols_lab.model.formula import formula_of, renamed, without_formula
from ols_lab.model.spec import Model
from ols_lab.model.syntax import parse, spell
from ols_lab.problems import Problem
from ols_lab.tables.read import read_table
from ols_lab.tables.table import Reading
from webapp.content.language import Translator


def table_of(*names):
    """Positive numbers, but `g` and `h` are text and `k` counts 1, 2, 3."""
    random = np.random.default_rng(1)
    fixed = {"g": list("uvw") * 4, "h": list("pq") * 6, "k": [1, 2, 3] * 4}
    columns = [fixed.get(name) or random.uniform(1, 9, 12).round(2) for name in names]
    rows = [names, *zip(*columns, strict=True)]
    return read_table("\n".join("\t".join(map(str, row)) for row in rows), Reading(header=True))


TABLE = table_of("a", "b", "g", "h", "k", "Mkt-RF", "RF", "body mass", "2020", "销量", "y")


@pytest.mark.parametrize(
    ("formula", "y", "x", "intercept"),
    [
        ("log(y) ~ a + I(b^2) + C(k)", "log(y)", ["a", "I(b^2)", "C(k)"], True),
        ("y ~ a*b + k", "y", ["a", "b", "k", "a:b"], True),
        ("y ~ (a + b):k - 1", "y", ["a:k", "b:k"], False),
        ("y ~ 0 + a + a**2 + a^-0.5", "y", ["a", "a^2", "a^-0.5"], False),
        ("y ~ -1 + a*b - b:a", "y", ["a", "b"], False),
        ("y ~ (a + b + k)^2", "y", ["a", "b", "k", "a:b", "a:k", "b:k"], True),
        ("y ~ 1", "y", [], True),
        ("I(y - RF) ~ `Mkt-RF`", "I(y - RF)", ["Mkt-RF"], True),
        ("y − rf ～ Mkt-RF ＋ log（body mass）", "I(y - RF)", ["Mkt-RF", "log(body mass)"], True),
        ("销量 ~ 2020 + np.log(a) + factor(g)", "销量", ["2020", "log(a)", "g"], True),
        ("y ~ g + a:g", "y", ["g", "a:all(g)"], True),
        ("y ~ g * a", "y", ["g", "a", "g:a"], True),
        ("y ~ g + a:rest(g)", "y", ["g", "a:g"], True),
        ('y ~ I(g == "v") + I(a > 2*b)', "y", ['I(g == "v")', "I(a > 2 * b)"], True),
        (
            "log(y) ~ . - g - h - `Mkt-RF` - RF - `body mass` - 2020 - 销量",
            "log(y)",
            list("abk"),
            True,
        ),
    ],
)
def test_what_a_formula_means(formula, y, x, intercept):
    model = without_formula(Model(formula=formula), TABLE)
    assert model == Model(y, tuple(x), intercept)
    assert without_formula(Model(formula=formula_of(model, TABLE)), TABLE) == model


@pytest.mark.parametrize(
    ("formula", "code", "found"),
    [
        ("y ~ a + bdy_mass", "misspelt_name", "bdy_mass"),
        ("y ~ a + zzz", "unknown_name", "zzz"),
        ("y ~ a b", "syntax_unexpected", "b"),
        ("y ~ log(a", "syntax_unclosed", "("),
        ("y ~ `a", "syntax_unclosed", "`"),
        ("y ~ a +", "syntax_unfinished", ""),
        ("y ~ a / b", "formula_arithmetic", "a / b"),
        ("y ~ a - b", "nothing_to_remove", "b"),
        ("y ~ g + (a - b)", "nothing_to_remove", "b"),
        ("y ~ 2 * a", "unknown_name", "2"),
        ("y ~ I(2)", "term_constant", "I(2)"),
        ("y ~ log(a, 2)", "one_argument", "2"),
        ("y ~ __import__('os')", "unknown_function", "__import__('os')"),
        ("y ~ a; b", "syntax_unexpected", ";"),
    ],
)
def test_an_error_points_at_its_place(formula, code, found):
    with pytest.raises(Problem) as caught:
        build_design(TABLE, Model(formula=formula))
    values = caught.value.values
    assert (caught.value.code, formula[values["start"] : values["end"]]) == (code, found)


def test_a_column_of_exactly_the_name_wins():
    table = table_of("a", "b", "a^2", "a:b", "a + b", "log(a)", "y")
    value = {column.name: column.values for column in table.columns}
    design = build_design(table, Model("y", ("a^2", "a:b", "log(a)", "log(a)^2", "a:b:a")))
    expected = [value[name] for name in ("a^2", "a:b", "log(a)")]
    expected += [value["log(a)"] ** 2, value["a:b"] * value["a"]]
    assert np.array_equal(design.X[:, 1:].T, expected)
    product = without_formula(Model(formula="y ~ `a`*`b`"), table)
    assert np.array_equal(build_design(table, product).X[:, 3], value["a"] * value["b"])
    assert without_formula(Model(formula=formula_of(product, table)), table) == product


def test_a_repeated_column_survives_its_formula():
    model = Model("y", ("a", "a"), True)
    again = build_design(TABLE, Model(formula=formula_of(model, TABLE)))
    assert np.array_equal(again.X, build_design(TABLE, model).X)


def test_the_response_is_no_default_predictor():
    assert build_design(table_of("area", "price"), Model("log(price)")).terms == ("area",)


def test_the_model_follows_a_renamed_column():
    model = Model("y", ("x", "x^2", "I(x / 2):g"), True, (3,))
    after = renamed(model, table_of("x", "g", "y"), table_of("my x", "g", "y"))
    assert after == Model("y", ("my x", "my x^2", "I(`my x` / 2):g"), True, (3,))
    after = renamed(Model("y", ("x",)), table_of("x", "y"), table_of("y", "y"))
    assert (after.y, after.x) == ("y_2", ("y",))


def test_a_design_rebuilds_its_own_rows():
    formula = "y ~ centred(a)^2 * g + C(k):log(b) + noise(3) + I(h == 'p')"
    design = build_design(TABLE, Model(formula=formula, exclude=(2,)))
    rebuilt = design.columns_at({v.name: v.values[3:5] for v in design.variables})
    assert np.array_equal(rebuilt, design.X[3:5])
    assert np.isnan(design.columns_at({"g": 0.36})).all()


@pytest.mark.parametrize(
    "text",
    [
        "-2**2",
        "2**-1",
        "2**3**2",
        "1-2-3",
        "8/4/2",
        "1+2*3<8 and not 2>3 or 0",
        "-(1+2)*+3",
        "1e-3",
    ],
)
def test_arithmetic_binds_as_in_python(text):
    assert evaluate(parse(text), {}.__getitem__, {}) == eval(text)


PIECES = [*TABLE.names, *"+-*/^:~(),.`'\" 012[]<", "**", "==", "1e400", " and ", "not ", "x", "\n"]
PIECES += [f"{name}(" for name in ("I", "C", "log", "all", "rest", "centred", "noise", "exp")]
ATOMS = st.sampled_from(["a", "b", "g", "h", "k", "`Mkt-RF`", "1", "0", "2", ".", "noise(1)"])
GRAMMATICAL = st.recursive(
    ATOMS,
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from([*"++**::-/^>", "and", "or"]), inner)
        | st.builds(
            "{}({})".format, st.sampled_from(["I", "C", "log", "all", "centred", "-"]), inner
        )
    ),
    max_leaves=6,
)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | GRAMMATICAL | st.text())
def test_any_text_gives_a_model_or_a_sentence(text):
    for asked in (Model(formula=f"y ~ {text}"), Model(formula=f"{text} ~ a"), Model("y", (text,))):
        try:
            design = build_design(TABLE, asked)
        except Problem as problem:
            assert Translator("en").problem(problem) != Translator("zh").problem(problem)
            continue
        model = Model(design.response, design.terms, design.intercept)
        assert np.array_equal(build_design(TABLE, model).X, design.X)
        again = build_design(TABLE, Model(formula=formula_of(model, TABLE)))
        assert sorted(again.X.T.tolist()) == sorted(design.X.T.tolist())


def test_a_condition_that_is_settled_without_its_column_is_a_constant_column():
    design = build_design(TABLE, Model(formula="I(1 or a) ~ I(0 and b)"))
    assert design.y.tolist() == [1] * design.n and design.X.tolist() == [[1, 0]] * design.n


@given(GRAMMATICAL)
def test_a_tree_is_spelt_as_it_is_read(text):
    assert parse(spell(parse(text))) == parse(text)


@pytest.mark.parametrize(
    "right", ["(" * 5000 + "a", "a+" * 9000 + "a", "-" * 5000 + "a", "a*" * 99 + "a"]
)
def test_an_enormous_formula_is_refused(right):
    with pytest.raises(Problem):
        build_design(TABLE, Model(formula=f"y ~ {right}"))
