"""A real server and a real Chromium, for the browser tests and the benchmarks."""

import contextlib
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from urllib.parse import urlencode

import psutil

ROOT = Path(__file__).resolve().parents[2]
CHROMIUM_FLAGS = [
    # An error page would reload itself after a second, and so cut across a test's own reload.
    "--disable-auto-reload",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
TWO_FRAMES = """() => new Promise(done =>
    requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 20))))"""
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    box.select();
    const paste = new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true});
    if (!box.dispatchEvent(paste)) return;
    box.value = text;
    box.dispatchEvent(new InputEvent("input", {inputType: "insertFromPaste", bubbles: true}));
}"""
OVERLAPS = """() => [...document.querySelectorAll("[data-figure]")].flatMap(host => {
    const texts = [...host.querySelectorAll(":scope > svg text")].filter(t => t.textContent)
        .map(t => [t.textContent, t.getBoundingClientRect()]).filter(([, box]) => box.width);
    return texts.flatMap(([s, a], i) => texts.slice(0, i).filter(([, b]) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4).map(([t]) => [s, t]));
})"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    """The production server on a free loopback port."""

    def __init__(self, *arguments, workers=1):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = ["--port", str(self.port), "--workers", str(workers), *arguments]

    def start(self):
        command = [sys.executable, "-m", "webapp", "--no-browser", *self.arguments]
        self.process = psutil.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL)
        for _ in range(600):
            assert self.process.poll() is None, "the server stopped"
            with contextlib.suppress(OSError):
                urllib.request.urlopen(self.url + "/healthz", timeout=5).read()
                return self
            time.sleep(0.1)
        raise TimeoutError("the server did not start")

    def stop(self, *_):
        with contextlib.suppress(psutil.NoSuchProcess):
            for process in [*self.process.children(recursive=True), self.process]:
                process.kill()
        self.process.wait()

    __enter__, __exit__ = start, stop


def launch(playwright, *flags):
    """The system's Chromium if there is one, or else Playwright's own."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(executable_path=path, args=[*CHROMIUM_FLAGS, *flags])


class LabPage:
    """The lab in one tab. `errors` collects what its scripts throw or log as errors."""

    def __init__(self, page, url):
        self.page, self.url, self.errors, self.network = page, url, [], None
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", self._logged)

    def _logged(self, message):
        expected = ("Failed to load resource", "htmx:error")
        if message.type == "error" and not any(text in message.text for text in expected):
            self.errors.append(message.text)

    def open(self, path="/", **params):
        self.page.goto(f"{self.url}{path}?{urlencode(params, doseq=True)}".removesuffix("?"))
        return self.settle()

    def until(self, expression, timeout=30):
        """Wait for a JavaScript expression. The page's CSP rules out `wait_for_function`."""
        deadline = time.monotonic() + timeout
        while not self.page.evaluate(f"() => Boolean({expression})"):
            assert time.monotonic() < deadline, f"never true: {expression}\n{self.errors}"
            self.page.wait_for_timeout(25)

    def settle(self):
        """Wait until no request is under way and every formula is typeset."""
        quiet = (
            "!document.querySelector('.htmx-request, [data-tex]:empty, .is-working, .is-opening')"
        )
        for _ in range(2):
            self.until(quiet)
            self.page.evaluate(TWO_FRAMES)
        return self

    def solid(self, figure="scene"):
        """Wait until Plotly has drawn a 3D figure."""
        self.until(f"document.querySelector('#{figure} .js-plotly-plot')?.style.opacity === '1'")
        return self

    @property
    def rss(self):
        return float(self.page.get_attribute("output#rss", "data-value"))

    @property
    def beta(self):
        return [float(v) for v in self.page.get_attribute("output#rss", "data-beta").split(",")]

    @property
    def text(self):
        return self.page.input_value("#paste")

    @property
    def is_stale(self):
        return self.page.get_attribute("output#rss", "data-stale") is not None

    @property
    def payload(self):
        return self.page.evaluate("JSON.parse(payload.textContent)")

    def slow_down(self, latency=0, upload=-1):
        """Add milliseconds to each round trip, or limit what is sent to so many bytes a second."""
        if not self.network:
            self.network = self.page.context.new_cdp_session(self.page)
            self.network.send("Network.enable")
        speeds = {"downloadThroughput": -1, "uploadThroughput": upload}
        conditions = {"offline": False, "latency": latency, **speeds}
        self.network.send("Network.emulateNetworkConditions", conditions)
        return self

    def open_grid(self):
        if not self.page.is_visible("#whole-grid"):
            self.page.locator("#open-grid").press("Enter")
        return self.settle()

    def set_cell(self, row, column, text):
        """Type in a cell of the open grid, without waiting for the server."""
        self.page.fill(f"[data-cell='{row}'][data-column='{column}']", text)
        self.page.keyboard.press("Enter")
        return self

    def points(self):
        """The scatter's points, in the units of the data."""
        marks = "figure.spec.marks.filter(mark => mark.name === 'points')"
        return self.figure("cloud", f"{marks}.flatMap(mark => mark.p)")

    def place(self, point):
        """Where on the page the scatter has these values."""
        box = self.page.locator("#cloud").bounding_box()
        x, y = self.figure("cloud", f"figure.pen.toScreen({[float(value) for value in point]})")
        return box["x"] + x, box["y"] + y

    def drag_point(self, start, end):
        start, end = self.place(start), self.place(end)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=8)
        self.page.mouse.up()
        return self.settle()

    def paste(self, text):
        """Playwright's `fill` would take minutes over a long table."""
        self.page.locator("textarea[name=data]").evaluate(PASTE, text)
        return self.settle()

    def drag(self, selector, start, end, steps=12):
        """Drag across an element, between two points given as shares of its width and height."""
        box = self.page.locator(selector).first.bounding_box()
        a, b = (
            (box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in (start, end)
        )
        self.page.mouse.move(*a)
        self.page.mouse.down()
        self.page.mouse.move(*b, steps=steps)
        self.page.mouse.up()
        return self.settle()

    def slide(self, j, share):
        return self.drag(f"input[type=range][data-beta='{j}']", (0.5, 0.5), (share, 0.5))

    def touch(self, *fingers, steps=8):
        """Move each finger from one place to another."""
        session = self.page.context.new_cdp_session(self.page)
        for step in range(steps + 1):
            points = [
                {"id": k, "x": x + (u - x) * step / steps, "y": y + (v - y) * step / steps}
                for k, ((x, y), (u, v)) in enumerate(fingers)
            ]
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.settle()

    def figure(self, name, expression):
        """The value of a JavaScript expression about `figure`; see static/js/figure/figure.js."""
        return self.page.evaluate(f"""async () => {{
            const {{load}} = await import(document.querySelector("script[data-start]").src);
            const figure = (await load("figure/figures.js")).figures.get("{name}");
            return {expression};
        }}""")

    def overlapping_labels(self):
        """Pairs of texts that overlap within one figure."""
        return self.page.evaluate(OVERLAPS)
