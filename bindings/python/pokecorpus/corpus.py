"""Getting names, and what needs no model."""

import io
from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, Unpack

from . import _native
from .options import Cleaning, Modelling, Source, divide
from .records import Evaluation

if TYPE_CHECKING:
    from numpy.typing import NDArray


def read(source: Source, cleaning: Mapping[str, Any]) -> _native.Corpus:
    """The corpus of `source`, for the functions of this package."""
    as_text = {key: str(cleaning[key]) for key in ["generation", "column"] if cleaning.get(key) is not None}
    if source is None or isinstance(source, str | PathLike):
        return _native.Corpus(source, None, {**cleaning, **as_text})
    return _native.Corpus(None, list(source), {**cleaning, **as_text})


def clean(names_or_path: Source = None, **options: Unpack[Cleaning]) -> list[str]:
    """The distinct names of a list, or of the species, in training spelling.

    >>> clean(["Mr. Mime", "Mega Charizard X", "Charizard"])
    ['mr mime', 'charizard']
    """
    return read(names_or_path, options).names()


def arrays(
    corpus: Source = None,
    *,
    layout: Literal["start", "shift"] = "start",
    holdout: float = 0.0,
    seed: int = 0,
    **options: Unpack[Cleaning],
) -> "dict[str, NDArray[Any]]":
    """A corpus as the numpy arrays of `pokecorpus export`: X, Y, inputs, targets, mask and alphabet."""
    # Importing numpy takes longer than most calls do.
    import numpy

    return dict(numpy.load(io.BytesIO(read(corpus, options).arrays(layout, holdout, seed))))


def evaluate(
    corpus: Source = None,
    model: str = "markov",
    *,
    folds: int = 10,
    test: Source = None,
    seed: int = 0,
    **options: Unpack[Modelling],
) -> Evaluation:
    """How a letter model does on names that it never saw: each fold in turn, or else those of `test`."""
    cleaning, setup = divide(options, Cleaning)
    held_out = None if test is None else read(test, cleaning)
    return read(corpus, cleaning).evaluate({"model": model, **setup}, folds, held_out, seed)
