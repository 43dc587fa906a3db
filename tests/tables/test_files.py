"""Files in other formats and encodings."""

import gzip
import io
import zipfile
from datetime import date

import pandas as pd
import polars as pl
import pyreadstat
import pytest

from ols_lab import limits
from ols_lab.problems import Problem, TooLarge
from ols_lab.tables.files import read_file
from ols_lab.tables.read import read_table
from ols_lab.tables.table import Reading
from tests.workbooks import with_more_rows, xlsx

FRAME = pd.DataFrame({"wage": [3.5, 4.0, -9.0, 6.0], "female": [0.0, 1.0, 1.0, 0.0]})
LABELS = {
    "column_labels": ["hourly wage", None],
    "variable_value_labels": {"female": {0: "man", 1: "woman"}},
}


def text_of(raw):
    return read_file(raw, "", "").text


def rewritten(raw, old, new):
    source, out = zipfile.ZipFile(io.BytesIO(raw)), io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return out.getvalue()


@pytest.mark.parametrize("version", [8, 12, 13, 15])
def test_stata(tmp_path, version):
    pyreadstat.write_dta(
        FRAME.replace(-9, None).astype(float), tmp_path / "a.dta", version=version, **LABELS
    )
    table = read_table(text_of((tmp_path / "a.dta").read_bytes()), Reading())
    assert table.find("hourly wage").cells.tolist() == ["3.5", "4", "NA", "6"]
    assert table.find("female").values.tolist() == [0, 1, 1, 0]
    assert table.find("female_label").cells.tolist() == ["man", "woman", "woman", "man"]


def test_an_old_stata_file_may_be_in_gbk(tmp_path):
    pyreadstat.write_dta(FRAME, tmp_path / "a.dta", version=12, column_labels=["ABCD", None])
    raw = (tmp_path / "a.dta").read_bytes().replace(b"ABCD", "工资".encode("gbk"))
    assert read_table(text_of(raw), Reading()).find("工资").name == "wage"


def test_spss_and_its_missing_codes(tmp_path, monkeypatch):
    pyreadstat.write_sav(FRAME, tmp_path / "a.sav", missing_ranges={"wage": [-9]}, **LABELS)
    raw = (tmp_path / "a.sav").read_bytes()
    assert read_table(text_of(raw), Reading()).find("wage").cells.tolist() == [
        "3.5",
        "4",
        "NA",
        "6",
    ]
    with pytest.raises(Problem, match="SPSS file cannot be opened"):
        text_of(raw[:200])
    monkeypatch.setattr(limits, "ROWS", 3)
    with pytest.raises(TooLarge):
        text_of(raw)


def zipped(name, content=""):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        (zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "OpenDocument"),
        (zipped("word/document.xml"), "Word"),
        (zipped("a.csv"), "archive"),
        (gzip.compress(b"RDX3\nX\n"), "RData"),
        (b"New MicroTSP Workfile\0", "EViews"),
        (b"%PDF-1.7", "PDF"),
    ],
)
def test_a_format_that_is_not_read_is_named(raw, name):
    with pytest.raises(Problem, match=name):
        text_of(raw)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(f"x,{name}\n1,2", "gbk") for name in ("y值", "年", "时", "收入", "學號", "温度(℃)")],
        *[
            (f"x,{name}\n1,2", "cp1252")
            for name in ("Größe", "T (°C)", "año", "Maß", "prix €", "µm")
        ],
        *[(f"x,{name}\n1,2", "utf-8") for name in ("ŷ", "β", "é", "值", "цена", "מחיר", "preț")],
        ("k,y\n" + "a,1\n" * 60_000 + "北京,2\n", "gbk"),
        ("k,y\n" + "北京,1\n上海,2\n" * 30, "gbk"),
        ("k,y\n" + "Köln,1\nGießen,2\n" * 60, "cp1252"),
        ("k,y\n" + "Köln,1\n" * 60, "utf-8"),
    ],
    ids=lambda value: value[:12],
)
def test_a_few_words_tell_the_encoding(text, encoding):
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize("number", [31, 57, 58])
def test_the_date_formats_of_chinese_excel(number):
    raw = xlsx(a=[["t", "y"], [date(2024, 1, 5), 1], [date(2024, 1, 7), 2]])
    raw = rewritten(raw, b'<xf numFmtId="164"', b'<xf numFmtId="%d"' % number)
    assert b'numFmtId="%d"' % number in zipfile.ZipFile(io.BytesIO(raw)).read("xl/styles.xml")
    assert text_of(raw) == "t,y\n2024-01-05,1\n2024-01-07,2\n"


def test_cells_that_do_not_state_their_place():
    more = b"<row><c><v>3</v></c><c><v>5</v></c></row>"
    assert text_of(with_more_rows(xlsx(a=[["x", "y"], [1, 2]]), [more])) == "x,y\n1,2\n3,5\n"


def test_a_long_shared_string_counts_in_every_cell():
    raw = xlsx(a=[["x", "y"]])
    with zipfile.ZipFile(out := io.BytesIO(raw), "a") as archive:
        archive.writestr("xl/SharedStrings.xml", f"<sst><si><t>{'a' * 10**6}</t></si></sst>")
    with pytest.raises(TooLarge):
        text_of(with_more_rows(out.getvalue(), [b'<row><c t="s"><v>0</v></c></row>'] * 5000))


def test_a_variable_label_that_is_a_number_is_not_data(tmp_path):
    frame = pl.DataFrame({"x": [1.0, 2, 4], "y": [2.0, 3, 7]})
    pyreadstat.write_dta(frame, path := tmp_path / "a.dta", column_labels=["1975", "1976"])
    table = read_table(read_file(path.read_bytes(), "", "").text, Reading())
    assert [column.values.tolist() for column in table.columns] == [[1, 2, 4], [2, 3, 7]]
