"""Damaged and older links and lab files. tests/browser/test_sharing.py opens whole ones."""

import base64
import io
import json
import zlib
from pathlib import Path
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st


def pack(query):
    return "1." + base64.urlsafe_b64encode(zlib.compress(query)).decode().rstrip("=")


@pytest.mark.parametrize(
    ("form", "code"),
    [
        ({"packed": pack(b"dataset=longley")[:-4]}, "damaged_link"),
        ({"packed": pack(b"\xff")}, "damaged_link"),
        ({"packed": "3" + pack(b"dataset=longley")[1:]}, "newer_format"),
        ({"packed": "held"}, "table_not_in_link"),
        ({"v": "3"}, "newer_format"),
        ({"file": b'{"format":"ols-lab","version":3,"params":{}}'}, "newer_format"),
        ({"file": b'{"format":"ols-lab","version":1,"params":{"y":1}}'}, "damaged_lab_file"),
        ({"file": b'{"format":"ols-lab","version":1,"params":{"y":["'}, "damaged_lab_file"),
    ],
)
def test_the_cause_is_named(client, form, code):
    form = {"file": (io.BytesIO(form["file"]), "a.json")} if "file" in form else form
    assert client.post("/api/fit", data=form).json["error"]["code"] == code


@given(st.text() | st.binary().map(pack) | st.text("datxy=&1,2%0A\n").map(str.encode).map(pack))
def test_any_fragment_gives_a_result_or_a_refusal(client, packed):
    assert client.post("/api/fit", data={"packed": packed}).status_code in (200, 422)


RELEASED = json.loads((Path(__file__).parents[1] / "fixtures/labs-1.json").read_text("utf-8"))


@pytest.mark.parametrize("lab", RELEASED, ids=range(len(RELEASED)))
def test_version_1_is_fitted_as_its_release_fitted_it(client, lab):
    """The expected values are the replies of release 1.0.1."""
    params, expect = lab["params"], lab["expect"]
    saved = {"format": "ols-lab", "version": 1, "params": {k: [v] for k, v in params.items()}}
    for form in (
        {**params, "v": "1"},
        {"packed": pack(urlencode(params).encode())},
        {"file": (io.BytesIO(json.dumps(saved).encode()), "lab.json")},
    ):
        fit = client.post("/api/fit", data=form).json
        assert {key: fit.get(key) for key in expect} == {
            **expect,
            "rss": pytest.approx(expect["rss"], rel=1e-7, abs=1e-9),
        }


def test_a_query_link_cut_anywhere_in_its_table_is_refused(client):
    text = "x,产量\n1,2\n2,3\n3,5个"
    link = "/?" + urlencode({"v": 2, "size": len(text.encode()), "data": text})
    for end in range(link.index("&data"), len(link)):
        assert client.post("/api/fit" + link[1:end]).json["error"]["code"] == "link_cut_short"
    assert "cut short" in client.get(link[:-12]).text
    assert "cut short" not in client.get(link).text
