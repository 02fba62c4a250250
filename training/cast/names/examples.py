"""Labelled rows for each scorer of names, from one text."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from talegraph.cast.aliases.bearers import describe_mentions, find_bearers
from talegraph.cast.aliases.group_features import Comparison, Groups, Offers, describe_groups
from talegraph.cast.aliases.grouping import rounds
from talegraph.cast.aliases.people import AliasClusters
from talegraph.cast.discourse.columns import Columns
from talegraph.cast.names.genders import GENDERS, VOTES, describe_genders, gender_signs
from talegraph.cast.names.personhood import describe_names
from talegraph.cast.names.spans import describe_joins, describe_words, is_proper, name_words
from talegraph.cast.names.usage import NamedBook, NameTable
from talegraph.cast.narrators.narration import scope_of
from talegraph.cast.narrators.sections import find_sections
from talegraph.cast.narrators.voices import describe_voice, describe_voice_names, narrated
from talegraph.cast.narrators.writers import describe_writers
from talegraph.cast.scorers import Scorers
from talegraph.models.scorers import stack
from training.cast.markup import holder_at
from training.cast.names.labels import NOBODY, UNKNOWN, UNLISTED, UNSURE, Text

_MISSED_NAME = 2  # costs this much more than a false one
_FALSE_ROLE = 2  # costs this much more than a missed one, which is still resolved as a description
_MOST_ROWS = 1500  # of one novel's words or mentions


class Rows(NamedTuple):
    names: tuple[str, ...]
    table: np.ndarray
    labels: np.ndarray  # classes, or for a choice which candidates are right
    weights: np.ndarray
    offered: np.ndarray  # for a choice


def _rows(features: Columns, labels: object, weights: object, offered: np.ndarray | None = None) -> Rows:
    """Those of some weight."""
    labels = np.asarray(labels)
    weights, offered = np.broadcast_to(weights, len(labels)), labels if offered is None else offered
    kept = np.flatnonzero(weights * (labels.any(1) if labels.ndim > 1 else 1))
    table = stack(features, tuple(features))[kept].astype(np.float16)
    return Rows(tuple(features), table, labels[kept], weights[kept].astype(float), offered[kept])


def _thinned(weights: np.ndarray) -> np.ndarray:
    share = min(1, _MOST_ROWS / max(1, np.count_nonzero(weights)))
    return weights * (np.random.default_rng(0).random(len(weights)) < share)


def _span_numbers(text: Text) -> np.ndarray:
    """For each token, the labelled name that it is in, or -1."""
    numbers = np.full(len(text.prose.tokens), -1)
    for number, (start, end) in enumerate(np.searchsorted(text.prose.tokens.start, list(text.spans()))):
        numbers[start:end] = number
    return numbers


def word_rows(text: Text) -> Iterator[Rows]:
    """Only people's names are all labelled, so a capital within a sentence never counts against one."""
    if text.corpus == "pdnc":
        return
    words, features = describe_words(text.prose)
    inside, capital = _span_numbers(text)[words] >= 0, features["spelling: capitalised"]
    opens, nominal = features["here: opens a sentence"], features["here: NOUN"] | features["here: ADJ"]
    unsure = is_proper(features) | capital & ~inside & (nominal & ~opens | features["spelling: a title"])
    if not text.is_story:
        unsure |= inside & opens & (features["elsewhere: in lower case"] > 0.2)
        unsure |= ~inside & (features["here: as a particle"] | features["here: after a hyphen"] & capital)
    weights = np.where(inside, _MISSED_NAME**2, 1) * ~unsure
    yield _rows(features, inside, weights if text.is_story else 0.3 * _thinned(weights))


