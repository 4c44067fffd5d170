"""The dictionaries that functions return. A list of any of them makes a pandas DataFrame."""

from typing import Literal, TypedDict


class Step(TypedDict):
    """What became of one entry of a list. `text` is its training spelling."""

    line: int
    entry: str
    outcome: Literal["kept", "changed", "merged", "dropped"]
    text: str
    rule: str


class Score(TypedDict):
    """The verdict on a name. The percentile says how usual its letters are, not how good it is."""

    name: str
    log_prob: float
    percentile: float
    nearest: str
    problems: list[str]


class Epoch(TypedDict):
    """The losses in nats a letter after a pass over the names, and ten raw draws. Epoch 0 is before the first."""

    epoch: int
    training_loss: float
    held_out_loss: float | None
    samples: list[str]


class Evaluation(TypedDict):
    """The held-out loss, shares of 5,000 raw draws a fold, and the held-out names that were among those."""

    loss: float
    copies: float
    repeats: float
    too_long: float
    too_short: float
    rediscovered: float
    rediscovered_names: list[str]


class Member(TypedDict):
    """One row of a dex."""

    row: int
    number: int | str
    name: str
    line: int | str
    stage: int
    types: list[str]
    evolves_from: str | None
    concept: str
    parts: list[str]
    alternatives: list[str]
    method: str
    is_chosen: bool
    problems: list[str]


class Fetched(TypedDict):
    """How a fetch ended."""

    species: int
    changed: bool
    requests: int
