"""Who could be the parties of the event that a cue tells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, permutations, product
from typing import NamedTuple

from talegraph.english.people.nouns import KIN
from talegraph.english.people.pronouns import PRONOUNS
from talegraph.english.story.plot_cues import NEW_NAME, CueWord
from talegraph.english.story.plot_themes import INDEFINITE, NAMING
from talegraph.records.cast import SURE
from talegraph.records.story.plot import FATAL_KINDS, MUTUAL_KINDS
from talegraph.story.lookup import Lookup
from talegraph.story.plot.cues import Cue
from talegraph.story.plot.presence import EARLIER, Presence

ROMANTIC_KINDS = frozenset({"love", "propose", "refuse", "marry", "elope", "leave"})
GAPS = "nothing", "an unresolved pronoun", "a plural pronoun", "a stranger", "a doubtful reference"
_EMPTY, _PRONOUN, _PLURAL, _STRANGER, _DOUBTFUL = GAPS
_BODILY_KINDS = frozenset({"attack", "nurse", "kill", "love"})
_TOPICS = dict.fromkeys(ROMANTIC_KINDS - {"leave"}, "romance") | dict.fromkeys(
    ("kill", "attack", "threaten"), "violence"
)
_MEMORY = 2000  # tokens for which a topic lasts
_UNSAID = "?"


class Party(NamedTuple):
    character: str
    place: str  # the place in the frame, or how the character was guessed
    token: int | None = None  # the word that stands for them
    gap: str = ""  # one of GAPS: what the text has where a guessed party would stand
    filler: int | None = None  # the word that is there


class Claim(NamedTuple):
    """An event that may have happened. All its tellings have the same claim."""

    kind: str
    source: str
    target: str | None

    @property
    def affected(self) -> str:
        return self.target or self.source

    @property
    def victim(self) -> str:
        """Who dies, if anyone."""
        return self.affected if self.kind in FATAL_KINDS else ""


class Candidate(NamedTuple):
    """A cue with one choice of parties."""

    cue: Cue
    word: CueWord
    source: Party
    target: Party | None
    claim: Claim

    @property
    def token(self) -> int:
        return self.cue.token

    def named(self, lookup: Lookup) -> int:
        """How many of the parties the sentence gives by name."""
        return (self.source.token in lookup.names) + (
            self.target is not None and self.target.token in lookup.names
        )

    @property
    def unsaid(self) -> int:
        """How many of the parties are guessed."""
        return (self.source.token is None) + (self.target is not None and self.target.token is None)


class _Slot(NamedTuple):
    """What the sentence says of one party."""

    said: list[Party]
    gap: str = ""  # why somebody else may be meant, if so
    filler: int | None = None

    def guess(self, how: str, character: str) -> Party:
        return Party(character, how, None, self.gap, self.filler)


def claim_of(kind: str, source: str, target: str | None) -> Claim:
    if target is not None and kind in MUTUAL_KINDS:
        source, target = sorted((source, target))
    return Claim(kind, source, target)


def find_candidates(presence: Presence, cues: Sequence[Cue]) -> list[Candidate]:
    """In the order of the cues, and at most one for each cue and claim."""
    found: dict[tuple[int, Claim], Candidate] = {}
    clause, topics = None, _Topics()
    for cue in cues:
        if clause is None or clause.token != cue.token:
            clause = _Clause(presence, topics, cue.token)
        for word in cue.words:
            for source, target in clause.couples() if word is NEW_NAME else clause.parties(word):
                if not target or source.character != target.character:
                    claim = claim_of(cue.kind, source.character, target.character if target else None)
                    if (cue.token, claim) not in found:
                        found[cue.token, claim] = Candidate(cue, word, source, target, claim)
                        topics.note(found[cue.token, claim])
    return list(found.values())


def cues_of(candidates: Sequence[Candidate]) -> tuple[list[Cue], list[int]]:
    """The cues that have a candidate, and each candidate's place among them."""
    cues: list[Cue] = []
    places = []
    for candidate in candidates:
        if not cues or cues[-1] is not candidate.cue:
            cues.append(candidate.cue)
        places.append(len(cues) - 1)
    return cues, places


def is_indefinite(lookup: Lookup, noun: int) -> bool:
    """As "a man" and "men" are."""
    article = lookup.child(noun, "det")
    return (
        lookup.tokens.tags[noun] == "NNS" if article is None else lookup.tokens.lower[article] in INDEFINITE
    )


def holders(lookup: Lookup, token: int) -> list[int]:
    """Who a noun or adjective is said of: "he was dead", "the dead man", "made an offer"."""
    tokens = lookup.tokens
    head, deprel = tokens.heads[token], tokens.deprels[token]
    if deprel in ("amod", "appos"):
        return [head]
    if deprel == "conj" and token not in lookup.clauses:
        return holders(lookup, head)
    clause = lookup.clauses.get(token) or lookup.clauses.get(head)
    if clause is None:
        return []
    agents, patients = (
        [argument.token for argument in clause.arguments if argument.role == role and argument.token != token]
        for role in ("agent", "patient")
    )
    return (patients or agents) if deprel in ("xcomp", "advcl") else (agents or patients)


