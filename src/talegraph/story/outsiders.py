"""People whom a story only alludes to, from history, scripture or other books. They get no plot and no ties.

training/plot/outsiders.py fits the scorer.
"""

import re
from pathlib import Path

import numpy as np

from talegraph.english.people.given_names import GIVEN_NAME_GENDERS
from talegraph.english.people.titles import TITLE_CLASSES, TITLES, title_class
from talegraph.english.story.plot_themes import LIKENING, RULERS, SAINTS
from talegraph.english.wordnet.synsets import senses
from talegraph.models.scorers import Features, load_scorer, sigmoid
from talegraph.records.arrays import numbered
from talegraph.records.cast import SURE, Character
from talegraph.story.columns import NOBODY, pairs_within
from talegraph.story.lookup import Lookup
from talegraph.story.rows import columns_of

SCORER = Path(__file__).parent / "outsiders.scorer.json"
LEAST_CHANCE = 0.5
SHORTEST = 5000  # tokens; the scorer knows no shorter text, and an article is about the famous whom it names
_LEADS, _STRETCHES = 5, 40
_CROWD = 20  # people
_REGNAL = re.compile("[ivx]+")


def find_outsiders(lookup: Lookup) -> frozenset[str]:
    """Their ids. Ask through `Lookup.once`."""
    characters = lookup.analysis.cast.characters
    if len(lookup.tokens) < SHORTEST or not characters:
        return frozenset()
    chances = sigmoid(load_scorer(SCORER)(describe_characters(lookup))[:, 0]).tolist()
    return frozenset(each.id for each, chance in zip(characters, chances) if chance >= LEAST_CHANCE)


