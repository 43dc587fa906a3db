"""Every step of the bundled course, in both languages."""

import html
import re
from urllib.parse import urlencode

import pytest

from webapp.content.files import CONTENT, decode
from webapp.content.language import LANGUAGES, Translator
from webapp.course.catalogue import lessons
from webapp.course.judge import judge, read_answer
from webapp.course.practice import practice_table
from webapp.course.proofread import mistake_in
from webapp.course.sitting import sit

STEPS = {f"{slug}/{step.id}": step for slug, lesson in lessons().items() for step in lesson.steps}


def check(client, place, lab, answers=(), **more):
    form = {**{k: list(v) for k, v in lab.state.fields.items()}, "answer": list(answers), **more}
    reply = client.post(f"/lessons/{place}", data={**form, "lang": lab.t.lang})
    assert reply.status_code == 200, reply.text
    return reply.text


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("place", STEPS)
def test_the_right_answer_passes_and_each_wrong_one_gets_its_own_feedback(client, place, lang):
    step = STEPS[place]
    sitting = sit(step, Translator(lang))
    start = sitting.start
    page = client.get(f"/lessons/{place}?lang={lang}")
    assert page.status_code == 200
    assert 'class="obstacle"' not in page.text or place == "singular/repeat"

    wrong = []
    if step.goal:
        solved = check(client, place, sitting.changed(step.solution))
        said = next(m.say for m in step.mistakes if sitting.value(m.when))
        wrong.append(([], said))
    elif step.choices:
        solved = check(client, place, start, [i for i, c in enumerate(step.choices) if c.right])
        wrong += [([i], choice.say) for i, choice in enumerate(step.choices) if not choice.right]
    else:
        right = [f"{sitting.value(blank.value):.4g}" for blank in step.blanks]
        solved = check(client, place, start, right)
        for i, blank in enumerate(step.blanks):
            for mistake in blank.mistakes:
                wrong.append(
                    (
                        [*right[:i], f"{sitting.value(mistake.when):.6g}", *right[i + 1 :]],
                        mistake.say,
                    )
                )
    assert "data-passed" in solved
    assert "—" not in solved, "a number in the text is undefined"
    assert wrong
    for answers, said in wrong:
        verdict = check(client, place, start, answers)
        assert "data-passed" not in verdict
        assert sitting.prose(said, inline=True) in verdict
    assert "data-passed" not in check(client, place, start, give_up=1)


@pytest.mark.parametrize("place", STEPS)
def test_a_step_is_sound_and_has_both_languages(place):
    assert mistake_in(STEPS[place]) is None
    text = repr(STEPS[place])
    assert text.count("'en':") == text.count("'zh':")


def test_the_course_begins_and_ends_with_the_factors():
    course = [lesson for lesson in lessons().values() if not lesson.optional]
    assert len(course) >= 9
    assert all("dataset=factors" in step.lab for step in course[0].steps + course[-1].steps)


def test_the_exercise_checks_the_learners_own_points(client):
    form = {"data": "x,y\n0,1\n1,1\n2,4"}
    assert (
        "data-passed"
        in client.post("/lessons/exercise/b", data={**form, "answer": ["3/2", "1/2"]}).text
    )
    assert (
        "data-passed"
        not in client.post("/lessons/exercise/b", data={**form, "answer": ["9/10", "1.3"]}).text
    )
    flat = client.post("/lessons/exercise/b", data={"data": "x,y\n3,1\n3,2", "answer": ["0", "0"]})
    assert "undefined" in flat.text


@pytest.mark.parametrize("step", "abcd")
@pytest.mark.parametrize("lab", [{"intercept": 0}, {"dataset": "stack-loss"}, {"x": ""}])
@pytest.mark.parametrize("asked", [{"answer": ["3", "4"]}, {"give_up": 1}])
def test_the_exercise_asks_for_a_line_before_it_says_anything(client, step, lab, asked):
    verdict = client.post(f"/lessons/exercise/{step}", data=lab | asked).text
    assert "is about a line" in verdict
    assert "data-tex" not in verdict


def test_practice_is_not_marked_against_a_table_that_has_gone(client):
    def verdict(table):
        return client.post("/lessons/exercise/practice", data={"data": table, "give_up": 1}).text

    assert "has changed" in verdict("x,y\n1,1\n2,5\n9,3")
    assert "The slope is" in verdict(practice_table(1))


@pytest.mark.parametrize(("mean", "passes"), [("2019.5", True), ("2010", False), ("2019", False)])
def test_a_mean_of_years_is_marked_by_their_spread(client, mean, passes):
    form = {"data": "year,y\n2018,1\n2019,3\n2020,2\n2021,5", "answer": [mean, "2.75"]}
    assert ("data-passed" in client.post("/lessons/exercise/c", data=form).text) == passes


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("9/10", 0.9),
        (" 0,9", 0.9),
        ("90%", 0.9),
        ("－１／４", -0.25),
        ("1/0", None),
        ("2**9", None),
        ("", None),
    ],
)
def test_answers_are_read_as_numbers(text, value):
    assert read_answer(text) == value


@pytest.mark.parametrize(
    ("typed", "passes"), [("0.31", True), ("31.3%", True), ("0.3", False), ("0.32", False)]
)
def test_an_answer_may_be_rounded_to_two_digits(typed, passes):
    assert judge(sit(STEPS["answer/left"], Translator("en")), [typed]).passed == passes


def test_practice_tables_are_seeded_varied_and_easy(fit):
    tables = [practice_table(seed) for seed in range(30)]
    assert tables[7] == practice_table(7)
    assert len(set(tables)) == 30
    for table in tables:
        result = fit(data=table)
        assert result["n"] <= 5
        assert result["beta"] == pytest.approx([round(value, 2) for value in result["beta"]])


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_link_of_the_course_opens(client, lang):
    pages = ["/lessons", "/glossary", "/teachers", *(f"/handouts/{slug}" for slug in lessons())]
    links = {f"{page}?{urlencode({'lang': lang})}" for page in pages}
    for page in list(links):
        links |= set(
            map(html.unescape, re.findall(r'<a [^>]*href="(/[^"]*)"', client.get(page).text))
        )
    for link in links:
        assert client.get(link).status_code == 200, link
    assert client.get("/lessons/nothing").status_code == 404


def test_the_demonstrations_take_the_time_they_promise():
    demos = decode(CONTENT / "teachers.toml", dict)["demos"]
    assert [sum(stop["minutes"] for stop in demo["stops"]) for demo in demos] == [15, 50]
