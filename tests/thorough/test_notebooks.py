"""`ols_lab.show` in notebooks that are executed, exported to HTML, and then used in a browser."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from tests.browser.driver import ROOT

SHOW = 'ols_lab.show({"x": [1, 2, 3, 4, 5], "y": [2, 3, 5, 4, 6]}, "y ~ x", beta=(1, 1))'


def run(folder, *arguments):
    homes = {name: str(folder) for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "XDG_CONFIG_HOME")}
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    environment = {**os.environ, **homes, "PYTHONPATH": str(ROOT), "PATH": path}
    subprocess.run([sys.executable, "-m", *arguments], cwd=folder, env=environment, check=True)


def use(frame):
    expect(frame.locator("output#rss")).to_have_text("2", timeout=60_000)
    expect(frame.locator("#scene [data-mark=trial]")).to_be_visible()
    frame.locator("#reveal").click()
    expect(frame.locator("output#rss")).to_have_text("1.9")


def test_jupyter(browser, tmp_path):
    cell = nbformat.v4.new_code_cell(f"import ols_lab\n{SHOW}")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "lab.ipynb")
    run(tmp_path, "nbconvert", "--execute", "--inplace", "lab.ipynb")
    run(tmp_path, "nbconvert", "--to", "html", "lab.ipynb")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "lab.html").as_uri())
        use(page.frame_locator("iframe"))


def test_marimo(browser, tmp_path):
    cell = f"@app.cell\ndef _():\n    import ols_lab\n    {SHOW}\n    return\n"
    (tmp_path / "lab.py").write_text(f"import marimo\napp = marimo.App()\n{cell}")
    run(tmp_path, "marimo", "export", "html", "lab.py", "-o", "lab.html")
    # The export asks a CDN for marimo's own scripts, which the installed package also holds.
    scripts = Path(find_spec("marimo").origin).parent / "_static"

    def serve(route):
        path = scripts / route.request.url.partition("/dist/")[2]
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    with browser.new_context(offline=True) as context:
        context.route("**/@marimo-team/**", serve)
        page = context.new_page()
        page.goto((tmp_path / "lab.html").as_uri())
        use(page.frame_locator("iframe[title='OLS Lab']"))
