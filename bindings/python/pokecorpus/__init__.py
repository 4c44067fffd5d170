"""Invents Pokémon-style names, and cleans any word list into a corpus to learn from.

>>> import pokecorpus
>>> names = pokecorpus.generate(5, theme="a sleepy sheep that stores lightning")

Bad input raises ValueError or TypeError, and a file or the network OSError. Long calls release the GIL and obey Ctrl-C.
"""

import functools
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Unpack

from . import _native
from .corpus import arrays, clean, cleaning_report, evaluate
from .generator import Generator, from_weights, load, train
from .options import Generating, Modelling, Naming, Source, divide, given
from .records import Fetched, Member, Score

__all__ = [
    "Generator",
    "arrays",
    "clean",
    "cleaning_report",
    "dex",
    "evaluate",
    "fetch",
    "from_weights",
    "generate",
    "join",
    "load",
    "score",
    "train",
]
__version__ = _native.VERSION


@functools.cache
def _of_species(model: str | None) -> Generator:
    return Generator(model=model)


def _generator(corpus: Source, model: str | None, options: Mapping[str, Any]) -> Generator:
    return _of_species(model) if corpus is None and not options else Generator(corpus, model, **options)


def generate(
    n: int = 10,
    theme: str | None = None,
    seed: int | None = None,
    *,
    corpus: Source = None,
    model: str | None = None,
    **options: Unpack[Generating],
) -> list[str]:
    """`n` new names for a `theme`, which is a few words or a sentence. See `Generator` for the models."""
    naming, modelling = divide(given(options, Generating), Naming)
    return _generator(corpus, model, modelling).generate(n, theme, seed, **naming)


def dex(
    n: int | None = None,
    theme: str | None = None,
    seed: int | None = None,
    *,
    stages: int | None = None,
    keep: str | PathLike[str] | None = None,
    corpus: Source = None,
    model: str | None = None,
    **options: Unpack[Generating],
) -> list[Member]:
    """Evolution lines of `n` names in all: by default 150, or those of the CSV file `keep`, which is not changed."""
    naming, modelling = divide(given(options, Generating), Naming)
    return _generator(corpus, model, modelling).dex(n, theme, seed, stages=stages, keep=keep, **naming)


def score(
    names: str | Iterable[str], *, corpus: Source = None, model: str | None = None, **options: Unpack[Modelling]
) -> list[Score]:
    """How much each name is like the real ones, and what would keep it out of a game."""
    return _generator(corpus, model, options).score(names)


def join(first: str, second: str, n: int = 5) -> list[str]:
    """The likeliest portmanteaus of two words, in that order and unfiltered."""
    return _native.join(first, second, n)


def fetch(base_url: str | None = None, *, force: bool = False) -> Fetched:
    """Stores the newest species from PokéAPI, in all languages, for this package and the command to use."""
    species, changed, requests = _native.fetch(base_url, force)
    _of_species.cache_clear()
    return {"species": species, "changed": changed, "requests": requests}
