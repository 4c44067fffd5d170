"""Getting names, and what needs no model."""

import io
from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, Unpack

from . import _native
from .options import Cleaning, Modelling, Source, divide, given, words
from .records import Evaluation, Step

if TYPE_CHECKING:
    from numpy.typing import NDArray


def _plain(source: Any) -> bytes | str | PathLike[str] | list[str] | None:
    """A `Source` as the compiled half takes it: the content of a file, a path, or words."""
    if source is None or isinstance(source, str | PathLike):
        return source
    if hasattr(source, "columns"):
        source = io.StringIO(source.to_csv(index=False))
    if isinstance(source, io.IOBase):
        content = source.read()
        return content.encode() if isinstance(content, str) else bytes(content)
    return words(source)


def read(source: Source, cleaning: Mapping[str, Any]) -> _native.Corpus:
    """The corpus of `source`, for the functions of this package."""
    return _native.Corpus(_plain(source), given(cleaning, Cleaning))


def clean(names_or_path: Source = None, **options: Unpack[Cleaning]) -> list[str]:
    """The distinct names of a list, or of the species, in training spelling.

    >>> clean(["Mr. Mime", "Mega Charizard X", "Charizard"])
    ['mr mime', 'charizard']
    """
    return read(names_or_path, options).names()


def cleaning_report(names_or_path: Source = None, **options: Unpack[Cleaning]) -> list[Step]:
    """What `clean` does with each entry, and by which rule."""
    return _native.Corpus.report(_plain(names_or_path), given(options, Cleaning))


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
    cleaning, setup = divide(given(options, Modelling), Cleaning)
    held_out = None if test is None else read(test, cleaning)
    return read(corpus, cleaning).evaluate({"model": model, **setup}, folds, held_out, seed)
