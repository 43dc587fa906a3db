"""Each way to start the lab, from a clean copy in a folder with a Chinese name and a space."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import urllib.request
import zipfile

import psutil
import pytest

from tests.browser.driver import ROOT, free_port

README_COMMAND = f"'{sys.executable}' run.py --no-browser --port $PORT"


@contextlib.contextmanager
def started(command, folder, **variables):
    """Run a shell command with $PORT set, and check that the lab it starts is whole."""
    url = f"http://127.0.0.1:{(port := free_port())}"
    environment = {**os.environ, "PORT": str(port), **variables}
    process = psutil.Popen(command, shell=True, cwd=folder, env=environment, start_new_session=True)
    try:
        page, deadline = None, time.monotonic() + 600
        while not page:
            assert process.poll() is None and time.monotonic() < deadline, "the lab did not start"
            time.sleep(0.2)
            with contextlib.suppress(OSError):
                page = urllib.request.urlopen(url + "/?lang=zh").read().decode()
        static = url + re.search(r"/static/\w+/", page)[0]
        for name in ("bundle.js", "vendor/plotly/plotly-gl3d.min.js", "vendor/katex/katex.min.js"):
            assert len(urllib.request.urlopen(static + name).read()) > 50_000
        # A simulation runs in the second process, which has to find the project too.
        assert b'"coverage"' in urllib.request.urlopen(url + "/api/simulate", b"reps=10").read()
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.fixture(scope="module")
def gbk(tmp_path_factory):
    """The variables that make GBK the system's encoding, as on Chinese Windows."""
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-f", "GBK", "-i", "zh_CN", folder / "zh_CN.GBK"], check=True)
    return {"LOCPATH": str(folder), "LC_ALL": "zh_CN.GBK", "PYTHONUTF8": "0"}


@pytest.fixture(scope="module")
def checkout(tmp_path_factory, gbk):
    """A copy in which the README's command has been run once. Its name cannot be read as GBK."""
    folder = tmp_path_factory.mktemp("hosting") / "王小明" / "ols lab"
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    with started(README_COMMAND, folder, **gbk):
        return folder


def test_the_lab_starts_again_where_the_systems_encoding_is_gbk(checkout, gbk):
    encoding = [checkout / ".venv/bin/python", "-c", "import locale; print(locale.getencoding())"]
    assert subprocess.check_output(encoding, env=gbk) == b"GBK\n"
    shutil.rmtree(checkout / "static/built")
    with started(README_COMMAND, checkout, **gbk):
        assert (checkout / "static/built").exists()


def test_a_running_lab_keeps_its_build_when_the_checkout_changes(checkout):
    """As after a `git pull`. The second process starts later, and must accept the first one's pages."""
    with started(README_COMMAND, checkout) as lab:
        (heavy,) = [p for p in lab.children(recursive=True) if p.nice() > lab.nice()]
        url = f"http://127.0.0.1:{heavy.environ()['PORT']}"
        build = re.search(r"/static/(\w+)/", urllib.request.urlopen(url).read().decode())[1]
        heavy.kill()
        with (checkout / "static/css/base.css").open("a") as sheet:
            sheet.write("/* A change. */\n")
        rows = "".join(f"{k},{k % 7}%0A" for k in range(20_000))
        assert (
            urllib.request.urlopen(url + "/lab", f"build={build}&data={rows}".encode()).status
            == 200
        )


def test_a_buildpack_sees_a_python_app_whose_requirements_need_no_other_file():
    assert not (ROOT / "package.json").exists()
    assert re.fullmatch(r"3\.\d+\n", (ROOT / ".python-version").read_text())
    for line in (ROOT / "requirements.txt").read_text("ascii").splitlines():
        assert re.fullmatch(r"#.*|[\w.-]+==[\w.]+(; .*)?", line)


def test_the_procfile_boots_with_one_worker_and_room_for_a_class(checkout):
    """As on a 512 MB dyno, where nothing but pip has run, and with the open files of macOS."""
    for made in ("node_modules", "vendor", "built"):
        shutil.rmtree(checkout / "static" / made)
    command = "ulimit -Sn 256; exec " + (checkout / "Procfile").read_text().removeprefix("web: ")
    with started(command, checkout, PATH=str(checkout / ".venv/bin"), WEB_CONCURRENCY="2") as lab:
        (worker,) = [p for p in lab.children() if "resource_tracker" not in str(p.cmdline())]
        assert worker.rlimit(psutil.RLIMIT_NOFILE)[0] >= 1024


def test_after_the_buildpacks_hook_the_lab_starts_in_another_folder_without_npm(checkout, tmp_path):
    """A buildpack builds in one folder, and the release runs from a copy in another."""
    path = f"{checkout / '.venv/bin'}:{os.environ['PATH']}"
    for made in ("node_modules", "vendor", "built"):
        shutil.rmtree(checkout / "static" / made)
    subprocess.run(["bin/post_compile"], cwd=checkout, env={**os.environ, "PATH": path}, check=True)
    release = tmp_path / "app"
    shutil.copytree(checkout, release, ignore=shutil.ignore_patterns(".venv", "node_modules"))
    with started((release / "Procfile").read_text().removeprefix("web: "), release, PATH=path):
        assert not (release / "static/node_modules").exists()


def test_a_wheel_holds_everything_and_builds_nothing_as_it_starts(checkout, tmp_path):
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, checkout]
    subprocess.run(build, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
        names = wheel.namelist()
    assert {f"ols_lab/messages/{path.name}" for path in ROOT.glob("ols_lab/messages/*")} < {*names}
    with started(f"'{sys.executable}' -m webapp --no-browser --port $PORT", site):
        assert not (site / "webapp/static/node_modules").exists()
