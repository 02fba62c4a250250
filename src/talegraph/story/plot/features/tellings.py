"""Features of a candidate: does this passage tell the event, of these parties, as something real?"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache, partial
from math import log1p

import numpy as np

from talegraph.english.people.nouns import KIN
from talegraph.english.people.pronouns import PRONOUNS
from talegraph.english.story.plot_cues import STATE_FRAMES
from talegraph.english.story.plot_themes import INDEFINITE, THEME_OF_KIND
from talegraph.records.arrays import numbered
from talegraph.records.story.plot import FATAL_KINDS, PLOT_KINDS
from talegraph.story.lookup import Lookup
from talegraph.story.plot.candidates import GAPS, ROMANTIC_KINDS, Candidate, Claim, Party
from talegraph.story.plot.features.people import bond_measures
from talegraph.story.plot.presence import Presence
from talegraph.story.rows import Tracks, columns_for, one_hot

VERDICTS = ("wrong", "unreal", "told", "scene")  # the classes of the scorer of tellings
WRONG, UNREAL, TOLD, SCENE = range(len(VERDICTS))

_FORMS = "unsaid", "person 1", "person 2", "person 3", "name", "relative", "someone", "description"
_GUESSES = (
    *("relative", "runner-up", "last mentioned", "mentioned before", "addressee", "speaker"),
    *("mentioned next", "mentioned earlier", "topic", "partner", "last seen here", "namesake"),
    *("both", "holder", "itself", "goods"),
)
_PASSAGE, _SCENE, _FAR = 60, 300, 3000  # tokens either way
_NOBODY = Party("", "")


def describe_tellings(presence: Presence, candidates: Sequence[Candidate]) -> dict[str, np.ndarray]:
    """All but the log odds of the wording. There must be a candidate."""
    pairs = [(each.source.character, each.target and each.target.character) for each in candidates]
    kinds = [each.claim.kind for each in candidates]
    cues = np.array([each.token for each in candidates])
    features = one_hot("kind", kinds, PLOT_KINDS) | {
        "kind: romantic": np.array([kind in ROMANTIC_KINDS for kind in kinds]),
        "cue: a state": np.array([each.word.frame.name in STATE_FRAMES for each in candidates]),
        "cue: a verb": np.array([each.word.pos == "VERB" for each in candidates]),
        "cue: its fullest phrase": np.array([each.word is each.cue.words[0] for each in candidates]),
        "cue: in speech": presence.quoted[cues],
        "place: in the book": cues / presence.length,
        "book: length": np.full(len(cues), log1p(presence.length) / 2),
    }
    features |= columns_for(partial(bond_measures, presence), pairs)
    features |= _party_features(presence, "source", cues, [each.source for each in candidates])
    features |= _party_features(presence, "target", cues, [each.target or _NOBODY for each in candidates])
    rivals = numbered([each.cue[:2] for each in candidates])[1]
    features |= _rival_features(candidates, rivals) | _topic_features(presence, candidates, cues, rivals)
    return features | _fate(presence, [each.claim for each in candidates], cues)


def _party_features(
    presence: Presence, role: str, cues: np.ndarray, parties: Sequence[Party]
) -> dict[str, np.ndarray]:
    forms = [_form(presence.lookup, party) if party.character else None for party in parties]
    return (
        {f"{role}: {name}": column for name, column in _trust(presence, cues, parties).items()}
        | one_hot(role, forms, _FORMS)
        | one_hot(f"{role} found as", [party.place for party in parties], _GUESSES)
        | one_hot(f"{role} in place of", [party.gap for party in parties], GAPS)
    )


def _form(lookup: Lookup, party: Party) -> str:
    if party.token is None:
        return "unsaid"
    if pronoun := PRONOUNS.get(lookup.tokens.lower[party.token]):
        return f"person {pronoun.person}"
    if lookup.named(party.token):
        return "name"
    if lookup.tokens.lemmas[party.token] in KIN:
        return "relative"
    article = lookup.child(party.token, "det")
    return "someone" if article is not None and lookup.tokens.lower[article] in INDEFINITE else "description"


def _trust(presence: Presence, cues: np.ndarray, parties: Sequence[Party]) -> dict[str, np.ndarray]:
    """A pronoun far from its owner's name is often somebody else's."""
    lookup, (characters, _, tokens, _, fillers) = presence.lookup, zip(*parties)
    words = [filler if token is None else token for token, filler in zip(tokens, fillers)]
    own, end = (
        np.array([cue if t is None else t for cue, t in zip(cues.tolist(), each)]) for each in (tokens, words)
    )
    people = numbered(characters)
    names, mentions = Tracks(presence.names, people), Tracks(presence.mentions, people)
    alike = Tracks(presence.names_by_sex, numbered([presence.pronouns.get(id_, "") for id_ in characters]))
    index = names.before(own + 1)
    last = names.at(index - 1, 0)
    spelt = [
        presence.spellings[id_][presence.spelt.get(at, "")] for id_, at in zip(characters, last.tolist())
    ]
    strangers = presence.strangers.searchsorted([np.maximum(last, end - _PASSAGE), end])
    links = [0 if w is None else presence.antecedents(w).get(id_, 0) for id_, w in zip(characters, words)]
    return {
        "last name used, share": np.sqrt(spelt / (names.sizes + 1)),  # a rare one may be somebody else's
        "others named since": np.log1p(alike.within(last + 1, end).clip(0, 8)),
        "strangers before": np.log1p(np.maximum(strangers[1] - strangers[0], 0)),
        "doubt": 1 - np.array([lookup.confidence.get(token, 1.0) for token in tokens]),
        "linked": np.array(links),
        "one of several": np.array([len(lookup.people.get(token, ())) > 1 for token in tokens]),
        "distance": np.log1p(abs(own - cues)),
        "since named": np.log1p(np.minimum(abs(cues - names.at(index - 1, cues + _FAR)), _FAR)) / 2,
        "until named": np.log1p(np.minimum(abs(cues - names.at(index, cues + _FAR)), _FAR)) / 2,
        "mentioned around": np.log1p(mentions.within(cues - _PASSAGE, cues + _PASSAGE)),
        "on stage": np.log1p(Tracks(presence.on_stage, people).within(cues - _SCENE, cues + _SCENE)),
        "prominence": np.sqrt(mentions.sizes / presence.most_mentions),
    }


def _fate(presence: Presence, claims: Sequence[Claim], cues: np.ndarray) -> dict[str, np.ndarray]:
    """How each cue lies to the affected party's time in the story. The dead fall silent."""
    affected = numbered([claim.affected for claim in claims])
    seen, deeds = Tracks(presence.on_stage, affected), Tracks(presence.deeds, affected)
    talks = Tracks(presence.talks, numbered([(claim.source, claim.affected) for claim in claims]))
    themes = Tracks(presence.themes, numbered([THEME_OF_KIND[claim.kind] for claim in claims]))
    dying = np.array([claim.kind in FATAL_KINDS for claim in claims])
    since_exit = cues - np.array([presence.exits.get(id_, 0) for id_ in affected[0]])[affected[1]]
    return {
        "victim: goes on": dying * np.log1p(seen.within(cues + _PASSAGE, cues + _FAR)),
        "victim: share to come": dying * seen.after(cues + _SCENE) / (seen.sizes + 1),
        "victim: since the exit": dying * np.log1p(np.maximum(since_exit, 0)) / 2,
        "victim: until the exit": dying * np.log1p(np.maximum(-since_exit, 0)) / 2,
        "victim: deeds to come": dying * np.log1p(deeds.after(cues + _SCENE)),
        "victim: never on stage": dying & (seen.sizes == 0),
        "pair: talking here": np.log1p(talks.within(cues - _SCENE, cues + _SCENE)),
        "theme: in the scene": np.log1p(themes.within(cues - _SCENE, cues + _SCENE)),
    }


