"""Runs examples/pun_data.rs, for the scripts beside this one."""

import subprocess

from lexicon import ROOT

PUNS = ROOT / "data/puns"


def pun_data(arguments: list[str], lines: list[str]) -> list[list[str]]:
    command = ["cargo", "run", "--quiet", "--example", "pun_data", "--", *arguments]
    run = subprocess.run(command, cwd=ROOT, input="\n".join(lines), stdout=subprocess.PIPE, text=True, check=True)
    return [line.split("\t") for line in run.stdout.splitlines()]
