"""Texts whose references and speakers are labelled: our stories, passages of novels, and PDNC."""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from training.books import LABELS, Book, Shelf, read_rows
from training.cast.markup import Story, read_stories

NARRATOR = "Narrator"  # among someone's names
PLACEHOLDERS = "_group", "_unknowable"  # in PDNC's lists of people
FOLDS = 3

# Works by one author are left out together. Any other book is its author's only one.
_AUTHORS = {
    "austen": "Emma PrideAndPrejudice MansfieldPark NorthangerAbbey Persuasion SenseAndSensibility",
    "james": "DaisyMiller 432",
    "wells": "TheInvisibleMan 36",
    "poe": "1064 932",
    "alger": "18581 5348",
    "grey": "3457 502",
    "burroughs": "62 78",
    "fitzgerald": "9830 the_great_gatsby",
}
_AUTHOR_OF = {work: author for author, works in _AUTHORS.items() for work in works.split()}
_NEVER_FITTED = {"the_great_gatsby", "472"}  # edges are judged on these
_PDNC_FOLDS = {"austen": 0} | dict.fromkeys(
    "AnneOfGreenGables TheGambler wells TheAwakening TheManWhoWasThursday NightAndDay".split(), 1
)


class Spoken(NamedTuple):
    start: int
    end: int
    speaker: str | None
    addressees: tuple[str, ...] | None  # None if that is not labelled
    thought: bool = False
    tagged: bool = False  # its speech tag is known to mean the speaker


@dataclass(eq=False)
class Labels:
    """Positions count characters. A person is any string, and a mention of none is a mention of nobody."""

    names: dict[str, set[str]] = field(default_factory=dict)
    mentions: dict[int, tuple[str, ...]] = field(default_factory=dict)  # by where their head word ends
    speeches: list[Spoken] = field(default_factory=list)
    spans: dict[int, tuple[int, tuple[str, ...]]] = field(default_factory=dict)  # longer mentions, by start
    complete: list[tuple[int, int]] = field(default_factory=list)  # here, what has no label means nobody


class Labelled(NamedTuple):
    corpus: str  # stories, sketches, passages or pdnc
    name: str
    fold: int  # -1 for a story that no fit sees
    book: Book
    labels: Labels


def fold_of(path: str) -> int:
    """A book's fold, which is its author's."""
    work = re.sub(r"^(\d+)_.*|\..*", r"\1", path.split("/")[1])
    if work in _NEVER_FITTED:
        return -1
    author = _AUTHOR_OF.get(work, work)
    if path.startswith("pdnc") or author in ("james", "wells"):
        return _PDNC_FOLDS.get(author, 2)
    return crc32(author.encode()) % FOLDS


def story_fold(story: Story) -> int:
    """A tenth of the stories is held back."""
    number = crc32(story.id.encode())
    return -1 if number % 10 == 0 else number // 10 % FOLDS


def all_stories() -> Iterator[Story]:
    for path in sorted((LABELS / "stories").glob("*.txt")):
        yield from read_stories(path)


def label_story(shelf: Shelf, story: Story) -> Labelled:
    labels = Labels(
        {person: set(names) for person, (_, names) in story.people.items()}, complete=[(0, len(story.text))]
    )
    for start, end, people in sorted(story.mentions, key=lambda mention: mention.start - mention.end):
        labels.mentions[end] = people
        if " " in story.text[start:end]:
            labels.spans[start] = end, people
    labels.speeches = [Spoken(*speech) for speech in story.speeches]
    corpus = "sketches" if story.id.startswith("sketch") else "stories"
    return Labelled(corpus, story.id, story_fold(story), shelf.story(story.id, story.text), labels)


def read_passages(shelf: Shelf) -> Iterator[Labelled]:
    books: dict[str, Labels] = defaultdict(Labels)
    for number, line in enumerate((LABELS / "passages.jsonl").read_text("utf-8").splitlines()):
        passage = json.loads(line)
        labels, ids = books[passage["book"]], {person: f"{number}{person}" for person in passage["people"]}
        labels.names |= {ids[person]: set(names) for person, names in passage["people"].items()}
        labels.mentions |= {end: tuple(map(ids.get, people)) for end, people in passage["mentions"]}
        for start, speaker, addressees in passage["speeches"]:
            heard = None if addressees is None else tuple(map(ids.get, addressees))
            labels.speeches.append(Spoken(start, start + 1, ids.get(speaker), heard))
    for path, labels in books.items():
        yield Labelled("passages", path, fold_of(path), shelf.book(path), labels)


def pdnc_novels(shelf: Shelf) -> list[str]:
    return sorted(
        file.relative_to(shelf.data).as_posix() for file in shelf.data.glob("pdnc*/*/novel_text.txt")
    )


def read_pdnc(shelf: Shelf) -> Iterator[Labelled]:
    for path in pdnc_novels(shelf):
        folder = (shelf.data / path).parent
        yield Labelled("pdnc", folder.name, fold_of(path), shelf.book(path), _pdnc_labels(folder))


def _pdnc_labels(folder: Path) -> Labels:
    labels = Labels()
    for row in read_rows(folder / "character_info.csv"):
        names = {row["Main Name"], *ast.literal_eval(row["Aliases"])}
        if row["Main Name"] not in PLACEHOLDERS:
            labels.names[row["Main Name"]] = names | ({NARRATOR} if "_narr" in names else set())
    known = {name: person for person, names in labels.names.items() for name in names} | {
        p: p for p in labels.names
    }

    def people(names: list[str]) -> tuple[str, ...]:
        return tuple(known[name] for name in names if name in known)

    for row in read_rows(folder / "quotation_info.csv"):
        parts, addressees, spans, meant = (
            ast.literal_eval(row[column])
            for column in ("quoteByteSpans", "addressees", "mentionSpansList", "mentionEntitiesList")
        )
        labels.speeches += [
            Spoken(
                *part,
                known.get(row["speaker"]),
                people(addressees) or None,
                tagged=row["quoteType"] == "Anaphoric",
            )
            for part in parts
        ]
        labels.complete += map(tuple, parts)
        for places, entities in zip(spans, meant):
            for (start, end), names in zip(places, entities):
                labels.mentions[end] = people(names)
                labels.spans[start] = end, people(names)
    return labels