def _rival_features(candidates: Sequence[Candidate], cues: np.ndarray) -> dict[str, np.ndarray]:
    """The other choices of parties for the same cue, and how often the claim comes up elsewhere."""
    claims = numbered([each.claim for each in candidates])[1]
    unsaid = np.array([each.unsaid for each in candidates])
    rivals = np.bincount(cues)[cues]
    elsewhere = np.bincount(claims, 1 / rivals)[claims] - 1 / rivals
    return {
        "parties: unsaid": unsaid,
        "rivals: for the cue": np.log(rivals),
        "rivals: with all said": np.bincount(cues, unsaid == 0)[cues] - (unsaid == 0),
        "claim: elsewhere": np.log1p(elsewhere.clip(0)),
        "claim: said elsewhere": np.log1p(np.bincount(claims, unsaid == 0)[claims] - (unsaid == 0)),
        "claim: share among the rivals": (elsewhere + 0.1) / np.bincount(cues, elsewhere + 0.1)[cues],
    }


def _topic_features(
    presence: Presence, candidates: Sequence[Candidate], tokens: np.ndarray, cues: np.ndarray
) -> dict[str, np.ndarray]:
    """Whose death or courtship the text is about here. "She died" goes with whoever is named as dead."""
    named = np.array([each.named(presence.lookup) for each in candidates])
    weights = np.array([each.unsaid == 0 for each in candidates]) * (0.3 + named)
    rows_of = defaultdict(list)
    topic = cache(_topic)
    for row, candidate in enumerate(candidates):
        rows_of[topic(candidate.claim)].append(row)
    near, far, before = np.zeros((3, len(candidates)))
    for rows in rows_of.values():
        if len(rows) > 1 and (said := [row for row in rows if weights[row]]):
            ahead = tokens[rows, None] - tokens[said]
            others = weights[said] * (ahead != 0)
            near[rows] = (others * np.exp(-abs(ahead) / _SCENE)).sum(1)
            far[rows] = (others * np.exp(-abs(ahead) / (2 * _FAR))).sum(1)
            before[rows] = (others * (ahead > 0) / (1 + abs(ahead) / _FAR)).sum(1)
    couples = Tracks(presence.sharing, numbered([each.claim[1:] for each in candidates]))
    together = couples.within(tokens - _FAR, tokens + _FAR)
    features = {"parties: named": named}
    for name, mass in {"near": near, "far": far, "before": before, "together": together}.items():
        features[f"topic: {name}"] = np.log1p(mass)
        features[f"topic: {name}, share among the rivals"] = mass / (np.bincount(cues, mass)[cues] + 0.3)
    return features


def _topic(claim: Claim) -> Hashable:
    kind, source, target = claim
    if kind == "die":
        return source
    return "romance" if kind in ROMANTIC_KINDS else THEME_OF_KIND[kind], frozenset((source, target))
