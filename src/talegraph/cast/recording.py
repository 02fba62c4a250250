"""The records of one book's Cast, from what the steps decided. People's numbers become characters' ids."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from talegraph.cast.coreference.discourse import Attribution, Referents
from talegraph.cast.coreference.groups import find_groups
from talegraph.cast.resolved_names import NOBODY, ResolvedNames, shared_names
from talegraph.english.people.nouns import GENDERED_PRONOUNS, PRONOUNS
from talegraph.records.cast import Cast, Character, Doubt, Quote, Reference

_SHARED_NAME = 0.8  # the confidence in a name that two characters bear


class Resolution(NamedTuple):
    """Whom a book's mentions mean, and who speaks each utterance."""

    stage: ResolvedNames
    referents: Referents
    attributions: list[Attribution]


def count_pronouns(performances: Sequence[Resolution]) -> list[Counter[str]]:
    """For each person on the roll, how often they are "she" and how often "he"."""
    counts = [Counter[str]() for _ in performances[0].stage.roll.people]
    for stage, referents, _ in performances:
        lower = stage.prose.tokens.lower
        for token in stage.prose.tokens_among(GENDERED_PRONOUNS):
            if (person := referents.who.get(token, NOBODY)) > NOBODY:
                counts[person][PRONOUNS[lower[token]].gender] += 1
    return counts


def record_cast(performance: Resolution, characters: Sequence[Character], doubts: Sequence[Doubt]) -> Cast:
    """Of a series' characters and doubts, the Cast holds those that concern this book."""
    stage, referents, _ = performance
    ids = [character.id for character in characters]
    references = sorted(_references(stage, referents, ids), key=lambda r: (r.start_token, -r.end_token))
    counts = Counter([character for reference in references for character in reference.characters])
    counts.update(ids[speaker] for speaker in stage.fixed_speakers.values() if speaker != NOBODY)
    present = sorted((c for c in characters if c.id in counts), key=lambda c: (-counts[c.id], c.id))
    names = {name for character in present for name in (character.name, *character.aliases)}
    relevant = tuple(doubt for doubt in doubts if names.issuperset(doubt.names))
    return Cast(tuple(present), tuple(references), tuple(_quotes(performance, ids)), relevant)


def _quotes(performance: Resolution, ids: Sequence[str]) -> Iterator[Quote]:
    for utterance, attribution in zip(performance.stage.prose.utterances, performance.attributions):
        addressees = () if attribution.addressee == NOBODY else (ids[attribution.addressee],)
        if attribution.speaker == NOBODY:
            yield Quote(utterance.start, utterance.end, None, addressees)
        else:
            yield Quote(
                utterance.start, utterance.end, ids[attribution.speaker], addressees, attribution.reason
            )


def _references(stage: ResolvedNames, referents: Referents, ids: Sequence[str]) -> Iterator[Reference]:
    alone = [(character,) for character in ids]
    lower, shared = stage.prose.tokens.lower, shared_names(stage)
    for naming, person in stage.namings:
        confidence = _SHARED_NAME if naming.name in shared else 1.0
        yield Reference(naming.start, naming.end, naming.head, alone[person], "name", confidence)
    for token, person in referents.who.items():
        if person > NOBODY and token not in stage.named:
            confidence = round(referents.confidence[token], 2)
            if lower[token] in PRONOUNS:
                yield Reference(token, token + 1, token, alone[person], "pronoun", confidence)
            elif (start := referents.descriptions.get(token)) is not None:
                yield Reference(start, token + 1, token, alone[person], "description", confidence)
    for token, group in find_groups(stage, referents).items():
        members = tuple(ids[person] for person in group.members)
        yield Reference(token, token + 1, token, members, "pronoun", group.confidence)