def describe_characters(lookup: Lookup) -> Features:
    """A row for each of the cast, who must be at least one."""
    characters, cast = lookup.analysis.cast.characters, lookup.columns
    size, length = len(characters), len(lookup.tokens)

    def count(who: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(who - NOBODY, weights, size + 1)[1 : size + 1]

    mentions, names = count(cast.who), count(cast.who, cast.by_name)
    stretches = np.unique(cast.who * _STRETCHES + cast.head * _STRETCHES // length) // _STRETCHES
    features = {
        "mentions: all": np.log1p(mentions),
        "mentions: by name": np.log1p(names),
        "mentions: share by pronoun": count(cast.who, cast.by_pronoun) / (mentions + 1),
        "mentions: with others": np.log1p(count(cast.who, cast.together > 1)),
        "mentions: against the most": np.log((mentions + 1) / (mentions.max() + 1)),
        "mentions: stretches": np.log1p(count(stretches)),
        "speech: speaks": np.log1p(count(cast.speaker, cast.speech_chance >= SURE)),
        "speech: is spoken to": np.log1p(count(cast.hearer, cast.speech_chance[cast.heard])),
    }
    for name, met in _meetings_with_leads(lookup).items():
        features[f"with a lead: {name}"] = np.log1p(count(cast.who, met))
        features[f"with a lead: {name}, share"] = count(cast.who, met) / (mentions + 1)
    rows = np.flatnonzero(cast.by_name)  # a pronoun may be somebody else's
    for name, values in _uses(lookup, rows).items():
        features[name] = count(cast.who[rows], values) / (names + 0.5)
    features |= columns_of([_name_measures(each) for each in characters])
    return features | _connections(lookup, mentions)


def _meetings_with_leads(lookup: Lookup) -> dict[str, np.ndarray]:
    """For each reference: whether one of the most mentioned is in its clause, and in its sentence."""
    cast, tokens = lookup.columns, lookup.tokens
    is_lead, verb = cast.who < _LEADS, tokens.head[cast.head]
    sentence = tokens.sentence_starts.searchsorted(cast.head, "right")
    clause, same = (np.bincount(each, is_lead)[each] > is_lead for each in (verb, sentence))
    return {
        "a clause": clause,
        "a happening": clause & (tokens.realis[verb] > 127),
        "a sentence": same,
        "a sentence of narration": same & ~cast.quoted[cast.head],
    }


def _connections(lookup: Lookup, mentions: np.ndarray) -> dict[str, np.ndarray]:
    """How much is mentioned the greatest of those with whom each shares a surname, a sentence or a phrase."""
    cast, tokens, size = lookup.columns, lookup.tokens, len(mentions)
    rows = np.flatnonzero(cast.who < size)
    who, head = cast.who[rows], cast.head[rows]
    phrase, is_attached = head, tokens.with_deprel("appos", "nmod", "nmod:poss", "nmod:desc", "conj")
    for _ in range(3):  # "Ada", in "Ben's sister, Ada" and in "Ada, the sister of Ben"
        phrase = np.where(is_attached[phrase], tokens.head[phrase], phrase)
    surnames = [
        (number, alias.split()[-1])
        for number, each in enumerate(lookup.analysis.cast.characters)
        for alias in (each.name, *each.aliases)
        if " " in alias
    ]
    bearers = np.array([number for number, _ in surnames], int)
    features = {}
    for name, people, groups in (
        ("a surname", bearers, numbered([surname for _, surname in surnames])[1]),
        ("a sentence", who, tokens.sentence_starts.searchsorted(head, "right")),
        ("a phrase", who, phrase),
    ):
        groups, people = np.divmod(np.unique(groups.astype(int) * size + people), size)
        one, other = (people[each] for each in pairs_within(groups, _CROWD))
        most = np.zeros(size)
        np.maximum.at(most, np.append(one, other), mentions[np.append(other, one)])
        features[f"shares {name}: with the greatest"] = np.log1p(most)
    return features


def _uses(lookup: Lookup, rows: np.ndarray) -> dict[str, np.ndarray]:
    """How each name stands in its sentence."""
    tokens, head = lookup.tokens, lookup.columns.head[rows]
    joined = tokens.with_deprel("conj", "appos", "flat")[head]
    role = np.where(joined, tokens.head[head], head)
    verb, case = tokens.head[role], tokens.dependants("case")[role]
    subject, quoted = tokens.with_deprel("nsubj", "nsubj:pass")[role], lookup.columns.quoted[head]
    sentence = tokens.sentence_starts.searchsorted(head, "right") - 1
    present, past = (
        np.add.reduceat(tokens.with_tag(*tags), tokens.sentence_starts, dtype=int)[sentence]
        for tags in (("VBZ", "VBP"), ("VBD",))
    )
    return {
        "use: in speech": quoted,
        "use: called": tokens.with_deprel("vocative")[role],
        "use: subject": subject,
        "use: acts": subject * ~quoted * tokens.realis[verb] / 255,
        "use: is said to act": subject * quoted * tokens.realis[verb] / 255,
        "use: subject in the present": subject & tokens.with_tag("VBZ")[verb],
        "use: in a main clause": tokens.with_deprel("root")[verb],
        "use: in a list": joined,
        "use: compared": (case >= 0) & tokens.among(LIKENING)[case],
        "use: under a noun": tokens.with_deprel("nmod", "compound")[role],
        "use: owner": tokens.with_deprel("nmod:poss")[role],
        "use: with an article": tokens.dependants("det")[head] >= 0,
        "use: under a word for words": tokens.with_supersense("noun.communication", "noun.cognition")[verb],
        "use: under a word for people": tokens.with_supersense("noun.person")[verb],
        "sentence: narrated in the present": ~quoted * present / (present + past + 0.5),
        "sentence: length": np.log(np.diff(tokens.sentence_starts, append=len(tokens))[sentence]) / 2,
    }


def _name_measures(character: Character) -> dict[str, float]:
    """WordNet knows the famous, but also many who share an ordinary name with them."""
    words = character.name.lower().replace(".", "").split() or [""]
    title = title_class(TITLES[words[0]].name if words[0] in TITLES else "")
    bare = [word for word in words if word not in TITLES] or words
    whole, last = (_namesakes(each) for each in ("_".join(bare), bare[-1]))
    return {
        "name: famous": whole > 0,
        "name: famous, and without a title": whole > 0 and not title,
        "name: one famous person's": whole == 1,
        "name: famous, and no given name": whole > 0 and bare[0] not in GIVEN_NAME_GENDERS,
        "name: ends as a famous one": last > 0,
        "name: ends as one famous person's": last == 1,
        "name: ends as many famous ones": last > 2,
        "name: a description": not character.name[0].isupper(),
        "name: a saint's": words[0] in SAINTS,
        "name: a ruler's": words[0] in RULERS or bool(_REGNAL.fullmatch(bare[-1])),
        "name: several words": len(bare) > 1,
        "name: a common given name": bare[0] in GIVEN_NAME_GENDERS,
        "name: several aliases": len(character.aliases) > 1,
        "name: a woman's": character.pronouns == "she",
        **{f"title: {kind}": title == kind for kind in TITLE_CLASSES},
    }


def _namesakes(name: str) -> int:
    return sum(sense.synset.supersense == "noun.person" for sense in senses(name, "noun"))
