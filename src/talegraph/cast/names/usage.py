"""How the books use each name, as counts that can be summed over any group of names."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from talegraph.cast.discourse.columns import Columns, running_count
from talegraph.cast.names.mentions import Name, NameMention, parse_name
from talegraph.cast.prose import NARRATION, Prose
from talegraph.english.folding import fold
from talegraph.english.people import naming
from talegraph.english.people.bystanders import STAGE_WORDS
from talegraph.english.people.descriptions import INDEFINITE
from talegraph.english.people.nouns import NOUN_GENDERS
from talegraph.english.people.pronouns import PRONOUN_SETS, PRONOUNS
from talegraph.records.tagsets import MENTION_TYPES, SUPERSENSES

STRETCHES = 32  # into which the books are cut, to tell when a name is in use

_MINDFUL = [f"verb.{kind}" for kind in ("cognition", "communication", "emotion", "perception", "social")]
_BODILY = [f"verb.{kind}" for kind in ("body", "motion", "contact", "consumption", "possession")]
_PLACES = ["noun.location", "noun.artifact", "noun.object"]
_PRONOUN_REACH = 30  # tokens


@dataclass(frozen=True, eq=False)
class NamedBook:
    """A book with its name mentions, in text order."""

    prose: Prose
    mentions: list[NameMention]

    @cached_property
    def spans(self) -> np.ndarray:
        """Rows of starts, ends and heads."""
        return np.array([mention[:3] for mention in self.mentions], int).reshape(-1, 3).T

    @cached_property
    def row_at(self) -> np.ndarray:
        """For each token the mention that holds it, or -1; and -1 at the end."""
        rows = np.full(len(self.prose.tokens) + 1, -1)
        for row, mention in enumerate(self.mentions):
            rows[mention.start : mention.end] = row
        return rows

    @cached_property
    def links(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The reader's links: the head of a mention, that of its antecedent, and the link's probability."""
        found = self.prose.reading.mentions
        odds = np.exp(found.antecedent_odds.astype(np.float32).clip(-30, 30)) * (found.antecedents >= 0)
        shares = odds / (1 + odds.sum(1, keepdims=True))
        rows, columns = np.nonzero(shares > 0.02)
        return (
            found.head_token[rows],
            found.head_token[found.antecedents[rows, columns]],
            shares[rows, columns],
        )

    @cached_property
    def behind(self) -> np.ndarray:
        """`row_at`, with pronouns and descriptions followed back along the reader's best links to a name."""
        later, earlier, shares = self.links
        order, back = np.argsort(shares), np.full(len(self.row_at), -1)
        back[later[order]] = earlier[order]
        rows = self.row_at
        for _ in range(4):
            rows = np.where(rows >= 0, rows, rows[back])
        return rows

    @cached_property
    def uses(self) -> Columns:
        """What each mention shows."""
        return _syntax(self) | _types(self) | _pronouns(self)

    @cached_property
    def headings(self) -> dict[str, Name]:
        """The name behind each speaker heading. A play's may be cut short: "Merc." for Mercutio."""
        counts, names = Counter(mention.name for mention in self.mentions), {}
        for heading in dict.fromkeys(u.heading for u in self.prose.utterances):
            name = parse_name(heading)
            if name not in counts and heading.endswith(".") and not name.title and len(name.parts) == 1:
                whole = (n for n in counts if len(n.parts) == 1 and n.parts[0].startswith(name.parts[0]))
                name = max((n for n in whole if not n.title), key=counts.__getitem__, default=name)
            if fold(heading) and fold(heading) not in STAGE_WORDS and fold(heading) not in PRONOUNS:
                names[heading] = next((n for n in counts if n.book and n[:2] == name[:2]), name)
        return names


@dataclass(frozen=True, eq=False)
class NameTable:
    """A row for each name in one or more books."""

    names: list[Name]
    spellings: list[Counter[str]]
    counts: Columns  # the sums of `NamedBook.uses`
    spread: np.ndarray  # (names, STRETCHES): uses
    told: np.ndarray  # the same for uses outside speech
    first: np.ndarray  # its first use, in tokens through all the books
    books: np.ndarray  # (names, books), bool
    size: int  # tokens

    @cached_property
    def rows(self) -> dict[Name, int]:
        return {name: row for row, name in enumerate(self.names)}

    def rows_of(self, book: NamedBook) -> np.ndarray:
        return np.array([self.rows[mention.name] for mention in book.mentions], int)

    def count(self, name: Name, what: str = "uses") -> float:
        return float(self.counts[what][self.rows[name]]) if name in self.rows else 0.0


