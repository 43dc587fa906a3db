"""Every step of the bundled course, in both languages."""

import html
import re
from itertools import pairwise
from urllib.parse import urlencode

import pytest

from tests.course.keys import CHOICES, GOALS, NUMBERS, right_form
from webapp.content.language import LANGUAGES, Translator
from webapp.course.attempt import open_step
from webapp.course.catalogue import lessons
from webapp.course.practice import practice_table
from webapp.course.proofread import mistake_in

STEPS = {f"{slug}/{step.id}": step for slug, lesson in lessons().items() for step in lesson.steps}


def check(client, place, lab, **more):
    form = {**{k: list(v) for k, v in lab.state.fields.items()}, **more}
    reply = client.post(f"/lessons/{place}", data={**form, "lang": lab.t.lang})
    assert reply.status_code == 200, reply.text
    return reply.text


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("place", STEPS)
def test_the_right_answer_passes_and_each_wrong_one_gets_its_own_feedback(client, place, lang):
    step = STEPS[place]
    attempt = open_step(step, Translator(lang))
    start, right = attempt.start, right_form(place, step)
    page = client.get(f"/lessons/{place}?lang={lang}")
    assert page.status_code == 200
    assert 'class="obstacle"' not in page.text or place == "singular/repeat"
    solved = check(client, place, start, **right)
    assert "data-passed" in solved
    assert "—" not in solved, "a number in the text is undefined"

    wrong = [([i], choice.say) for i, choice in enumerate(step.choices) if not choice.right]
    if step.goal:
        wrong.append(([], next(m.say for m in step.mistakes if attempt.value(m.when))))
    for i, blank in enumerate(step.blanks):
        for mistake in blank.mistakes:
            answers = list(right["answer"])
            answers[i] = f"{attempt.value(mistake.when):.6g}"
            wrong.append((answers, mistake.say))
    assert wrong
    for answers, said in wrong:
        verdict = check(client, place, start, answer=answers)
        assert "data-passed" not in verdict
        assert attempt.prose(said, inline=True) in verdict
    assert "data-passed" not in check(client, place, start, give_up=1)


def test_every_step_has_an_independent_key():
    assert {*NUMBERS, *GOALS, *CHOICES} == set(STEPS)


@pytest.mark.parametrize("place", STEPS)
def test_a_step_is_sound_and_has_both_languages(place):
    assert mistake_in(STEPS[place]) is None
    text = repr(STEPS[place])
    assert text.count("'en':") == text.count("'zh':")


def test_the_course_begins_with_three_points_and_ends_with_the_factors():
    course = [lesson for lesson in lessons().values() if not lesson.optional]
    assert len(course) >= 9
    assert all("dataset=factors" in step.lab for step in course[1].steps + course[-1].steps)
    opening = [open_step(step, Translator("en")).start for step in course[0].steps[:5]]
    assert {lab.study.design.n for lab in opening} == {3}
    objects = [set(lab.state.fields["objects"][0].split(",")) for lab in opening[:4]]
    assert [now - before for before, now in pairwise(objects)] == [{"guess"}, {"floor"}, {"miss"}]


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


def test_a_step_and_its_lab_follow_the_notation_of_the_address(client):
    page = client.get("/lessons/squares/triangle?notation=sst").text
    assert "SSE/SST" in page
    assert "RSS" not in re.sub(r"<style.*?</style>", "", page.split("<main")[1], flags=re.DOTALL)
