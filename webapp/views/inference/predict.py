"""Predictions at rows that are typed or pasted."""

import csv
import io
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ols_lab import limits
from ols_lab.arrays import Array
from ols_lab.inference.prediction import find_column, first_day, new_values, predict
from ols_lab.model.section import Section, section_of
from ols_lab.model.variables import Variable
from ols_lab.problems import Problem
from ols_lab.tables.table import Table
from webapp.content.numerals import show
from webapp.content.rounding import round_step, snap
from webapp.drawing.figure import Chart
from webapp.drawing.panel import Lab, Panel
from webapp.state.inference import LEVEL, NEW_ROWS, new_rows
from webapp.views.inference import ribbons
from webapp.views.inference.cells import digits_for

FIGURE = "inference-cases"
MOST_LISTED = 200


@dataclass(frozen=True)
class Case:
    """One line of the table of predictions."""

    given: str
    outside: bool
    numbers: list[str]


def _usual(variable: Variable) -> str:
    """The variable's typical value, as a person would type it."""
    value = variable.typical
    if variable.levels:
        return variable.levels[value]
    if variable.column and variable.column.kind == "date":
        return str(np.datetime64(first_day(variable.column).date()) + round(value))
    spread = float(np.ptp(variable.values)) or abs(value) or 1.0
    text = f"{snap(value, round_step(spread / 20)):.15g}"
    return text.replace(".", variable.column.decimal if variable.column else ".")


def _one_row(cells: dict[str, str]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows([cells, cells.values()])
    return text.getvalue()


def _figure(lab: Lab, values: dict[str, Array]) -> tuple[Chart, Section]:
    """The bands along the first variable, with the other variables held at the first new row's
    values. Each new row that shares those values is marked."""
    design = lab.study.design
    j = min(int(design.intercept), design.p - 1)
    section = section_of(design, j)
    first = {name: float(values[name][0]) for name in section.held if name in values}
    section = replace(section, held=section.held | first)
    x = values.get(section.axis.name, section.axis.values[:0])
    if section.column is not None:
        x = design.columns_at(values)[:, j]
    same = np.abs(x) <= limits.LARGEST
    for name, value in first.items():
        same &= values[name] == value
    x = x[same][:MOST_LISTED]
    section = section.reaching(x)
    marked = ribbons.intervals(ribbons.place(section, x), ribbons.forecast_along(lab, section, x))
    along = ribbons.forecast_along(lab, section, section.grid)
    return ribbons.figure(lab, section, along, marked), section


def _answer(lab: Lab, new: Table, asked: list[Variable]) -> Panel:
    found = predict(lab.study, new, lab[LEVEL])
    columns = [column for variable in asked if (column := find_column(new, variable))]
    cases = []
    for i in range(min(new.n, MOST_LISTED)):
        ends = [found[key][i] for key in ("fit", "mean_low", "mean_high", "new_low", "new_high")]
        digits = digits_for(ends[0], (ends[2] - ends[1]) / 4)
        given = ", ".join(lab.label(str(column.cells[i])) for column in columns)
        cases.append(Case(given, bool(found.outside[i]), [show(end, digits) for end in ends]))
    figure, section = _figure(lab, new_values(lab.study, new))
    alt = lab.t("inference.alt.cases", count=new.n, first=cases[0].numbers[0])
    values = {"cases": cases, "notes": found.notes, "held": ribbons.held_text(lab, section)}
    return Panel({FIGURE: figure}, values | {"alts": {FIGURE: alt}})


def still(lab: Lab) -> Panel:
    """New rows that cannot be used are explained in the panel rather than refused, so that they
    stay there to be corrected."""
    asked = [variable for variable in lab.study.design.variables if variable.column]
    cells = {variable.name: _usual(variable) for variable in asked}
    text = lab[NEW_ROWS] if lab[NEW_ROWS].strip() else _one_row(cells or {"row": "1"})
    shared: dict[str, Any] = {"text": text, "count": 0, "variables": asked, "cells": cells}
    try:
        new = new_rows(lab.state.replace(NEW_ROWS, text), lab.study)
        shared["count"] = new.n
        given = {v.name: str(c.cells[0]) for v in asked if (c := find_column(new, v))}
        cells |= given
        if new.n == 1 and given and len(given) < len(cells):
            # The model has gained a variable, whose box shows the value that is used for it.
            new = new_rows(lab.state.replace(NEW_ROWS, _one_row(cells)), lab.study)
        panel = _answer(lab, new, asked)
    except Problem as problem:
        return Panel({}, shared | {"problem": problem, "alts": {}, "cases": []})
    return Panel(panel.figures, shared | dict(panel.values) | {"problem": None})
