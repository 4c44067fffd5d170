"""A model that is ready to make names."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NoReturn, Self, Unpack

from . import _native
from .corpus import read
from .options import Cleaning, Filtering, Modelling, Naming, Network, Source, Training, divide, given, words
from .records import Epoch, Member, Score

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Generator:
    """A model of a corpus, with its filters. It can be used from several threads at once.

    `model` is pun, naive, markov, a variant such as markov-3-unsmoothed, lstm or blend. The default is pun for all the
    species, blend for some of them, and markov for any other corpus.
    """

    history: list[Epoch]
    """A row for each epoch, if it comes from `train`."""

    def __init__(self, corpus: Source = None, model: str | None = None, **options: Unpack[Modelling]) -> None:
        cleaning, setup = divide(given(options, Modelling), Cleaning)
        self._native = _native.Generator(read(corpus, cleaning), {"model": model, **setup})
        self.history = []

    @classmethod
    def _of(cls, native: _native.Generator, history: Iterable[Epoch] = ()) -> Self:
        generator = cls.__new__(cls)
        generator._native = native
        generator.history = list(history)
        return generator

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Generator cannot be pickled or copied; use its `save` and `pokecorpus.load`")

    def __repr__(self) -> str:
        return f"<pokecorpus.Generator {self._native.model()}>"

    def generate(
        self, n: int = 10, theme: str | None = None, seed: int | None = None, **options: Unpack[Naming]
    ) -> list[str]:
        """`n` new names. If fewer exist, those are returned with a warning that says why."""
        names, _, shortfall = self._native.generate(
            {"count": n, "theme": theme, "seed": seed, **given(options, Naming)}
        )
        if shortfall:
            warnings.warn(shortfall, stacklevel=2)
        return names

    def puns(
        self, n: int = 10, theme: str | None = None, seed: int | None = None, **options: Unpack[Naming]
    ) -> dict[str, list[str]]:
        """Those names of `generate` that are puns, each with the words that it is made of."""
        names, parts, _ = self._native.generate({"count": n, "theme": theme, "seed": seed, **given(options, Naming)})
        return dict(zip(names, parts, strict=False))

    def names(self, theme: str | None = None, seed: int | None = None, **options: Unpack[Naming]) -> Iterator[str]:
        """Names one at a time, never the same twice."""
        return self._native.names({"theme": theme, "seed": seed, **given(options, Naming)})

    def dex(
        self,
        n: int | None = None,
        theme: str | None = None,
        seed: int | None = None,
        *,
        stages: int | None = None,
        keep: str | PathLike[str] | None = None,
        **options: Unpack[Naming],
    ) -> list[Member]:
        """Evolution lines of `n` names in all: by default 150, or those of the CSV file `keep`, which is not changed."""
        order = {"count": n, "theme": theme, "seed": seed, **given(options, Naming)}
        sheet = None if keep is None else list(Path(keep).read_bytes())
        reply = self._native.dex({"order": order, "stages": stages, "sheet": sheet})
        if reply["missing"]:
            warnings.warn(f"{reply['missing']} names could not be found; loosen the constraints", stacklevel=2)
        rows: list[Member] = reply["rows"]
        return rows

    def score(self, names: str | Iterable[str]) -> list[Score]:
        """How much each name is like the real ones. The first call cross-validates, unless the model is the bundled one."""
        return self._native.score(words(names))

    def log_probability(self, name: str) -> float:
        """The natural log of the probability of a name, its end included."""
        return self._native.log_probability(name)

    def next_probabilities(self, beginning: str = "") -> dict[str, float]:
        """The probability of each token after `beginning`, likeliest first. The empty string ends the name."""
        return dict(self._native.next_probabilities(beginning))

    def split(self, name: str) -> list[str]:
        """A name as the model reads it: letters or, with `tokens="phonemes"`, spelling units such as ch and ar."""
        return self._native.split(name)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the letter model as a safetensors file, which holds the names that it learned from."""
        self._native.save(path)

    def weights(self) -> "dict[str, NDArray[Any]]":
        """The weights of an LSTM for PyTorch modules `lstm` and `output`, numbered as `arrays` numbers the letters."""
        import numpy

        arrays = self._native.weights().items()
        return {key: numpy.array(array["values"], numpy.float32).reshape(array["shape"]) for key, array in arrays}


def train(
    corpus: Source = None,
    model: str = "lstm",
    *,
    seed: int = 0,
    on_epoch: Callable[[Epoch], object] | None = None,
    **options: Unpack[Training],
) -> Generator:
    """Trains a letter model. `on_epoch` gets each row of its `history`, from epoch 0, and may return False to stop."""
    cleaning, rest = divide(given(options, Training), Cleaning)
    settings, setup = divide(rest, Network)
    history: list[Epoch] = []

    def should_stop(epoch: Epoch) -> bool:
        history.append(epoch)
        # This also knows numpy's False.
        return on_epoch is not None and str(on_epoch(epoch)) == "False"

    native = _native.Generator.train(read(corpus, cleaning), {"model": model, **setup}, settings, seed, should_stop)
    return Generator._of(native, history)


def load(path: str | PathLike[str], **options: Unpack[Filtering]) -> Generator:
    """The generator of a model file."""
    return Generator._of(_native.Generator.load(path, given(options, Filtering)))


def from_weights(
    weights: Any,
    corpus: Source = None,
    *,
    trained_on: Literal["X", "inputs"] = "X",
    **options: Unpack[Cleaning],
) -> Generator:
    """The generator of a network that was trained on `arrays(corpus)`, in the layout `start`.

    `weights` is a module, or its `state_dict()`, of one `torch.nn.LSTM` layer and one `torch.nn.Linear` by any names.
    `trained_on` says whether its input was `X` or the one-hot form of `inputs`, which differ in how a name begins. The
    layout `shift` will not do, since it never teaches a network the first letter.
    """
    weights = weights.state_dict() if hasattr(weights, "state_dict") else weights
    if not isinstance(weights, Mapping) or not all(hasattr(array, "shape") for array in weights.values()):
        raise TypeError("`weights` must be a module, or a dictionary of its tensors and nothing else")
    arrays = {key: {"shape": list(array.shape), "values": array.flatten().tolist()} for key, array in weights.items()}
    return Generator._of(_native.Generator.from_weights(arrays, read(corpus, options), trained_on))
