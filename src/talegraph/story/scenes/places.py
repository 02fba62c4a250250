"""The names of places: features of each name that the reader ever takes for one, and which are aliases."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from talegraph.english.folding import fold
from talegraph.english.story.settings import AFTER_THE_SAME, BEFORE_THE_SAME, KINDS_OF_PLACE, SHORT_FOR_A_NAME
from talegraph.english.wordnet.synsets import ancestors, senses
from talegraph.models.scorers import Features
from talegraph.records.tagsets import MENTION_FORMS, MENTION_TYPES
from talegraph.story.scenes.columns import Columns, log_count

_LONGEST = 7  # tokens
_SENSES = tuple(f"noun.{each}" for each in "location artifact object person group time cognition".split())
_CAPITALISED = re.compile(r"(?:[Tt]he )?(?:[^\W\da-z]|\d+\w* [A-Z])")


class PlaceName(NamedTuple):
    key: str  # folded
    spellings: Counter[str]
    mentions: list[int]  # into the reader's


@cache
def kinds_of(noun: str) -> tuple[bool, ...]:
    """Whether one of a noun's two commonest senses is of each of `KINDS_OF_PLACE`."""
    above = {synset.name for sense in senses(noun, "noun")[:2] for synset in ancestors(sense.synset)}
    return tuple(not above.isdisjoint(names) for names in KINDS_OF_PLACE.values())


def place_names(book: Columns) -> list[PlaceName]:
    mentions, tokens, text = book.mentions, book.tokens, book.document.text
    in_cast = book.marking(book.head[book.by_name])
    is_person = mentions.type == MENTION_TYPES.index("PER")
    is_name = (mentions.form == MENTION_FORMS.index("PROP")) | tokens.with_pos("PROPN")[mentions.head_token]
    is_name &= mentions.end_token - mentions.start_token <= _LONGEST
    rows = np.flatnonzero(is_name & ~in_cast[mentions.head_token])
    heads, lasts = mentions.head_token[rows], mentions.end_token[rows] - 1
    is_longer = (tokens.with_pos("NOUN") & tokens.with_deprel("nmod"))[lasts]  # "Ely by the sea"
    lasts = np.where(is_longer, heads, lasts)
    spans = tokens.start[mentions.start_token[rows]].tolist(), tokens.end[lasts].tolist()
    written: dict[str, list[int]] = defaultdict(list)
    for row, start, end in zip(rows.tolist(), *spans):
        written[text[start:end]].append(row)
    by_key: dict[str, PlaceName] = {}
    for spelling, own in written.items():
        spelling = re.sub("^The ", "the ", " ".join(spelling.replace("_", "").split()))
        if _CAPITALISED.match(spelling) and not re.search(r'[,;!?"“”]|--|—', spelling):
            key = fold(spelling.replace("-", " "))
            name = by_key.setdefault(key, PlaceName(key, Counter(), []))
            name.spellings[spelling] += len(own)
            name.mentions.extend(own)
    return [name for name in by_key.values() if name.key and not is_person[name.mentions].all()]


def place_features(book: Columns, names: Sequence[PlaceName]) -> Features:
    tokens = book.tokens
    counts = np.array([len(name.mentions) for name in names], np.int64)
    rows = np.array([row for name in names for row in name.mentions], np.int64)
    owner, heads = np.repeat(np.arange(len(names)), counts), book.mentions.head_token[rows]
    uses = {f"reader: {kind}": book.mentions.type[rows] == code for code, kind in enumerate(MENTION_TYPES)}
    uses |= {f"reader: {sense}": tokens.with_supersense(sense)[heads] for sense in _SENSES}
    uses |= {f"use: after {name}": found[heads] for name, found in book.prepositions.items()}
    uses |= {
        f"use: {role}": tokens.with_deprel(role)[heads] for role in ("nsubj", "obj", "vocative", "compound")
    }
    uses["reader: a name"] = book.mentions.form[rows] == MENTION_FORMS.index("PROP")
    uses["use: plural"] = tokens.with_tag("NNPS", "NNS")[heads]
    features = {name: np.bincount(owner, each, len(names)) / (counts + 0.5) for name, each in uses.items()}

    lemmas = tokens.lemma[heads[counts.cumsum() - 1]]
    features["use: count"] = log_count(counts)
    features["use: share of the word's"] = np.minimum(counts / np.bincount(tokens.lemma)[lemmas], 1)
    people = {word for person in book.cast.characters for alias in person.aliases for word in alias.split()}
    features["name: a person's"] = np.array([tokens.strings[lemma] in people for lemma in lemmas.tolist()])
    features["name: words"] = np.array([min(name.key.count(" "), 3) for name in names])
    features["name: ends as a place"] = np.array([any(kinds_of(n.key.split()[-1])) for n in names])
    listed = [senses(name.key.replace(" ", "_"), "noun")[:2] for name in names]
    features["WordNet: unknown"] = np.array([not each for each in listed])
    for sense in _SENSES:
        features[f"WordNet: {sense}"] = np.array(
            [any(s.synset.supersense == sense for s in e) for e in listed]
        )
    return features


def join_aliases(names: Sequence[PlaceName]) -> list[list[PlaceName]]:
    """ "Thornby" and "the Hall" are "Thornby Hall", unless another name has as good a claim to them."""
    by_key = {name.key: name for name in names}
    fuller = defaultdict(list)
    for name in names:
        first, *rest = words = name.key.split()
        if rest and words[-1] in AFTER_THE_SAME:
            fuller[" ".join(words[:-1])].append(name)
        if rest and first in BEFORE_THE_SAME:
            fuller[" ".join(rest)].append(name)
        if rest and words[-1] in SHORT_FOR_A_NAME:
            fuller[words[-1]].append(name)
    groups = {name.key: [name] for name in names}
    for key, rivals in fuller.items():
        best = max(rivals, key=lambda name: len(name.mentions))
        is_clear = 3 * len(best.mentions) > 2 * sum(len(name.mentions) for name in rivals)
        if key in by_key and is_clear and len(best.mentions) > 1 and best.key in groups:
            groups[best.key] += groups.pop(key)
    return list(groups.values())
