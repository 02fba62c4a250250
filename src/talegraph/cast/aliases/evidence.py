"""What the text shows for and against two names being one person's, as counts by pair of names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from talegraph.cast.aliases.statements import marriages, stated_aliases
from talegraph.cast.discourse.columns import running_count
from talegraph.cast.names.mentions import Name
from talegraph.cast.names.usage import NamedBook, NameTable
from talegraph.english.people.naming import WEDDING_WORDS, WIVES
from talegraph.english.people.titles import TITLES

KINDS = (
    "near",
    "next",  # with no name between, and in another sentence
    "introduces",  # the first use of one is near the other
    "together",  # one voice uses both in one sentence
    "opposed",  # "A and B", "A saw B"
    "apposed",
    "linked",  # by the reader
    "converse",  # they speak in turn
    "same side",  # they speak two turns apart
    "names",  # one uses the other in speech
    "answers",  # someone is addressed by one, and speaks under the other
    "converse, as read",  # the last four again, with the reader's speakers where there is no tag
    "same side, as read",
    "names, as read",
    "answers, as read",
    "stated",  # "A, whom everyone called B"
    "hinted",
    "wedding",  # a sentence about a marriage has both
    "married",
    "near her husband",  # one is "Mrs. Vane", and the other is near Mr. Vane
    "opposed her husband",
    "wedding her husband",
    "married her husband",
)

_NEAR = 120  # tokens
_NEIGHBOURS = 6  # names
_MOST_WIVES = 3

Found = tuple[str, np.ndarray, np.ndarray, np.ndarray]  # a kind, two columns of rows, and weights


class Pairs(NamedTuple):
    """Counts of several kinds for pairs of rows."""

    one: np.ndarray
    other: np.ndarray
    counts: np.ndarray  # (pairs, kinds)


def gather_evidence(books: Sequence[NamedBook], table: NameTable, people: np.ndarray) -> Pairs:
    """For the names that are marked as `people`. The lesser row comes first."""
    found = []
    for book in books:
        names = np.append(table.rows_of(book), [-1])
        names[:-1][~people[names[:-1]]] = -1
        said = [*stated_aliases(book), *marriages(book)]
        stated = [later for kind, _, later in said if kind == "stated"]
        for kind, one, other, weights in (
            *_neighbours(book, names, stated),
            *_links(book),
            *_statements(said),
        ):
            some = np.flatnonzero(weights)
            found.append((kind, names[one[some]], names[other[some]], weights[some]))
        found += _dialogue(book, table, names)
    found += list(_through_husbands(table, found))
    kinds = np.concatenate([np.full(len(one), KINDS.index(kind)) for kind, one, _, _ in found])
    one, other, weights = (np.concatenate(column) for column in list(zip(*found))[1:])
    kept = (one >= 0) & (other >= 0) & (one != other) & (weights > 0)
    size = max(1, len(table.names))
    keys, pair = np.unique(
        (np.minimum(one, other) * size + np.maximum(one, other))[kept], return_inverse=True
    )
    counts = np.bincount(pair * len(KINDS) + kinds[kept], weights[kept], len(keys) * len(KINDS))
    return Pairs(keys // size, keys % size, counts.reshape(-1, len(KINDS)))


def _neighbours(book: NamedBook, names: np.ndarray, stated: Sequence[int]) -> Iterator[Found]:
    """Mentions that are `stated` as another name are not held against the name beside them."""
    prose, tokens, (start, _, head) = book.prose, book.prose.tokens, book.spans
    rows = np.flatnonzero(names[:-1] >= 0)
    sentence = np.digitize(head, tokens.sentence_starts)
    bounds = np.append(tokens.sentence_starts, [len(tokens)])
    wedding = running_count(prose.among(WEDDING_WORDS), bounds[sentence - 1], bounds[sentence]) > 0
    argument = tokens.with_deprel("nsubj", "nsubj:pass", "obj", "iobj", "obl", "obl:agent", "conj")[head]
    listed, apposed = tokens.with_deprel("conj")[head], tokens.with_deprel("appos")[head]
    governor, debut = tokens.head[head], np.isin(rows, rows[np.unique(names[rows], return_index=True)[1]])
    apart = ~np.isin(rows, stated)
    for step in range(1, _NEIGHBOURS + 1):
        one, other = rows[:-step], rows[step:]
        near = start[other] - start[one] < _NEAR
        for between in range(1, step):  # only the closest use of each name counts
            near &= names[rows[between : between + len(one)]] != names[one]
        together = near & (sentence[one] == sentence[other]) & apart[step:]
        together &= prose.voices[head[one]] == prose.voices[head[other]]
        hangs = book.row_at[governor[other]] == one
        opposed = hangs & listed[other] | argument[one] & argument[other] & (governor[one] == governor[other])
        yield "near", one, other, near
        yield "next", one, other, near & ~together & (step == 1)
        yield "introduces", one, other, near & debut[step:]
        yield "together", one, other, together & ~opposed
        yield "opposed", one, other, together & opposed
        yield "apposed", one, other, together & hangs & apposed[other]
        yield "wedding", one, other, together & wedding[one]


def _links(book: NamedBook) -> Iterator[Found]:
    later, earlier, chances = book.links
    yield "linked", book.behind[earlier], book.row_at[later], chances


def _statements(said: Sequence[tuple[str, int, int]]) -> Iterator[Found]:
    for kind in sorted({kind for kind, _, _ in said}):
        one, other = np.array([pair for each, *pair in said if each == kind]).T
        yield kind, one, other, np.ones(len(one))


def tagged_speakers(book: NamedBook, table: NameTable) -> np.ndarray:
    """By paragraph, counted from 1 and with room on both sides: the name in its speech tag or heading."""
    paragraph_of, names = book.prose.tokens.paragraph_of, np.append(table.rows_of(book), [-1])
    speakers = np.full(len(book.prose.tokens.paragraph_starts) + 4, -1)
    for utterance in book.prose.utterances:
        if utterance.heading in book.headings:
            speakers[paragraph_of[utterance.start] + 1] = table.rows[book.headings[utterance.heading]]
        elif utterance.tag is not None:
            speakers[paragraph_of[utterance.start] + 1] = names[book.behind[utterance.tag]]
    return speakers


def _read_speakers(book: NamedBook, names: np.ndarray, tagged: np.ndarray) -> np.ndarray:
    """`tagged`, filled out with the reader's likeliest speakers."""
    reading, speakers = book.prose.reading, tagged.copy()
    quotations = reading.quotations
    paragraphs = np.searchsorted(reading.tokens.paragraph_starts, quotations.start_token, "right")
    named = names[
        book.behind[np.append(reading.mentions.head_token, [-1])[quotations.speaker_mentions[:, 0]]]
    ]
    repeats = quotations.quotation_probabilities[:, 0] > quotations.mention_probabilities[:, 0]
    earlier = np.where(repeats, paragraphs[quotations.speaker_quotations[:, 0]], -1)
    for paragraph, name, other in zip(paragraphs.tolist(), named.tolist(), earlier.tolist()):
        if speakers[paragraph] < 0:
            speakers[paragraph] = speakers[other] if other >= 0 else name
    return speakers


