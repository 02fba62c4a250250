"""An example as someone might write it today: with other names or genders, or in the present tense."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from talegraph.english.people.titles import TITLES
from talegraph.english.wordnet.lemmas import lemmatise
from talegraph.reader.quotations import Quoted
from talegraph.reader.tokenising.words import split_words
from talegraph.records.tagsets import DEPRELS, MENTION_FORMS, MENTION_TYPES, PENN_TAGS, UPOS
from training.cast.names.variants import spare_names
from training.reader.corpora import UNKNOWN, Example

Swaps = dict[int, list[tuple[str, str]]]  # by token: the words that take its place, each with its tag

PERSON, PROPER = MENTION_TYPES.index("PER"), MENTION_FORMS.index("PROP")
_ROLES = {"NNP": ("PROPN", "flat"), "HYPH": ("PUNCT", "punct"), "POS": ("PART", "case")}  # within a name
_COUNTERPARTS = """he she, himself herself, him her, his hers, man woman, men women, boy girl, boys girls,
father mother, dad mum, daddy mummy, papa mamma, son daughter, sons daughters, brother sister, brothers
sisters, husband wife, uncle aunt, nephew niece, grandfather grandmother, grandpa grandma, grandson
granddaughter, boyfriend girlfriend, gentleman lady, gentlemen ladies, king queen, prince princess, sir
madam, mr. mrs., mr mrs, master mistress, lad lass, widower widow, landlord landlady, waiter waitress,
monsieur madame"""
_OTHER_GENDER = {
    word: other for pair in map(str.split, _COUNTERPARTS.split(",")) for word, other in (pair, pair[::-1])
} | {"miss": "mr.", "ms.": "mr.", "ms": "mr", "mom": "dad", "mama": "papa", "lord": "lady", "guy": "woman"}


def disguised(example: Example) -> Example:
    if example.mentions is not None and "tag" in example.tokens:
        for change, share in (_named_outright, 0.3), (_renamed, 0.5), (_regendered, 0.25), (_present, 0.2):
            if random.random() < share:
                example = rewritten(example, change(example, np.array(PENN_TAGS)[example.tokens["tag"]]))
    return example


def _name_words(example: Example, tags: np.ndarray) -> list[tuple[int, int]]:
    """Each word of a person's name but the title, and its cluster."""
    lower = example.words.lower
    return [
        (token, cluster)
        for start, end, type_, form, cluster in example.mentions.tolist()
        if (type_, form) == (PERSON, PROPER)
        for token in range(start, end)
        if tags[token] == "NNP"
        and lower[token].rstrip(".") not in TITLES
        and lower[token] not in _OTHER_GENDER
    ]


def _named_outright(example: Example, tags: np.ndarray) -> Swaps:
    """Names in place of pronouns, so that names meet: "gave Ida Hugh's keys"."""
    words, clusters = example.words, example.mentions[:, 4].tolist()
    names = {cluster: words.strings[words.word[token]] for token, cluster in _name_words(example, tags)}
    return {
        token: [(names[cluster], "NNP"), *[("'s", "POS")] * bool(tags[token] == "PRP$")]
        for token, cluster, before in zip(example.mentions[:, 0].tolist(), clusters, [UNKNOWN, *clusters])
        if words.lower[token] in ("he", "him", "his", "she", "her")
        and cluster in names
        and cluster not in (before, UNKNOWN)
        and (words.lower[token], tags[token]) != ("his", "PRP")
        and random.random() < 0.7
    }


@cache
def _spare() -> list[list[tuple[str, str]]]:
    split = (split_words(name, [(0, len(name))]) for names in spare_names().values() for name in names)
    return [[(w, "HYPH" if w == "-" else "NNP") for w in (s.strings[n] for n in s.word)] for s in split]


def _renamed(example: Example, tags: np.ndarray) -> Swaps:
    stand_ins: dict[str, list[tuple[str, str]]] = {}
    return {
        token: stand_ins.setdefault(example.words.lower[token], random.choice(_spare()))
        for token, _ in _name_words(example, tags)
    }


