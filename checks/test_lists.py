import json
import re
import subprocess

import pytest
from conftest import BINARY, SHARED, SPECIES, pokecorpus

LISTS = SHARED / "lists"
CASES = sorted(path for path in (SHARED / "cases/lists").iterdir() if "expected" not in path.suffix)


@pytest.mark.parametrize(("file", "count"), [("kaggle.csv", 721), ("numbered.txt", 905), ("fanzeyi.json", 809)])
def test_a_dex_gives_its_species(file, count):
    assert pokecorpus("clean", LISTS / file) == SPECIES[:count]


def test_showdown_gives_only_species():
    names = pokecorpus("clean", LISTS / "showdown.json")
    assert len(names) == 421
    assert set(names) <= set(SPECIES)


def test_first_names_are_unchanged():
    path = LISTS / "first-names.txt"
    assert pokecorpus("clean", path) == list(dict.fromkeys(path.read_text().split()))


def test_blend_has_the_held_out_loss_promised():
    assert json.loads(pokecorpus("evaluate", "--model", "blend", "--format", "jsonl")[0])["loss"] <= 2.30


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.name)
def test_a_case_gives_its_names_or_an_option_that_does(path):
    (expected,) = path.parent.glob(f"{path.stem}.expected*")
    run = subprocess.run([BINARY, "clean", path], capture_output=True, text=True, check=False)
    names = run.stdout.splitlines()
    if run.returncode and expected.suffix == ".expected-or-refused":
        names = pokecorpus("clean", path, *re.search(r"(--extract) '([^']+)'", run.stderr).groups())
    assert names == expected.read_text().splitlines()
