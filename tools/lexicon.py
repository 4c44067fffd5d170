"""Reads the bundled lexicon, for the scripts beside this one."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
WORDS = ROOT / "data/words"


@dataclass(frozen=True)
class Row:
    headword: str
    topic: str
    tiers: list[list[str]]


def rows() -> list[Row]:
    found = []
    for path in sorted((ROOT / "data/lexicon").glob("*.txt")):
        for headword, roots in re.findall(r"^([a-z ]+) \[.*\]: (.*)", path.read_text(), re.MULTILINE):
            found.append(Row(headword, path.stem, [re.findall("[a-z]+", tier) for tier in roots.split("|")]))
    return found


def write_table(name: str, table: dict[str, str]) -> None:
    """Sorted by key, since the program searches the file as it is."""
    (WORDS / name).write_text("".join(f"{key}\t{table[key]}\n" for key in sorted(table)))
    print(f"{name}: {len(table)} rows")
