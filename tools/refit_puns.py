"""Refits the rankers in data/puns, and prints how well they do on what they did not see.

python3 tools/refit_puns.py                    the ranker of puns, from data/puns/ratings.tsv
python3 tools/refit_puns.py PORTMANTEAUS.csv   the ranker of `join`, from columns portmanteau, first, second
"""

import csv
import subprocess
import sys
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from lexicon import ROOT
from networks import Floats, distil, fit_linear_choice, fit_ratings, predict, write_network

PUNS = ROOT / "data/puns"
FOLDS = 5
SHIP = 4


@dataclass
class Examples:
    """Candidates as `examples/pun_data.rs` describes them."""

    labels: list[str]
    ideas: list[str]
    names: list[str]
    parts: list[str]
    fluency: Floats
    features: Floats


def pun_data(arguments: list[str], lines: list[str]) -> list[list[str]]:
    command = ["cargo", "run", "--quiet", "--example", "pun_data", "--", *arguments]
    run = subprocess.run(command, cwd=ROOT, input="\n".join(lines), stdout=subprocess.PIPE, text=True, check=True)
    return [line.split("\t") for line in run.stdout.splitlines()]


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


def refit_puns() -> None:
    examples, ratings = rated_examples()
    features = examples.features

    is_held_out = folds_of(examples.ideas) == 0
    trial = fit_ratings(features[~is_held_out], ratings[~is_held_out])
    predicted, actual = predict(trial, features[is_held_out]), ratings[is_held_out]
    groups = groups_of([idea for idea, is_out in zip(examples.ideas, is_held_out, strict=True) if is_out])
    best_five = [index for group in groups for index in sorted(group, key=lambda index: -predicted[index])[:5]]
    print(f"on ideas left out: correlation {np.corrcoef(predicted, actual)[0, 1]:.3f}", end="; ")
    print(f"{np.mean(actual >= SHIP):.1%} of all and {np.mean(actual[best_five] >= SHIP):.1%} of the best five ship")

    # The blend corrects what the ranker gets wrong on ideas that it never saw, as all real ones are.
    inputs = np.stack([predicted, examples.fluency[is_held_out], np.ones_like(predicted)], axis=1)
    *weights, bias = np.linalg.lstsq(inputs, actual)[0]
    (PUNS / "reranker.tsv").write_text(f"rating\t{weights[0]:.4g}\nfluency\t{weights[1]:.4g}\nbias\t{bias:.4g}\n")

    teachers = fit_ratings(features, ratings)
    # A sample of all that the ranker will meet, rated or not, from which the small network learns to copy the teachers.
    unrated = describe("unrated", sorted(set(examples.ideas))).features
    lessons = np.concatenate([features, unrated])
    write_network(distil(lessons, predict(teachers, lessons)), examples.labels, PUNS / "ranker.tsv")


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
