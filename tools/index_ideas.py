"""Writes data/puns/ideas.txt: the pairs of a creature and a trait whose best pun was rated 4 or 5.

Puns that have no rating in data/puns/idea-ratings.tsv yet are printed, one a line. It takes about five minutes.
"""

import csv
from collections import defaultdict

from pun_data import PUNS, pun_data

# Below this predicted rating, fewer than one pun in five is worth keeping.
LEAST_PREDICTION = "3.55"
# Trying every root with every other would take hours. Each seed tries a sample of the roots of every pair of rows.
SEEDS = ["1", "2"]
LEAST_RATING = 4


def best_ideas() -> dict[str, str]:
    """For each promising pun, the idea that it tells best."""
    ideas = {idea for seed in SEEDS for [idea] in pun_data(["promising", LEAST_PREDICTION, seed], [])}
    puns = sorted(pun_data(["best"], sorted(ideas)), key=lambda row: float(row[2]))
    return {name: idea for idea, name, _ in puns}


def main() -> None:
    with (PUNS / "idea-ratings.tsv").open() as file:
        ratings = {row["name"]: int(row["rating"]) for row in csv.DictReader(file, delimiter="\t")}
    traits = defaultdict(list)
    for name, idea in best_ideas().items():
        if name not in ratings:
            print(name)
        elif ratings[name] >= LEAST_RATING:
            creature, trait = idea.split(" + ")
            traits[creature].append(trait)
    lines = [f"{creature}: {', '.join(sorted(traits[creature]))}\n" for creature in sorted(traits)]
    (PUNS / "ideas.txt").write_text("".join(lines))


if __name__ == "__main__":
    main()