def join_rows(text: Text, scorers: Scorers) -> Iterator[Rows]:
    """Where neither word is in a labelled name, the reader's mentions are believed. So they are where two of
    a novel's names touch, since its list may lack a full name that is used once."""
    if text.corpus != "pdnc":
        words, _ = name_words(text.prose, scorers)
        pairs, features = describe_joins(text.prose, words)
        numbers = _span_numbers(text)
        left, right = numbers[words[pairs]], numbers[words[pairs + 1]]
        neither, one = (left < 0) & (right < 0), (left < 0) != (right < 0)
        read = features["the reader: one mention"] & (
            features["between: nothing"] | features["between: a hyphen"]
        )
        neither |= ~one & (left != right) & features["between: nothing"] & (not text.is_story)
        titled = features["left: a title"] & features["between: nothing"]
        unsure = one & (
            titled
            | read & (not text.is_story) & ~features["left: an epithet"] & features["left: a proper noun"]
        )
        weights = np.where(neither & (left < 0), 0.2, ~unsure) / np.exp(features["elsewhere: the pair"])
        yield _rows(
            features, np.where(neither, read | titled, left == right), weights * (1 if text.is_story else 0.3)
        )


def people_rows(text: Text, book: NamedBook, table: NameTable) -> Iterator[Rows]:
    """A novel's unlisted names count as nobody's if they never take part, or are never read as people."""
    bearers, counts = np.array(text.bearers(book, table), str), table.counts
    idle = (
        counts["subject"] + counts["object"] + counts["addressed"] + counts["speaks"] + counts["owner"] == 0
    )
    idle = (idle | (counts["a person"] == 0)) & np.array([not name.title for name in table.names], bool)
    weights = np.select(
        [bearers == UNSURE, bearers == UNLISTED], [0, 0.1 * idle], np.log2(1 + counts["uses"]) ** 0.5
    )
    personal = ~np.isin(bearers, UNKNOWN)
    features, role = describe_names([book], table), counts["a role"] == counts["uses"]
    weights *= np.select([role & ~personal, ~role & personal], [_FALSE_ROLE, _MISSED_NAME], 1)
    passer_by = ~personal & features["form: a given name"] & (counts["a person"] > counts["a place"])
    weights *= np.where(passer_by & (text.corpus != "sketches"), 0.2, 1)  # casts leave such people out
    yield _rows(features, personal, weights * (counts["heading"] == 0))


def gender_rows(text: Text, book: NamedBook, table: NameTable) -> Iterator[Rows]:
    """For each name and each person. Few are "they" or "it", so copies are made with the pronouns changed."""
    bearers = np.array(text.bearers(book, table), str)
    people = [person for person in dict.fromkeys(bearers) if text.genders.get(person) in GENDERS]
    single = [np.arange(len(bearers)) == row for row in np.flatnonzero(np.isin(bearers, people))]
    members = np.array(single + [bearers == person for person in people if np.sum(bearers == person) > 1])
    if not people:
        return
    counts = {kind: members @ column for kind, column in (table.counts | gender_signs(table)).items()}
    classes = np.array([GENDERS.index(text.genders[bearers[row.argmax()]]) for row in members])
    yield _rows(describe_genders(counts), classes, 1)
    untitled = (counts["she title"] + counts["he title"] + counts["she role"] + counts["he role"] == 0) & (
        classes < 2
    )
    for number, share in (2, 0.02), (3, 0.005):
        changed = counts | {"she noun": 0 * classes, "he noun": 0 * classes}
        for vote in VOTES:
            own = np.where(classes == 0, counts[f"she {vote}"], counts[f"he {vote}"])
            changed |= {
                f"{g} {vote}": counts[f"{g} {vote}"] * (classes != n) for n, g in enumerate(GENDERS[:2])
            }
            changed[f"{GENDERS[number]} {vote}"] = counts[f"{GENDERS[number]} {vote}"] + own * (
                0.3 if vote == "linked" else 1
            )
        yield _rows(describe_genders(changed), np.full(len(classes), number), share * untitled)


def _group_bearers(bearers: list[str], table: NameTable, group_of: np.ndarray) -> np.ndarray:
    """Who each group is, by its commonest name; and nobody at the end."""
    found = np.full(group_of.max(initial=-1) + 2, NOBODY, object)
    for row in np.argsort(table.counts["uses"] * ~np.isin(bearers, [UNLISTED]), kind="stable").tolist():
        if group_of[row] >= 0:
            found[group_of[row]] = bearers[row]
    return found


