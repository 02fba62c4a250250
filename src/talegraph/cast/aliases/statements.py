"""Sentences that say outright what someone is called."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from talegraph.cast.names.mentions import NameMention, by_token, ends_phrase
from talegraph.cast.prose import NARRATION, Prose
from talegraph.cast.quotations.tags import subject_of
from talegraph.english.people.nouns import PRONOUNS
from talegraph.records.reading import Tokens

_VERBS = "call|calls|called|calling|named|nicknamed|christened|dubbed|styled"
_CUES = frozenset(f"{_VERBS}|known|knew|name|nickname|answered".split("|"))
_NAMING = re.compile(
    rf"(?:{_VERBS})(?P<object> him| her| himself| herself)?(?: simply| just| plain)?"
    r"|(?:known|knew)(?: (?:him|her))?(?: \w+){0,6} as|(?:nick)?name (?:of|was)|answered to"
)
_INTRODUCTION = re.compile(
    r"\b(?:my name (?:is|'s|was)|i (?:am|'m)|(?:calls?|called) (?:me|myself)"
    r"|i (?:am|was) (?:called|christened|named))(?: the| an?)?$"
)
_FIRST_PERSON = frozenset({"i", "my", "me", "myself"})
_LINKING_WORDS = (["alias"], ["née"], ["nee"], ["formerly"], ["otherwise"], ["or", "rather"])
_LONGEST_LINK = 5  # tokens


def introduces_self(tokens: Tokens, naming: NameMention) -> bool:
    """Whether the name comes in "my name is ...", "I am ...", "call me ..." or "I, ..., was"."""
    before = tokens.lower[max(0, naming.start - 5) : naming.start]
    after = tokens.lower[naming.end : naming.end + 1]
    if after in (["'s"], ["'"]) or _FIRST_PERSON.isdisjoint(before):
        return False
    if not {"if", "whether", "suppose"}.isdisjoint(before):
        return False
    if before[-2:] == ["i", ","] and after == [","]:
        return len(before) == 2 or tokens.pos[naming.start - 3] in ("PUNCT", "SCONJ")
    return bool(_INTRODUCTION.search(" ".join(before)))


def stated_aliases(prose: Prose, namings: Sequence[NameMention]) -> Iterator[tuple[NameMention, NameMention]]:
    """Pairs of a name and another that the text gives for the same person."""
    at = by_token(namings)
    tokens = prose.tokens
    for previous, naming in pairwise(namings):
        if tokens.tags[naming.end : naming.end + 1] in (["POS"], ["NN"]):
            continue
        bearer = previous if _are_linked(tokens, previous, naming) else _named_as(prose, at, previous, naming)
        if bearer and bearer.name != naming.name:
            yield bearer, naming


def _words_between(tokens: Tokens, start: int, end: int) -> list[int]:
    return [
        token for token in range(start, end) if tokens.pos[token] != "PUNCT" and tokens.lower[token] != "the"
    ]


def _are_linked(tokens: Tokens, first: NameMention, second: NameMention) -> bool:
    """ "A, alias B", "A (B to his friends)", "called A B" or "A, now Mrs. B"."""
    if second.start - first.end > _LONGEST_LINK:
        return False
    words = [tokens.lower[token] for token in _words_between(tokens, first.end, second.start)]
    if tokens.lemmas[first.start - 1] in ("call", "nickname", "christen") and tokens.words[first.end] != ",":
        return words in ([], ["anything", "but"], ["simply"], ["plain"])
    after = [word for word in tokens.lower[second.end : second.end + 9] if word[:1].isalpha()]
    if words in ([], ["or"]) and tokens.words[first.end] in (",", "(", "--", "or"):
        if after[:1] == ["as"]:
            return not _CUES.isdisjoint(after)
        return after[:2] == ["for", "short"] or (
            after[:1] == ["to"] and _is_familiar_aside(tokens, first, after)
        )
    return words in _LINKING_WORDS or (
        words == ["now"] and second.name.title in ("mrs", "lord", "lady", "sir")
    )


def _is_familiar_aside(tokens: Tokens, first: NameMention, after: Sequence[str]) -> bool:
    return tokens.words[first.end] == "(" or not {"friends", "everyone", "everybody"}.isdisjoint(after[:4])


def _named_as(
    prose: Prose, at: Mapping[int, NameMention], previous: NameMention, naming: NameMention
) -> NameMention | None:
    """Who bears the name in "whom they called B", "they called him B" or "she was known as B"."""
    tokens = prose.tokens
    first = max(previous.end, naming.start - 10)
    if _CUES.isdisjoint(tokens.lower[first : naming.start]):
        return None
    words = _words_between(tokens, first, naming.start)
    cue = next((t for t in reversed(words) if tokens.lower[t] in _CUES), first)
    if tokens.sentence_of[cue] != tokens.sentence_of[naming.start]:
        return None
    match = _NAMING.fullmatch(" ".join(tokens.lower[t] for t in words if t >= cue))
    if not match or tokens.words[naming.start - 1] == ",":
        return None
    lead = tokens.lower[max(previous.end, cue - 8) : cue]
    if tokens.lower[cue + 1] in ("him", "her"):
        return _bearer(prose, at, cue + 1, previous)
    if "whom" in lead:
        return previous if "whom" in tokens.lower[previous.end : previous.end + 2] else None
    if tokens.lower[cue] in ("name", "nickname"):
        owner = _owner_of_name(tokens, cue, lead)
    elif _is_reduced_relative(tokens, previous, cue, naming):
        return previous
    else:
        passive = any(tokens.deprels[child] == "aux:pass" for child in tokens.children[cue])
        of_subject = passive or match["object"] or tokens.lower[cue] == "answered"
        owner = subject_of(tokens, cue) if of_subject else None
    return None if owner is None else _bearer(prose, at, owner, previous)


def _owner_of_name(tokens: Tokens, noun: int, lead: Sequence[str]) -> int | None:
    """The first word of "his nickname was" or "Tom went by the name of"."""
    if lead[-1:] in (["his"], ["her"]):
        return noun - 1 if tokens.lower[noun] == "nickname" else None
    verb = tokens.heads[noun]
    return subject_of(tokens, verb) if tokens.lemmas[verb] in ("go", "know") else None


def _is_reduced_relative(tokens: Tokens, previous: NameMention, cue: int, naming: NameMention) -> bool:
    """As in "A, commonly called B,"."""
    set_off = tokens.words[previous.end] in (",", "(", "--")
    direct = all(tokens.pos[token] in ("ADV", "ADJ", "PUNCT") for token in range(previous.end, cue))
    return set_off and direct and (tokens.tags[cue] == "VBN" or ends_phrase(tokens, naming))


def _bearer(
    prose: Prose, at: Mapping[int, NameMention], token: int, previous: NameMention
) -> NameMention | None:
    """The name at a token, or the one just before that a pronoun there goes back to."""
    voice = prose.voice[token]
    for _ in range(3):
        if voice not in (NARRATION, prose.voice[token]):
            return None  # outside a speech, the nearest names are those of the talkers
        if token in at:
            return at[token]
        pronoun = PRONOUNS.get(prose.tokens.lower[token])
        if not pronoun or pronoun.person < 3:
            return None
        earlier = [link[0] for link in prose.links.get(token, ()) if link[1] > 0.3]
        if not earlier:
            break
        token = earlier[0]
    return previous if abs(token - previous.end) < 20 and prose.voice[previous.head] == voice else None
