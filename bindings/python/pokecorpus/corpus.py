"""Getting names, and what needs no model."""

import io
from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, Unpack

from . import _native
from .options import Cleaning, Modelling, Source, divide
from .records import Evaluation, Step

if TYPE_CHECKING:
    from numpy.typing import NDArray


def _arguments(source: Source, cleaning: Mapping[str, Any]) -> tuple[Any, Any, Mapping[str, Any]]:
    """The path, the words and the options, as the compiled half takes them."""
    as_text = {key: str(cleaning[key]) for key in ["generation", "column"] if cleaning.get(key) is not None}
    if source is None or isinstance(source, str | PathLike):
        return source, None, {**cleaning, **as_text}
    return None, list(source), {**cleaning, **as_text}


def read(source: Source, cleaning: Mapping[str, Any]) -> _native.Corpus:
    """The corpus of `source`, for the functions of this package."""
    return _native.Corpus(*_arguments(source, cleaning))


def clean(names_or_path: Source = None, **options: Unpack[Cleaning]) -> list[str]:
    """The distinct names of a list, or of the species, in training spelling.

    >>> clean(["Mr. Mime", "Mega Charizard X", "Charizard"])
    ['mr mime', 'charizard']
    """
    return read(names_or_path, options).names()


def cleaning_report(names_or_path: Source = None, **options: Unpack[Cleaning]) -> list[Step]:
    """What `clean` does with each entry, and by which rule."""
    return _native.Corpus.report(*_arguments(names_or_path, options))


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
