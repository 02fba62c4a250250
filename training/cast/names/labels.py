"""Texts whose names are labelled: our stories mention by mention, and novels name by name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from talegraph.cast.names.mentions import Name, NameMention, parse_name
from talegraph.cast.names.usage import NamedBook, NameTable
from talegraph.cast.prose import Prose, index_prose
from training.books import LABELS, Shelf, read_rows
from training.cast.corpora import all_stories, fold_of, read_pdnc, story_fold
from training.cast.markup import Story
from training.cast.names.variants import variants

NOBODY = ""
UNSURE = "?"  # a name that is shared, or that nothing is known of
UNLISTED = "-"  # in a novel, a name too rare to have been labelled
UNKNOWN = NOBODY, UNSURE, UNLISTED

Changes = list[tuple[int, str | None]]


@dataclass(eq=False)
class Text:
    """Positions count characters. A person is any other string than the three above."""

    corpus: str  # stories, sketches, variants, novels or pdnc
    name: str
    fold: int
    prose: Prose
    genders: dict[str, str]
    people: dict[str, str]  # by the spelling of a name
    mentions: dict[int, str] = field(default_factory=dict)  # by where they end
    narrators: Changes | None = None  # None if that is not labelled
    readers: Changes = field(default_factory=list)
    recast: dict[Name, str] = field(default_factory=dict)  # the bearers, where names have been changed

    @property
    def is_story(self) -> bool:
        return self.corpus not in ("novels", "pdnc")

    def spans(self) -> Iterator[tuple[int, int]]:
        """Where the labelled spellings stand, the longest first."""
        spellings = {each for s in self.people if s[:1].isupper() or self.is_story for each in (s, s.upper())}
        spellings |= {s[4:] for s in self.people if s.startswith("the ") and s[4].isupper()}
        by_word = defaultdict(list)
        for spelling in sorted(spellings, key=len, reverse=True):
            by_word[re.match(r"[^\W_]*", spelling)[0]].append(_pattern(spelling))
        text, end = self.prose.document.text, 0
        for word in re.finditer(r"[^\W_]+", text):
            matches = (pattern.match(text, word.start()) for pattern in by_word.get(word[0], ()))
            if word.start() >= end and (match := next(filter(None, matches), None)):
                end = match.end()
                if not self.is_story or self.mentions.get(end):
                    yield match.span()

    def person_at(self, mention: NameMention) -> str | None:
        """By the label on this very mention, if it has one."""
        ends = self.prose.tokens.end[[mention.end - 1, mention.head]].tolist()
        found = (self.mentions[end] for end in (*ends, ends[0] - 1) if end in self.mentions)
        return next(found, NOBODY if self.is_story else None)

    def bearers(self, book: NamedBook, table: NameTable) -> list[str]:
        """The person whom each name means."""
        if self.recast:
            return [self.recast.get(name, UNSURE) for name in table.names]
        if not self.is_story:
            listed = {parse_name(spelling): person for spelling, person in self.people.items()}
            return [listed.get(name, UNLISTED if self.corpus == "novels" else UNSURE) for name in table.names]
        votes: dict[object, Counter[str]] = defaultdict(Counter)
        for mention in book.mentions:
            votes[mention.name][self.person_at(mention) or NOBODY] += 1
        return [
            self._usual(
                votes[name], table.count(name, "a role") > table.count(name) / 2, name.parts[:1] == ("my",)
            )
            for name in table.names
        ]

    def _usual(self, votes: Counter[str], role: bool, kin: bool) -> str:
        """A role is a name only if it keeps to one person, who has no other or is the narrator's kin."""
        if not votes:
            return UNSURE
        person, count = max(votes.items(), key=lambda item: (item[1], bool(item[0])))
        described = person in self.people.values() and not kin
        return NOBODY if role and (count < 0.9 * votes.total() or described) else person


@cache
def _pattern(spelling: str) -> re.Pattern[str]:
    words = (re.escape(word).replace("'", "['’]") for word in spelling.split())
    return re.compile(r"\s+".join(words) + r"(?![^\W_]|['’]t\b)")


def read_texts(shelf: Shelf) -> list[Text]:
    texts = []
    for story in all_stories():
        corpus, fold = "sketches" if story.id.startswith("sketch") else "stories", story_fold(story)
        texts.append(_story(shelf, story, corpus, fold))
        texts += [_story(shelf, variant, "variants", fold) for variant in variants(story)]
    return [*texts, *_novels(shelf), *_pdnc(shelf)]


def _story(shelf: Shelf, story: Story, corpus: str, fold: int) -> Text:
    by_length = sorted(story.mentions, key=lambda mention: mention.start - mention.end)
    return Text(
        corpus,
        story.id,
        fold,
        index_prose(*shelf.story(story.id, story.text)),
        {person: pronouns for person, (pronouns, _) in story.people.items()},
        {name: person for person, (_, names) in story.people.items() for name in names},
        {end: people[0] if len(people) == 1 else NOBODY for _, end, people in by_length},
        story.narrators,
        story.readers,
    )


def _novels(shelf: Shelf) -> Iterator[Text]:
    for block in (LABELS / "names.txt").read_text("utf-8").split("%book ")[1:]:
        head, *lines = block.strip().splitlines()
        path, _, sibling = head.partition(" ")
        changes = [line.split(" ", 2)[1:] for line in lines if line.startswith("%narrator")]
        genders, people = {}, {}
        for kind, _, names in (line.partition(" |") for line in lines[len(changes) :]):
            spellings = [name.strip() for name in names.split(";") if name.strip()]
            person = {"nobody": NOBODY, "unsure": UNSURE}.get(kind, spellings[0] if spellings else "")
            genders[person] = kind
            people |= dict.fromkeys(spellings, person)
        narrator = people.pop("Narrator", None)
        narrators = None if narrator == UNSURE else [(0, narrator)]
        narrators = [(int(start), people.get(name, name)) for start, name in changes] or narrators
        fold = fold_of(f"novels/{sibling}_" if sibling else f"novels/{path.rpartition('/')[2]}")
        yield Text("novels", path, fold, index_prose(*shelf.book(path)), genders, people, {}, narrators)


def _pdnc(shelf: Shelf) -> Iterator[Text]:
    for novel in read_pdnc(shelf):
        (file,) = shelf.data.glob(f"pdnc*/{novel.name}/character_info.csv")
        listed = read_rows(file)
        genders = {row["Main Name"]: {"F": "she", "M": "he"}.get(row["Gender"], "?") for row in listed}
        minor = {row["Main Name"] for row in listed if row["Category"] == "minor"}
        words = Counter(w for names in novel.labels.names.values() for w in {*" ".join(names).split()})
        people: dict[str, str] = {}
        for person, names in novel.labels.names.items():
            for name in sorted(names):
                title, _, rest = name.rpartition(" ")
                mother = title in ("Mrs.", "Mrs", "Lady") and f"Miss {rest}" in names  # listed as her alias
                shared = title in ("", "Mr.", "Mr", "Miss") and words[rest] > 1  # listed as someone apart
                slip = shared and person in minor and len(names) == 1
                people[name] = person if people.get(name, person) == person and not slip else UNSURE
                if mother:
                    people[name], genders[name] = name, "she"
        mentions = {end: each[0] for end, each in novel.labels.mentions.items() if len(each) == 1}
        mentions = {end: person for end, person in mentions.items() if people.get(person) != UNSURE}
        narrators = [(0, people.pop("Narrator", None))]
        yield Text(
            "pdnc", novel.name, novel.fold, index_prose(*novel.book), genders, people, mentions, narrators
        )
