"""Mentions under BookNLP's whole-number ids: the characters first, then whatever else was found."""

from typing import NamedTuple

from talegraph.records.analysis import Analysis
from talegraph.records.tagsets import MENTION_FORMS, MENTION_TYPES

NARRATOR = 0
_FORMS = {"name": "PROP", "description": "NOM", "pronoun": "PRON"}


class Entity(NamedTuple):
    start_token: int
    end_token: int
    head_token: int
    coref: int
    form: str
    category: str


def character_numbers(analysis: Analysis) -> dict[str, int]:
    """Of several narrators, the most mentioned has 0."""
    characters = analysis.cast.characters
    narrator = next((character.id for character in characters if character.narrator), None)
    return {c.id: NARRATOR if c.id == narrator else number for number, c in enumerate(characters, 1)}


def entities_of(analysis: Analysis) -> list[Entity]:
    """In text order. A "they" has an id of its own, as in BookNLP."""
    numbers = character_numbers(analysis)
    others: dict[object, int] = {}

    def number_of(key: object) -> int:
        return others.setdefault(key, len(numbers) + len(others) + 1)

    found = [
        Entity(
            r.start_token,
            r.end_token,
            r.head_token,
            numbers[r.characters[0]] if len(r.characters) == 1 else number_of(frozenset(r.characters)),
            _FORMS[r.form],
            "PER",
        )
        for r in analysis.cast.references
    ]
    heads = {entity.head_token for entity in found}
    heads.update(token for e in found if e.form == "PROP" for token in range(e.start_token, e.end_token))
    tokens, mentions = analysis.reading.tokens, analysis.reading.mentions
    places = {span: place.id for place in analysis.places for span in place.mentions}
    chains: dict[int, int] = {}
    columns = (mentions.start_token, mentions.end_token, mentions.head_token, mentions.form, mentions.type)
    for index, (start, end, head, form, kind) in enumerate(zip(*(column.tolist() for column in columns))):
        if head in heads:
            continue
        antecedent = int(mentions.antecedents[index, 0])
        if place := places.get(tokens.span(start, end)):
            chains[index] = number_of(place)
        elif MENTION_FORMS[form] == "PROP":
            chains[index] = number_of((kind, *tokens.lower[start:end]))
        elif (
            antecedent in chains
            and mentions.antecedent_odds[index, 0] > 0
            and mentions.type[antecedent] == kind
        ):
            chains[index] = chains[antecedent]
        else:
            chains[index] = number_of(index)
        found.append(Entity(start, end, head, chains[index], MENTION_FORMS[form], MENTION_TYPES[kind]))
    return sorted(found)
