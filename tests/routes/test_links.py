"""Damaged links and lab files. tests/browser/test_sharing.py opens whole ones."""

import base64
import io
import zlib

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
