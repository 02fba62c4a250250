"""Every place where the text calls one character another's sister, servant or friend."""

from collections.abc import Iterator

from talegraph.lexicon.roles import ROLES
from talegraph.network.chronicle import Claim
from talegraph.network.scene import Scene

_IN_LAW = (["-", "in", "-", "law"], ["in", "law"])
_ELDERS = frozenset({"parent", "grandparent", "aunt or uncle", "cousin"})
_ADDRESSED = _ELDERS | {"sibling", "spouse", "niece or nephew", "guardian"}  # anyone may be called "my child"
_UNREAL = frozenset("future intended like second".split())


def find_claims(scene: Scene) -> Iterator[Claim]:
    for token in scene.find(ROLES):
        if scene.tokens.pos[token] in ("NOUN", "PROPN"):
            yield from _claims_at(scene, token)
    for relation in scene.analysis.relations:
        if relation.asserted and relation.phrase in ("marry", "wed", "be married to"):
            place = relation.chapter, relation.start, relation.end
            yield Claim(relation.source, relation.target, "spouse", "marriage", *place)


def _claims_at(scene: Scene, token: int) -> Iterator[Claim]:
    tokens = scene.tokens
    word, last = _word(scene, token)
    if word not in ROLES or tokens.lower[token - 1] in _UNREAL:
        return
    owners = _owners(scene, token, last)
    if _is_address(scene, token, last):
        yield from _address(scene, token, last, word)
    elif owners is not None and (stated := _stated(scene, token, last)) is not None:
        basis = "stated" if stated else "reference"
        if not owners and _is_familiar(scene, token, word):
            owners, basis = (scene.voice(token),), "address" if stated else "reference"
        elif not owners and ROLES[word].category == "professional":
            owners = ("",)
        for owner in owners:
            for person in stated or [scene.person(token) or ""]:
                if person != owner:
                    yield Claim(person, owner, word, basis, *scene.place(token))


def _address(scene: Scene, token: int, last: int, word: str) -> Iterator[Claim]:
    quote = scene.quote(token)
    if quote and quote.speaker and len(quote.addressees) == 1 and ROLES[word].tie in _ADDRESSED:
        person = scene.named(last + 1) or scene.named(token) or quote.addressees[0]
        if person != quote.speaker:
            yield Claim(person, quote.speaker, word, "address", *scene.place(token))


def _is_familiar(scene: Scene, token: int, word: str) -> bool:
    """ "Mamma" and "Aunt Polly" are the speaker's own."""
    is_bare = scene.tokens.tags[token] != "NNS" and scene.child(token, "det") is None
    is_priest = ROLES[word].tie in ("parent", "sibling") and scene.named(token + 1)
    return ROLES[word].tie in _ELDERS and is_bare and not is_priest and bool(scene.voice(token))


def _word(scene: Scene, token: int) -> tuple[str, int]:
    """The whole word, for "sister-in-law", and its last token."""
    lower, lemma = scene.tokens.lower, scene.tokens.lemmas[token].lower()
    for ending in _IN_LAW:
        if lower[token + 1 : token + 1 + len(ending)] == ending:
            return f"{lemma}-in-law", token + len(ending)
    return lemma, token


def _is_address(scene: Scene, token: int, last: int) -> bool:
    """As in "Yes, Mother" and "Come here, Aunt Polly"."""
    tokens = scene.tokens
    if tokens.deprels[token] in ("nmod:desc", "compound") and tokens.heads[token] == last + 1:
        token = last + 1
    return tokens.deprels[token] == "vocative"


def _owners(scene: Scene, token: int, last: int) -> tuple[str, ...] | None:
    """Whose relative or servant it is. None if the owner is not in the cast."""
    tokens, people = scene.tokens, scene.people
    possessor = scene.child(token, "nmod:poss")
    if possessor is None and tokens.heads[token] == last + 1:  # "her brother Owen", with Owen as the head
        possessor = scene.child(last + 1, "nmod:poss")
    if possessor is None and tokens.deprels[token] == "conj" and tokens.lower[token - 1] == "and":
        possessor = scene.child(tokens.heads[token], "nmod:poss")  # "her father and mother"
    if possessor is not None:
        return people.get(possessor)
    for child in tokens.children[token]:
        if tokens.deprels[child] == "nmod" and scene.preposition(child) in ("of", "to"):
            return people.get(child)
    return ()


def _stated(scene: Scene, token: int, last: int) -> list[str] | None:
    """Whom the sentence itself equates with the noun; None if it denies or only supposes that."""
    tokens = scene.tokens
    if named := scene.named(last + 1) or scene.named(token):
        return [named]
    if (clause := scene.clauses.get(token)) and clause.verb == "be":
        if clause.status != "asserted" or scene.preposition(token):
            return None if clause.status != "asserted" else []
        return [person for a in clause.arguments if a.role == "agent" for person in scene.people.get(a.token, ())]
    if tokens.deprels[token] == "xcomp":  # "make her his wife"
        return None
    if tokens.deprels[token] == "appos" and (named := scene.named(tokens.heads[token])):
        return [named]
    if (name := scene.child(token, "appos")) is not None:
        plural = tokens.tags[token] == "NNS"
        names = [name, *(c for c in tokens.children[name] if plural and tokens.deprels[c] == "conj")]
        return list(filter(None, map(scene.named, names)))
    return []
