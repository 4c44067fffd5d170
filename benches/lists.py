"""Seeded name lists that nothing was tuned on."""

import itertools
import random
from collections.abc import Iterator
from pathlib import Path

from measure import ROOT


def latin(rng: random.Random) -> Iterator[str]:
    """The start of one English word and the end of another."""
    words = (ROOT / "data/english.txt").read_text().lower().split()
    while True:
        yield (rng.choice(words)[: rng.randint(3, 6)] + rng.choice(words)[-rng.randint(2, 5) :]).title()


def words(rng: random.Random) -> Iterator[str]:
    """Like real Chinese words: a few characters are in very many, and most are rare."""
    characters = [chr(0x4E00 + code) for code in range(9000)]
    odds = list(itertools.accumulate(1 / (rank + 3) ** 1.1 for rank in range(len(characters))))
    while True:
        yield "".join(rng.choices(characters, cum_weights=odds, k=rng.choice([1, 2, 2, 2, 2, 3, 3, 4])))


def write(folder: Path, script: str, size: int) -> Path:
    path = folder / f"{script}-{size}.txt"
    if not path.exists():
        names: dict[str, None] = {}
        source = {"latin": latin, "words": words}[script](random.Random(size))
        while len(names) < size:
            names[next(source)] = None
        path.write_text("\n".join(names) + "\n", encoding="utf-8")
    return path