def _regendered(example: Example, tags: np.ndarray) -> Swaps:
    """The names change too, since they would tell the old gender."""
    words, swaps = example.words, _renamed(example, tags)
    for token, word in enumerate(words.lower):
        if word in _OTHER_GENDER and not tags[token].startswith("V"):
            possessive = {"his": "her", "her": "his"}.get(word) if tags[token] == "PRP$" else None
            other = possessive or _OTHER_GENDER[word]
            swaps[token] = [(other.capitalize() if words.capitalised[token] else other, tags[token])]
    return swaps


def _present(example: Example, tags: np.ndarray) -> Swaps:
    """The narration's past tense becomes the present."""
    words, heads = example.words, example.tokens["head"].tolist()
    deprels = [DEPRELS[deprel] if deprel >= 0 else "" for deprel in example.tokens["deprel"].tolist()]
    subjects = {heads[t]: t for t, deprel in enumerate(deprels) if deprel.startswith("nsubj")}
    listed = {heads[t] for t, deprel in enumerate(deprels) if deprel == "conj"}
    pasts, swaps = np.flatnonzero(tags == "VBD"), {}
    for verb in pasts[example.quoted.holding(pasts) < 0].tolist():
        subject = subjects.get(verb, subjects.get(heads[verb], subjects.get(heads[heads[verb]], verb)))
        person, lemma = words.lower[subject], lemmatise(words.lower[verb], "VBD")
        if person == "i":
            swaps[verb] = [({"be": "am"}.get(lemma, lemma), "VBP")]
        elif person in ("you", "we", "they") or tags[subject] in ("NNS", "NNPS") or subject in listed:
            swaps[verb] = [({"be": "are"}.get(lemma, lemma), "VBP")]
        else:
            stem = re.sub("(?<=[^aeiou])y$", "ie", re.sub("(s|sh|ch|x|z|o)$", r"\1e", lemma))
            swaps[verb] = [({"be": "is", "have": "has"}.get(lemma, f"{stem}s"), "VBZ")]
    return swaps


def rewritten(example: Example, swaps: Mapping[int, Sequence[tuple[str, str]]]) -> Example:
    """The first of the new words takes the old one's place in the tree, and the others hang on it."""
    words, sizes = example.words, np.ones(len(example.words), int)
    sizes[list(swaps)] = list(map(len, swaps.values()))
    moved, source = np.append([0], sizes.cumsum()), np.repeat(np.arange(len(words)), sizes)
    numbers, word = {string: number for number, string in enumerate(words.strings)}, words.word[source]
    tokens, mentions = (
        {name: column[source] for name, column in example.tokens.items()},
        example.mentions.copy(),
    )
    tokens["head"], mentions[:, :2] = moved[tokens["head"]], moved[mentions[:, :2]]
    for old, new in swaps.items():
        for token, (string, tag) in enumerate(new, moved[old]):
            word[token], tokens["tag"][token] = numbers.setdefault(string, len(numbers)), PENN_TAGS.index(tag)
            if tag in _ROLES:
                tokens["upos"][token] = UPOS.index(_ROLES[tag][0])
                if "sense" in tokens:
                    tokens["sense"][token] = UNKNOWN
            if token > moved[old]:
                tokens["head"][token], tokens["deprel"][token] = moved[old], DEPRELS.index(_ROLES[tag][1])
    mentions[:, 1] -= tokens["tag"][mentions[:, 1] - 1] == PENN_TAGS.index("POS")
    named = (tokens["tag"][mentions[:, 0]] == PENN_TAGS.index("NNP")) & (
        np.diff(example.mentions[:, :2])[:, 0] == 1
    )
    mentions[named & np.isin(example.mentions[:, 0], list(swaps)), 3] = PROPER
    columns = {name: getattr(words, name)[source] for name in ("start", "end", "opens")}
    return Example(
        replace(
            words,
            strings=tuple(numbers),
            word=word,
            paragraph_starts=moved[words.paragraph_starts],
            **columns,
        ),
        moved[example.sentence_starts],
        tokens,
        mentions,
        Quoted(moved[example.quoted.start], moved[example.quoted.end]),
        example.speakers,
    )