def tabulate_names(books: Sequence[NamedBook]) -> NameTable:
    spellings: dict[Name, Counter[str]] = {}
    uses: list[tuple[Name, int, int]] = []  # with its book and its place
    columns, size = [], 0
    for number, book in enumerate(books):
        cues = list(_cues(book))
        for name, spelling, token in [(m.name, m.spelling, m.start) for m in book.mentions] + cues:
            spellings.setdefault(name, Counter())[spelling] += 1
            uses.append((name, number, size + token))
        own = {what: np.append(column, np.zeros(len(cues))) for what, column in book.uses.items()}
        own["heading"] = np.arange(len(own["uses"])) >= len(book.mentions)
        for what in "uses", "narrated", "speaks", "a person":
            own[what] += own["heading"]
        columns.append(own)
        size += len(book.prose.tokens)
    numbers = {name: row for row, name in enumerate(spellings)}
    rows, book_of, places = np.array([(numbers[name], *rest) for name, *rest in uses], int).reshape(-1, 3).T
    counts = {
        what: np.bincount(rows, np.concatenate([own[what] for own in columns]), len(numbers))
        for what in columns[0]
    }
    (spread, told), first = np.zeros((2, len(numbers), STRETCHES)), np.full(len(numbers), size)
    present = np.zeros((len(numbers), len(books)), bool)
    cells = rows, places * STRETCHES // max(size, 1)
    np.add.at(spread, cells, 1)
    np.add.at(told, cells, np.concatenate([own["narrated"] for own in columns]))
    np.minimum.at(first, rows, places)
    present[rows, book_of] = True
    return NameTable(list(spellings), list(spellings.values()), counts, spread, told, first, present, size)


def _cues(book: NamedBook) -> Iterator[tuple[Name, str, int]]:
    spelt = {mention.name: mention.spelling for mention in reversed(book.mentions)}
    for utterance in book.prose.utterances:
        if name := book.headings.get(utterance.heading):
            yield name, spelt.get(name, utterance.heading.rstrip(".")), utterance.start


def shares(counts: Mapping[str, np.ndarray], kinds: Sequence[str]) -> Columns:
    return {kind: counts[kind] / (counts["uses"] + 0.25) for kind in kinds}


def _syntax(book: NamedBook) -> Columns:
    prose, tokens, (start, end, head) = book.prose, book.prose.tokens, book.spans
    after = np.minimum(end, len(tokens) - 1)
    role = np.where(tokens.with_deprel("conj")[head], tokens.head[head], head)
    subject, governor = tokens.with_deprel("nsubj")[role], tokens.head[role]
    tags = np.zeros(len(tokens), bool)
    tags[[u.tag for u in prose.utterances if u.tag is not None]] = True
    the, determiner = prose.among({"the"}), tokens.dependants("det")[head]
    marks = prose.among("\"'[]*")
    italic = np.array([prose.document.text[at : at + 1] == "_" for at in tokens.end[end - 1].tolist()], bool)
    return {
        "uses": np.ones(len(head)),
        "narrated": prose.voices[head] == NARRATION,
        "speaks": running_count(tags, start, end) > 0,
        "addressed": np.array([mention.vocative for mention in book.mentions], bool),
        "a role": np.array([mention.role for mention in book.mentions], bool),
        "introduces self": np.array(
            [naming.is_introduction(tokens.lower, m.start, m.end) for m in book.mentions], bool
        ),
        "subject": subject,
        "thinks or feels": subject & tokens.with_supersense(*_MINDFUL)[governor],
        "moves": subject & tokens.with_supersense(*_BODILY)[governor],
        "object": tokens.with_deprel("obj", "iobj", "nsubj:pass", "obl:agent")[role],
        "object of a social verb": ~subject & tokens.with_supersense(*_MINDFUL)[governor],
        "owner": tokens.with_deprel("nmod:poss")[head],
        "object of a verb of motion": tokens.with_deprel("obj")[role]
        & (tokens.supersense[governor] == SUPERSENSES.index("verb.motion")),
        "said to be a place": subject & tokens.with_supersense(*_PLACES)[governor],
        "modifier": tokens.with_deprel("compound", "amod")[head],
        "listed with a name": (role != head) & (book.row_at[role] >= 0),
        "after the": the[start] | the[start - 1] & (start > 0),
        "further after the": (determiner >= 0) & the[determiner] & (determiner < start - 1),
        "indefinite": (determiner >= 0) & prose.among(INDEFINITE)[determiner],
        "plural": tokens.with_tag("NNPS", "NNS")[end - 1],
        "a proper noun": tokens.with_pos("PROPN")[head],
        "an adjective": tokens.with_pos("ADJ")[end - 1],
        "opens a sentence": np.isin(start, tokens.sentence_starts) | marks[start - 1],
        "set off": italic | marks[after] & (marks[start - 1] | marks[(start - 2).clip(0)] & the[start - 1]),
        "exclaimed": prose.among({"!"})[after],
        "before a colon": prose.among({":"})[after],
    } | {f"after {name}": prose.among(words)[start - 1] for name, words in naming.BEFORE_NAMES.items()}


