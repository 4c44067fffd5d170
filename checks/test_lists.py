import json

import pytest
from conftest import SHARED, SPECIES, pokecorpus

LISTS = SHARED / "lists"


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
