"""A tab's memory while its first panel goes through all the views, again and again.

Playwright would have the tab keep a copy of every reply, as the developer tools do, and that grows
by 120 kB a switch. So this starts Chromium itself, and asks it for nothing but to run a script.
"""

import contextlib
import itertools
import json
import os
import shutil
import subprocess
import tempfile
import time
import urllib.request

import psutil
from websockets.sync.client import connect

from tests.bench.common import print_table, rested
from tests.browser.driver import CHROMIUM_FLAGS, Server, free_port
from webapp.views import VIEWS

# Choose a view, and wait until it has come and Plotly has drawn its scenes.
SWITCH = """async view => {
    const pause = () => new Promise(done => setTimeout(done, 30));
    const all = selector => [...document.querySelectorAll(selector)];
    const [picker] = all("[data-slot='0']");
    picker.value = view;
    picker.dispatchEvent(new Event("change", {bubbles: true}));
    do await pause();
    while (!all(`#body-${view}`).length || all(".htmx-request").length || all(".picture.space")
        .some(host => host.clientHeight && host.firstChild.style.opacity !== "1"));
}"""


@contextlib.contextmanager
def bare_tab(url):
    """Gives the browser's process, and a function that sends the tab a DevTools command."""
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [*CHROMIUM_FLAGS, "--headless", "--window-size=1280,860"]
        flags += [f"--remote-debugging-port={port}", f"--user-data-dir={profile}"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        browser = psutil.Popen([shutil.which("chromium"), *flags, url], stderr=subprocess.DEVNULL)
        try:
            time.sleep(6)
            tabs = json.load(urllib.request.urlopen(f"http://127.0.0.1:{port}/json"))
            (address,) = (tab["webSocketDebuggerUrl"] for tab in tabs if tab["url"].startswith(url))
            with connect(address, proxy=None, max_size=None) as socket:

                def send(method, **params):
                    socket.send(json.dumps({"id": 1, "method": method, "params": params}))
                    result = json.loads(socket.recv(60))["result"]
                    assert "exceptionDetails" not in result, result
                    return result

                yield browser, send
        finally:
            browser.terminate()


def switches(count=900, every=150):
    def largest_mb(kind):
        found = (p for p in browser.children(True) if f"--type={kind}" in " ".join(p.cmdline()))
        return max(process.memory_full_info().pss for process in found) / 2**20

    def measure():
        as_it_is = largest_mb("renderer")
        send("HeapProfiler.collectGarbage")
        time.sleep(1)
        return {
            "Script heap, MB": send("Runtime.getHeapUsage")["usedSize"] / 2**20,
            "Nodes": send("Memory.getDOMCounters")["nodes"],
            "Renderer, MB": largest_mb("renderer"),
            "Renderer before garbage was collected, MB": as_it_is,
            "GPU process, MB": largest_mb("gpu-process"),
        }

    views, results = [name for name in VIEWS if name != "projection"][::-1], {}
    # Each is measured at the end of a round, so that the same view is on the screen.
    marks = [len(views) * max(1, round(k / len(views))) for k in range(0, count + 1, every)]
    with Server() as server, bare_tab(rested(server).url) as (browser, send):
        for k, view in zip(range(1, marks[-1] + 1), itertools.cycle(views)):
            send("Runtime.evaluate", expression=f"({SWITCH})({view!r})", awaitPromise=True)
            if k in marks:
                results[k] = measure()
    rows = {name: [result[name] for result in results.values()] for name in results[marks[0]]}
    print_table("After so many switches of view", list(map(str, results)), rows)
