"""Writes data/words/related.tsv, the nearest headword for other words, and inflections.tsv.

The sources are the lexicon, data/words/synonyms.txt and Debian's wordnet-base.
"""

import heapq
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from lexicon import WORDS, Row, rows, write_table

WORDNET = Path("/usr/share/wordnet")
PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj"}

# Distances are rules of thumb, in steps up the hierarchy.
SYNONYM = 0.3
# By pointer: hypernym, instance, derivation, pertainym, similar, also see, attribute, part of, member of, has member.
LINKS = {"@": 1, "@i": 1, "+": 0.7, "\\": 0.7, "&": 0.9, "^": 1.3, "=": 1.3, "#p": 1.6, "#m": 1, "%m": 1}
# By tier, for a rare word that is a root of the headword. A common one, such as `blade`, says too little about its row.
ROOT_DISTANCES = [1.2, 2.0]
RARE = 3
LATER_SENSE = 0.5
FARTHEST = 2.6
# A species may lie many steps below an animal that everyone knows, and is still one of them.
STEP_AMONG_SPECIES = 0.4

ANIMAL, FOOD, PLANT = 5, 13, 20
# WordNet's files for the senses that a topic means, where it is not simply the first.
TOPIC_FILES = dict.fromkeys(["birds", "bugs", "mammals", "reptiles", "sea-life"], (ANIMAL,)) | {
    "plants": (PLANT, FOOD),
    "foods": (FOOD,),
}
TOPIC_PARTS = {"actions": "v", "moods": "an", "qualities": "a", "colours": "an", "types": "an"}

Key = tuple[str, str]


@dataclass
class Synset:
    file: int
    links: list[tuple[str, Key]] = field(default_factory=list)


def records(name: str) -> list[list[str]]:
    return [line.split() for line in (WORDNET / name).read_text().splitlines() if not line.startswith(" ")]


def load() -> tuple[dict[Key, Synset], dict[str, dict[str, list[Key]]]]:
    """The synsets, and each word's senses by part of speech, commonest first."""
    synsets: dict[Key, Synset] = {}
    senses: dict[str, dict[str, list[Key]]] = defaultdict(dict)
    for part, name in PARTS_OF_SPEECH.items():
        for cells in records(f"data.{name}"):
            start = 5 + 2 * int(cells[3], 16)
            pointers = [cells[at : at + 3] for at in range(start, start + 4 * int(cells[start - 1]), 4)]
            links = [(symbol, (kind.replace("s", "a"), offset)) for symbol, offset, kind in pointers]
            synsets[part, cells[0]] = Synset(int(cells[1]), links)
        for cells in records(f"index.{name}"):
            senses[re.sub("[_-]", " ", cells[0])][part] = [(part, offset) for offset in cells[-int(cells[2]) :]]
    return synsets, senses


def meant_senses(row: Row, synsets: dict[Key, Synset], senses: dict[str, list[Key]]) -> list[Key]:
    if files := TOPIC_FILES.get(row.topic):
        return [key for key in senses.get("n", []) if synsets[key].file in files][:2]
    return [key for part in TOPIC_PARTS.get(row.topic, "n") for key in senses.get(part, [])[:1]]


def distances(
    lexicon: list[Row], synsets: dict[Key, Synset], senses: dict[str, dict[str, list[Key]]]
) -> dict[Key, tuple[float, str]]:
    """The nearest headword of each synset, by Dijkstra's algorithm outwards from all headwords at once."""
    sources = defaultdict(list)
    for key, synset in synsets.items():
        for symbol, target in synset.links:
            if symbol in LINKS and target in synsets:
                is_species = symbol == "@" and synset.file in (ANIMAL, PLANT)
                sources[target].append((STEP_AMONG_SPECIES if is_species else LINKS[symbol], key))

    meant = [(row, key) for row in lexicon for key in meant_senses(row, synsets, senses.get(row.headword, {}))]
    queue = sorted((SYNONYM, row.headword, key) for row, key in meant)
    nearest: dict[Key, tuple[float, str]] = {}
    while queue:
        distance, headword, key = heapq.heappop(queue)
        if key not in nearest and distance <= FARTHEST:
            nearest[key] = (distance, headword)
            for step, source in sources[key]:
                heapq.heappush(queue, (distance + step, headword, source))
    return nearest


def main() -> None:
    lexicon = rows()
    synsets, senses = load()
    nearest = distances(lexicon, synsets, senses)
    commonness = {word: int(level) for word, level in re.findall(r"(\w+)\t(\d)\t", (WORDS / "words.tsv").read_text())}

    options: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for word, by_part in senses.items():
        for keys in by_part.values():
            for rank, key in enumerate(keys):
                is_species = synsets[key].file in (ANIMAL, PLANT)
                # Phrases and rare words are worth their room only as the names of animals.
                is_wanted = word in commonness or (is_species and " " not in word) or synsets[key].file == ANIMAL
                if key in nearest and is_wanted and re.fullmatch("[a-z]{3,}( [a-z]+)?", word):
                    distance, headword = nearest[key]
                    options[word].append((distance + (0 if is_species else LATER_SENSE * rank), headword))
    for row in lexicon:
        for distance, tier in zip(ROOT_DISTANCES, row.tiers, strict=False):
            for rank, root in enumerate(tier):
                if commonness.get(root, 0) <= RARE:
                    options[root].append((distance + rank / 100, row.headword))
    for headword, synonyms in re.findall("(.*): (.*)", (WORDS / "synonyms.txt").read_text()):
        for synonym in synonyms.split():
            options[synonym].append((0, headword))

    headwords = {row.headword for row in lexicon}
    related = {word: min(found)[1] for word, found in options.items() if min(found)[0] <= FARTHEST}
    # A two-word species whose last word says as much needs no row.
    related = {word: head for word, head in related.items() if word not in headwords and word.split()[-1] != head}
    write_table("related.tsv", related)

    irregular = {cells[0]: cells[1] for name in ("verb.exc", "adj.exc", "noun.exc") for cells in records(name)}
    write_table(
        "inflections.tsv", {form: base for form, base in irregular.items() if form.isalpha() and base in headwords}
    )


if __name__ == "__main__":
    main()
