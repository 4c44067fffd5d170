"""Times the Python package beside markovify on letters, and prints rows of a table."""

import statistics
import time
from collections.abc import Callable

import markovify
import pokecorpus
from measure import duration, row

NAMES = 100_000


def seconds(work: Callable[[], object], runs: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(runs))


def main() -> None:
    species = pokecorpus.clean()
    peer = markovify.Chain([list(name) for name in species], state_size=3).compile()
    ours = pokecorpus.Generator(model="markov")

    own = seconds(lambda: ours.generate(NAMES), 9)
    theirs = seconds(lambda: ["".join(peer.walk()) for _ in range(NAMES)], 3)
    raw = seconds(lambda: ours.generate(NAMES, raw=True), 9)
    row(
        "Python: 100,000 usable names",
        duration(own),
        f"markovify, unfiltered: {duration(theirs)}",
        f"{theirs / own:.1f}",
    )
    row("Python: 100,000 raw names", duration(raw), "the same", f"{theirs / raw:.1f}")
    names = ours.names()
    row("Python: `generate(1)`", duration(seconds(lambda: ours.generate(1), 2000)), "", "")
    row(
        "Python: `next(names)`, the mean",
        duration(seconds(lambda: [next(names) for _ in range(5000)], 1) / 5000),
        "",
        "",
    )
    row(
        "Python: 20 themed puns",
        duration(seconds(lambda: pokecorpus.generate(20, "a sleepy sheep that stores lightning"), 9)),
        "",
        "",
    )


if __name__ == "__main__":
    main()
