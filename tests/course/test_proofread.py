"""A teacher's lesson: what its texts may hold, and the mistakes that are caught at start-up."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.content.language import Translator
from webapp.course import tex
from webapp.course.attempt import open_step
from webapp.course.format import Step
from webapp.course.judge import judge
from webapp.course.proofread import mistake_in

BLANK = {"label": "b", "value": "beta[1]"}


def step(text="Text", **keys):
    texts = {name: {"en": text} for name in ("title", "text", "task", "why")}
    task = {} if "goal" in keys else {"blanks": [BLANK]}
    return msgspec.convert({"id": "a", **texts, **task, **keys}, Step)


def shown(text):
    return open_step(step(), Translator("en")).prose({"en": text}, inline=True)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"blanks": [{**BLANK, "value": "beta[2]"}]}, "`blanks[0].value`: `beta[2]` is undefined"),
        ({"blanks": [{**BLANK, "value": "now.beta[2]"}]}, "undefined"),
        ({"blanks": [{**BLANK, "value": "1 / (n - 5)"}]}, "undefined"),
        ({"blanks": [{**BLANK, "label": r"$\hat$"}]}, "`blanks[0].label`"),
        ({"goal": "now.my_rss < 1", "solution": "reveal=1"}, "does not reach"),
        ({"obstacles": [{"when": "n == 5", "say": {"en": "No."}}]}, "never be passed"),
        ({"after": "revel=1"}, "`after`: `revel` is not a parameter"),
        ({"text": r"$\frac{1}{2$"}, "} is missing"),
        ({"text": r"$\frac{1}$"}, "lacks an argument"),
        ({"text": r"$\betta_1$"}, r"\betta is not a command"),
        ({"text": r"$\begin{pmatrix} 1 \end{bmatrix}$"}, r"\end{pmatrix} is missing"),
        ({"text": r"$\left( x$"}, r"\right is missing"),
        ({"text": "$x^$"}, "lacks an argument"),
        ({"text": "$x_1_2$"}, "twice"),
    ],
)
def test_a_mistake_is_named_with_its_place(keys, said):
    assert said in mistake_in(step(**keys))


@pytest.mark.parametrize(
    "formula",
    [
        r"\left\{ \begin{array}{cc} a & b \\ c & d \end{array} \right.",
        r"\operatorname{Var}(\hat\beta_1) \le \frac12 \sigma^2 \mathbb{E}[x_i^2] \cdots 95\%",
        r"\sqrt[3]{x} \widehat{y} \boldsymbol\beta \quad \text{if } \arg\min_\beta \varepsilon",
        r"\begin{aligned} a &= \bar{y} \\ b &\approx {{beta[1]}} \end{aligned}",
    ],
)
def test_sound_formulas_pass(formula):
    assert mistake_in(step(f"$${formula}$$")) is None


def test_a_blank_may_ask_about_a_column_that_the_learner_adds():
    assert mistake_in(step(lab="show=data", blanks=[{**BLANK, "value": "now.beta[2]"}])) is None


@given(st.lists(st.sampled_from([*"{}^_&x% \n", r"\left", r"\right", r"\end{x}", "\\", r"\frac"])))
def test_any_formula_can_be_checked(tokens):
    assert tex.fault_in("".join(tokens) + "\n {") is not None


@pytest.mark.parametrize("text", ["It costs $5, or $6.", r"It costs \$5, or \$6."])
def test_a_price_is_not_a_formula(text):
    assert shown(text) == "It costs $5, or $6."
    assert shown(text + " So $x$").count("data-tex") == 1


def test_a_tiny_number_is_printed_and_a_sum_that_cancels_is_zero():
    attempt = open_step(step(lab="dataset=penguins"), Translator("en"))
    assert "×10⁻" in attempt.prose({"en": "{{p_value[1]}}"})
    assert attempt.prose({"en": "{{sum(e)}} {{tss - ess - rss}}"}, inline=True) == "0 0"


def test_numbers_in_a_label_are_worked_out_in_feedback():
    blanks = [{**BLANK, "label": "Mean of {{n}}"}, BLANK]
    verdict = judge(open_step(step(blanks=blanks), Translator("en")), ["7", "0.9"])
    assert verdict.feedback == ["Mean of 5: That is too high."]
