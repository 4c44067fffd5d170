"""Every command, the library and the web API, on small and large lists in two scripts."""

import json
import shutil
import statistics
import subprocess
import time
import urllib.request
from collections import defaultdict
from pathlib import Path

import lists
from measure import Command, build, duration, header, measure, output, row

SIZES = [60, 1000, 30_000, 1_000_000]
MOST_TO_TRAIN = 30_000
ORDERS: dict[str, dict[str, object]] = {
    "markov": {"model": "markov"},
    "blend": {"model": "blend"},
    "puns": {},
    "puns, themed": {"theme": "fire fox"},
    "puns, lines": {"lines": True},
}


def web(ours: Path, corpus: Command, orders: dict[str, dict[str, object]]) -> dict[str, str]:
    def ask(url: str, order: dict[str, object]) -> float:
        request = urllib.request.Request(url, json.dumps(order).encode(), {"Content-Type": "application/json"})
        start = time.perf_counter()
        with urllib.request.urlopen(request) as response:
            response.read()
        return time.perf_counter() - start

    command: Command = [ours, "serve", "--port", "0", *corpus]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            url = (server.stdout.readline().strip() if server.stdout else "") + "api/names"
            return {
                f"web: 50 names, {label}": duration(statistics.median(ask(url, order) for _ in range(15)))
                for label, order in orders.items()
            }
        finally:
            server.terminate()


def jobs(corpus: Path, size: int, folder: Path) -> dict[str, Command]:
    first = corpus.read_text(encoding="utf-8").split("\n", 1)[0]
    commands: dict[str, Command] = {
        "clean": ["clean"],
        "generate": ["generate"],
        "generate --ends-with": ["generate", "--ends-with", first[-2:]],
        "generate --raw -n 1000000": ["generate", "--raw", "-n", "1000000"],
        "export": ["export", "-o", folder / "out.npz"],
        "score": ["score", first[::-1]],
        "evaluate --model markov": ["evaluate", "--model", "markov"],
        "dex": ["dex"],
        "quiz, first run": ["quiz"],
    }
    if size <= MOST_TO_TRAIN:
        commands["train --epochs 1"] = ["train", "--epochs", "1", "-o", folder / "out.safetensors"]
    return commands


def species(ours: Path, folder: Path) -> None:
    header("the species", "pokecorpus")
    row("generate", measure([ours, "generate"]))
    row("generate --theme", measure([ours, "generate", "--theme", "a sleepy sheep that stores lightning"]))
    row("quiz", measure([ours, "quiz"], 10))
    row("dex -n 150 --max-length 10", measure([ours, "dex", "--max-length", "10"]))
    row("evaluate", measure([ours, "evaluate"]))
    corpus = lists.write(folder, "latin", 1000)
    row(
        "blend, first use on another 1,000 names",
        measure([ours, "generate", "--model", "blend", "--corpus", corpus], 0),
    )
    for job, figure in web(ours, [], ORDERS).items():
        row(job, figure)


def wide(ours: Path, folder: Path) -> None:
    library = build("library")
    for script in ["latin", "words"]:
        cells = defaultdict[str, list[str]](list)
        for size in SIZES:
            corpus = lists.write(folder, script, size)
            shutil.rmtree(folder / "home", ignore_errors=True)
            for job, arguments in jobs(corpus, size, folder).items():
                cells[job].append(str(measure([ours, *arguments, "--corpus", corpus], 0 if "first" in job else 0.3)))
            for line in output([library, corpus]).splitlines():
                job, seconds = line.split("\t")
                cells[f"library: {job}"].append(duration(float(seconds)))
            for job, figure in web(ours, ["--corpus", corpus], {"markov": ORDERS["markov"]}).items():
                cells[job].append(figure)
        header(script, *(f"{size:,} names" for size in SIZES))
        for job, figures in cells.items():
            row(job, *figures, *[""] * (len(SIZES) - len(figures)))
