"""The keyword arguments that several functions share. Each means the same as the command's option of that name."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

Source = str | PathLike[str] | Iterable[str] | None
"""The path of a list in any format, the names themselves, or None for the species."""


class Cleaning(TypedDict, total=False):
    """How to read and clean a corpus."""

    rules: Literal["standard", "dash-split"]
    keep_forms: bool
    ascii: bool
    language: str
    generation: int | str
    type: str | Sequence[str]
    column: str
    extract: str
    encoding: str


class Filtering(TypedDict, total=False):
    """What new names stay away from: more known names, and words that none may hold."""

    avoid: Sequence[str]
    block: Sequence[str]
    min_distance: int


class Modelling(Cleaning, Filtering, total=False):
    """A corpus, a chain's settings, filters, and more rows for the lexicon of puns."""

    order: int
    smoothing: Literal["kneser-ney", "none"]
    tokens: Literal["letters", "phonemes"]
    lexicon: str


class Naming(TypedDict, total=False):
    """What new names should be like."""

    element: str | Sequence[str]
    starts_with: str
    ends_with: str
    contains: str | Sequence[str]
    matches: str
    min_length: int
    max_length: int
    temperature: float
    case: Literal["title", "lower", "upper"]
    raw: bool


class Network(TypedDict, total=False):
    """How to train a network. The defaults suit the size of the corpus."""

    hidden: int
    epochs: int
    batch_size: int
    dropout: float
    holdout: float
    learning_rate: float


class Generating(Modelling, Naming, total=False):
    """All that goes into making names."""


class Training(Modelling, Network, total=False):
    """All that goes into training a model."""


def divide(options: Mapping[str, Any], group: type) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options that belong to `group`, and the others."""
    own = {key: value for key, value in options.items() if key in group.__annotations__}
    return own, {key: value for key, value in options.items() if key not in own}
