"""The Python package, as installed from its wheel, against the command and against PyTorch."""

import collections
import json
import math
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pandas as pd
import pokecorpus as package
import pytest
import torch
from conftest import ROOT, SHARED, SPECIES, lines, pokeapi, pokecorpus

ELVES = ROOT / "examples/elves.txt"


def flags(options):
    return [word for key, value in options.items() for word in ("--" + key.replace("_", "-"), value)]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"theme": "a sleepy sheep that stores lightning", "max_length": 9},
        {"model": "blend", "element": "fire"},
        {"model": "markov", "order": 2, "ends_with": "on"},
        {"corpus": ELVES, "case": "upper"},
        {"generation": 1, "model": "markov"},
    ],
)
def test_a_seed_gives_the_names_of_the_command(options):
    assert package.generate(25, seed=3, **options) == pokecorpus("generate", "-n", 25, "--seed", 3, *flags(options))


def test_the_other_calls_agree_with_the_command():
    def records(*arguments):
        return [json.loads(line) for line in pokecorpus(*arguments, "--format", "jsonl")]

    assert package.join("breakfast", "lunch") == pokecorpus("join", "breakfast", "lunch")
    assert [row["name"] for row in package.dex(12, seed=1)] == [
        row["name"] for row in records("dex", "-n12", "--seed=1")
    ]
    [ours], [theirs] = package.score("Charmandor"), records("score", "Charmandor")
    assert ours["problems"] == theirs["problems"] == ["too-close"]
    assert ours["log_prob"] == pytest.approx(theirs["log_prob"], abs=1e-3)
    pokecorpus("export", "-o", "a.npz", "--holdout", 0.1)
    exported, arrays = np.load("a.npz"), package.arrays(holdout=0.1)
    assert set(exported) == set(arrays)
    assert all(np.array_equal(exported[key], arrays[key]) for key in arrays)


def test_cleaning_takes_names_or_a_path():
    assert package.clean() == SPECIES
    assert package.clean(iter(["Mr. Mime", "Mega Charizard X", "Charizard"])) == ["mr mime", "charizard"]
    assert len(package.clean(SHARED / "pokeapi/pokemon-2019.json", rules="dash-split")) == 806


def test_pandas_data_and_none_are_understood():
    table = pd.DataFrame({"type": ["psychic", "rock", "bug"], "name": ["Abra", "Onix", None]})
    assert package.clean(table) == package.clean(table["name"], rules=None) == ["abra", "onix"]
    with pytest.raises(TypeError, match="one column"):
        package.score(table)


def many_names(_):
    return package.generate(3000, model="markov")


def test_forked_workers_run_and_give_names_of_their_own():
    many_names(None)
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        first, second = pool.map_async(many_names, range(2), 1).get(timeout=60)
    assert first != second


def test_the_wheel_brings_the_command():
    command = Path(sys.executable).with_name("pokecorpus")
    assert lines(command, "generate", "--seed", 1) == package.generate(seed=1)
    assert subprocess.run([command, "generate", "--min-length", "9", "--max-length", "3"]).returncode == 2


def test_fetching_brings_other_languages():
    with pokeapi() as url:
        assert package.fetch(url)["species"] == 1025
    assert package.clean(language="fr")[0] == "bulbizarre"


def test_transitions_are_the_counts_of_the_corpus():
    chain = package.Generator(model="markov", order=1, smoothing="none")
    followers = collections.Counter(name[i + 1 : i + 2] for name in SPECIES for i in range(len(name)) if name[i] == "q")
    assert chain.next_probabilities("sq") == pytest.approx({key: n / followers.total() for key, n in followers.items()})
    assert package.Generator(model="markov", tokens="phonemes").split("Charmander") == "ch ar m a n d er".split()


def test_rediscovered_names_were_held_out():
    found = package.evaluate(SPECIES[::2], "markov-2-unsmoothed", test=SPECIES[1::2])["rediscovered_names"]
    assert found
    assert set(found) <= set(SPECIES[1::2])


