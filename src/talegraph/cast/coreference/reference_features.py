"""What speaks for each candidate as the meaning of a pronoun or a description."""

import numpy as np

from talegraph.cast.coreference.candidates import Context
from talegraph.cast.discourse.beliefs import shortlist
from talegraph.cast.discourse.columns import Columns, neighbours
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.discourse.people import STRANGER
from talegraph.cast.resolved_names import NOBODY

Described = tuple[np.ndarray, Columns]  # candidates (rows, k), and their features

_LONG_TEXT = 5000  # mentions; no labelled text says what more would mean


def describe_pronouns(context: Context, rows: np.ndarray) -> Described:
    candidates = context.choose_from(context.nearby(rows), rows, 8)
    features = entity_features(context, candidates, rows) | _grammar(context, candidates, rows)
    return candidates, features | context.habits.features(candidates, rows)


def describe_nominals(context: Context, rows: np.ndarray) -> Described:
    nearby = context.nearby(rows)
    pool = np.column_stack([nearby[:, :2], context.glossary.pool(rows), nearby[:, 2:]])
    candidates = context.choose_from(pool, rows, 12)
    features = entity_features(context, candidates, rows) | _grammar(context, candidates, rows)
    return candidates, features | context.glossary.features(candidates, rows)


def describe_addressed(context: Context, rows: np.ndarray) -> Described:
    """For "you" in speech."""
    mentions, beliefs = context.mentions, context.beliefs
    voice, addressees, calls = mentions.voice[rows], beliefs.addressees, np.flatnonzero(mentions.vocative)
    called = neighbours(calls, np.searchsorted(calls, rows), range(-1, 1))
    called = np.where(mentions.paragraph[called] == mentions.paragraph[rows, None], called, -1)
    likeliest = np.take_along_axis(addressees.entities[voice], np.argsort(-addressees.chances[voice], 1), 1)
    pool = np.column_stack([likeliest[:, :1], beliefs.who[called], likeliest[:, 1:]])
    candidates, turns = shortlist(pool.clip(NOBODY), 5), context.discourse.turns
    features = _parties(context, candidates, rows) | _priors(context, candidates)
    features |= {name: column[rows, None] for name, column in context.discourse.wording.items()}
    for side, call in zip(("before", "after"), called.T):
        means = beliefs.means(candidates, call)
        apart = np.abs(mentions.sentence[call] - mentions.sentence[rows])
        features[f"called by name: {side}"] = means / np.sqrt(1 + apart[:, None])
        features[f"called by name: {side}, in the sentence"] = means * (apart == 0)[:, None]
    return candidates, features | {
        "reader's links: votes": beliefs.votes(candidates, mentions.links[rows], context.shares[rows]),
        "addressee: log": np.log(addressees.chance_of(candidates, voice) + 0.01),
        "addressee: unknown": addressees.chances[voice, :1],
        "addressee: length of the speech": np.log(turns.end - turns.start)[voice, None],
    }


def _priors(context: Context, candidates: np.ndarray) -> Columns:
    features = {name: column[candidates] for name, column in context.discourse.people.features.items()}
    size = np.log1p(min(len(context.mentions), _LONG_TEXT))
    return features | {
        "prior: someone new": candidates == STRANGER,
        "prior: length of the text": np.array(size),
    }


def _parties(context: Context, candidates: np.ndarray, rows: np.ndarray) -> Columns:
    beliefs, turns, mentions = context.beliefs, context.discourse.turns, context.mentions
    turn, spoken = context.turn_near(rows), mentions.spoken[rows, None]
    speaks, hears = (
        choices.chance_of(candidates, turn) for choices in (beliefs.speakers, beliefs.addressees)
    )
    tag = turns.tagged[rows, None] >= 0
    paragraphs = np.append(turns.paragraph, [-9, -9])
    beside, below = (mentions.paragraph[rows, None] - paragraphs[turn, None] == step for step in (0, 1))
    following = np.where(~spoken[:, 0] & (paragraphs[turn + 1] == mentions.paragraph[rows]), turn + 1, -1)
    features = {"speaker: of the next in the paragraph": beliefs.speakers.chance_of(candidates, following)}
    places = {
        "here": spoken,
        "tagged": tag,
        "of the paragraph": beside & ~spoken & ~tag,
        "just above": below & ~spoken & ~tag,
    }
    for place, holds in places.items():
        features[f"speaker: {place}"], features[f"addressee: {place}"] = speaks * holds, hears * holds
    return features | {
        "speaker: in speech": spoken,
        "speaker: in a tag": tag,
        "speaker: the narrator": candidates == context.discourse.writers[rows, None],
    }


def entity_features(context: Context, candidates: np.ndarray, rows: np.ndarray) -> Columns:
    """What holds for any kind of mention: links, recent mentions, and the parties to the conversation."""
    head = context.mentions.head[rows]
    before = context.salience.places(candidates, head)
    features = context.salience.features(candidates, head, before) | _priors(context, candidates)
    features |= {name: column[rows, None] for name, column in context.discourse.wording.items()}
    features |= _links(context, candidates, rows) | _last_mentions(context, candidates, rows, before)
    features |= context.strangers.features(candidates, rows)
    object_ = context.beliefs.means(candidates, context.mentions.clause_object[rows])
    return features | _parties(context, candidates, rows) | {"grammar: object of its verb": object_}