class _Topics:
    """Whose courtship or death was last spoken of, which "the wedding" or "the body" may go back to."""

    def __init__(self) -> None:
        self._latest: dict[str, dict[tuple[str, ...], int]] = defaultdict(dict)  # the last at the end

    def note(self, candidate: Candidate) -> None:
        kind, source, target = candidate.claim
        if candidate.unsaid:
            return
        if victim := candidate.claim.victim:
            self._add("death", (victim,), candidate.token)
        if target and kind in _TOPICS:
            self._add(_TOPICS[kind], (source, target), candidate.token)

    def _add(self, topic: str, parties: tuple[str, ...], token: int) -> None:
        self._latest[topic].pop(parties, None)
        self._latest[topic][parties] = token

    def recall(self, topic: str, token: int) -> Iterator[tuple[str, ...]]:
        """The latest first."""
        for parties, last in reversed(self._latest[topic].items()):
            if token - last > _MEMORY:
                break
            yield parties


class _Clause:
    """A cue word in its sentence, with the tokens that stand in each place around it."""

    def __init__(self, presence: Presence, topics: _Topics, token: int) -> None:
        self.presence, self.topics, self.token = presence, topics, token
        self.lookup, self.tokens = presence.lookup, presence.lookup.tokens
        self.places = self._verb_places() if self.tokens.pos[token] == "VERB" else self._noun_places()

    @cached_property
    def around(self) -> list[tuple[str, str]]:
        return self.presence.around(self.token)

    def _verb_places(self) -> dict[str, list[int]]:
        places, clause = defaultdict(list), self.lookup.clauses.get(self.token)
        for role, filler, preposition in clause.arguments if clause else ():
            if role == "agent" or preposition:
                places[role if role == "agent" else preposition].append(filler)
            elif role in ("patient", "recipient"):
                places["patient"].append(filler)
                places["goods"] += self._owners(filler)
        if self.tokens.deprels[self.token] == "amod":  # "the dying man", "the murdered girl"
            role = "agent" if self.tokens.tags[self.token] == "VBG" else "patient"
            places[role].append(self.tokens.heads[self.token])
        return places

    def _noun_places(self) -> dict[str, list[int]]:
        lookup, tokens, token = self.lookup, self.tokens, self.token
        places = defaultdict(list, holder=holders(lookup, token), itself=[token] * (token in lookup.people))
        if tokens.deprels[token] == "compound":  # "her wedding day"
            token = tokens.heads[token]
        dependants = tokens.children[token]
        if tokens.deprels[token] in ("obj", "obl"):  # "made an offer to her"
            dependants += tuple(t for t in tokens.children[tokens.heads[token]] if t > token)
        for child in dependants:
            if tokens.deprels[child] in ("nmod", "obl", "nmod:poss"):
                joined = [t for t in tokens.children[child] if tokens.deprels[t] == "conj"]
                place = "owner" if tokens.deprels[child] == "nmod:poss" else lookup.preposition(child)
                places[place] += [child, *joined]
        return places

    def _owners(self, noun: int) -> list[int]:
        return [
            child
            for child in self.tokens.children[noun]
            if self.tokens.deprels[child] == "nmod:poss" or self.lookup.preposition(child) == "of"
        ]

    def couples(self) -> Iterator[tuple[Party, Party]]:
        """For a new name: its bearer, or whoever the man of that name is most often paired with."""
        presence, bearer = self.presence, self.lookup.named(self.token)
        surname = self.tokens.lower[presence.name_ends[self.token]]
        for man in presence.men_named(surname):
            wives = [Party(bearer, "itself", self.token)] if bearer else []
            wives += [Party(each, "partner", None, _DOUBTFUL) for each in presence.partners(man)]
            yield from product(wives, [Party(man, "namesake", None, _EMPTY)])

    def parties(self, word: CueWord) -> Iterator[tuple[Party, Party | None]]:
        frame = word.frame
        source = self._fill(frame.source, word)
        if not (source.said or source.gap):
            return
        if not frame.target:
            yield from ((party, None) for party in source.said + self._guesses(source, word))
            return
        target = self._fill(frame.target, word)
        romantic = frame.kind in ROMANTIC_KINDS
        if romantic and len(source.said) == 2 and not target.said:  # "Ada and Ben were married"
            one, other = (party._replace(place="both") for party in source.said)
            yield one, other
            return
        yield from product(source.said, target.said)
        for party in source.said:
            yield from product([party], self._guesses(target, word, party))
        for party in target.said:
            yield from product(self._guesses(source, word, party), [party])
        if not source.said and not target.said and source.gap and target.gap:
            yield from self._guessed_pairs(source, target, word)

    def _guessed_pairs(self, source: _Slot, target: _Slot, word: CueWord) -> list[tuple[Party, Party]]:
        kind = word.frame.kind
        guesses = list({party.character: party for party in self._guesses(source, word)}.values())[:3]
        pairs: list[tuple[Party, Party]] = []
        for two in islice(self.topics.recall(_TOPICS.get(kind, ""), self.token), 2):
            for first, second in permutations(two) if kind in ROMANTIC_KINDS else [two]:
                if self._fits(first, source) and self._fits(second, target):
                    pairs.append((source.guess("topic", first), target.guess("topic", second)))
        if kind in ("marry", "elope", "propose"):
            for party in guesses:
                pairs += product([party], self._guesses(target, word, party, nearby=False))
        if source.gap in (_EMPTY, _PLURAL) and target.gap == _EMPTY:
            pairs += permutations(guesses, 2)
        return pairs

    def _fill(self, places: tuple[str, ...], word: CueWord) -> _Slot:
        """The characters in the first place that has any."""
        lookup, tokens = self.lookup, self.tokens
        gap, stand_in = _EMPTY if _UNSAID in places else "", None
        for place in places:
            parties = []
            for filler in map(self._bearer, self.places.get(place, ())):
                if filler in lookup.people:
                    parties += [Party(character, place, filler) for character in lookup.people[filler]]
                elif self._stands_for_owner(filler, word):
                    owners = [t for t in self._owners(filler) if t in lookup.people]
                    parties += [Party(lookup.people[t][0], f"part of {place}", t) for t in owners]
                elif pronoun := PRONOUNS.get(tokens.lower[filler]):
                    gap, stand_in = _PLURAL if pronoun.plural else _PRONOUN, filler
                elif tokens.supersenses[filler] == "noun.person":
                    known = gap or tokens.lemmas[filler] in KIN or not is_indefinite(lookup, filler)
                    gap, stand_in = _STRANGER if known else "", filler
                elif tokens.pos[filler] == "PROPN":  # a title or name that the cast did not place
                    gap, stand_in = _STRANGER, filler
                elif place != "holder" or tokens.pos[self.token] == "ADJ":
                    gap = ""  # "the fire died", "her love of music"
            if parties:
                token = parties[0].token
                doubtful = len(parties) == 1 and lookup.confidence.get(token or 0, 1.0) < SURE
                return _Slot(parties, _DOUBTFUL if doubtful else "", token)
        return _Slot([], gap, stand_in)

    def _bearer(self, noun: int) -> int:
        """The name in "her cousin, Ada", "Ada, her cousin" or "a man named Ames", or else the noun itself."""
        lookup, tokens = self.lookup, self.tokens
        if tokens.pos[noun] == "NOUN":
            if tokens.deprels[noun] == "appos" and lookup.named(tokens.heads[noun]):
                return tokens.heads[noun]
            for child in tokens.children[noun]:
                names = tokens.children[child] if tokens.lemmas[child] in NAMING else ()
                for name in (child,) if tokens.deprels[child] == "appos" else names:
                    if lookup.named(name):
                        return name
        return noun

    def _stands_for_owner(self, noun: int, word: CueWord) -> bool:
        """As in "saved her life" and "struck his face"."""
        if word.frame.kind in _BODILY_KINDS and self.tokens.supersenses[noun] == "noun.body":
            return True
        return any(self.tokens.lemmas[noun] in need for need in word.needs)

    def _guesses(
        self, slot: _Slot, word: CueWord, other: Party | None = None, nearby: bool = True
    ) -> list[Party]:
        """Those whom the word may also stand for, those around, and whoever the kind of event suggests."""
        if not slot.gap:
            return []
        presence, kind, guesses = self.presence, word.frame.kind, []
        if slot.filler is not None:
            guesses += [("relative", each) for each in presence.relatives(slot.filler)]
            guesses += [("runner-up", each) for each in presence.runners_up(slot.filler)]
        taken = other.character if other else None
        if nearby:
            fitting = [each for each in self.around if each[1] != taken and self._fits(each[1], slot)]
            guesses += [each for each in fitting if each[0] != EARLIER]
            guesses += [each for each in fitting if each[0] == EARLIER][:1]
        if taken:
            pairs = (two for two in self.topics.recall(_TOPICS.get(kind, ""), self.token) if taken in two)
            guesses += [("topic", each) for each in next(pairs, ()) if each != taken]
        if taken and kind in ROMANTIC_KINDS:
            guesses += [("partner", each) for each in presence.partners(taken)]
        elif kind in FATAL_KINDS:
            guesses += [("topic", each) for (each,) in islice(self.topics.recall("death", self.token), 2)]
            guesses += [("last seen here", each) for each in presence.leaving(self.token)]
        return [slot.guess(how, character) for how, character in guesses if self._fits(character, slot)]

    def _fits(self, character: str, slot: _Slot) -> bool:
        """Whether someone is of the sex that the word in a place has."""
        if slot.filler is None:
            return True
        word = PRONOUNS.get(self.tokens.lower[slot.filler]) or KIN.get(self.tokens.lemmas[slot.filler])
        return not word or not word.gender or word.gender == self.presence.pronouns[character]