def _alias_rows(
    text: Text, comparison: Comparison, bearers: list[str], group_of: np.ndarray, offers: Offers
) -> Rows:
    """A name too rare to be listed is not one of those who are."""
    who = _group_bearers(bearers, comparison.table, group_of)
    own, others = who[offers.groups, None], who[offers.candidates]
    offered = (offers.candidates >= 0) & (others != UNSURE) & ~((own == UNLISTED) & (others == UNLISTED))
    right = offered & (own == others) & (own != NOBODY)
    hidden = ((offers.candidates >= 0) & ~offered & (offers.features["form: any"] > 0.5)).any(1)
    offered[:, 0], right[:, 0] = True, ~right.any(1) & ~hidden
    uses = np.bincount(group_of + 1, comparison.table.counts["uses"])[1:][offers.groups]
    weights = (2 + uses) ** 0.4 * np.select([own[:, 0] == UNSURE, own[:, 0] == UNLISTED], [0, 0.3], 1)
    return _rows(
        offers.features, right, weights * (2 if text.is_story else 1) * (0.5 if text.recast else 1), offered
    )


def first_alias_rows(text: Text, book: NamedBook, comparison: Comparison, scorers: Scorers) -> Iterator[Rows]:
    """With no scorer yet: before any join, and with some of each person's names joined."""
    bearers, people = text.bearers(book, comparison.table), comparison.chances > 0.5
    for share in 0, 0.6:
        joined = (np.random.default_rng(0).random(len(people)) < share) & ~np.isin(bearers, UNKNOWN)
        keys = [
            bearer if is_joined else str(row) for row, (bearer, is_joined) in enumerate(zip(bearers, joined))
        ]
        group_of = np.full(len(people), -1)
        group_of[people] = np.unique(np.array(keys, str)[people], return_inverse=True)[1]
        offers = describe_groups(comparison, Groups(comparison, group_of, scorers("genders")))
        yield _alias_rows(text, comparison, bearers, group_of, offers)


def alias_rows(text: Text, book: NamedBook, comparison: Comparison, scorers: Scorers) -> Iterator[Rows]:
    """The choices that a scorer really meets: when first offered, when made, and at the end."""
    bearers = text.bearers(book, comparison.table)
    for number, (group_of, offers, chances, joins) in enumerate(rounds(comparison, scorers)):
        pending = chances[:, 0] < 0.9 if number % 3 == 0 else np.zeros(len(chances), bool)
        pending[joins] = True
        kept = np.flatnonzero(pending | (not joins) | (number == 0))
        shape = offers.candidates.shape
        features = {name: np.broadcast_to(column, shape)[kept] for name, column in offers.features.items()}
        some = Offers(offers.groups[kept], offers.candidates[kept], features, {})
        yield _alias_rows(text, comparison, bearers, group_of, some)


def _identities(text: Text, book: NamedBook, clusters: AliasClusters) -> np.ndarray:
    return _group_bearers(text.bearers(book, clusters.table), clusters.table, clusters.numbers())


def bearer_rows(text: Text, book: NamedBook, clusters: AliasClusters, scorers: Scorers) -> Iterator[Rows]:
    """A novel's shared names are labelled only where PDNC labels the mention."""
    groups = Groups(clusters.comparison, clusters.numbers(), scorers("genders"))
    rows, people, features = describe_mentions(book, clusters, find_bearers(clusters, groups))
    bearers = dict(zip(clusters.table.names, text.bearers(book, clusters.table)))
    mentions = [book.mentions[row] for row in rows]
    own = [text.person_at(mention) for mention in mentions]
    meant = np.array(
        [bearers[m.name] if person is None else person for m, person in zip(mentions, own)], object
    )
    right = (
        (_identities(text, book, clusters)[people] == meant[:, None])
        & (people >= 0)
        & (meant != NOBODY)[:, None]
    )
    right[:, 2:] &= ~right[:, 1:2]
    right[:, 0] = ~right.any(1)
    offered = (people >= 0) | (np.arange(people.shape[1]) == 0)
    weights = ~np.isin(meant, [UNSURE, UNLISTED]) * np.where([person is None for person in own], 0.2, 1)
    weights *= np.where(offered[:, 2] & (weights == 1), 3, 1)  # what decides between namesakes
    weights *= np.where(offered[:, 2] & (text.corpus == "sketches"), 4, 1)
    yield _rows(features, right, _thinned(weights), offered)


