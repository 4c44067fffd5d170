"""Checks that need more than Rust: ../shared, numpy, PyTorch, Keras or a browser. `.ci/run` sets them up."""

import contextlib
import functools
import http.server
import json
import os
import subprocess
import sys
import threading
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
BINARY = os.environ.get("POKECORPUS", str(ROOT / "target/release/pokecorpus"))
SITE = os.environ.get("POKECORPUS_SITE", str(ROOT / "site"))
SPECIES = (SHARED / "pokeapi/species.txt").read_text().splitlines()


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("POKECORPUS_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    import pages

    downloads = tmp_path_factory.mktemp("downloads")
    with getattr(pages, request.param)(downloads) as driver:
        driver.set_window_size(1200, 900)
        yield pages.Page(driver, downloads)


@pytest.fixture(scope="session", params=["serve", "static"])
def site(request, tmp_path_factory):
    """The address of the studio. The static one is in a folder of its server, as on most hosts."""
    if request.param == "serve":
        with serving("env", f"POKECORPUS_HOME={tmp_path_factory.mktemp('home')}", BINARY, "serve", "--port", 0) as url:
            yield url
        return
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=Path(SITE).parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{Path(SITE).name}/"
        server.shutdown()


@pytest.fixture
def studio(browser, site):
    """The studio as a new user finds it."""
    browser.open(site + "licences.txt")
    assert "Carnegie Mellon" in browser.text("body")
    browser.run("localStorage.clear()")
    browser.open(site)
    return browser


def lines(*command):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()


def pokecorpus(*arguments):
    return lines(BINARY, *arguments)


@contextlib.contextmanager
def serving(*command):
    """Yields the URL that a server prints first."""
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def pokeapi(*options):
    return serving(sys.executable, SHARED / "pokeapi/server.py", *options)


def stats(url):
    with urllib.request.urlopen(url.split("/api/")[0] + "/_stats") as response:
        return json.load(response)