def _dialogue(book: NamedBook, table: NameTable, names: np.ndarray) -> Iterator[Found]:
    tagged, own, uses = tagged_speakers(book, table), names[:-1], book.uses
    paragraph = np.searchsorted(book.prose.tokens.paragraph_starts, book.spans[2], "right")
    yield "stated", tagged[paragraph], own, ~uses["narrated"] & uses["introduces self"]
    for how, speakers in ("", tagged), (", as read", _read_speakers(book, names, tagged)):
        yield f"converse{how}", speakers[:-1], speakers[1:], np.ones(len(speakers) - 1)
        yield f"same side{how}", speakers[:-2], speakers[2:], np.ones(len(speakers) - 2)
        yield f"names{how}", speakers[paragraph], own, ~uses["narrated"] & ~uses["introduces self"]
        for beside in speakers[paragraph - 1], speakers[paragraph + 1]:
            yield f"answers{how}", beside, own, uses["addressed"] & (beside != speakers[paragraph])


def _through_husbands(table: NameTable, found: Sequence[Found]) -> Iterator[Found]:
    """Whoever keeps company with Mr. Vane, or marries him, may be Mrs. Vane."""
    wives = _wives(table)
    for kind, one, other, weights in found if (wives >= 0).any() else ():
        if f"{kind} her husband" in KINDS:
            for man, woman in (one, other), (other, one):
                for wife in wives[man].T:
                    yield f"{kind} her husband", woman[wife >= 0], wife[wife >= 0], weights[wife >= 0]


def _wives(table: NameTable) -> np.ndarray:
    """For each name that could be a man's, the names that his wife would go by."""
    married: dict[str, list[int]] = defaultdict(list)
    surnames: dict[str, str] = {}
    for row in np.argsort(-table.counts["uses"], kind="stable").tolist():
        name = table.names[row]
        if name.title in WIVES and name.parts:
            married[name.parts[-1]].append(row)
        elif name.parts[1:]:
            surnames.setdefault(name.parts[0], name.parts[-1])
    wives = np.full((len(table.names) + 1, _MOST_WIVES), -1)
    for row, name in enumerate(table.names):
        if name.parts and _may_be_a_man(name):
            his = [*married.get(name.parts[-1], ()), *married.get(surnames.get(name.parts[-1], ""), ())]
            wives[row, : len(his[:_MOST_WIVES])] = his[:_MOST_WIVES]
    return wives


def _may_be_a_man(name: Name) -> bool:
    return not name.title or TITLES[name.title].gender != "she"
