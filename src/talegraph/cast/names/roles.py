"""Characters whom the text calls by a common noun: "the stranger", "the fox", "my mother"."""

from collections import Counter
from collections.abc import Sequence

from talegraph.cast.names.mentions import NameMention, by_token, name_at, parse_name
from talegraph.cast.names.usage import SHORT_TEXT
from talegraph.cast.prose import NARRATION, Prose
from talegraph.english.people.nouns import KIN, NOUN_GENDERS, VAGUE_NOUNS


def find_roles(prose: Prose, namings: Sequence[NameMention]) -> list[NameMention]:
    """Every use of each noun that stands in for a name in speech tags."""
    tokens = prose.tokens
    named = by_token(namings)
    short = len(tokens) < SHORT_TEXT
    speakers: Counter[str] = Counter()
    for tag in {utterance.tag for utterance in prose.utterances}:
        if tag is not None and tag not in named and (role := _role(prose, tag, short)):
            speakers[role] += not any(tokens.deprels[c] == "appos" for c in tokens.children[tag])
    roles = {
        role for role, count in speakers.items() if count and (short or (count > 3 and _is_one(prose, role)))
    }
    found = []
    for token in prose.tokens_among({role.split()[-1] for role in roles}):
        if token not in named and (role := _role(prose, token, short)) in roles:
            naming = name_at(prose, token + 1 - len(role.split()), token + 1, "PER")
            found.append(naming._replace(name=parse_name(role), spelling=role, article=True, vocative=False))
    return found


def _is_one(prose: Prose, role: str) -> bool:
    """Whether the noun keeps to one person. A book with many "an officer" and "officers" has many of them."""
    if role.count(" ") > 1:  # "the old prince"
        return True
    tokens, noun = prose.tokens, role.split()[-1]
    uses = prose.tokens_among({noun, f"{noun}s"})
    others = sum(tokens.lower[t] != noun or not {"a", "an"}.isdisjoint(tokens.lower[t - 2 : t]) for t in uses)
    groups = sum(tokens.supersenses[token] == "noun.group" for token in uses)
    return max(others, groups) < len(uses) / 4 and (noun not in KIN or role.startswith("my"))


def _role(prose: Prose, token: int, short: bool) -> str:
    """The phrase that ends at the token, if it is one that could stand in for a name."""
    tokens = prose.tokens
    noun = tokens.lower[token]
    if tokens.tags[token] != "NN" or token < 1:
        return ""
    if tokens.lower[token - 1] == "my":
        return f"my {noun}" if noun in KIN and prose.voice[token] == NARRATION else ""
    if tokens.lower[token - 1] == "the":
        vague = noun in VAGUE_NOUNS and not (short and noun in NOUN_GENDERS)
        return "" if vague else f"the {noun}"
    if token > 1 and tokens.lower[token - 2] == "the" and tokens.heads[token - 1] == token:
        return f"the {tokens.lower[token - 1]} {noun}" if short or noun not in VAGUE_NOUNS else ""
    return ""
