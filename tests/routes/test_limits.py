"""Each limit from both sides, and bad values in every parameter: a result or a clear refusal."""

import base64
import io
import itertools
import json
import zipfile
import zlib

import pytest

from ols_lab import limits
from tests.workbooks import with_more_rows, xls, xlsx
from webapp.views import PARAMS, VIEWS

POINTS = [["x", "y"], [1, 2], [2, 3], [3, 5], [4, 4], [5, 6]]
BAD_VALUES = [
    *("", "inf", "-inf", "nan", "1e999", "1e308", "-1e308", "1e200", "1e-320", "-1", "0", "1"),
    *("99999", "9" * 30, "0.5", "abc", "1,2", "1e219,-1e219", ",", "\x00", "²", "<b>"),
    *("x", "x" * 5000, "x^1e9"),
]


def table(rows, columns):
    header = ",".join(f"c{j}" for j in range(columns))
    lines = (",".join(str(i * (j + 3) % 101) for j in range(columns)) for i in range(rows))
    return "\n".join([header, *lines])


def refusal(reply):
    error = reply.json["error"]
    assert error["message"] and "{" not in error["message"]
    return reply.status_code, error["code"]


def upload(raw, **form):
    return {"file": (io.BytesIO(raw), "table"), **form}


@pytest.mark.parametrize(
    ("within", "past", "code"),
    [
        ((50_000, 2), (50_001, 2), "too_many_rows"),
        ((3, 200), (3, 201), "too_many_columns"),
        ((25_000, 20), (25_001, 20), "too_many_cells"),
    ],
)
def test_the_size_of_a_table(client, fit, within, past, code):
    assert fit(data=table(*within))["n"] == within[0]
    assert refusal(client.post("/api/fit", data={"data": table(*past)})) == (413, code)


def test_the_size_of_a_file(client, fit):
    raw = b"x,y,note\n" + b"".join(b"%d,%d,%s\n" % (i, i % 7, b"a" * 990) for i in range(10_400))
    raw += b" " * (limits.BYTES - len(raw))
    assert fit(**upload(raw))["n"] == 10_400
    assert refusal(client.post("/api/fit", data=upload(raw + b" "))) == (413, "too_many_bytes")


def test_the_columns_of_x(client, fit):
    def form(levels):
        return {"data": "g,y\n" + "\n".join(f"g{i % levels}a,{i}" for i in range(500)), "x": "g"}

    assert fit(**form(200))["p"] == 200
    assert client.post("/api/fit", data=form(202)).status_code == 413


@pytest.mark.parametrize("write", [xlsx, xls])
def test_a_workbook_opens_at_the_first_sheet_that_holds_a_table(fit, write):
    raw = write(about=[["Some points"]], first=POINTS, second=[*POINTS, [6, 0]])
    assert fit(**upload(raw))["beta"] == pytest.approx([1.3, 0.9])
    assert fit(**upload(raw, sheet="second"))["n"] == 6


def test_a_far_off_cell_does_not_make_a_sheet_large(fit):
    stray = b'<row r="1048576"><c r="XFD1048576" t="inlineStr"><is><t>end</t></is></c></row>'
    assert fit(**upload(with_more_rows(xlsx(a=POINTS), [stray])))["beta"] == pytest.approx(
        [1.3, 0.9]
    )


def test_a_workbook_that_unpacks_too_far(client):
    raw = with_more_rows(xlsx(a=POINTS), [b" " * 2**20] * 100)
    assert refusal(client.post("/api/fit", data=upload(raw))) == (413, "workbook_unpacked")


def test_one_long_string_in_many_cells_counts_each_time(client):
    rows = [["x", "y", "note"], *([i, i % 7, "a" * 30_000] for i in range(400))]
    raw = xls(a=rows)
    assert len(raw) < 100_000
    assert refusal(client.post("/api/fit", data=upload(raw))) == (413, "too_many_bytes")


