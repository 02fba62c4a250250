"""The `.book` file: each person's names, pronouns, deeds, possessions and descriptions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from talegraph.english.people.pronouns import PRONOUN_SETS
from talegraph.exports.booknlp.entities import Entity, character_numbers
from talegraph.exports.fields import rounded
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Character

_SETS = {"he": "he/him/his", "she": "she/her", "they": "they/them/their"}
_RARE_SETS = ("xe/xem/xyr/xir", "ze/zem/zir/hir")
_FORMS = {"PROP": "proper", "NOM": "common", "PRON": "pronoun"}
_FEWEST_MENTIONS = 2


def characters_of(
    analysis: Analysis, entities: Sequence[Entity], words: Sequence[str]
) -> list[dict[str, Any]]:
    numbers = character_numbers(analysis)
    cast = {numbers[character.id]: character for character in analysis.cast.characters}
    mentions = defaultdict(list)
    for entity in entities:
        if entity.category == "PER":
            mentions[entity.coref].append(entity)
    linked = defaultdict(list)
    for head, kind, token in _links(analysis):
        linked[head, kind].append({"w": words[token], "i": token})
    characters = []
    for number, own in sorted(mentions.items(), key=lambda pair: -len(pair[1])):
        if len(own) >= _FEWEST_MENTIONS:
            spellings = Counter((e.form, " ".join(words[e.start_token : e.end_token])) for e in own)
            characters.append(
                {
                    **{
                        kind: [word for entity in own for word in linked.get((entity.head_token, kind), ())]
                        for kind in ("agent", "patient", "mod", "poss")
                    },
                    "id": number,
                    "g": _gender(cast.get(number), spellings),
                    "count": len(own),
                    "mentions": {
                        name: [{"c": c, "n": n} for (each, n), c in spellings.most_common() if each == form]
                        for form, name in _FORMS.items()
                    },
                }
            )
    return characters


def _links(analysis: Analysis) -> Iterator[tuple[int, str, int]]:
    """A mention's head, a kind of link, and the token at its other end."""
    tokens = analysis.reading.tokens
    for event in analysis.events:
        for role, head, _ in event.arguments:
            if role == "agent" and event.verb == "be":
                said = (a.token for a in event.arguments if a.role == "attribute" and not a.preposition)
                yield from ((head, "mod", token) for token in said if tokens.pos[token] in ("NOUN", "ADJ"))
            elif role in ("agent", "patient") and tokens.pos[event.token] == "VERB":
                yield head, role, event.token
    for token, relation in enumerate(tokens.deprels):
        if relation == "nmod:poss":
            yield token, "poss", tokens.heads[token]


def _gender(character: Character | None, spellings: Counter[tuple[str, str]]) -> dict[str, Any] | None:
    """Someone outside the cast has the shares of the pronouns that refer to them."""
    uses = {
        name: sum(count for (_, word), count in spellings.items() if word.lower() in PRONOUN_SETS[pronouns])
        for pronouns, name in _SETS.items()
    }
    total = sum(uses.values())
    if character and character.pronouns in _SETS:
        rest = (1 - character.pronoun_confidence) / (len(_SETS) - 1)
        best = _SETS[character.pronouns]
        chances = dict.fromkeys(uses, rest) | {best: character.pronoun_confidence}
    elif total and not character:
        best, chances = max(uses, key=uses.__getitem__), {name: count / total for name, count in uses.items()}
    else:
        return None
    inference = {name: rounded(chance) for name, chance in chances.items()} | dict.fromkeys(_RARE_SETS, 0.0)
    return {"inference": inference, "argmax": best, "max": inference[best], "total": float(total)}