def _types(book: NamedBook) -> Columns:
    tokens, found, head = book.prose.tokens, book.prose.reading.mentions, book.spans[2]
    types = np.full(len(head) + 1, -1)
    types[book.row_at[found.head_token]] = found.type
    kinds = {"a person": ["PER"], "a place": ["LOC", "FAC", "GPE"], "a body or a vessel": ["ORG", "VEH"]}
    senses = {
        "a person's noun": "noun.person",
        "an animal's noun": "noun.animal",
        "a group's noun": "noun.group",
    }
    columns = {
        name: np.isin(types[:-1], [MENTION_TYPES.index(t) for t in each]) for name, each in kinds.items()
    }
    return columns | {name: tokens.supersense[head] == SUPERSENSES.index(s) for name, s in senses.items()}


def _pronouns(book: NamedBook) -> Columns:
    """The pronouns and nouns that seem to point at each mention."""
    prose, tokens, (_, end, head) = book.prose, book.prose.tokens, book.spans
    later, earlier, chances = book.links
    sets = {word: prose.among(forms) for word, forms in PRONOUN_SETS.items()}
    bound = prose.among(naming.BOUND_PRONOUNS) & ~tokens.with_deprel("obj", "obl", "iobj")
    bound |= prose.among(naming.SELVES)
    third = np.flatnonzero(sets["she"] | sets["he"] | sets["they"] | sets["it"] & bound)
    last = np.searchsorted(end, third, "right") - 1  # the name before each of them
    close = (last >= 0) & (third - np.append(end, [0])[last] < _PRONOUN_REACH)
    third, last = third[close], last[close]
    listed = (tokens.dependants("conj") >= 0) | tokens.with_deprel("conj")
    third, last = (
        each[(prose.voices[third] == prose.voices[head[last]]) & ~listed[head[last]]]
        for each in (third, last)
    )
    sentence = np.searchsorted(tokens.sentence_starts, [third, head[last]], "right")
    subject = tokens.with_deprel("nsubj", "nsubj:pass")
    own = subject[head[last]] & (running_count(subject, end[last], third) == 0)
    kinds = {
        "bound": own & bound[third] & (sentence[0] == sentence[1]),
        "next subject": own & subject[third],
        "next": np.diff(last, prepend=-1) > 0,
    }
    described = np.where(
        tokens.with_deprel("appos")[head], tokens.head[head], tokens.dependants("appos")[head]
    )
    predicate = np.where(tokens.dependants("cop")[tokens.head[head]] >= 0, tokens.head[head], -1)
    columns = {}
    for word, marked in sets.items():
        linked = np.bincount(book.row_at[earlier] + 1, chances * marked[later], len(head) + 1)[1:]
        columns[f"{word} linked"] = linked * ~listed[head]
        columns |= {
            f"{word} {kind}": np.bincount(last, fits & marked[third], len(head))
            for kind, fits in kinds.items()
        }
    for word in "she", "he":
        nouns = np.append(
            prose.among({noun for noun, gender in NOUN_GENDERS.items() if gender == word}), [False]
        )
        columns[f"{word} noun"] = nouns[described] | nouns[predicate] & subject[head]
    return columns
