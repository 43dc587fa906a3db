"""The sampling lab in a real browser."""

COUNT = "document.querySelector('[data-live=\"sampling.reps\"]').textContent"
BAR = "document.getElementById('sampling-progress')"


def test_samples_come_one_at_a_time(lab):
    lab.open(view="sampling").solid("sampling-cloud")
    assert lab.overlapping_labels() == []
    lab.page.click("#sampling-step")
    lab.until(f"{COUNT} === '1 sample'")
    error = "document.querySelector('#sampling-cloud [data-mark=error]').getAttribute('d')"
    first = lab.settle().page.evaluate(error)
    lab.page.keyboard.press("Enter")
    lab.until(f"{COUNT} === '2 samples' && {error} !== {first!r}")

    lab.page.click("#sampling-play")
    lab.until(f"parseInt({COUNT}) >= 4")
    lab.page.click("#sampling-play")
    stopped = lab.settle().page.evaluate(COUNT)
    lab.page.wait_for_timeout(800)
    assert lab.page.evaluate(COUNT) == stopped


def test_a_switch_breaks_coverage_and_not_the_right_angle(lab):
    lab.open(view="sampling", sampling="intervals", dataset="trend")
    assert lab.page.inner_text("#sampling-scores").count("✓") == 1
    lab.page.get_by_role("button", name="Correlated ε").click()
    verdicts = lab.settle().page.locator("#sampling-scores .verdict").all_inner_texts()
    assert [text[0] for text in verdicts] == list("✓✗✗✓")
    assert lab.page.get_attribute("[data-mark=misses]", "d").count("M") > 10


def test_a_long_run_grows_in_strides_with_progress(lab):
    lab.open(view="sampling", sampling="bias", n=3000)
    lab.page.click("[data-sampling-target='10000']")
    lab.until(f"!{BAR}.hidden && {BAR}.position < 1")
    lab.until(f"{COUNT} === '10,000 samples' && {BAR}.hidden")
    lab.page.get_by_role("button", name="Curved mean").click()
    lab.until(f"{COUNT} !== '10,000 samples'")
    lab.until(f"{COUNT} === '10,000 samples'")
    assert "✗" in lab.page.inner_text("#sampling-scores")


def test_the_slider_sets_n_and_the_fields_set_the_truth(lab):
    lab.open(view="sampling", sampling="growth", sampling_setup=1)
    lab.page.focus("#sampling-size")
    lab.page.keyboard.press("End")
    lab.page.fill("#set-truth", "0, 7")
    lab.page.keyboard.press("Enter")
    lab.until(
        "/n = 2000 .* truth is 7/.test(document.getElementById('sampling-growth-alt').textContent)"
    )
