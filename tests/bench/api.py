"""Every kind of request at every size, over HTTP, in milliseconds. No table is seen twice."""

import base64
import json
import statistics
import zlib
from urllib.parse import urlencode

from ols_lab import limits
from tests.bench.common import SIZES, ask, fresh_table, key_in, print_sizes, rested
from tests.browser.driver import Server
from tests.workbooks import as_rows, xls, xlsx
from webapp.views import PARAMS, VIEWS

TABS = {
    "hat": "hat_show",
    "squares": "squares_show",
    "compare": "compare_show",
    "partial": "partial_show",
    "singular": "singular_tab",
    "penalty": "penalty_tab",
    "sampling": "sampling",
    "inference": "inference_facet",
}
INPUTS = {
    "pasted CSV": lambda csv: {"data": csv},
    "semicolons, GBK": lambda csv: {
        "file": csv.replace(",", ";").replace(".", ",").replace("x", "变量").encode("gbk")
    },
    "aligned spaces": lambda csv: {"data": csv.replace(",", "   ")},
    "typed matrix": lambda csv: {"data": str(as_rows(csv)[1:])},
    "xlsx": lambda csv: {"file": xlsx(sheet=as_rows(csv))},
    "xls": lambda csv: {"file": xls(sheet=as_rows(csv))},
    "lab file": lambda csv: {
        "file": json.dumps({"format": "ols-lab", "version": 1, "params": {"data": [csv]}}).encode()
    },
}


def time_size(server, rows, columns):
    def ms(path, **form):
        taken, status, text = ask(server, path, **form)
        assert status == 200, text
        return taken

    def tick(**form):
        betas = [",".join([str(k / 7)] * columns) for k in range(15)]
        return statistics.median(ms("/tick", **lab, **form, beta=beta) for beta in betas)

    times = {
        f"`/api/fit`, {name}": ms("/api/fit", **write(fresh_table(rows, columns)))
        for name, write in INPUTS.items()
    }
    query = urlencode({"data": fresh_table(rows, columns)}).encode()
    if len(query) <= limits.LINK_BYTES:
        packed = "1." + base64.urlsafe_b64encode(zlib.compress(query)).decode()
        times["Open a link"] = ms("/lab", packed=packed)
    data = fresh_table(rows, columns)
    times["Open the lab"], _, page = ask(server, "/lab", data=data)
    lab = {"table": key_in(page), "lang": "en"}
    for view in VIEWS:
        tabs = [{TABS[view]: tab} for tab in PARAMS[TABS[view]].options] if view in TABS else [{}]
        times[f"Open `{view}`"] = max(ms("/lab", **lab, view=view, **tab) for tab in tabs)
    times["Tick, the first screen"] = tick()
    times["Tick, the slowest view"] = max(tick(view=view) for view in VIEWS)
    for kind in ("ridge", "lasso"):
        lams = [{kind: 1.5**k} for k in range(-5, 6)]
        times[f"Tick of λ, {kind}"] = statistics.median(
            ms("/tick", **lab, view="penalty", **lam, beta="") for lam in lams
        )
    times["Tick of a point"] = tick(point=json.dumps({"row": 2, "cells": {"y": 1}}))
    edit = json.dumps({"action": "set", "row": 2, "cells": {"y": "1"}})
    times["Edit a cell"] = ms("/lab", data=data, edit=edit)
    times["`/api/simulate`, 500 samples"] = ms("/api/simulate", data=data, reps=500)
    times["Check an answer"] = ms("/lessons/exercise/b", **lab, x="x1", answer="1/2")
    times["Share dialog"] = ms("/share", link="http://localhost/?" + data[:600])
    for kind in ("csv", "python", "r"):
        times[f"Export `{kind}`"] = ms(f"/api/export/{kind}", **lab)
    return times


def main():
    with Server() as server:
        rested(server)
        ask(server, "/api/fit", file=xlsx(sheet=[[1, 2], [2, 3]]))
        print_sizes("Request, ms", [time_size(server, *size) for size in SIZES])
