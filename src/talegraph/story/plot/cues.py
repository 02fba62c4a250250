"""Words that may tell a plot event, and who could be its parties."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations, product
from typing import NamedTuple

from talegraph.english.people.pronouns import PRONOUNS
from talegraph.english.story.plot_cues import CUE_WORDS, CueWord
from talegraph.english.story.plot_themes import THEMES
from talegraph.records.cast import SURE
from talegraph.records.story.plot import MUTUAL_KINDS
from talegraph.story.lookup import Lookup
from talegraph.story.plot.presence import Presence

ROMANTIC_KINDS = frozenset({"love", "propose", "refuse", "marry", "elope", "leave"})
_BODILY_KINDS = frozenset({"attack", "nurse"})
_UNSAID, _EMPTY = "?", "nothing"


class Party(NamedTuple):
    character: str
    place: str  # the place in the frame, or how the character was guessed
    token: int | None = None  # the word that stands for them
    gap: str = ""  # what the text has where a guessed party would stand


class Claim(NamedTuple):
    """An event that may have happened. All its tellings have the same claim."""

    kind: str
    source: str
    target: str | None


class Candidate(NamedTuple):
    """A cue with one choice of parties."""

    token: int
    word: CueWord
    source: Party
    target: Party | None
    claim: Claim
    outdone: bool  # a fuller phrase fits the same word: "left her the house" is not "left her"


def claim_of(kind: str, source: str, target: str | None) -> Claim:
    if target is not None and kind in MUTUAL_KINDS:
        source, target = sorted((source, target))
    return Claim(kind, source, target)


def find_candidates(lookup: Lookup, presence: Presence) -> list[Candidate]:
    """In text order, and at most one for each cue and claim."""
    found: dict[tuple[int, Claim], Candidate] = {}
    for token in lookup.find(CUE_WORDS):
        if words := _fitting_words(lookup, presence, token):
            cue = _Cue(lookup, presence, token)
            for word in words:
                outdone = len(word.needs) < len(words[0].needs)
                for source, target in cue.parties(word):
                    claim = claim_of(word.frame.kind, source.character, target.character if target else None)
                    found.setdefault((token, claim), Candidate(token, word, source, target, claim, outdone))
    return list(found.values())


def _fitting_words(lookup: Lookup, presence: Presence, token: int) -> list[CueWord]:
    """The entries that fit a token and what stands around it, the fullest phrase first."""
    tokens = lookup.tokens
    words = CUE_WORDS[tokens.lemmas[token].lower()].get(tokens.pos[token], [])
    if not words or not words[0].needs:
        return words
    marks = _marks(lookup, presence, token)
    return [word for word in words if not any(map(marks.isdisjoint, word.needs))]


def _marks(lookup: Lookup, presence: Presence, token: int) -> set[str]:
    """All that a cue word may need, as `plot_cues` spells it."""
    tokens = lookup.tokens
    lemmas, deprels, head = tokens.lemmas, tokens.deprels, tokens.heads[token]
    marks = {f"^{lemmas[head]}"}
    if deprels[token] == "xcomp":  # "asked her to become his wife"
        marks.add(f"^{lemmas[tokens.heads[head]]}")
    for child in tokens.children[token]:
        if deprels[child] not in ("conj", "advcl", "parataxis", "punct"):
            marks.update((lemmas[child], tokens.lower[child]))
        if deprels[child] in ("obl", "nmod"):
            marks.add(f"@{lookup.preposition(child)}")
        elif deprels[child] == "advmod":  # "ran away with her"
            marks.update(f"@{lookup.preposition(below)}" for below in tokens.children[child])
    if clause := lookup.clauses.get(token):
        marks.add(f"#{clause.status}")
    if presence.quoted[token]:
        marks.add("#speech")
        if lemmas[token] in THEMES["courtship"] and presence.is_answered_no(token):
            marks.add("#answered-no")
    return marks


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


class _Cue:
    """A cue word in its sentence, with the tokens that stand in each place around it."""

    def __init__(self, lookup: Lookup, presence: Presence, token: int) -> None:
        self.lookup, self.presence, self.token, self.tokens = lookup, presence, token, lookup.tokens
        self.places = self._places()

    def _places(self) -> dict[str, list[int]]:
        lookup, tokens, token = self.lookup, self.tokens, self.token
        places = defaultdict(list)
        if tokens.pos[token] == "VERB":
            clause = lookup.clauses.get(token)
            for role, filler, preposition in clause.arguments if clause else ():
                if role == "agent" or preposition:
                    places[role if role == "agent" else preposition].append(filler)
                elif role in ("patient", "recipient"):
                    places["patient"].append(filler)
                    places["goods"] += self._owners(filler)
            return places
        places["holder"] = holders(lookup, token)
        places["itself"] = [token] if token in lookup.people else []
        dependants = tokens.children[token]
        if tokens.deprels[token] in ("obj", "obl"):  # "made an offer to her"
            dependants += tuple(t for t in tokens.children[tokens.heads[token]] if t > token)
        for child in dependants:
            if tokens.deprels[child] == "nmod:poss":
                places["owner"].append(child)
            elif tokens.deprels[child] in ("nmod", "obl"):
                joined = [t for t in tokens.children[child] if tokens.deprels[t] == "conj"]
                places[lookup.preposition(child)] += [child, *joined]
        return places

    def _owners(self, noun: int) -> list[int]:
        return [
            child
            for child in self.tokens.children[noun]
            if self.tokens.deprels[child] == "nmod:poss" or self.lookup.preposition(child) == "of"
        ]

    def parties(self, word: CueWord) -> Iterator[tuple[Party, Party | None]]:
        frame = word.frame
        sources, source_gap = self._fill(frame.source, word)
        if not frame.target:
            yield from ((source, None) for source in sources + self._guesses(source_gap, sources))
            return
        targets, target_gap = self._fill(frame.target, word)
        if frame.kind in ROMANTIC_KINDS and len(sources) == 2 and not targets:  # "Ada and Ben were married"
            yield sources[0]._replace(place="both"), sources[1]._replace(place="both")
            return
        romantic = frame.kind in ROMANTIC_KINDS
        pairs = list(product(sources, targets))
        for source in sources:
            pairs += product([source], self._guesses(target_gap, targets, source if romantic else None))
        for target in targets:
            pairs += product(self._guesses(source_gap, sources, target if romantic else None), [target])
        if not sources and not targets and source_gap == target_gap == _EMPTY:
            pairs += permutations(self._guesses(_EMPTY, [])[:3], 2)
        yield from (pair for pair in pairs if pair[0].character != pair[1].character)

    def _fill(self, places: tuple[str, ...], word: CueWord) -> tuple[list[Party], str]:
        """The characters in the first place that has any, and why somebody else may be meant, if so."""
        lookup, tokens = self.lookup, self.tokens
        gap = _EMPTY if _UNSAID in places else ""
        for place in places:
            parties = []
            for filler in self.places.get(place, ()):
                if filler in lookup.people:
                    parties += [Party(character, place, filler) for character in lookup.people[filler]]
                elif self._stands_for_owner(filler, word):
                    owners = [t for t in self._owners(filler) if t in lookup.people]
                    parties += [Party(lookup.people[t][0], f"part of {place}", t) for t in owners]
                elif tokens.lower[filler] in PRONOUNS:
                    gap = "an unresolved pronoun"
                elif tokens.supersenses[filler] == "noun.person":
                    gap = gap and "a stranger"
                elif place != "holder" or tokens.pos[self.token] == "ADJ":
                    gap = ""  # "the fire died", "her love of music"
            if parties:
                doubtful = len(parties) == 1 and lookup.confidence.get(parties[0].token or 0, 1.0) < SURE
                return parties, "a doubtful reference" if doubtful else ""
        return [], gap

    def _stands_for_owner(self, noun: int, word: CueWord) -> bool:
        """As in "saved her life" and "struck his face"."""
        if word.frame.kind in _BODILY_KINDS and self.tokens.supersenses[noun] == "noun.body":
            return True
        return any(self.tokens.lemmas[noun] in need for need in word.needs)

    def _guesses(self, gap: str, said: list[Party], lover: Party | None = None) -> list[Party]:
        """Those who are talking or were just mentioned, and whom a lover is most often paired with."""
        if not gap:
            return []
        guesses = list(self.presence.around(self.token))
        if lover:
            guesses += [("partner", each) for each in self.presence.partners(lover.character)]
        pronouns = self.presence.pronouns
        return [
            Party(character, how, None, gap)
            for how, character in guesses
            if not said or pronouns[character] == pronouns[said[0].character]
        ]