@pytest.mark.parametrize("stated", [b"", b'<dimension ref="A1:A2"/>'])
def test_a_sheet_is_read_whole_whatever_size_it_states(fit, stated):
    source, out = zipfile.ZipFile(io.BytesIO(xlsx(a=POINTS))), io.BytesIO()
    with zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            target.writestr(
                name, source.read(name).replace(b"<sheetViews", stated + b"<sheetViews")
            )
    assert fit(**upload(out.getvalue()))["beta"] == pytest.approx([1.3, 0.9])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_workbook_may_not_define_entities(client, encoding):
    out = io.BytesIO(xlsx(a=POINTS))
    with zipfile.ZipFile(out, "a") as archive:
        archive.writestr("any", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'.encode(encoding))
    assert refusal(client.post("/api/fit", data=upload(out.getvalue()))) == (422, "bad_workbook")


def test_a_sheet_is_counted_without_its_title_and_header(client, fit, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 5)
    assert fit(**upload(xlsx(a=[["Class of", 2026], [], *POINTS])))["n"] == 5
    reply = client.post("/api/fit", data=upload(xlsx(a=[*POINTS, [6, 7]])))
    assert refusal(reply) == (413, "too_many_rows")


def test_a_link_that_unpacks_too_far(client):
    packed = base64.urlsafe_b64encode(zlib.compress(b"data=" + b"1" * 2**26)).decode()
    assert refusal(client.post("/api/fit", data={"packed": f"1.{packed}"})) == (
        413,
        "link_unpacked",
    )


@pytest.mark.parametrize("name", [*PARAMS, "v", "packed", "edit", "columns", "link"])
def test_no_value_of_a_parameter_is_a_fault(client, name):
    views = [view.name for view in VIEWS.values() if PARAMS.get(name) in view.params]
    for value in BAD_VALUES:
        form = {"view": views or list(VIEWS), name: value}
        for path in ("/lab", "/tick", "/api/fit", "/api/simulate", "/api/export/r", "/share"):
            if name == "reps" and path == "/api/simulate" and value.isdigit():
                continue
            reply = client.post(path, data=form)
            assert reply.status_code in (200, 409, 413, 422), (path, value)


@pytest.mark.parametrize("name", [name for name, param in PARAMS.items() if param.options])
def test_every_option_of_a_parameter_is_taken(client, name):
    views = [view.name for view in VIEWS.values() if PARAMS[name] in view.params]
    for option in PARAMS[name].options:
        value = f"x:{option}" if name == "kind" else option
        for path in ("/lab", "/tick"):
            assert client.post(path, data={"view": views, name: value}).status_code == 200, value


@pytest.mark.parametrize(
    ("form", "parameter"),
    [({"confidence": 2}, "confidence"), ({"reps": 0}, "reps"), ({"bowl_x": "a"}, "bowl_x")],
)
def test_a_program_is_told_the_parameter_and_a_page_is_not(client, form, parameter):
    error = client.post("/api/fit", data=form).json["error"]
    assert error["parameter"] == parameter
    assert error["message"].startswith(parameter)
    page = client.post("/lab", data=form)
    assert page.status_code == 422
    assert f"{parameter} must" not in page.text


@pytest.mark.parametrize("dragging", [{}, {"dragging": 1}])
def test_no_edit_is_a_fault(client, dragging):
    for row, value in itertools.product([-1, 0, 1, 5, 6, 10**30], BAD_VALUES):
        edit = json.dumps({"action": "set", "row": row, "cells": {"x": value}})
        assert client.post("/lab", data={"edit": edit, **dragging}).status_code in (200, 422)


def test_a_message_names_the_cell_in_the_language_asked_for(client):
    form = {"data": "x,y\n1,2\n2,3o\n3,5\n4,4\n5,6", "y": "y"}
    english = client.post("/api/fit", data=form).json["error"]["message"]
    chinese = client.post("/api/fit", data=form, headers={"Accept-Language": "zh-CN,en;q=0.8"})
    assert "3o" in english and "2" in english and "y" in english
    assert "3o" in chinese.json["error"]["message"] and "行" in chinese.json["error"]["message"]
