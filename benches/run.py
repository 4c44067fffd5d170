#!/usr/bin/env python3
"""Prints the tables of docs/speed.md. Needs GNU time; `clean` needs pandas and `lstm` needs PyTorch."""

import argparse
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import beside_peers
import wide
from measure import build


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    groups: dict[str, Callable[[Path, Path], None]] = {
        "markov": beside_peers.markov,
        "clean": beside_peers.clean,
        "lstm": lambda ours, folder: beside_peers.lstm(ours, folder, arguments.names),
        "species": wide.species,
        "wide": wide.wide,
    }
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(groups)} (default: all)")
    parser.add_argument("--names", type=Path, help="a list of about 30,000 names for `lstm` (default: made up)")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(groups):
        parser.error(f"no such group: {', '.join(unknown)}")
    ours = build("pokecorpus")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["POKECORPUS_HOME"] = str(Path(folder, "home"))
        for group in arguments.groups or groups:
            groups[group](ours, Path(folder))


if __name__ == "__main__":
    main()
