"""Times the Python package beside markovify on letters, and prints rows of a table."""

import statistics
import time
from collections.abc import Callable
from functools import partial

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

    def usable_by_peer() -> set[str]:
        """Only the cheapest of our filters: distinct, new, and as long as some species."""
        known, found = set(species), set[str]()
        while len(found) < NAMES:
            name = "".join(peer.walk())
            if 3 <= len(name) <= 12 and name not in known:
                found.add(name)
        return found

    jobs: dict[str, Callable[[], object]] = {
        "usable": usable_by_peer,
        "raw": lambda: ["".join(peer.walk()) for _ in range(NAMES)],
    }
    for kind, job in jobs.items():
        own = seconds(partial(ours.generate, NAMES, raw=kind == "raw"), 9)
        theirs = seconds(job, 3)
        row(f"Python: 100,000 {kind} names", duration(own), f"markovify: {duration(theirs)}", f"{theirs / own:.1f}")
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
