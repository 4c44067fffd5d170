#!/usr/bin/env python3
"""Prints the tables of docs/speed.md. That page says what each group needs."""

import argparse
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import beside_peers
import wide
from measure import ROOT, build


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    groups: dict[str, Callable[[Path, Path], None]] = {
        "markov": beside_peers.markov,
        "clean": beside_peers.clean,
        "lstm": lambda ours, folder: beside_peers.lstm(ours, folder, arguments.names),
        "bindings": lambda ours, folder: beside_peers.bindings(
            ours, folder, arguments.package.resolve(), arguments.site
        ),
        "species": wide.species,
        "wide": wide.wide,
    }
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(groups)} (default: all)")
    parser.add_argument("--names", type=Path, help="a list of about 30,000 names for `lstm` (default: made up)")
    package = ROOT / "bindings/wasm/pokecorpus-0.2.0.tgz"
    parser.add_argument("--package", type=Path, default=package, help="the npm package, for `bindings`")
    parser.add_argument("--site", type=Path, default=ROOT / "site", help="the static site, for `bindings`")
    parser.add_argument("--binary", type=Path, help="the command to time (default: built now)")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(groups):
        parser.error(f"no such group: {', '.join(unknown)}")
    ours = arguments.binary or build("pokecorpus")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["POKECORPUS_HOME"] = str(Path(folder, "home"))
        for group in arguments.groups or groups:
            groups[group](ours, Path(folder))


if __name__ == "__main__":
    main()
