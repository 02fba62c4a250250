"""Who is in a text, where it refers to them, and what they say. docs/cast.md explains each step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from talegraph.cast.characters import describe, find_doubts
from talegraph.cast.corrections import correct_speakers
from talegraph.cast.discourse import Attribution, Referents
from talegraph.cast.glossary import apply_glossary, find_glossary
from talegraph.cast.groups import find_groups
from talegraph.cast.prose import index_prose
from talegraph.cast.references import resolve
from talegraph.cast.roll_call import call_roll
from talegraph.cast.speakers import attribute
from talegraph.cast.stage import NOBODY, Stage, readdress, shared_names
from talegraph.lexicon.people import PRONOUNS
from talegraph.records.cast import Cast, Character, Correction, Doubt, Quote, Reference
from talegraph.records.document import Document
from talegraph.records.reading import Reading

__all__ = ["find_cast", "find_series_cast"]


def find_cast(document: Document, reading: Reading, corrections: Sequence[Correction] = ()) -> Cast:
    return find_series_cast([(document, reading)], corrections)[0]


def find_series_cast(
    books: Sequence[tuple[Document, Reading]], corrections: Sequence[Correction] = ()
) -> list[Cast]:
    """A Cast for each book, holding those who appear in it. A character is the same in all of them."""
    if not books:
        return []
    stages = call_roll([index_prose(*book) for book in books], corrections)
    performances = [_perform(stage, corrections) for stage in stages]
    roll = stages[0].roll
    pronouns = [Counter[str]() for _ in roll.people]
    for stage, referents, _ in performances:
        for token, person in referents.who.items():
            pronoun = PRONOUNS.get(stage.prose.tokens.lower[token])
            if person > NOBODY and pronoun and pronoun.gender:
                pronouns[person][pronoun.gender] += 1
    characters, doubts = describe(roll, pronouns), find_doubts(roll)
    return [_cast(performance, characters, doubts) for performance in performances]


class _Performance(NamedTuple):
    stage: Stage
    referents: Referents
    attributions: list[Attribution]


def _perform(stage: Stage, corrections: Sequence[Correction]) -> _Performance:
    """The narration tells who speaks; then the speakers tell who "I" and "you" are, and who "he" is not."""
    corrected = correct_speakers(stage, corrections)
    narration = resolve(stage)
    glossary = find_glossary(stage, narration)
    apply_glossary(narration, glossary)
    attributions = attribute(stage, narration, glossary)
    for index in stage.fixed_speakers:
        reason = "a correction" if index in corrected else "speaker heading"
        attributions[index] = attributions[index]._replace(reason=reason)
    readdress(stage, [attribution.addressee for attribution in attributions])
    return _Performance(stage, resolve(stage, attributions, glossary), attributions)


def _cast(performance: _Performance, characters: Sequence[Character], doubts: tuple[Doubt, ...]) -> Cast:
    stage, referents, attributions = performance
    ids = [character.id for character in characters]
    references = sorted(_references(stage, referents, ids), key=lambda r: (r.start_token, -r.end_token))
    counts = Counter(character for reference in references for character in reference.characters)
    counts.update(ids[speaker] for speaker in stage.fixed_speakers.values() if speaker != NOBODY)
    quotes = tuple(
        Quote(u.start, u.end, ids[speaker], (ids[addressee],) if addressee != NOBODY else (), reason)
        if speaker != NOBODY
        else Quote(u.start, u.end, None, (ids[addressee],) if addressee != NOBODY else ())
        for u, (speaker, addressee, _, _, reason) in zip(stage.prose.utterances, attributions)
    )
    present = sorted((c for c in characters if c.id in counts), key=lambda c: (-counts[c.id], c.id))
    names = {name for character in present for name in (character.name, *character.aliases)}
    return Cast(tuple(present), tuple(references), quotes, tuple(d for d in doubts if names >= {*d.names}))


def _references(stage: Stage, referents: Referents, ids: Sequence[str]) -> Iterator[Reference]:
    alone = [(character,) for character in ids]
    lower, shared = stage.prose.tokens.lower, shared_names(stage)
    for naming, person in stage.namings:
        yield Reference(
            naming.start,
            naming.end,
            naming.head,
            alone[person],
            "name",
            0.8 if naming.name in shared else 1.0,
        )
    for token, person in referents.who.items():
        if person > NOBODY and token not in stage.named:
            confidence = round(referents.confidence[token], 2)
            if lower[token] in PRONOUNS:
                yield Reference(token, token + 1, token, alone[person], "pronoun", confidence)
            elif token in referents.descriptions:
                yield Reference(
                    referents.descriptions[token], token + 1, token, alone[person], "description", confidence
                )
    for token, (members, confidence) in find_groups(stage, referents).items():
        yield Reference(
            token, token + 1, token, tuple(ids[person] for person in members), "pronoun", confidence
        )
