"""Who feels what for whom: each word of warmth is given a holder and a target from the parse."""

from collections.abc import Iterator
from typing import NamedTuple

from talegraph.english.speech import SPEECH_VERBS
from talegraph.english.story.warmth import COMPARING, COURTESIES, SENTIMENTS, WEAKENING, Sentiment
from talegraph.english.verbs import meanings
from talegraph.records.events import Event
from talegraph.story.groundwork import Groundwork
from talegraph.story.interactions import Feeling
from talegraph.story.lookup import Lookup

_FORCE = {"asserted": 1.0, "hypothetical": 0.25, "asked": 0.15, "negated": -0.5}
_TRAITS = frozenset({"noun.attribute", "noun.act", "noun.feeling", "noun.body", "noun.state", ""})
_CLIMB = 3  # steps up the parse from a word to its clause
_HEARSAY = 0.5
_INDIRECT = 0.5  # "admired his taste"
_TONE = 0.75  # what someone says angrily may be about a third
_GUESS = 0.3  # the target is merely the other person there
_FAINT = 0.1


class Aim(NamedTuple):
    holder: str | None
    target: str | None
    sureness: float = 1.0


_NOBODY = Aim(None, None)


def find_feelings(lookup: Lookup) -> Iterator[Feeling]:
    tokens = lookup.tokens
    for token, sentiment, clause in lookup.groundwork.once(_words_of_warmth):
        if token in lookup.names:
            continue
        find_aim = _judgement if sentiment.kind == "quality" else _attitude
        holder, target, sureness = find_aim(lookup, token, clause)
        if not holder or not target or holder == target:
            continue
        if sentiment.kind == "effect" and clause and _has_agent(clause) and token in lookup.clauses:
            holder, target = target, holder
        if (quote := lookup.quote(token)) and quote.speaker != holder:
            sureness *= _HEARSAY
        force = _force(lookup, token, clause)
        warmth = round(sentiment.warmth * force * sureness, 3)
        if abs(warmth) >= _FAINT and not (force < 0 < warmth):  # "not angry" is hardly warm
            word = f"not {tokens.lower[token]}" if force < 0 else tokens.lower[token]
            yield Feeling(holder, target, warmth, word, *lookup.place(token))


def _words_of_warmth(text: Groundwork) -> list[tuple[int, Sentiment, Event | None]]:
    tokens = text.tokens
    return [
        (token, sentiment, _clause_of(text, token))
        for token in tokens.lemmas_among(SENTIMENTS).nonzero()[0].tolist()
        if (sentiment := SENTIMENTS[tokens.lemmas[token].lower()].get(tokens.pos[token]))
    ]


def _clause_of(text: Groundwork, token: int) -> Event | None:
    for _ in range(_CLIMB + 1):
        if token in text.clauses:
            return text.clauses[token]
        token = text.tokens.heads[token]
    return None


def _has_agent(clause: Event) -> bool:
    return any(argument.role == "agent" for argument in clause.arguments)


def _force(lookup: Lookup, token: int, clause: Event | None) -> float:
    """Whether the word is meant, supposed or denied. "Her dislike" is a fact whatever the clause says."""
    tokens = lookup.tokens
    status = clause.status if clause else "asserted"
    if status == "asserted" and any(tokens.lower[child] in WEAKENING for child in tokens.children[token]):
        return _FORCE["negated"]
    head = tokens.heads[token]
    is_epithet = tokens.deprels[token] == "amod" and head not in lookup.clauses
    if lookup.owner(token) or is_epithet or tokens.deprels[token] == "vocative":
        return 1.0
    if status == "negated" and token in lookup.clauses and _is_compared(lookup, token):
        return 0.0  # "I never loved him so well"
    return _FORCE[status]


def _is_compared(lookup: Lookup, token: int) -> bool:
    following = lookup.tokens.lower[token + 1 : token + 4]
    return any(word in COMPARING for word in following)


def _subject(lookup: Lookup, clause: Event | None) -> str | None:
    """Who a clause is about: its subject, or the owner in "her heart swelled"."""
    if clause is None:
        return None
    roles = [argument.role for argument in clause.arguments]
    role = "agent" if "agent" in roles else "patient"
    if role not in roles:
        return None
    token = clause.arguments[roles.index(role)].token
    if lookup.tokens.supersenses[token] == "noun.person":
        return lookup.person(token)
    return lookup.person(token) or lookup.owner(token)


