"""Five textbook exercises through the page alone, and the formula box and the scatter they use."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from playwright.sync_api import expect


def type_formula(lab, text):
    lab.page.fill("#formula", text)
    lab.page.keyboard.press("Enter")
    return lab.settle()


def best(lab):
    return lab.settle().payload["sliders"]["best"]


def open_pickers(lab):
    lab.page.click("#predictors")
    expect(lab.page.locator("#terms")).to_be_visible()


def test_b_is_projected_onto_the_columns_of_a(lab):
    lab.open().paste("A = [1 0; 1 1; 1 2]\nb = [6; 0; 0]")
    assert best(lab) == pytest.approx([5, -3])
    lab.paste("A = [1 2; 2 1; 2 2]\nb = [1; 1; 4]")
    assert best(lab) == pytest.approx([11 / 17, 11 / 17])


def test_a_wage_equation_and_a_test_of_its_squared_residuals(lab):
    random = np.random.default_rng(0)
    names = ["educ", "IQ", *(f"other{k}" for k in range(12))]
    data = pd.DataFrame(random.integers(8, 140, (60, 14)), columns=names)
    data["wage"] = np.exp(5 + data.educ / 100 + random.normal(size=60) * data.IQ / 300).round()
    page = lab.open(view="inference", inference_facet="anova").paste(data.to_csv(index=False)).page
    expect(page.locator("#terms :checked[name=x]")).to_have_count(0)
    page.locator("#dialog-formula").fill("log(wage) ~ educ + IQ")
    page.keyboard.press("Enter")
    wages = smf.ols("np.log(wage) ~ educ + IQ", data).fit()
    expect(page.locator("#terms :checked[name=x]")).to_have_count(2)
    assert best(lab) == pytest.approx(wages.params.tolist())

    page.get_by_role("button", name="Keep e as a column").click()
    expect(page.locator("#terms input[value=residual]")).to_be_visible()
    page.keyboard.press("Escape")
    type_formula(lab, "residual^2 ~ educ + IQ")
    test = smf.ols("I(e**2) ~ educ + IQ", data.assign(e=wages.resid)).fit()
    expect(page.locator("[id='explain-f.model']")).to_have_text(f"{test.fvalue:.4g}")


def test_a_factor_regression_on_excess_returns(lab):
    returns = np.random.default_rng(1).normal(size=(24, 4)).round(2)
    data = pd.DataFrame(returns, columns=["R", "Mkt-RF", "SMB", "RF"])
    page = lab.open().paste(data.to_csv(index=False)).page
    page.fill("#formula", "R − RF ~ mk")
    page.keyboard.press("Tab")
    page.keyboard.type(" + SBM\n")
    expect(page.locator("[role=alert]")).to_contain_text("“SBM”, at character 21")
    expect(page.locator("#formula")).to_have_value("R − RF ~ `Mkt-RF` + SBM")
    expect(page.locator("#formula")).to_have_attribute("aria-invalid", "true")
    page.keyboard.type("SMB\n")  # The faulty name is selected.
    expect(page.locator("#formula")).to_have_value("I(R - RF) ~ `Mkt-RF` + SMB")
    expected = smf.ols("I(R - RF) ~ Q('Mkt-RF') + SMB", data).fit().params
    assert best(lab) == pytest.approx(expected.tolist())


def test_parallel_lines_and_a_forecast(lab, fit):
    page = lab.open(dataset="simpson", x="hours").slow_down(200).page
    open_pickers(lab)
    page.check("#terms input[value=course]")
    page.click("#term-add")
    page.uncheck("#set-intercept")
    expect(page.locator("#formula")).to_have_value("score ~ hours + course + hours^2 - 1")
    lab.slow_down(0).settle()
    page.select_option("#term-column", "score")
    page.uncheck("#terms input[value='hours^2']")
    expect(page.locator("#terms input[value='hours^2']")).to_have_count(0)
    expect(page.locator("#term-column")).to_have_value("score")
    expect(page.locator("#cloud .moving [data-mark=line]")).to_have_count(3)

    page.get_by_role("button", name="Predict a new case").click()
    page.fill("[data-variable=hours]", "20")
    page.select_option("[data-variable=course]", "hard")
    expected = fit(dataset="simpson", at="hours,course\n20,hard")["predictions"]["fit"][0]
    expect(page.locator("#predictions b")).to_have_text(f"{expected:.4g}")
    expect(page.locator("[data-note=beyond_range]")).to_contain_text("Outside the data")


def test_a_formula_that_is_refused_outlives_other_changes(lab):
    page = type_formula(lab.open(), "y ~ x + log(x").page
    page.get_by_role("button", name="Show the best fit").click()
    expect(page.locator("#cloud [data-mark=best]")).to_have_count(1)
    expect(page.locator("#formula")).to_have_value("y ~ x + log(x")
    page.press("#formula", "Escape")
    expect(page.locator("#formula")).to_have_value("y ~ x")


def test_a_row_is_left_out_and_put_back(lab):
    page = lab.open(dataset="anscombe-3").page
    page.mouse.click(*lab.place([13, 12.74]))
    page.click("#leave-out")
    expect(page.locator("#cloud [data-mark=every]")).to_have_count(1)
    assert best(lab)[1] == pytest.approx(0.34539, abs=1e-5)
    lab.open_grid().page.check("[data-use-row='3']")
    assert best(lab)[1] == pytest.approx(0.49973, abs=1e-5)


def test_the_line_is_dragged_by_mouse_keys_and_touch(new_lab):
    lab = new_lab(has_touch=True).open(beta="2.5,0.3")
    lab.drag_point([3, 3.4], [3, 4.4])
    assert lab.beta == pytest.approx([3.5, 0.3], abs=0.05)
    before = lab.beta
    lab.page.press("#cloud", "ArrowLeft")
    assert lab.settle().beta[1] > before[1]
    lab.open(beta="2.5,0.3").touch([lab.place([5, 4]), lab.place([5, 5])])
    assert lab.beta[0] + 5 * lab.beta[1] == pytest.approx(5, abs=0.05)
    assert lab.beta[1] > 0.5
