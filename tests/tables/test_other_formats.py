"""Files that are not read are refused by name, so that the advice fits them."""

import zipfile

import polars as pl
import pyreadstat
import pytest
import scipy.io

from ols_lab.problems import Problem
from ols_lab.tables.files import read_file

FRAME = pl.DataFrame({"x": [1.0, 2.0], "y": [2.0, 3.0]})


def archive_of(*names):
    def write(path):
        with zipfile.ZipFile(path, "w") as archive:
            for name in names:
                archive.writestr(name, "content")

    return write


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("parquet", FRAME.write_parquet),
        ("parquet", FRAME.write_ipc),
        ("matlab", lambda path: scipy.io.savemat(path, {"x": [1, 2]}, appendmat=False)),
        ("sas", lambda path: pyreadstat.write_xport(FRAME, path)),
        ("por", lambda path: pyreadstat.write_por(FRAME, path)),
        ("xlsb", archive_of("[Content_Types].xml", "xl/workbook.bin")),
        ("numbers", archive_of("Data/preview.jpg", "Index/Document.iwa")),
    ],
)
def test_a_format_is_named_in_its_refusal(tmp_path, name, write):
    write(str(path := tmp_path / "table"))
    with pytest.raises(Problem) as caught:
        read_file(path.read_bytes(), "", "")
    assert caught.value.code == f"format.{name}"