def _links(context: Context, candidates: np.ndarray, rows: np.ndarray) -> Columns:
    mentions, beliefs = context.mentions, context.beliefs
    links, shares, follower = mentions.links[rows], context.shares[rows], context.follower[rows]
    votes, to_names = beliefs.votes(candidates, links, shares), shares * (mentions.kind[links] == Kind.NAME)
    return {
        "reader's links: votes": votes,
        "reader's links: log": np.log(votes + 1e-4),
        "reader's links: share": votes / (1e-4 + votes.sum(1, keepdims=True)),
        "reader's links: to names": beliefs.votes(candidates, links, to_names),
        "reader's links: new": np.log1p(mentions.odds[rows].sum(1, keepdims=True)),
        "reader's links: to no person": (shares * (links < 0)).sum(1, keepdims=True),
        "reader's links: from later": beliefs.means(candidates, follower) * context.shares[follower, :1],
    }


def _last_mentions(context: Context, candidates: np.ndarray, rows: np.ndarray, before: np.ndarray) -> Columns:
    """Each candidate's last mention of several sorts. Speech and narration each look back to their own."""
    mentions = context.mentions

    def last_among(run: str) -> np.ndarray:
        return context.salience.last(candidates, before, context.runs[run])

    def near(last: np.ndarray) -> np.ndarray:
        return (last >= 0) / np.sqrt(1 + (mentions.head[rows, None] - mentions.head[last]).clip(0) / 8)

    def same(column: np.ndarray, last: np.ndarray) -> np.ndarray:
        return (last >= 0) & (column[last] == column[rows, None])

    spoken, features = mentions.spoken[rows, None], {"called, near": near(last_among("called"))}
    for name in "mention", "subject", "pronoun", "name":
        last = np.where(spoken, last_among(f"spoken {name}"), last_among(f"narrated {name}"))
        features[f"{name}, near"] = near(last)
        features[f"{name}, latest"] = (last >= 0) & (last == last.max(1, keepdims=True))
        features[f"{name}, same sentence"] = same(mentions.sentence, last)
        features[f"{name}, same paragraph"] = same(mentions.paragraph, last)
        if name != "pronoun":
            features[f"{name}, main"] = (last >= 0) & mentions.main[last]
            features[f"{name}, same role"] = same(mentions.object, last) & same(mentions.subject, last)
    last = last_among("no owner")
    for back in 1, 3:
        lately = (last >= 0) & (mentions.sentence[rows, None] - mentions.sentence[last] <= back)
        features[f"within {back} sentences"] = lately
        features[f"how many within {back} sentences"] = lately.sum(1, keepdims=True).clip(0, 4)
    return {f"last mention: {name}": column for name, column in features.items()}


def _grammar(context: Context, candidates: np.ndarray, rows: np.ndarray) -> Columns:
    """Gender, and the mention's place in its sentence."""
    mentions, beliefs = context.mentions, context.beliefs
    gender, own = mentions.gender[rows, None], beliefs.means(candidates, rows)
    she, he = (context.gendered[sign][candidates] - own * (gender == sign) for sign in (1, -1))
    subject, conjunct = (
        beliefs.means(candidates, mentions.clause_subject[rows]),
        mentions.first_conjunct[rows],
    )
    features = {
        "gender: fits": context.fit(candidates, rows),
        "gender: feminine word": gender > 0,
        "gender: masculine word": gender < 0,
        "gender: by other words": gender * (she - he) / (1 + she + he),
        "gender: other words": np.log1p((she + he).clip(0)),
        "last pass: chance": own,
        "apposition: beside it": beliefs.means(candidates, mentions.apposed[rows]),
        "grammar: subject of its clause": subject,
        "grammar: subject of the clause above": beliefs.means(candidates, mentions.higher_subject[rows]),
        "grammar: has a subject above it": mentions.clause_subject[rows, None] >= 0,
        "grammar: in a list with it": beliefs.means(candidates, np.where(conjunct == rows, -1, conjunct)),
        "grammar: first in its paragraph": np.diff(mentions.paragraph, prepend=0)[rows, None] > 0,
        "grammar: first in its sentence": np.diff(mentions.sentence, prepend=0)[rows, None] > 0,
    }
    for role in "subject", "main", "object", "possessive", "vocative", "reflexive":
        features[f"grammar: is {role}"] = getattr(mentions, role)[rows, None]
    for step in 1, 2:  # a name that is used again at once suggests that the words between meant another
        other = np.minimum(rows + step, len(mentions) - 1)
        close = (other > rows) & (mentions.sentence[other] == mentions.sentence[rows])
        features[f"grammar: named {step} later"] = beliefs.means(
            candidates, np.where(close & (mentions.kind[other] == Kind.NAME), other, -1)
        )
    return features
