import json
import signal
import subprocess
import sys

import numpy as np
import pytest
from conftest import BINARY, ROOT, SHARED, SPECIES, lines, pokecorpus


def example(name, *arguments):
    return lines(sys.executable, ROOT / "examples" / name, *arguments)


def test_numpy_decodes_the_export():
    pokecorpus("export", "-o", "a.npz")
    data = np.load("a.npz")
    assert "".join(data["alphabet"]) == " abcdefghijklmnopqrstuvwxyz."
    assert data["X"].dtype == np.float32
    decoded = ["".join(data["alphabet"][row[mask]]) for row, mask in zip(data["targets"], data["mask"], strict=True)]
    assert decoded == [name + "." for name in SPECIES]
    assert (data["Y"] == np.eye(28)[data["targets"]] * data["mask"][..., None]).all()


def test_the_shift_layout_is_that_of_the_tutorials():
    old = SHARED / "pokeapi/pokemon-2019.json"
    pokecorpus("export", "-o", "a.npz", "--layout", "shift", "--rules", "dash-split", "--corpus", old)
    data = np.load("a.npz")
    assert data["X"].shape == (806, 13, 28)
    assert (data["X"][:, 1:] == data["Y"][:, :-1]).all()


def test_pytorch_agrees_with_our_log_probabilities():
    pokecorpus("train", "--model", "lstm", "--epochs", 10, "-o", "m.safetensors")
    names = [*SPECIES[::50], "voltabbit", "zq x"]
    ours = pokecorpus("score", "--model", "m.safetensors", "--format", "jsonl", *names)
    theirs = example("load_in_pytorch.py", "m.safetensors", *names)
    gaps = [abs(json.loads(a)["log_prob"] - json.loads(b)["log_prob"]) for a, b in zip(ours, theirs, strict=True)]
    print("largest gap", max(gaps))
    assert max(gaps) < 1e-4


@pytest.mark.parametrize("script", ["train_pytorch.py", "train_keras.py"])
def test_the_training_examples_learn(script, monkeypatch):
    monkeypatch.setenv("KERAS_BACKEND", "torch")
    pokecorpus("export", "-o", "names.npz", "--holdout", 0.1)
    assert 2.3 < float(example(script, "names.npz")[-1].split()[-1]) < 2.8


def test_ctrl_c_keeps_the_best_model():
    command = [BINARY, "train", "--epochs", "100000", "-o", "m.safetensors"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as training:
        training.stderr.readline()
        training.send_signal(signal.SIGINT)
        assert "kept epoch" in training.stderr.read()
    assert len(pokecorpus("generate", "--model", "m.safetensors")) == 10
