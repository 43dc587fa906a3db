def test_the_numbers_follow_beta_and_are_copied(lab):
    lab.open(view=["scatter", "equations"], beta="1,1")
    gradient = "[data-live='equations.gradient1']"
    assert lab.page.inner_text(gradient) == "2"
    assert lab.page.locator(".katex-error").count() == 0
    lab.page.fill("[data-exact='0']", "0")
    lab.page.locator("[data-exact='0']").blur()
    lab.settle()
    assert lab.page.inner_text(gradient) == "−28"

    lab.page.hover("#equations-deviations tr[data-row='3']")
    assert lab.page.locator("#cloud circle[data-mark=lit]").count() == 1

    lab.page.click("#equations-copy")
    lab.until("document.getElementById('equations-status').textContent === 'Copied.'")
    text = lab.page.input_value("#equations-latex")
    assert r"\begin{bmatrix} -10 \\ -28 \end{bmatrix}" in text
    assert r"\live" not in text
    # What reached the clipboard can be pasted.
    lab.page.evaluate(
        "document.body.append(Object.assign(document.createElement('textarea'), {id: 'pad'}))"
    )
    lab.page.press("#pad", "ControlOrMeta+v")
    assert lab.page.input_value("#pad") == text


def test_the_gradient_reaches_zero_between_the_sliders_steps(lab):
    data = "x,y\n1,2.3\n2,2.9\n3,4.8\n4.5,5.1\n5,7.2\n6.5,7.4\n8,10.3\n9,10.1"
    best = lab.open(view="equations", equations_step="gradient", data=data, reveal=1).beta
    lab.open(view="equations", equations_step="gradient", data=data)
    for slider, value in zip(lab.page.locator("[type=range][data-beta]").all(), best, strict=True):
        step = float(slider.get_attribute("step"))
        slider.fill(f"{round(value / step) * step:.10g}")
    zeros = lab.settle().page.locator(".katex-html [data-live^='equations.gradient']")
    assert zeros.all_inner_texts() == ["=", "0", "0"]
