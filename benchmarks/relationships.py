"""Measure categories, kinship and warmth on the character pairs of Massey, Xia, Bamman and Smith (2015).

    python benchmarks/relationships.py ../shared/data/relations [--cache FOLDER] [--half development] [-v]
    python benchmarks/relationships.py ../shared/data/relations --novel

A pair is found when its two names match different characters who have a relationship. Where a pair has
several judgements, each counts for an equal part of it. Rules and settings were chosen on the development
works only. `--cache` keeps the readings, which take nearly all the time, as pickles.
`--novel` looks at Pride and Prejudice alone: the heroine's family, her feelings, and each stage's CPU time.
"""

import argparse
import csv
import pickle
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from time import process_time
from typing import NamedTuple

from talegraph import sources
from talegraph.cast import find_cast
from talegraph.english.folding import fold
from talegraph.english.people.titles import TITLES
from talegraph.events import find_events
from talegraph.labels import label_relations
from talegraph.reader import read
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Character
from talegraph.records.document import Document
from talegraph.records.edges import EdgeFilter
from talegraph.records.network import Relationship
from talegraph.records.reading import Reading
from talegraph.story.interactions import Interactions
from talegraph.story.observing import observe
from talegraph.story.relationships import relationships

LETTER = 35  # the chapter that holds Darcy's
HALVES = ("development", "held-out")
CATEGORIES = {"familial": "family", "social": "social", "professional": "professional"}
AFFINITIES = {"warm": "positive", "hostile": "negative"}
KINDS = {  # without direction, which the judges do not keep to
    "husband/wife": {"spouse"},
    "brother/sister": {"sibling"},
    "cousin": {"cousin"},
    "in-law relation": {"in-law"},
    "grandparent": {"grandparent", "grandchild"},
    **dict.fromkeys(("parent", "child"), frozenset({"parent", "child"})),
    **dict.fromkeys(("uncle/aunt", "niece/nephew"), frozenset({"aunt or uncle", "niece or nephew"})),
}


class Judged(NamedTuple):
    title: str
    names: tuple[str, ...]
    rows: list[dict[str, str]]
    found: Relationship | None

    def share(self, column: str, value: str) -> float:
        return mean(row[column] == value for row in self.rows)

    @property
    def kinship(self) -> str | None:
        return (
            next((tie.kind for tie in self.found.ties if tie.category == "family"), None)
            if self.found
            else None
        )


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def works(folder: Path, half: str) -> dict[str, Path]:
    """Every other work is held out, but for Pride and Prejudice, which was in view from the start."""
    return {
        row["title"]: folder.parent / row["text_path"]
        for index, row in enumerate(table(folder / "books.tsv"))
        if HALVES[index % 2 and row["title"] != "Pride and Prejudice"] == half
    }


def reading_of(title: str, path: Path, cache: Path | None) -> tuple[Document, Reading]:
    saved = cache and cache / f"{''.join(re.findall('[A-Za-z]+', title.title()))}.pkl"
    if saved and saved.exists():
        return pickle.loads(saved.read_bytes())
    [document] = sources.load(*sources.find([path]))
    book = document, read(document)
    if saved:
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_bytes(pickle.dumps(book))
    return book


def chronicle_of(document: Document, reading: Reading) -> Interactions:
    cast, events = find_cast(document, reading), find_events(reading.tokens)
    return observe(
        Analysis(document, reading, cast, events, label_relations(document, reading, cast, events))
    )


def spelled_out(name: str) -> list[str]:
    return [TITLES[word].name if word in TITLES else word for word in fold(name).split()]


def matching_characters(characters: Sequence[Character], name: str) -> list[Character]:
    """Those who go by the name, in the order given. Only the closest kind of match is returned."""
    folded, words = fold(name), spelled_out(name)
    if not words:
        return []
    tests = (
        lambda c: c.name == name,
        lambda c: fold(c.name) == folded,
        lambda c: any(fold(alias) == folded for alias in c.aliases),
        lambda c: c.id == name or (c.narrator and folded == "narrator"),
        lambda c: any(spelled_out(alias) == words for alias in (c.name, *c.aliases)),
    )
    for test in tests:
        if found := list(filter(test, characters)):
            return found
    partial = [c for c in characters if any({*words} <= {*spelled_out(a)} for a in (c.name, *c.aliases))]
    return partial if len({c.id for c in partial}) == 1 else []


def match(name: str, book: Interactions) -> str | None:
    """The judges write names as a study guide does: "Sergeant Francis (Frank) Troy"."""
    if re.search(r" and |&|’s |'s |narrator.", name):
        return None
    bare = " ".join(re.sub(r"\(.*?\)", "", name).split())
    words = [word for word in bare.split() if fold(word) not in TITLES]
    titles = [word for word in bare.split() if fold(word) in TITLES]
    gender = next((TITLES[fold(title)].gender for title in titles), "")
    people = [c for c in book.characters if not gender or c.pronouns in (gender, "")]
    for variant in bare, " ".join(words[:1] + words[1:][-1:]), " ".join(titles + words[-1:]) * bool(titles):
        if found := matching_characters(people, variant):
            return found[0].id
    given = [c for word in (*re.findall(r"\(\W*(.*?)\W*\)", name), *words[:1]) for c in called(word, people)]
    by_surname = [c for word in words[-1:] for c in called(word, people) if not has_given_name(c)]
    return next((c.id for c in people if c in given + by_surname), None)


def called(word: str, people: Sequence[Character]) -> list[Character]:
    return [character for character in people if fold(word) in map(fold, character.aliases)]


