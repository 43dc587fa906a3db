"""The downloaded R scripts, run by R."""

import subprocess

import numpy as np
import pytest

from tests.routes.exported import CASES, assert_agrees

RUN_ALL = r"""
for (path in commandArgs(TRUE)) {
  found <- new.env()
  shown <- capture.output(suppressWarnings(source(path, found, encoding = "UTF-8")))
  writeLines(shown, paste0(path, ".printed"))
  names <- intersect(c("X", "y", "beta", "se", "penalized"), ls(found))
  numbers <- sapply(names, function(name) paste(sprintf("%.17g", found[[name]]), collapse = " "))
  writeLines(paste(names, numbers), paste0(path, ".found"))
}
"""


@pytest.fixture(scope="module")
def scripts(client, tmp_path_factory):
    """One R process runs them all."""
    folder = tmp_path_factory.mktemp("r")
    paths = {name: folder / f"{k}.R" for k, name in enumerate(CASES)}
    for name, path in paths.items():
        path.write_bytes(client.post("/api/export/r", data=CASES[name]).data)
    (folder / "all.R").write_text(RUN_ALL)
    subprocess.run(["Rscript", folder / "all.R", *paths.values()], check=True)
    return paths


@pytest.mark.parametrize("name", CASES)
def test_the_r_script_finds_what_the_lab_finds(scripts, fit, name):
    lines = scripts[name].with_suffix(".R.found").read_text().replace("NA", "nan").splitlines()
    theirs = {key: np.array(values, dtype=float) for key, *values in map(str.split, lines)}
    theirs["X"] = theirs["X"].reshape(-1, len(theirs["y"])).T
    assert_agrees(theirs, fit(**CASES[name]))


def test_the_summary_names_the_terms(scripts):
    printed = scripts["longley"].with_suffix(".R.printed").read_text()
    assert "\ngnp " in printed
    assert "~ deflator + gnp" in printed
    assert "X[" not in printed
