"""Which names are those of characters, and not of places, families, brands, oaths or authors."""

from collections import Counter

import numpy as np

from talegraph.cast.discourse.columns import Columns
from talegraph.cast.names.mentions import Name
from talegraph.cast.names.spans import in_dictionary
from talegraph.cast.names.usage import NamedBook, NameTable, shares
from talegraph.cast.scorers import Scorers
from talegraph.english.people import bystanders
from talegraph.english.people.descriptions import INDEFINITE
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS
from talegraph.english.people.nouns import KIN, NOUN_GENDERS, VAGUE_NOUNS
from talegraph.english.people.titles import COMMON_TITLES, TITLES
from talegraph.models.scorers import sigmoid

_LAST_WORDS = {
    "an oath": bystanders.OATHS,
    "of the calendar": bystanders.CALENDAR,
    "famous": bystanders.CELEBRITIES,
    "a brand": bystanders.BRANDS,
    "a place's word": bystanders.PLACE_WORDS,
    "a form of address": bystanders.FORMS_OF_ADDRESS | COMMON_TITLES,
    "a vague noun": VAGUE_NOUNS,
    "kin": KIN,
    "a noun for people": NOUN_GENDERS,
}
_TELLING = (
    "said to be a place",
    "a place",
    "speaks",
    "addressed",
    "thinks or feels",
    "moves",
    "object",
    "owner",
    "she linked",
    "he linked",
)


def personhood(books: list[NamedBook], table: NameTable, scorers: Scorers) -> np.ndarray:
    """For each name, the chance that it means a character. One over a speech does."""
    chances = sigmoid(scorers("people")(describe_names(books, table))[:, 0])
    return np.where(table.counts["heading"] > 0, 1, chances)


def last_word(name: Name) -> str:
    return name.words[-1] if name.parts else name.title


def describe_names(books: list[NamedBook], table: NameTable) -> Columns:
    counts, names = table.counts, table.names
    kinds = [kind for kind in counts if kind not in ("uses", "heading")]
    features = {f"usage: {kind}": column for kind, column in shares(counts, kinds).items()}
    features |= {f"usage: times {kind}": np.log1p(counts[kind]) for kind in _TELLING}
    features["usage: uses"] = np.log(counts["uses"])
    features["usage: spread"] = np.log((table.spread > 0).sum(1))
    features["the text: length"] = np.full(len(names), np.log(np.clip(table.size, 200, 50_000)))
    flags = {
        f"form: {kind}": [last_word(name) in words for name in names] for kind, words in _LAST_WORDS.items()
    }
    for kind in "courtesy", "noble", "office", "kin":
        flags[f"form: title of {kind}"] = [bool(n.title) and TITLES[n.title].kind == kind for n in names]
    flags |= {
        "form: only a title": [not name.parts for name in names],
        "form: two parts": [len(name.parts) == 2 for name in names],
        "form: more parts": [len(name.parts) > 2 for name in names],
        "form: a given name": [any(part in GIVEN_NAME_GENDERS for part in name.parts[:1]) for name in names],
        "form: starts with a word": [any(map(in_dictionary, name.parts[:1])) for name in names],
        "form: ends in a word": [in_dictionary(last_word(name)) for name in names],
        "form: ends in a letter": [len(last_word(name)) == 1 for name in names],
        "form: the narrator's": [name.is_narrators_kin for name in names],
        "form: in lower case": [all(map(str.islower, each)) for each in table.spellings],
        "form: in capitals": [all(map(str.isupper, each)) for each in table.spellings],
        "form: with a digit": [any(map(str.isdigit, "".join(name.parts))) for name in names],
    }
    features |= {name: np.array(column, bool) for name, column in flags.items()}
    return features | _relatives(table) | _common_uses(books, table)


def _relatives(table: NameTable) -> Columns:
    """What the other names are like that have its first word, its last, or the singular of that."""
    counts, names = table.counts, table.names
    titled = np.array([bool(name.title and name.parts) for name in names]) * counts["uses"]
    evidence = np.array([counts["uses"], counts["a person"], counts["a place"], counts["speaks"], titled]).T
    by_word: dict[str, np.ndarray] = {}
    for name, own in zip(names, evidence):
        for word in {*name.parts} or {name.title}:
            by_word[word] = by_word.get(word, 0) + own
    for name, own in zip(names, evidence):
        if name.title and name.parts and name.title in by_word:
            by_word[name.title] = by_word[name.title] + own
    none, last = np.zeros(evidence.shape[1]), [last_word(name) for name in names]
    sums = {
        "first word": [by_word[(n.parts or (n.title,))[0]] - own for n, own in zip(names, evidence)],
        "last word": [by_word[word] - own for word, own in zip(last, evidence)],
        "singular": [
            by_word.get(w[:-1], by_word.get(w[:-2], none)) if w.endswith("s") else none for w in last
        ],
    }
    features = {}
    for word, rows in sums.items():
        uses, *others = np.reshape(rows, evidence.shape).T
        features[f"other names: uses of its {word}"] = np.log1p(uses)
        for kind, column in zip(("a person's", "a place's", "a speaker's", "titled"), others):
            features[f"other names: its {word} is {kind}"] = column / (uses + 0.25)
    return features


def _common_uses(books: list[NamedBook], table: NameTable) -> Columns:
    """A book with many "an officer", "officers" and "his mother" has several of them."""
    last = [last_word(name) for name in table.names]
    spelt = {
        s.split()[-1] for each, role in zip(table.spellings, table.counts["a role"]) if role for s in each
    }
    found: dict[str, Counter[str]] = {kind: Counter() for kind in ("common", "plural", "indefinite")}
    for book in books:
        lower, small = book.prose.tokens.lower, ~book.prose.tokens.capitalised & (book.row_at[:-1] < 0)
        found["common"].update(lower[t] for t in np.flatnonzero(small & book.prose.among(last)).tolist())
        found["plural"].update(lower[t][:-1] for t in book.prose.tokens_among({f"{word}s" for word in last}))
        nouns = book.prose.tokens_among(spelt)
        found["indefinite"].update(lower[t] for t in nouns if not INDEFINITE.isdisjoint(lower[t - 2 : t]))
    others = {kind: np.array([counts[word] for word in last]) for kind, counts in found.items()}
    return {f"as a word: {kind}": each / (each + table.counts["uses"]) for kind, each in others.items()}
