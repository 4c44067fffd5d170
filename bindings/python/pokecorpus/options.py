"""The keyword arguments that several functions share. Each means the same as the command's option of that name."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

Source = str | PathLike[str] | Iterable[str] | None
"""The path of a list in any format, an open file, a pandas DataFrame, the names themselves, or None for the species."""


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


def given(options: Mapping[str, Any], group: type) -> dict[str, Any]:
    """The options that are not None, as plain data. All must belong to `group`."""
    if not options:
        return {}
    if unknown := options.keys() - group.__annotations__.keys():
        raise TypeError(f"unexpected keyword {min(unknown)!r}; the options are {', '.join(group.__annotations__)}")
    plain = {key: value for key, value in options.items() if value is not None}
    plain |= {key: words(plain[key]) for key in plain.keys() & {"avoid", "block", "contains", "element", "type"}}
    return plain | {key: str(plain[key]) for key in plain.keys() & {"generation", "column"}}


def words(names: str | Iterable[Any]) -> list[str]:
    """One name or many as a list. None and NaN, which stand for empty cells, become empty strings."""
    if hasattr(names, "columns"):
        raise TypeError("give one column of the table, not all of it")
    return [names] if isinstance(names, str) else [name if type(name) is str else _word(name) for name in names]


def _word(item: object) -> str:
    if isinstance(item, str):
        return str(item)
    if str(item) in ("None", "nan", "<NA>"):
        return ""
    raise TypeError(f"a name must be a string, not {item!r}")
