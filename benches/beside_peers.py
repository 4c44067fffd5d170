"""Each job that a peer also does, timed beside it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import lists
from measure import ROOT, Command, build, duration, header, measure, output, row

CRATES = ["namegen", "markov", "markov_namegen"]
PANDAS = """
import sys, pandas
names = pandas.read_csv(sys.argv[1], header=0 if sys.argv[1].endswith("csv") else None).iloc[:, 0]
names.str.lower().str.strip().drop_duplicates().to_csv(sys.stdout, index=False, header=False)
"""


def cleaned(ours: Path, folder: Path, *sources: Path) -> Path:
    path = folder / "cleaned.txt"
    output([ours, "clean", *sources, "-o", path])
    return path


def markov(ours: Path, folder: Path) -> None:
    peers, species = build("peers"), cleaned(ours, folder)
    rates = {name: 1e6 / measure([peers, name, species, "1000000"], 3).seconds for name in CRATES}
    fastest = max(rates, key=rates.__getitem__)
    header("Markov", "pokecorpus", "peer", "times as fast")
    theirs = "million a second: " + ", ".join(f"{name} {rate / 1e6:.2f}" for name, rate in rates.items())
    for smoothing in ["kneser-ney", "none"]:
        raw = measure([ours, "generate", "--raw", "--smoothing", smoothing, "-n", "10000000"], 3)
        row(f"ten million raw names, smoothing {smoothing}", raw, theirs, f"{1e7 / raw.seconds / rates[fastest]:.1f}")
        theirs = "the same"
    million = measure([ours, "generate", "--model", "markov", "-n", "1000000"], 3)
    unfiltered = 1e6 / rates[fastest]
    theirs = f"{fastest}, unfiltered: {duration(unfiltered)}"
    row("a million names, all filters", million, theirs, f"{unfiltered / million.seconds:.2f}")
    large = cleaned(ours, folder, lists.write(folder, "latin", 1_000_000)).rename(folder / "large.txt")
    species = cleaned(ours, folder)
    cases: list[tuple[str, Path, Command]] = [
        ("", species, []),
        (" from a list of a million", large, ["--corpus", large]),
    ]
    for label, corpus, options in cases:
        ten = measure([ours, "generate", "--model", "markov", *options], 4)
        # namegen takes far longer than these to learn.
        others = {name: measure([peers, name, corpus, "10"], 4) for name in ["markov", "markov_namegen"]}
        best = min(others, key=lambda name: others[name].seconds)
        row(f"ten names{label}", ten, f"{best}: {others[best]}", f"{others[best].seconds / ten.seconds:.2f}")
    for pattern in ["^z.*chu$", "^qu.*saur$", "^pyro.{2,4}don$"]:
        figure = measure([ours, "generate", "--model", "markov", "-n", "20", "--matches", pattern])
        row(f"20 names for `{pattern}`", figure, "", "")


def clean(ours: Path, folder: Path) -> None:
    text = lists.write(folder, "latin", 1_000_000)
    names = text.read_text().splitlines()
    table, large = folder / "million.csv", folder / "ten-million.txt"
    table.write_text("name,level\n" + "".join(f"{name},{index % 100}\n" for index, name in enumerate(names)))
    with large.open("w") as file:
        file.writelines(f"{name}{letter}\n" for letter in "abcdefghij" for name in names)
    header("clean", "pokecorpus", "pandas", "times as fast")
    for label, path in [("a million names, text", text), ("a million names, CSV", table), ("ten million", large)]:
        own, theirs = measure([ours, "clean", path], 3), measure([sys.executable, "-c", PANDAS, path], 3)
        row(label, own, theirs, f"{theirs.seconds / own.seconds:.1f}")


def lstm(ours: Path, folder: Path, large_list: Path | None) -> None:
    header("LSTM", "pokecorpus", "PyTorch", "times as fast")
    model = folder / "lstm.safetensors"

    def train(label: str, corpus: Path, hidden: int, epochs: int, samples: int) -> float:
        peer: Command = [sys.executable, ROOT / "benches/torch_peer.py", corpus, *map(str, [hidden, epochs, samples])]
        seconds, loss, rate = map(float, output(peer).split())
        options = f"--hidden {hidden} --batch-size 64 --epochs {epochs} --dropout 0 --holdout 0".split()
        command: Command = [ours, "train", "--corpus", corpus, "-o", model, *options]
        log = subprocess.run(command, check=True, capture_output=True, text=True).stderr
        own_loss, own = re.findall(r"training loss ([\d.]+)", log)[-1], measure(command)
        row(label, f"{own}, loss {own_loss}", f"{duration(seconds)}, loss {loss:.3f}", f"{seconds / own.seconds:.1f}")
        return rate

    rate = train("the classic set-up", cleaned(ours, folder), 128, 300, 100_000)
    own = 1e6 / measure([ours, "generate", "--model", model, "--raw", "-n", "1000000"]).seconds
    row("sampling it, names a second", f"{own:,.0f}", f"{rate:,.0f}", f"{own / rate:.1f}")
    large = cleaned(ours, folder, large_list or lists.write(folder, "latin", 30_000))
    train(f"256 units, 2 epochs of {len(large.read_text().splitlines()):,} names", large, 256, 2, 0)


def bindings(ours: Path, folder: Path, package: Path, site: Path) -> None:
    """`package` is the packed npm package. The Python one must be installed."""
    header("bindings", "pokecorpus", "peer", "times as fast")
    print(output([sys.executable, ROOT / "benches/python_peer.py"]), end="")
    output(["npm", "install", "--prefix", folder, package, "foswig@3.0.1", "@ksilvennoinen/markov-namegen@1.0.3"])
    print(output(["node", shutil.copy(ROOT / "benches/node_peers.mjs", folder), cleaned(ours, folder)]), end="")
    print(output([sys.executable, ROOT / "benches/page.py", site]), end="")
