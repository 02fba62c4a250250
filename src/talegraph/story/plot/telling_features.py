"""Features of a candidate: does this passage tell the event, of these parties, as something real?"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import log1p

import numpy as np

from talegraph.english.negation import NEGATIVE_ADVERBS, NEGATIVE_DETERMINERS
from talegraph.english.people.nouns import KIN
from talegraph.english.people.pronouns import PRONOUNS
from talegraph.english.story.plot_themes import GOVERNORS, INDEFINITE, THEME_OF_KIND, THEMES
from talegraph.story.lookup import Lookup
from talegraph.story.plot.cues import Candidate, Party
from talegraph.story.plot.people_features import bond_measures
from talegraph.story.plot.presence import Presence, count_after
from talegraph.story.plot.rows import Rows, columns_of

VERDICTS = ("wrong", "unreal", "told", "scene")  # the classes of the scorer of tellings
WRONG, UNREAL, TOLD, SCENE = range(len(VERDICTS))

_SMALL_WORDS = frozenset({"aux", "aux:pass", "cop", "mark", "case", "det", "advmod", "compound:prt"})
_SPEECH_ACTS = frozenset({"propose", "refuse", "threaten"})  # done by asking, denying or supposing
_NEAR, _PASSAGE, _SCENE, _FAR = 12, 60, 300, 3000  # tokens either way


def describe_tellings(lookup: Lookup, presence: Presence, candidates: Sequence[Candidate]) -> Rows:
    cue_flags = cache(lambda token: list(_cue_flags(lookup, token)))
    pair = cache(partial(bond_measures, presence))
    kinds = [candidate.word.frame.kind for candidate in candidates]
    flags = [[*cue_flags(each.token), *_choice_flags(lookup, each)] for each in candidates]
    parties = [(each.source.character, each.target and each.target.character) for each in candidates]
    measures = (
        columns_of([pair(*each) for each in parties])
        | columns_of([_party_measures(presence, candidate) for candidate in candidates])
        | _context_measures(lookup, presence, np.array([each.token for each in candidates], int), kinds)
    )
    return Rows(flags, measures)


def _cue_flags(lookup: Lookup, token: int) -> Iterator[str]:
    tokens = lookup.tokens
    head, deprel = tokens.heads[token], tokens.deprels[token]
    yield f"form: {tokens.tags[token]}"
    yield f"form: {deprel}"
    yield f"sense: {tokens.supersenses[token]}"
    yield "voice: speech" if lookup.quote(token) else "voice: narration"
    for child in tokens.children[token]:
        relation, word = tokens.deprels[child], tokens.lower[child]
        if word in NEGATIVE_ADVERBS or word in NEGATIVE_DETERMINERS:
            yield "mood: denied"
        if relation in _SMALL_WORDS and tokens.pos[child] != "PROPN":
            yield f"with: {word}"
        elif relation in ("obj", "obl", "nmod"):
            filler = "a character" if child in lookup.people else tokens.supersenses[child]
            yield f"has: {lookup.preposition(child) or relation} {filler}"
            yield f"has: {relation}"
        elif relation != "punct":
            yield f"has: {relation}"
    predicate = token if token in lookup.clauses else head
    if clause := lookup.clauses.get(predicate):
        yield f"mood: {clause.status}" if predicate == token else f"mood: in a clause that is {clause.status}"
    if head != token and tokens.pos[head] != "PROPN":
        yield f"under: {tokens.lemmas[head]}"
    for _ in range(3):
        if head != token and (stance := GOVERNORS.get(tokens.lemmas[head])):
            yield f"stance: {stance}"
        token, head = head, tokens.heads[head]
    first, end = tokens.sentences[tokens.sentence_of[token]]
    yield from (f"mood: ends with {mark}" for mark in "?!" if mark in tokens.words[max(first, end - 2) : end])


def _choice_flags(lookup: Lookup, candidate: Candidate) -> Iterator[str]:
    _, word, source, target, _, outdone = candidate
    frame = f"{word.frame.kind} {word.frame.name} {word.pos}"
    yield f"kind: {word.frame.kind}"
    yield f"frame: {frame}"
    if outdone:
        yield "cue: a fuller phrase fits"
    yield f"cue: {word.frame.kind} {word.lemma}{' and more' if word.needs else ''}"
    if word.frame.kind in _SPEECH_ACTS and (clause := lookup.clauses.get(candidate.token)):
        yield f"mood: {clause.status}, in {word.frame.kind}"
    said = [
        role for role, party in (("source", source), ("target", target)) if party and party.token is not None
    ]
    yield f"said: {' and '.join(said) or 'neither'}"
    yield f"said: {' and '.join(said) or 'neither'}, in {frame}"
    persons = [_person(lookup, party) for party in (source, target) if party]
    yield f"persons: {', '.join(persons)}"
    for role, party, person in zip(("source", "target"), (source, target), persons):
        if party:
            yield f"{role}: {party.place}"
            yield f"{role}: {person}"
            if party.token is not None and lookup.tokens.lemmas[party.token] in KIN:
                yield f"{role}: called {KIN[lookup.tokens.lemmas[party.token]].tie}"
            if party.token is None:
                yield f"{role}: in place of {party.gap}"
            if party.token is not None and len(lookup.people[party.token]) > 1:
                yield f"{role}: one of several"


def _person(lookup: Lookup, party: Party) -> str:
    if party.token is None:
        return "unsaid"
    pronoun = PRONOUNS.get(lookup.tokens.lower[party.token])
    if pronoun:
        return f"person {pronoun.person}"
    if lookup.named(party.token):
        return "name"
    determiner = lookup.child(party.token, "det")
    return (
        "someone"
        if determiner is not None and lookup.tokens.lower[determiner] in INDEFINITE
        else "description"
    )


def _party_measures(presence: Presence, candidate: Candidate) -> dict[str, float]:
    """How far each party is to be trusted. A pronoun far from its owner's name is often somebody else's."""
    measures: dict[str, float] = {}
    cue = candidate.token
    for role, party in ("source", candidate.source), ("target", candidate.target):
        character, token = (party.character, party.token) if party else ("", None)
        names = presence.names[character]
        index = bisect_right(names, cue if token is None else token)
        before = cue - names[index - 1] if index else _FAR
        after = names[index] - cue if index < len(names) else _FAR
        measures |= {
            f"{role}: doubt": 0 if token is None else 1 - presence.lookup.confidence.get(token, 1.0),
            f"{role}: distance": 0 if token is None else log1p(abs(token - cue)),
            f"{role}: since named": log1p(min(abs(before), _FAR)) / 2 if party else 0,
            f"{role}: until named": log1p(min(abs(after), _FAR)) / 2 if party else 0,
        }
    speeches = presence.speeches[candidate.claim.target or candidate.claim.source]
    dying = candidate.claim.kind in ("die", "kill")
    measures["victim: speaks on"] = dying * log1p(
        count_after(speeches, cue) - count_after(speeches, cue + _FAR)
    )
    return measures


def _context_measures(
    lookup: Lookup, presence: Presence, cues: np.ndarray, kinds: Sequence[str]
) -> dict[str, np.ndarray]:
    tokens = lookup.tokens

    def count(positions: np.ndarray, start: int, end: int) -> np.ndarray:
        return np.log1p(positions.searchsorted(cues + end) - positions.searchsorted(cues + start))

    themes = {theme: np.array(lookup.find(lemmas), int) for theme, lemmas in THEMES.items()}
    measures = {f"theme: {theme}": count(found, -_PASSAGE, _PASSAGE) for theme, found in themes.items()}
    own = np.array([list(THEMES).index(THEME_OF_KIND[kind]) for kind in kinds], int)
    for name, reach in ("near", _NEAR), ("in the passage", _PASSAGE), ("in the scene", _SCENE):
        counts = np.array([count(found, -reach, reach) for found in themes.values()])
        measures[f"theme: its own, {name}"] = counts[own, np.arange(len(cues))]
    for theme in "denial", "supposing", "rumour":
        measures[f"theme: {theme} just before"] = count(themes[theme], -_NEAR, 0)
    for theme in "denial", "assent":
        measures[f"theme: {theme} after"] = count(themes[theme], 1, _PASSAGE)
    _, which, rivals = np.unique(cues, return_inverse=True, return_counts=True)
    return measures | {
        "cue: other readings": np.log(rivals[which]),
        "mood: the reader finds it real": tokens.realis[cues] / 255,
        "mood: the reader finds its head real": tokens.realis[tokens.head[cues]] / 255,
        "mood: action around": count(np.flatnonzero(tokens.realis > 127), -_PASSAGE, _PASSAGE),
        "voice: speech around": count(np.flatnonzero(presence.quoted), -_SCENE, _SCENE) / 3,
        "book: length": np.full(len(cues), log1p(len(tokens)) / 2),
    }
