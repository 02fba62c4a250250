"""The records of one book's Cast, from what the steps decided. Entities become characters' ids."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from talegraph.cast.discourse.book import Discourse
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.resolution import Resolution
from talegraph.cast.resolved_names import ResolvedNames
from talegraph.records.cast import Cast, Character, Doubt, Quote, Reference

_PARTY_REASONS = {
    (Kind.FIRST, True): "speaker",
    (Kind.FIRST, False): "narrator",
    (Kind.SECOND, False): "whom the narration addresses",
}


def record_cast(
    names: ResolvedNames,
    discourse: Discourse,
    resolution: Resolution,
    characters: Mapping[int, Character],
    doubts: Sequence[Doubt],
) -> Cast:
    """Of a series' characters (by entity) and doubts, the Cast holds those that concern this book."""
    ids = {entity: character.id for entity, character in characters.items()}
    found = *_names(names, ids), *_references(discourse, resolution, ids)
    references = sorted(found, key=lambda r: (r.start_token, -r.end_token))
    quotes = tuple(_quotes(names, resolution, ids))
    counts = Counter([character for reference in references for character in reference.characters])
    counts.update(ids[speaker] for speaker in names.fixed_speakers.values() if speaker in ids)
    counts.update({party: 0 for quote in quotes for party in (quote.speaker, *quote.addressees) if party})
    present = sorted((c for c in characters.values() if c.id in counts), key=lambda c: (-counts[c.id], c.id))
    aliases = {name for character in present for name in (character.name, *character.aliases)}
    relevant = tuple(doubt for doubt in doubts if not aliases.isdisjoint(doubt.names))
    return Cast(tuple(present), tuple(references), quotes, relevant)


def _rounded(chances: np.ndarray) -> list[float]:
    return chances.astype(float).round(2).tolist()


def _quotes(names: ResolvedNames, resolution: Resolution, ids: Mapping[int, str]) -> Iterator[Quote]:
    (speakers, chances), (addressees, _) = (
        resolution.beliefs.speakers.best(),
        resolution.beliefs.addressees.best(),
    )
    columns = speakers.tolist(), addressees.tolist(), resolution.speaker_reasons, _rounded(chances)
    for turn, (utterance, speaker, addressee, reason, chance) in enumerate(
        zip(names.prose.utterances, *columns)
    ):
        if turn in names.fixed_speakers:
            reason = "speaker heading" if utterance.heading else "signature"
        if not utterance.thought:
            heard = (ids[addressee],) if addressee in ids and addressee != speaker else ()
            yield Quote(
                utterance.start,
                utterance.end,
                ids.get(speaker),
                heard,
                reason if speaker in ids else "",
                chance,
            )


def _names(names: ResolvedNames, ids: Mapping[int, str]) -> Iterator[Reference]:
    for (mention, person), (chance, reason, _) in zip(names.namings, names.choices):
        yield Reference(*mention[:3], (ids[person],), "name", round(chance, 2), reason)


def _references(discourse: Discourse, resolution: Resolution, ids: Mapping[int, str]) -> Iterator[Reference]:
    mentions, beliefs = discourse.mentions, resolution.beliefs
    rows = mentions.rows_of(Kind.DESCRIPTION, Kind.THIRD, Kind.FIRST, Kind.SECOND)
    rows = rows[np.isin(beliefs.who[rows], list(ids))]
    columns = (
        rows,
        mentions.start[rows],
        mentions.head[rows],
        mentions.kind[rows],
        mentions.spoken[rows],
        beliefs.who[rows],
    )
    alone = {entity: (id_,) for entity, id_ in ids.items()}
    for row, start, head, kind, spoken, entity, chance in zip(
        *(c.tolist() for c in columns), _rounded(beliefs.chance[rows])
    ):
        reason = resolution.mention_reasons.get(row) or _PARTY_REASONS[kind, spoken]
        form = "description" if kind == Kind.DESCRIPTION else "pronoun"
        yield Reference(min(start, head), head + 1, head, alone[entity], form, chance, reason)
    for row, (members, chance) in resolution.groups.items():
        if known := tuple(ids[member] for member in members if member in ids):
            head = int(mentions.head[row])
            yield Reference(head, head + 1, head, known, "pronoun", round(chance, 2), "member of a group")