def namesake_rows(text: Text, book: NamedBook, clusters: AliasClusters, scorers: Scorers) -> Iterator[Rows]:
    """Of a book whose namesakes we made, only the choices between them. Its other errors are ours."""
    for rows in bearer_rows(text, book, clusters, scorers):
        yield rows._replace(weights=rows.weights * (rows.offered[:, 2] & ~rows.labels[:, 0]))


def _holders(text: Text, pronoun: str, scope: np.ndarray) -> Counter[str | None]:
    places = text.prose.tokens.start[narrated(text.prose, pronoun, scope)].tolist()
    changes = (text.narrators or []) if pronoun == "i" else text.readers
    return Counter(
        holder_at(changes, p) if not text.is_story or text.mentions.get(_end(text, p)) else None
        for p in places
    )


def _end(text: Text, start: int) -> int:
    return int(text.prose.tokens.end[np.searchsorted(text.prose.tokens.start, start)])


def narrator_rows(text: Text, book: NamedBook, clusters: AliasClusters) -> Iterator[tuple[str, Rows]]:
    """The book's own narrator is right unless the teller is one of several, or heads or signs the section."""
    if text.narrators is None or text.prose.document.is_play:
        return
    sections, who = find_sections(book, clusters), _identities(text, book, clusters)
    candidates, features = describe_writers(book, clusters, sections)
    tellers = []
    for section in sections:
        scope = np.zeros(len(text.prose.tokens), bool)
        scope[section.start : section.end] = True
        votes = (
            _holders(text, "i", scope)
            if text.is_story
            else Counter(
                [
                    holder_at(
                        text.narrators,
                        text.prose.tokens.start[section.start + (section.end - section.start) // 2],
                    )
                ]
            )
        )
        tellers.append(votes.most_common(1)[0][0] if votes else None)
    right = (who[candidates] == np.array(tellers, object)[:, None]) & (candidates >= 0)
    cued = sum(features[f"heading: {cue}"] for cue in ("author", "signature", "heading")) > 0
    several = len(set(tellers) - {None}) > 1
    taken = right.any(1) & (several | (right & cued).any(1))
    right &= taken[:, None]
    right[:, 0] = ~taken
    offered = (candidates >= 0) | (np.arange(candidates.shape[1]) == 0)
    letters = (
        (cued.any(1) | features["here: a letter"][:, 0])
        & ~features["heading: author"].any(1)
        & ~features["heading: heading"].any(1)
        & (not text.is_story)
    )
    weights = offered[:, 1] * ~letters * (np.array(tellers) != UNSURE) * (1 if text.is_story else 0.3)
    yield "writers", _rows(features, right, weights, offered)
    holders = {
        "i": (taken | letters).tolist(),
        "you": [section.cues.get("addressee") for section in sections],
    }
    for pronoun, held in holders.items():
        scope = scope_of(sections, held)
        if (votes := _holders(text, pronoun, scope)) and (text.is_story or len(text.narrators) == 1):
            person = votes.most_common(1)[0][0]
            weight = 1 if text.is_story else 3
            yield "voices", _rows(describe_voice(book, pronoun, scope), [person is not None], weight)
            if person is not None:
                people, described = describe_voice_names(book, clusters, pronoun, scope)
                yield (
                    "voice-names",
                    _rows(
                        described,
                        who[people] == person,
                        (who[people] != UNSURE)
                        * np.where(who[people] == person, _MISSED_NAME, 1)
                        * (1 if text.corpus in ("stories", "sketches") else 0.3),
                    ),
                )