def _holder(lookup: Lookup, token: int, clause: Event | None) -> str | None:
    tokens = lookup.tokens
    noun = tokens.heads[token] if tokens.deprels[token] == "amod" else token
    if lookup.child(noun, "nmod:poss") is not None:
        return lookup.person(noun) if noun != token and lookup.person(noun) else lookup.owner(noun)
    if tokens.pos[token] == "ADV" and tokens.pos[tokens.heads[token]] != "VERB":  # "bitterly cold"
        return None
    is_definite = tokens.lower[token - 1] == "the" and lookup.child(token, "det") is not None
    if is_definite and tokens.pos[token] == "NOUN":
        return None  # "the love of a mother" need not be the subject's
    return _subject(lookup, clause)


def _attitude(lookup: Lookup, token: int, clause: Event | None) -> Aim:
    """For a word of feeling or conduct: "Ada hated Ben", "her dislike of Ben", "said Ada coldly"."""
    tokens = lookup.tokens
    if (holder := _holder(lookup, token, clause)) is None:
        return _NOBODY
    is_predicate = token in lookup.clauses
    own = [child for child in tokens.children[token] if tokens.deprels[child] in ("nmod", "obl", "obj")]
    objects = own.copy()
    if clause and (is_predicate or not own):
        objects += [
            a.token for a in clause.arguments if a.token != token and a.role not in ("time", "content")
        ]
    for other in objects:
        if (target := lookup.person(other)) and target != holder:
            return Aim(holder, target, 1.0 if is_predicate or other in own else _INDIRECT)
    is_tag = clause and (is_predicate or clause.verb in SPEECH_VERBS) and not own and not lookup.quote(token)
    if is_tag and (quote := lookup.quote_beside(token)) and quote.speaker == holder and quote.addressees:
        return Aim(holder, quote.addressees[0], _TONE)
    for other in objects:
        if (target := lookup.owner(other)) and target != holder:
            return Aim(holder, target, _INDIRECT)
    if own or lookup.child(token, "xcomp", "ccomp", "acl", "advcl") is not None:
        return _NOBODY  # "she loved music"
    return Aim(holder, _only_other(lookup, token, holder), _GUESS)


def _judgement(lookup: Lookup, token: int, clause: Event | None) -> Aim:
    """For a word that judges someone, as in "Ben is a scoundrel": whoever says or thinks so holds it."""
    quote, tokens = lookup.quote(token), lookup.tokens
    noun = tokens.heads[token] if tokens.deprels[token] == "amod" else token
    if tokens.deprels[noun] == "vocative":
        target = lookup.named(noun) or (quote.addressees[0] if quote and quote.addressees else None)
        is_courtesy = tokens.lower[token] in COURTESIES
        return Aim(quote.speaker if quote else None, target, _GUESS if is_courtesy else 1.0)
    if (target := _bearer(lookup, noun, clause)) is None:
        return _NOBODY
    governor = lookup.clauses.get(tokens.heads[noun]) if tokens.heads[noun] != noun else None
    thinker = _subject(lookup, governor) if governor and governor.verb in meanings.JUDGING else None
    if thinker not in (None, target):
        return Aim(thinker, target)
    if voice := lookup.voice(token):
        return Aim(voice, target)
    return _NOBODY if quote else Aim(_only_other(lookup, token, target), target, _GUESS)


def _bearer(lookup: Lookup, token: int, clause: Event | None) -> str | None:
    """Who has the quality, in "he is vain", "thought him vain", "so vain a man" or "his vanity"."""
    tokens = lookup.tokens
    if tokens.deprels[token] == "conj" and token not in lookup.clauses and tokens.pos[token] == "ADJ":
        token = tokens.heads[token]
    if token in lookup.clauses and not lookup.preposition(token):
        agents = [argument.token for argument in lookup.clauses[token].arguments if argument.role == "agent"]
        return _person_behind(lookup, agents[0]) if agents else None
    if tokens.deprels[token] == "xcomp":
        patient = lookup.child(tokens.heads[token], "obj")
        return _subject(lookup, clause) if patient is None else lookup.person(patient)
    return _person_behind(lookup, token)


def _person_behind(lookup: Lookup, token: int) -> str | None:
    """To call someone's manners vile is to judge them; to call their horse so is not."""
    return lookup.person(token) or (
        lookup.owner(token) if lookup.tokens.supersenses[token] in _TRAITS else None
    )


def _only_other(lookup: Lookup, token: int, person: str) -> str | None:
    """The one other person of the sentence, or else of those just before it in the paragraph."""
    tokens = lookup.tokens
    sentence = tokens.sentence_of[token]
    for start, end in tokens.sentences[max(0, sentence - 2) : sentence + 1][::-1]:
        if tokens.paragraph_of[start] != tokens.paragraph_of[token]:
            break
        found = {id_ for people in map(lookup.people.get, range(start, end)) if people for id_ in people}
        if others := found - {person}:
            return others.pop() if len(others) == 1 else None
    return None
