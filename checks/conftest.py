"""Checks that need more than Rust: ../shared, numpy, PyTorch, Keras or a browser. `.ci/run` sets them up."""

import contextlib
import json
import os
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
BINARY = os.environ.get("POKECORPUS", str(ROOT / "target/release/pokecorpus"))
SPECIES = (SHARED / "pokeapi/species.txt").read_text().splitlines()


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("POKECORPUS_HOME", str(tmp_path / "home"))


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
