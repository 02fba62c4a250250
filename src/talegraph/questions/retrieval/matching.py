"""How one sentence meets a question: which words match, and which events, with which roles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from talegraph.english.verbs import meanings
from talegraph.questions.retrieval.keywords import Term
from talegraph.questions.retrieval.query import Question
from talegraph.records.events import Event
from talegraph.search.index.sentences import Sentence
from talegraph.search.index.terms import sense_terms

_PARTICIPANTS = ("agent", "patient", "recipient", "companion", "oblique")


class EventMatch(NamedTuple):
    """An event with the question's verb."""

    event: Event
    agreeing: float  # the share of the question's arguments that it has, in the same role
    clashing: bool  # it has someone else in the role of a person whom the question names
    possible: bool  # its status suits the question


@dataclass(frozen=True, eq=False)
class Match:
    question: Question
    terms: Sequence[Term]
    sentence: Sentence

    @cached_property
    def exact(self) -> dict[int, Term]:
        """The question's term for each token that has one."""
        return {
            token: term
            for term in self.terms
            for token, keys in enumerate(self.sentence.terms)
            if keys and not term.keys.isdisjoint(keys)
        }

    @cached_property
    def places(self) -> list[list[int]]:
        """For each term, the tokens that match it, or failing that its synonyms."""
        return [*map(self._places_of, self.terms)]

    def _places_of(self, term: Term) -> list[int]:
        tokens = self.sentence.tokens
        senses = (sense_terms(lemma, pos, broader=True) for lemma, pos in zip(tokens.lemmas, tokens.pos))
        exact = [token for token in self.exact if not term.keys.isdisjoint(self.sentence.terms[token])]
        return exact or [token for token, own in enumerate(senses) if not own.isdisjoint(term.senses)]

    @cached_property
    def named(self) -> set[int]:
        """The tokens that refer to a character whom the question names."""
        keys, names = {key for term in self.terms for key in term.keys}, self.sentence.book.terms
        return {
            token
            for token, reference in self.sentence.references.items()
            if any(not keys.isdisjoint(names[id_]) for id_ in reference.characters)
        }

    @cached_property
    def verbs(self) -> list[int]:
        """The tokens that match the question's verb."""
        verb = self.question.event.token if self.question.event else None
        return [token for term in self.terms if term.token == verb for token in self._places_of(term)]

    @cached_property
    def events(self) -> list[EventMatch]:
        events = self.sentence.events
        found = [self._compare(events[token]) for token in self.verbs if token in events]
        if self.question.verb in meanings.BEING_AND_HAVING:
            alike = (self._compare(event) for event in events.values() if event.verb == self.question.verb)
            return [match for match in alike if match.agreeing]
        return found

    @property
    def roles_agree(self) -> float:
        """The share of the question's arguments that its closest event has in the same role."""
        return max((found.agreeing for found in self.events), default=0)

    @property
    def refuted(self) -> bool:
        """Whether the sentence has the question's verb, but only as denied, supposed, or done to another."""
        return bool(self.events) and all(match.clashing or not match.possible for match in self.events)

    @property
    def about_others(self) -> bool:
        """Whether it has the question's verb, but not the people whom the question names."""
        lacking = any(term.person and not places for term, places in zip(self.terms, self.places))
        return bool(self.events) and (lacking or all(match.clashing for match in self.events))

    @cached_property
    def fillers(self) -> set[int]:
        """The words in the open role of an event that is the question's in every other way."""
        if (
            self.question.kind not in ("person", "place", "time")
            or self.question.verb in meanings.BEING_AND_HAVING
        ):
            return set()
        whole = (match.event for match in self.events if match.possible and match.agreeing == 1)
        roles = self.question.open_roles
        return {each.token for event in whole for each in event.arguments if each.role in roles} - self.named

    @property
    def has_only_other_owners(self) -> bool:
        """Whether Ada's brother is asked for, and every "brother" in the sentence is someone else's."""
        focus = self.question.focus
        nouns = [
            token for term, places in zip(self.terms, self.places) if term.token == focus for token in places
        ]
        return bool(nouns) and all(map(self.has_other_owner, nouns))

    def has_other_gender(self, token: int) -> bool:
        """Whether the word refers to a woman and a man is asked for, or the other way round."""
        reference, characters = self.sentence.references.get(token), self.sentence.book.characters
        pronouns = {characters[id_].pronouns for id_ in reference.characters} if reference else set()
        return any(
            pronouns == {one} and self.question.gender == other for one, other in permutations(("he", "she"))
        )

    def has_other_owner(self, token: int) -> bool:
        """Whether Ada's brother is asked for, and the word is someone else's "brother"."""
        asked, focus, tokens = self.question.tokens, self.question.focus, self.sentence.tokens
        if tokens.lemmas[token] != self.question.focus_noun:
            return False
        owners = {child for child in tokens.children[token] if tokens.deprels[child] == "nmod:poss"}
        is_owned = any(term.person and asked.heads[term.token] == focus for term in self.terms)
        return is_owned and bool(owners & self.sentence.references.keys() - self.named)

    def allows(self, event: Event) -> bool:
        """Whether an event's status suits the question. "Can" tells of an ability, which is a fact."""
        tokens = self.sentence.tokens
        head = tokens.heads[event.token] if tokens.deprels[event.token] == "cop" else event.token
        able = event.status == "hypothetical" and any(tokens.lower[c] == "can" for c in tokens.children[head])
        return event.status in self.question.statuses or (
            able and self.question.kind not in ("person", "truth")
        )

    def _compare(self, event: Event) -> EventMatch:
        asked, question = self.question.event, self.question
        assert asked is not None
        given = [
            (argument, term)
            for argument in asked.arguments
            for term in self.terms
            if term.token == argument.token and not (question.wh or 0) <= term.token < question.wh_end
        ]
        agreeing, clashing = 0, False
        for argument, term in given:
            alike = [
                own.token
                for own in event.arguments
                if asked.verb in meanings.SYMMETRIC or (own.role == "agent") == (argument.role == "agent")
            ]
            if any(self._holds(token, term) for token in alike):
                agreeing += 1
            elif argument.role in _PARTICIPANTS and term.person:
                clashing |= self._names_another(event, argument.role, term)
        possible = self.allows(event) and not (question.denied and event.status == "asserted")
        return EventMatch(event, agreeing / max(len(given), 1), clashing, possible)

    def _holds(self, head: int, term: Term) -> bool:
        """Whether a noun, or a word that helps to name it, matches."""
        tokens = self.sentence.tokens
        parts = (c for c in tokens.children[head] if tokens.deprels[c] in ("flat", "compound", "appos"))
        return any(not term.keys.isdisjoint(self.sentence.terms[token]) for token in (head, *parts))

    def _names_another(self, event: Event, role: str, term: Term) -> bool:
        people = [own for own in event.arguments if own.token in self.sentence.references]
        turned_round = any(self._holds(own.token, term) for own in people)
        if self.question.verb in meanings.SYMMETRIC:
            return len(people) > 1
        return turned_round or any(own.role == role for own in people)
