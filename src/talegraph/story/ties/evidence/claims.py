"""Every place where the text calls one character another's sister, servant or friend."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from talegraph.english.people import kinship
from talegraph.english.people.roles import MUTUAL, ROLE_VERBS, ROLES
from talegraph.story.lookup import Lookup

_ELDERS = frozenset({"parent", "grandparent", "aunt or uncle", "cousin"})

BASES = "stated", "event", "address", "reference"  # the clearest first
Guesses = list[tuple[str, float]]  # characters, each with the confidence in them


class Claim(NamedTuple):
    """A place where the text has `source` as `target`'s sister, servant or friend."""

    source: str  # "" when the text does not show who is meant
    target: str
    role: str
    basis: str
    confidence: float  # that the two characters are the right ones
    token: int


def find_claims(lookup: Lookup) -> Iterator[Claim]:
    for token in lookup.find(ROLES):
        if lookup.tokens.pos[token] in ("NOUN", "PROPN"):
            yield from _claims_at(lookup, token)
    for relation in lookup.analysis.relations:
        if relation.asserted and (role := ROLE_VERBS.get(relation.phrase)):
            token = lookup.analysis.events[relation.event].token
            yield Claim(relation.source, relation.target, role, "event", relation.confidence, token)


def _claims_at(lookup: Lookup, token: int) -> Iterator[Claim]:
    word, last = _word(lookup, token)
    before = lookup.tokens.lower[token - 1]
    if word not in ROLES or before in kinship.NOT_YET_OR_QUITE or (before, word) == ("old", "maid"):
        return
    if word in kinship.RELIGIOUS_KIN and _is_religious(lookup, token):
        return
    if _is_address(lookup, token, last):
        if word in kinship.SAID_TO_ANYONE:
            return
        basis, holders, owners = "address", *_addressed(lookup, token, last)
    elif (stated := _stated(lookup, token, last)) is None:
        return
    else:
        basis = "stated" if stated else "reference"
        holders = [person for each in stated or [token] for person in _people(lookup, each)]
        if (owner := _owner(lookup, token, last)) is not None:
            owners = _people(lookup, owner)
        elif _is_familiar(lookup, token, word):
            basis, owners = "address" if stated else "reference", _voice(lookup, token)
        elif ROLES[word].tie in MUTUAL and lookup.tokens.tags[token] == "NNS":
            for (source, confidence), (target, _) in permutations(holders, 2):
                yield Claim(source, target, word, basis, confidence, token)
            return
        else:
            return
    for target, of_target in owners:
        for source, of_source in holders or [("", 0.0)]:
            if source != target:
                yield Claim(source, target, word, basis, of_target * of_source, token)


def _voice(lookup: Lookup, token: int) -> Guesses:
    quote = lookup.quote(token)
    return [(lookup.voice(token), quote.confidence if quote else 1.0)]


def _people(lookup: Lookup, token: int) -> Guesses:
    return [(id_, lookup.confidence.get(token, 1.0)) for id_ in lookup.people.get(token, ())]


def _addressed(lookup: Lookup, token: int, last: int) -> tuple[Guesses, Guesses]:
    """Who is called so, and by whom."""
    quote = lookup.quote(token)
    if not quote or not quote.speaker:
        return [], []
    named = lookup.named(last + 1) or lookup.named(token)
    addressees = [(named, 1.0)] if named else [(id_, quote.confidence) for id_ in quote.addressees]
    return addressees, _voice(lookup, token)


def _is_religious(lookup: Lookup, token: int) -> bool:
    """As in "Father Brown", but not "her father Brown"."""
    is_title = lookup.tokens.words[token].istitle() and lookup.named(token + 1) is not None
    return is_title and _owner(lookup, token, token) is None


def _is_familiar(lookup: Lookup, token: int, word: str) -> bool:
    """Whether it is the speaker's own, as "Mamma" and "Aunt Polly" are."""
    is_bare = lookup.tokens.tags[token] != "NNS" and lookup.child(token, "det") is None
    return ROLES[word].tie in _ELDERS and is_bare and bool(lookup.voice(token))


def _word(lookup: Lookup, token: int) -> tuple[str, int]:
    """The whole word, for "sister-in-law", and its last token."""
    lower, lemma = lookup.tokens.lower, lookup.tokens.lemmas[token].lower()
    for ending in kinship.IN_LAW:
        if lower[token + 1 : token + 1 + len(ending)] == ending:
            return f"{lemma}-in-law", token + len(ending)
    return lemma, token


def _is_address(lookup: Lookup, token: int, last: int) -> bool:
    """As in "Yes, Mother" and "Come here, Aunt Polly"."""
    tokens = lookup.tokens
    if tokens.deprels[token] in ("nmod:desc", "compound") and tokens.heads[token] == last + 1:
        token = last + 1
    return tokens.deprels[token] == "vocative"


def _owner(lookup: Lookup, token: int, last: int) -> int | None:
    """The token that says whose relative or servant it is."""
    tokens = lookup.tokens
    possessor = lookup.child(token, "nmod:poss")
    if possessor is None and tokens.heads[token] == last + 1:  # "her brother Owen", with Owen as the head
        possessor = lookup.child(last + 1, "nmod:poss")
    if possessor is None and tokens.deprels[token] == "conj" and tokens.lower[token - 1] == "and":
        possessor = lookup.child(tokens.heads[token], "nmod:poss")  # "her father and mother"
    if possessor is not None:
        return possessor
    phrases = (child for child in tokens.children[token] if tokens.deprels[child] == "nmod" and child > last)
    return next((child for child in phrases if lookup.preposition(child) in ("of", "to")), None)


def _stated(lookup: Lookup, token: int, last: int) -> list[int] | None:
    """The tokens that the sentence itself equates with the noun; None if it denies or only supposes that."""
    tokens = lookup.tokens
    if lookup.named(last + 1) and (tokens.heads[last + 1] in (token, last + 2) or tokens.heads[token] > last):
        return [last + 1]
    if lookup.named(token):
        return [token]
    if (clause := lookup.clauses.get(token)) and clause.verb == "be" and not lookup.preposition(token):
        subjects = [a.token for a in clause.arguments if a.role == "agent" and a.token in lookup.people]
        return subjects if clause.status == "asserted" else None
    if tokens.deprels[token] == "xcomp" or lookup.preposition(token) in ("like", "as"):  # "make her his wife"
        return None
    if tokens.deprels[token] == "appos" and lookup.named(tokens.heads[token]):
        return [tokens.heads[token]]
    if (name := lookup.child(token, "appos")) is not None:
        plural = tokens.tags[token] == "NNS"
        names = [name, *(c for c in tokens.children[name] if plural and tokens.deprels[c] == "conj")]
        return list(filter(lookup.named, names))
    return []