def has_given_name(character: Character) -> bool:
    return sum(word not in TITLES for word in fold(character.name).split()) > 1


def judge(title: str, book: Interactions, judgements: Sequence[dict[str, str]]) -> Iterator[Judged]:
    pairs = defaultdict(list)
    for row in judgements:
        if row["title"] == title and row["coarse_category"] in CATEGORIES:
            names = tuple(sorted((row["character_1"], row["character_2"])))
            pairs[names].append(row | {"category": CATEGORIES[row["coarse_category"]]})
    ours = {frozenset(pair.ids): pair for pair in relationships([book])}
    for names, rows in pairs.items():
        yield Judged(title, names, rows, ours.get(frozenset(match(name, book) for name in names)))


def figures(pairs: Sequence[Judged]) -> dict[str, float]:
    found = [(pair, pair.found) for pair in pairs if pair.found]
    kin = [pair for pair, _ in found if pair.kinship]
    named = [
        (p, row)
        for p in kin
        for row in p.rows[:1]
        if row["fine_category"] in KINDS and p.kinship != "relative"
    ]
    family = sum(pair.share("category", "family") for pair in kin)
    warm, hostile = (
        [ours.warmth or 0 for pair, ours in found if pair.share("affinity", affinity) > 0.5]
        for affinity in ("positive", "negative")
    )

    def majority(column: str) -> float:
        values = Counter(row[column] for pair, _ in found for row in pair.rows)
        return max(mean(pair.share(column, value) for pair, _ in found) for value in values)

    return {
        "pairs judged": len(pairs),
        "share found": len(found) / len(pairs),
        "category accuracy": mean(pair.share("category", ours.category) for pair, ours in found),
        "  majority class": majority("category"),
        "kinship precision": family / len(kin),
        "kinship recall": family / sum(pair.share("category", "family") for pair, _ in found),
        "kind of kinship right": mean(pair.kinship in KINDS[row["fine_category"]] for pair, row in named),
        "affinity accuracy": mean(
            pair.share("affinity", AFFINITIES.get(ours.tone, "neutral")) for pair, ours in found
        ),
        "  majority affinity": majority("affinity"),
        "warmth AUC": mean((a > b) + (a == b) / 2 for a in warm for b in hostile),
    }


def describe(pair: Judged) -> str:
    gold = ", ".join(sorted({f"{row['fine_category']} ({row['affinity']})" for row in pair.rows}))
    if not (ours := pair.found):
        return f"? {pair.title}: {' / '.join(pair.names)}: {gold}"
    mark = " " if pair.share("category", ours.category) >= 0.5 else "x"
    ties = ", ".join(f"{tie.role} ({tie.basis})" for tie in ours.ties)
    return f"{mark} {pair.title}: {' / '.join(ours.names)}: {gold} | {ours.category} {ties} {ours.warmth}"


def report(judged: dict[str, list[Judged]]) -> None:
    columns = {half: figures(pairs) for half, pairs in judged.items()}
    if len(judged) > 1:
        columns["all"] = figures([pair for pairs in judged.values() for pair in pairs])
    print(" " * 22, *(f"{name:>12}" for name in columns))
    for name in next(iter(columns.values())):
        print(f"{name:22}", *(f"{round(column[name], 3):12}" for column in columns.values()))


def study_novel(path: Path) -> None:
    seconds: dict[str, float] = {}

    def timed(stage, *arguments):
        start = process_time()
        result = stage(*arguments)
        seconds[stage.__name__] = process_time() - start
        return result

    [document] = sources.load(*sources.find([path]))
    reading = timed(read, document)
    cast, events = timed(find_cast, document, reading), timed(find_events, reading.tokens)
    relations = timed(label_relations, document, reading, cast, events)
    book = timed(observe, Analysis(document, reading, cast, events, relations))
    timed(relationships, [book])
    for stage, spent in seconds.items():
        print(f"{stage:16} {spent:6.2f} CPU s {spent / sum(seconds.values()):6.1%}")

    def with_elizabeth(name: str, chapters: tuple[int, int] | None = None) -> Relationship:
        ids = [matching_characters(cast.characters, each)[0].id for each in ("Elizabeth", name)]
        return relationships([book], EdgeFilter(chapters=chapters), ids)[0]

    for pair in map(with_elizabeth, ("Jane", "Mrs. Bennet")):
        print(*(f"{tie.source} is {tie.target}'s {tie.role} ({tie.basis})" for tie in pair.ties), sep="; ")
    for chapters in (1, LETTER - 1), (LETTER + 1, len(document.chapters)):
        side = with_elizabeth("Darcy", chapters).sides[0]
        print(
            f"Elizabeth's warmth for Darcy in chapters {chapters}: {side.warmth} from {len(side.signs)} signs"
        )
    print(
        "It turns in chapters", [p.evidence.chapter for p in with_elizabeth("Darcy").sides[0].turning_points]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--half", choices=HALVES)
    parser.add_argument("--novel", action="store_true")
    parser.add_argument("-v", "--verbose", action="store_true")
    arguments = parser.parse_args()
    if arguments.novel:
        study_novel(works(arguments.folder, HALVES[0])["Pride and Prejudice"])
        return
    judgements = table(arguments.folder / "character_relation_annotations.tsv")
    judged = defaultdict(list)
    for half in [arguments.half] if arguments.half else HALVES:
        for title, path in works(arguments.folder, half).items():
            judged[half] += judge(title, chronicle_of(*reading_of(title, path, arguments.cache)), judgements)
    if arguments.verbose:
        print("\n".join(describe(pair) for pairs in judged.values() for pair in pairs))
    report(judged)


if __name__ == "__main__":
    main()
