"""Refits the rankers in data/puns, and prints how well they do on what they did not see.

python3 tools/refit_puns.py                    the ranker of puns, from data/puns/ratings.tsv
python3 tools/refit_puns.py PORTMANTEAUS.csv   the ranker of `join`, from columns portmanteau, first, second
"""

import csv
import sys
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from networks import Floats, Teacher, distil, fit_linear_choice, predict, write_network
from pun_data import PUNS, pun_data
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import Ridge

FOLDS = 5
# A root keeps about half of its mean surplus after this many ratings; chosen on ideas left out. Less is not stored.
ROOT_PENALTY = 6
LEAST_BIAS = 0.03


@dataclass
class Examples:
    """Candidates as `examples/pun_data.rs` describes them."""

    labels: list[str]
    ideas: list[str]
    names: list[str]
    parts: list[str]
    fluency: Floats
    features: Floats


def describe(kind: str, lines: list[str]) -> Examples:
    header, *rows = pun_data([kind], lines)
    numbers = np.array([row[3:] for row in rows], dtype=np.float32)
    ideas, names, parts = ([row[column] for row in rows] for column in range(3))
    return Examples(header[4:], ideas, names, parts, numbers[:, 0], numbers[:, 1:])


def folds_of(ideas: list[str]) -> Floats:
    """All candidates of an idea are in one fold."""
    return np.array([zlib.crc32(idea.encode()) % FOLDS for idea in ideas], dtype=np.float32)


def groups_of(ideas: list[str]) -> list[list[int]]:
    groups = defaultdict(list)
    for index, idea in enumerate(ideas):
        groups[idea].append(index)
    return list(groups.values())


def rated_examples() -> tuple[Examples, Floats]:
    """The rated names that today's lexicon and joins still make, and their ratings."""
    with (PUNS / "ratings.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    ratings = {(row["idea"], row["name"], row["parts"]): float(row["rating"]) for row in rows}
    names = defaultdict(list)
    for idea, name, _ in ratings:
        names[idea].append(name)
    found = describe("puns", ["\t".join([idea, *own]) for idea, own in names.items()])

    keys = zip(found.ideas, found.names, found.parts, strict=True)
    indices = {key: index for index, key in enumerate(keys) if key in ratings}
    kept = list(indices.values())
    ideas, kept_names, parts = (list(column) for column in zip(*indices, strict=True))
    print(f"{len(kept)} of {len(ratings)} ratings, over {len(set(ideas))} ideas")
    examples = Examples(found.labels, ideas, kept_names, parts, found.fluency[kept], found.features[kept])
    return examples, np.array([ratings[key] for key in indices], dtype=np.float32)


def root_biases(parts: list[str], surpluses: Floats) -> dict[str, float]:
    """What each root adds to a rating beyond what the features foresee: some words are simply more fun."""
    encoder = DictVectorizer()
    roots = encoder.fit_transform([dict.fromkeys(pair.split(" + "), 1) for pair in parts])
    biases = Ridge(ROOT_PENALTY).fit(roots, surpluses).coef_
    return {root: bias for root, bias in zip(encoder.feature_names_, biases, strict=True) if abs(bias) >= LEAST_BIAS}


def refit_puns() -> None:
    examples, ratings = rated_examples()
    features = examples.features
    folds = folds_of(examples.ideas)

    # Corrections are fitted to predictions for ideas that the teacher never saw, as all real ones are.
    predicted = np.zeros_like(ratings)
    for fold in range(FOLDS):
        is_out = folds == fold
        predicted[is_out] = Teacher(features[~is_out], ratings[~is_out]).predict(features[is_out])
    surpluses = ratings - predicted
    for fold in range(FOLDS):
        biases = root_biases(
            [examples.parts[index] for index in np.flatnonzero(folds != fold)], surpluses[folds != fold]
        )
        for index in np.flatnonzero(folds == fold):
            predicted[index] += sum(biases.get(root, 0) for root in examples.parts[index].split(" + "))
    inputs = np.stack([predicted, examples.fluency, np.ones_like(predicted)], axis=1)
    weights = np.linalg.lstsq(inputs, ratings)[0]
    print(f"correlation with the ratings of ideas left out: {np.corrcoef(inputs @ weights, ratings)[0, 1]:.3f}")

    rows = zip(["rating", "fluency", "bias"], weights, strict=True)
    (PUNS / "reranker.tsv").write_text("".join(f"{label}\t{weight:.4g}\n" for label, weight in rows))
    biases = root_biases(examples.parts, surpluses)
    (PUNS / "root-biases.tsv").write_text("".join(f"{root}\t{biases[root]:.2f}\n" for root in sorted(biases)))

    # A sample of all that the ranker will meet, rated or not, from which the small network learns to copy the teacher.
    unrated = describe("unrated", sorted(set(examples.ideas))).features
    lessons = np.concatenate([features, unrated])
    student = distil(lessons, Teacher(features, ratings).predict(lessons))
    write_network(student, examples.labels, PUNS / "ranker.tsv")


def refit_portmanteaus(path: Path) -> None:
    with path.open() as file:
        answers = {f"{row['first']} + {row['second']}": row["portmanteau"] for row in csv.DictReader(file)}
    examples = describe("portmanteaus", [pair.replace(" + ", "\t") for pair in answers])
    is_right = np.array([answers[pair] == name for pair, name in zip(examples.ideas, examples.names, strict=True)])
    groups = groups_of(examples.ideas)
    folds = folds_of(examples.ideas)

    first_choices = within_five = 0
    for fold in range(FOLDS):
        training = [group for group in groups if folds[group[0]] != fold]
        scores = predict([fit_linear_choice(examples.features, is_right, training)], examples.features)
        for group in (group for group in groups if folds[group[0]] == fold):
            ranked = is_right[group][np.argsort(-scores[group])]
            first_choices += int(ranked[0])
            within_five += int(ranked[:5].any())
    print(f"{FOLDS} folds of {len(answers)} pairs: first choice right {first_choices / len(answers):.1%}", end=", ")
    print(f"right within five {within_five / len(answers):.1%}")
    write_network(fit_linear_choice(examples.features, is_right, groups), examples.labels, PUNS / "portmanteaus.tsv")


if __name__ == "__main__":
    torch.manual_seed(0)
    if len(sys.argv) > 1:
        refit_portmanteaus(Path(sys.argv[1]))
    else:
        refit_puns()