def test_training_reports_from_epoch_zero_and_can_be_stopped():
    trained = package.train(epochs=50, hidden=32, on_epoch=lambda row: row["epoch"] < 3)
    assert [row["epoch"] for row in trained.history] == [0, 1, 2, 3]
    assert trained.history[0]["training_loss"] == pytest.approx(math.log(28), abs=0.1)
    assert len(trained.history[0]["samples"]) == 10
    trained.save("m.safetensors")
    expected = pokecorpus("generate", "--model", "m.safetensors", "--seed", 1)
    assert package.load("m.safetensors").generate(seed=1) == trained.generate(seed=1) == expected
    with pytest.raises(ZeroDivisionError):
        package.train(on_epoch=lambda _: 1 / 0)


class Network(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm, self.output = torch.nn.LSTM(28, 32, batch_first=True), torch.nn.Linear(32, 28)

    def log_probabilities(self, arrays, start):
        inputs = arrays["X"] if start == "X" else np.eye(28, dtype=np.float32)[arrays["inputs"]]
        scores = self.output(self.lstm(torch.from_numpy(inputs))[0]).log_softmax(-1)
        chosen = scores.gather(2, torch.from_numpy(arrays["targets"])[..., None])[..., 0]
        return (chosen * torch.from_numpy(arrays["mask"])).sum(1)


def largest_gap(network, generator, start):
    theirs = network.log_probabilities(package.arrays(), start).tolist()
    return max(abs(generator.log_probability(name) - score) for name, score in zip(SPECIES, theirs, strict=True))


@pytest.mark.parametrize("start", ["X", "inputs"])
def test_weights_pass_to_and_from_pytorch(start):
    torch.manual_seed(0)
    network, arrays = Network(), package.arrays()
    optimiser = torch.optim.Adam(network.parameters(), 0.02)
    for _ in range(20):
        optimiser.zero_grad()
        (-network.log_probabilities(arrays, start).mean()).backward()
        optimiser.step()
    imported = largest_gap(network, package.from_weights(network.state_dict(), trained_on=start), start)

    ours = package.train(epochs=5, hidden=32)
    network.load_state_dict({key: torch.from_numpy(array) for key, array in ours.weights().items()})
    exported = largest_gap(network, ours, start)
    print("largest gaps", imported, exported)
    assert max(imported, exported) < 1e-4


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: package.generate(starts_with="abcdef", max_length=4), ValueError, "`max_length`"),
        (lambda: package.generate(-1), ValueError, "negative"),
        (lambda: package.generate(colour="red"), TypeError, "colour"),
        (lambda: package.clean("absent.txt"), FileNotFoundError, "absent.txt"),
        (lambda: package.clean([]), ValueError, "no names"),
        (lambda: package.from_weights(Network().state_dict(), ["éa", "bé"]), ValueError, "weight"),
    ],
)
def test_errors_are_pythons_own(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_too_few_names_bring_a_warning():
    with pytest.warns(UserWarning, match="only 0 of the 10"):
        assert package.generate(model="markov", starts_with="pika", ends_with="chu", max_length=7) == []


@pytest.mark.parametrize(
    "call",
    [
        lambda: package.train(epochs=100_000, holdout=0),
        lambda: package.generate(10_000_000, model="blend"),
        lambda: package.evaluate(model="blend"),
    ],
)
def test_a_long_call_lets_threads_run_and_obeys_ctrl_c(call):
    def interrupt():
        time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_the_notebook_runs(monkeypatch):
    monkeypatch.setenv("NAMES", str(SHARED / "pokeapi/pokemon-2019.json"))
    monkeypatch.setenv("RULES", "dash-split")
    notebook = nbclient.execute(nbformat.read(ROOT / "examples/tour.ipynb", 4), timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert "964 entries → 806 names" in outputs[0]["text"]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 4
