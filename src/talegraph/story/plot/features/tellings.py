"""Features of a candidate: does this passage tell the event, of these parties, as something real?"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache, partial
from math import log1p

import numpy as np

from talegraph.english.people.nouns import KIN
from talegraph.english.people.pronouns import PRONOUNS
from talegraph.english.story.plot_cues import STATE_FRAMES
from talegraph.english.story.plot_themes import INDEFINITE, THEME_OF_KIND
from talegraph.records.story.plot import PLOT_KINDS
from talegraph.story.lookup import Lookup
from talegraph.story.plot.candidates import GAPS, ROMANTIC_KINDS, Candidate, Claim, Party
from talegraph.story.plot.features.people import bond_measures
from talegraph.story.plot.features.rows import columns_of, one_hot
from talegraph.story.plot.presence import Presence, count_after, count_within

VERDICTS = ("wrong", "unreal", "told", "scene")  # the classes of the scorer of tellings
WRONG, UNREAL, TOLD, SCENE = range(len(VERDICTS))

_FORMS = "unsaid", "person 1", "person 2", "person 3", "name", "relative", "someone", "description"
_GUESSES = (
    *("relative", "runner-up", "last mentioned", "mentioned before", "addressee", "speaker"),
    *(
        "mentioned next",
        "mentioned earlier",
        "topic",
        "partner",
        "last seen here",
        "namesake",
        "both",
        "holder",
        "itself",
        "goods",
    ),
)
_PASSAGE, _SCENE, _FAR = 60, 300, 3000  # tokens either way


def describe_tellings(presence: Presence, candidates: Sequence[Candidate]) -> dict[str, np.ndarray]:
    """All but the log odds of the wording. There must be a candidate."""
    pair = cache(partial(bond_measures, presence))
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
    features |= columns_of([pair(c.source.character, c.target and c.target.character) for c in candidates])
    features |= _party_features(presence, "source", cues, [each.source for each in candidates])
    features |= _party_features(presence, "target", cues, [each.target for each in candidates])
    features |= _rival_features(candidates) | _topic_features(presence, candidates)
    return features | columns_of([_fate(presence, c) for c in candidates])


def _party_features(
    presence: Presence, role: str, cues: np.ndarray, parties: Sequence[Party | None]
) -> dict[str, np.ndarray]:
    lookup = presence.lookup
    measures = [_trust(presence, cue, party or Party("", "")) for cue, party in zip(cues.tolist(), parties)]
    return (
        {f"{role}: {name}": column for name, column in columns_of(measures).items()}
        | one_hot(role, [party and _form(lookup, party) for party in parties], _FORMS)
        | one_hot(f"{role} found as", [party and party.place for party in parties], _GUESSES)
        | one_hot(f"{role} in place of", [party and party.gap for party in parties], GAPS)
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


def _trust(presence: Presence, cue: int, party: Party) -> dict[str, float]:
    """A pronoun far from its owner's name is often somebody else's."""
    lookup, (character, _, token, _, filler) = presence.lookup, party
    names, word = presence.names[character], filler if token is None else token
    index = bisect_right(names, cue if token is None else token)
    last, end = names[index - 1] if index else 0, cue if word is None else word
    alike = presence.names_by_sex.get(presence.pronouns.get(character, ""), ())
    spelt = presence.spellings[character][presence.spelt.get(last, "")]
    return {
        "last name used, share": (spelt / (len(names) + 1)) ** 0.5,  # a rare one may be somebody else's
        "others named since": log1p(min(max(0, count_within(alike, last + 1, end)), 8)),
        "strangers before": log1p(max(0, count_within(presence.strangers, max(last, end - _PASSAGE), end))),
        "doubt": 0 if token is None else 1 - lookup.confidence.get(token, 1.0),
        "linked": 0 if word is None else presence.antecedents(word).get(character, 0),
        "one of several": token is not None and len(lookup.people[token]) > 1,
        "distance": 0 if token is None else log1p(abs(token - cue)),
        "since named": log1p(min(abs(cue - names[index - 1]) if index else _FAR, _FAR)) / 2,
        "until named": log1p(min(abs(names[index] - cue) if index < len(names) else _FAR, _FAR)) / 2,
        "mentioned around": log1p(count_within(presence.mentions[character], cue - _PASSAGE, cue + _PASSAGE)),
        "on stage": log1p(count_within(presence.on_stage[character], cue - _SCENE, cue + _SCENE)),
        "prominence": (len(presence.mentions[character]) / presence.most_mentions) ** 0.5,
    }


def _fate(presence: Presence, candidate: Candidate) -> dict[str, float]:
    """How the cue lies to the affected party's time in the story. The dead fall silent."""
    (kind, source, target), cue = candidate.claim, candidate.token
    affected = target or source
    seen, dying = presence.on_stage[affected], kind in ("die", "kill")
    since_exit = cue - presence.exits.get(affected, 0)
    theme = presence.themes[THEME_OF_KIND[kind]]
    return {
        "victim: goes on": dying * log1p(count_within(seen, cue + _PASSAGE, cue + _FAR)),
        "victim: share to come": dying * count_within(seen, cue + _SCENE, presence.length) / (len(seen) + 1),
        "victim: since the exit": dying * log1p(max(0, since_exit)) / 2,
        "victim: until the exit": dying * log1p(max(0, -since_exit)) / 2,
        "victim: deeds to come": dying * log1p(count_after(presence.deeds[affected], cue + _SCENE)),
        "victim: never on stage": dying and not seen,
        "pair: talking here": log1p(
            count_within(presence.talks.get((source, affected), ()), cue - _SCENE, cue + _SCENE)
        ),
        "theme: in the scene": log1p(count_within(theme, cue - _SCENE, cue + _SCENE)),
    }


def _rival_features(candidates: Sequence[Candidate]) -> dict[str, np.ndarray]:
    """The other choices of parties for the same cue, and how often the claim comes up elsewhere."""
    cues, claims = _groups([c.cue[:2] for c in candidates]), _groups([c.claim for c in candidates])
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


def _topic_features(presence: Presence, candidates: Sequence[Candidate]) -> dict[str, np.ndarray]:
    """Whose death or courtship the text is about here. "She died" goes with whoever is named as dead."""
    lookup, tokens = presence.lookup, np.array([each.token for each in candidates])
    cues, topics = _groups([c.cue[:2] for c in candidates]), [_topic(c.claim) for c in candidates]
    named = np.array([each.named(lookup) for each in candidates])
    weights = np.array([each.unsaid == 0 for each in candidates]) * (0.3 + named)
    rows_of = defaultdict(list)
    for row, topic in enumerate(topics):
        rows_of[topic].append(row)
    near, far, before = np.zeros((3, len(candidates)))
    for rows in rows_of.values():
        if len(rows) > 1 and (said := [row for row in rows if weights[row]]):
            ahead = tokens[rows, None] - tokens[said]
            others = weights[said] * (ahead != 0)
            near[rows] = (others * np.exp(-abs(ahead) / _SCENE)).sum(1)
            far[rows] = (others * np.exp(-abs(ahead) / (2 * _FAR))).sum(1)
            before[rows] = (others * (ahead > 0) / (1 + abs(ahead) / _FAR)).sum(1)
    couples = [presence.sharing.get((c.claim.source, c.claim.target or ""), ()) for c in candidates]
    together = np.array([count_within(s, t - _FAR, t + _FAR) for s, t in zip(couples, tokens.tolist())])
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


def _groups(keys: Sequence[Hashable]) -> np.ndarray:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])
