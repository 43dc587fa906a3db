"""Questions about a table, and the dialog for pointing at it."""

import pytest

TOTALLED = "hours,score\n1,2\n2,3\n3,5\n4,4\n5,6\n15,20"
IN_PARTS = "Lab 3,,,,\nx,y,,u,v\n1,2,,4,4\n2,3,,5,6\n3,5,,6,-1"


def cell(lab, name):
    return lab.page.locator(f"#pointing td[data-letters={name[0]}][data-number='{name[1:]}']")


def shows(lab, n):
    lab.until(f"document.querySelector('#pointing h3')?.textContent.includes('n = {n})')")
    return lab.settle()


def best_fit(lab):
    return lab.page.evaluate("""async () => {
        const body = new URLSearchParams(location.search);
        if (location.hash) body.set("packed", location.hash.slice(1));
        return (await (await fetch("/api/fit", {method: "POST", body})).json()).beta;
    }""")


def test_a_choice_shows_its_table_and_answers_the_question(lab):
    lab.open().paste(TOTALLED)
    first, second = lab.page.locator("#alert .choices button").all()
    assert first.inner_text().split()[-2:] == ["5", "6"]
    assert second.inner_text().split()[-2:] == ["15", "20"]
    first.click()
    # The answer must hold although the names differ from those of the table before.
    lab.until("location.search.includes('y=score')")
    assert best_fit(lab) == pytest.approx([1.3, 0.9])


def test_blocks_are_pointed_at_stacked_and_kept_in_the_link(lab):
    lab.open().paste(IN_PARTS)
    lab.page.click("#alert [hx-post$='/reading']")
    shows(lab, 3)
    cell(lab, "A2").drag_to(cell(lab, "B4"))
    shows(lab, 2)
    lab.page.click("#pointing-line-4")
    shows(lab, 3)
    lab.page.check("#pointing-stack")
    lab.settle()
    cell(lab, "D3").click()
    cell(lab, "E5").click()
    shows(lab, 6)
    lab.page.fill("#pointing-code-2", "-1")
    # One press both leaves the box and applies what was typed in it.
    lab.page.click("#pointing-apply")
    lab.until("location.href.includes('block') || location.hash")
    assert best_fit(lab) == pytest.approx([1.3, 0.9])
    assert lab.page.input_value("textarea[name=data]") == IN_PARTS
