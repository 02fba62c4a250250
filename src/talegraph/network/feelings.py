"""Who feels what for whom: each word of `lexicon.warmth` is given a holder and a target from the parse."""

from collections.abc import Iterator
from typing import NamedTuple

from talegraph.lexicon.speech import SPEECH_VERBS
from talegraph.lexicon.warmth import SENTIMENTS
from talegraph.network.chronicle import Feeling
from talegraph.network.scene import Scene
from talegraph.records.events import Event

_FORCE = {"asserted": 1.0, "hypothetical": 0.3, "asked": 0.2, "negated": -0.5}
_DENIALS = frozenset("no not never without".split())
_THOUGHTS = frozenset("think believe find consider call know feel see suppose declare pronounce deem".split())
_CLIMB = 3  # steps up the parse from a word to its clause
_HEARSAY = 0.5
_INDIRECT = 0.5  # "admired his taste"
_GUESS = 0.25  # the target is only the other person in the sentence


class Aim(NamedTuple):
    holder: str | None
    target: str | None
    sureness: float = 1.0


def find_feelings(scene: Scene) -> Iterator[Feeling]:
    tokens = scene.tokens
    for token in scene.find(SENTIMENTS):
        sentiment = SENTIMENTS[tokens.lemmas[token].lower()].get(tokens.pos[token])
        if sentiment is None or scene.named(token):
            continue
        clause = _clause_of(scene, token)
        quote = scene.quote(token)
        aim = (_judgement if sentiment.kind == "quality" else _attitude)(scene, token, clause)
        holder, target, sureness = aim
        if not holder or not target or holder == target:
            continue
        if sentiment.kind == "effect" and clause and _has_role(clause, "agent") and token in scene.clauses:
            holder, target = target, holder
        if quote and quote.speaker != holder:
            sureness *= _HEARSAY
        force = _force(scene, token, clause)
        if force < 0 and sentiment.warmth < 0:  # "not angry" is hardly warm
            continue
        word = ("not " if force < 0 else "") + tokens.lower[token]
        yield Feeling(
            holder, target, round(sentiment.warmth * force * sureness, 3), word, *scene.place(token)
        )


def _clause_of(scene: Scene, token: int) -> Event | None:
    for _ in range(_CLIMB + 1):
        if token in scene.clauses:
            return scene.clauses[token]
        token = scene.tokens.heads[token]
    return None


def _has_role(clause: Event, role: str) -> bool:
    return any(argument.role == role for argument in clause.arguments)


def _force(scene: Scene, token: int, clause: Event | None) -> float:
    """Whether the word is meant, supposed or denied. "Her dislike" is a fact whatever the clause says."""
    tokens = scene.tokens
    if token not in scene.clauses:
        if any(tokens.lower[child] in _DENIALS for child in tokens.children[token]):
            return _FORCE["negated"]
        head = tokens.heads[token]
        if scene.owner(token) or "vocative" in (tokens.deprels[token], tokens.deprels[head]):
            return 1.0
        if tokens.deprels[token] == "amod" and head not in scene.clauses:
            return 1.0
    return _FORCE[clause.status] if clause else 1.0


def _subject(scene: Scene, clause: Event | None) -> str | None:
    """Who a clause is about: its subject, or the owner in "her heart swelled"."""
    if clause is None:
        return None
    role = "agent" if _has_role(clause, "agent") else "patient"
    token = next((argument.token for argument in clause.arguments if argument.role == role), None)
    return None if token is None else scene.person(token) or scene.owner(token)


def _attitude(scene: Scene, token: int, clause: Event | None) -> Aim:
    tokens = scene.tokens
    head = tokens.heads[token]
    holder = scene.owner(token) or (scene.owner(head) if tokens.deprels[token] == "amod" else None)
    holder = holder or _subject(scene, clause)
    if holder is None:
        return Aim(None, None)
    objects = [child for child in tokens.children[token] if tokens.deprels[child] in ("nmod", "obl", "obj")]
    is_predicate = token in scene.clauses
    if clause and (is_predicate or not objects):
        objects += [
            a.token for a in clause.arguments if a.token != token and a.role not in ("time", "content")
        ]
    for other in objects:
        if (target := scene.person(other)) and target != holder:
            return Aim(holder, target, 1.0 if is_predicate or tokens.heads[other] == token else _INDIRECT)
    is_tag = clause and (is_predicate or clause.verb in SPEECH_VERBS) and not scene.quote(token)
    if is_tag and (quote := scene.quote_beside(token)) and quote.speaker == holder and quote.addressees:
        return Aim(holder, quote.addressees[0])
    for other in objects:
        if (target := scene.owner(other)) and target != holder:
            return Aim(holder, target, _INDIRECT)
    if is_predicate and any(
        tokens.deprels[child] in ("obj", "xcomp", "ccomp") for child in tokens.children[token]
    ):
        return Aim(None, None)  # "she loved music"
    return Aim(holder, _only_other(scene, token, holder), _GUESS)


def _judgement(scene: Scene, token: int, clause: Event | None) -> Aim:
    quote = scene.quote(token)
    tokens = scene.tokens
    noun = tokens.heads[token] if tokens.deprels[token] == "amod" else token
    if tokens.deprels[noun] == "vocative":
        target = scene.named(noun) or (quote.addressees[0] if quote and quote.addressees else None)
        return Aim(quote and quote.speaker, target, _INDIRECT)
    target = _bearer(scene, noun, clause)
    if target is None:
        return Aim(None, None)
    governor = scene.clauses.get(tokens.heads[noun])
    if (
        governor
        and governor.verb in _THOUGHTS
        and (thinker := _subject(scene, governor)) not in (None, target)
    ):
        return Aim(thinker, target)
    if quote:
        return Aim(quote.speaker, target)
    return Aim(_only_other(scene, token, target), target, _GUESS)


def _bearer(scene: Scene, token: int, clause: Event | None) -> str | None:
    """Who has the quality, in "he is vain", "thought him vain", "so vain a man" or "his vanity"."""
    tokens = scene.tokens
    if tokens.deprels[token] == "conj" and token not in scene.clauses and tokens.pos[token] == "ADJ":
        token = tokens.heads[token]
    if token in scene.clauses and not scene.preposition(token):
        return _subject(scene, scene.clauses[token])
    if tokens.deprels[token] == "xcomp":
        patient = scene.child(tokens.heads[token], "obj")
        return _subject(scene, clause) if patient is None else scene.person(patient)
    if tokens.supersenses[token] == "noun.person" or scene.person(token):
        return scene.person(token)
    return scene.owner(token) if tokens.supersenses[token] != "noun.artifact" else None


def _only_other(scene: Scene, token: int, person: str) -> str | None:
    """The other person of a sentence that has only two."""
    people = set(map(scene.person, range(*scene.tokens.sentences[scene.tokens.sentence_of[token]])))
    others = people - {None, person}
    return others.pop() if len(others) == 1 else None
