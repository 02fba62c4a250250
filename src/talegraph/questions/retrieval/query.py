"""What a question wants: the kind of thing that it asks for, and its event with one role open."""

from dataclasses import dataclass
from functools import cached_property

from talegraph.english import negation, questions
from talegraph.english.grammar import tags
from talegraph.english.grammar.function_words import AUXILIARIES, MODALS
from talegraph.english.people.nouns import NOUN_GENDERS
from talegraph.english.wordnet import synsets as wordnet
from talegraph.events import find_events
from talegraph.reader import parse
from talegraph.records.events import Event
from talegraph.records.reading import Tokens
from talegraph.search.index.kinds import kind_of_word


@dataclass(frozen=True, eq=False)
class Question:
    text: str
    tokens: Tokens
    events: tuple[Event, ...]

    @cached_property
    def wh(self) -> int | None:
        """The question word. In "When the war ended, who ruled?" the first one only opens a clause."""
        tokens, lower = self.tokens, self.tokens.lower
        found = [token for token, word in enumerate(lower) if word in questions.KIND_OF_WH]
        if not found or (
            tokens.lemmas[0].lower() in AUXILIARIES and "what" not in lower and "whom" not in lower
        ):
            return None
        first = found[0]
        opens_clause = lower[first] in questions.WH_CONJUNCTIONS and not self._is_auxiliary(first + 1)
        relative = first > 2 and lower[first] != "what" and tokens.pos[first - 1] in ("NOUN", "PROPN")
        if opens_clause or relative:
            return next((token for token in found[1:] if lower[token] == "what"), found[-1])
        return first

    @cached_property
    def wh_end(self) -> int:
        """The token after "who", "what large river" or "how many kinds of fish"."""
        if self.wh is None:
            return 0
        tokens, end = self.tokens, self.wh + 1
        if tokens.lower[self.wh] == "how":
            if end == len(tokens) or self._is_auxiliary(end):
                return end
            end += 1
        elif tokens.lower[self.wh] not in questions.WH_DETERMINERS:
            return end
        return self._noun_phrase_end(end)

    @cached_property
    def focus(self) -> int | None:
        """The noun that says what is wanted: "river" in "What river ..." and "What is the longest river"."""
        if self.wh is None:
            return None
        tokens, start, end = self.tokens, self.wh + 1, self.wh_end
        if end == start < len(tokens) and tokens.lemmas[start] == "be":
            if tokens.lower[self.wh] not in questions.WH_OF_IDENTITY or self.verb not in ("be", ""):
                return None
            end = self._noun_phrase_end(start + 1)
        nouns = [token for token in range(start, end) if tokens.pos[token] == "NOUN"]
        return nouns[-1] if nouns else None

    @cached_property
    def kind(self) -> str:
        tokens = self.tokens
        if self.wh is None:
            return "truth" if self._is_auxiliary(0) and "or" not in tokens.lower else "thing"
        kind = questions.KIND_OF_WH[tokens.lower[self.wh]]
        if kind == "manner" and not questions.MEASURES.isdisjoint(tokens.lower[self.wh + 1 : self.wh + 2]):
            return "number"
        if kind != "thing":
            return kind
        if self.focus is None:
            return "action" if self.verb in questions.ASKING_FOR_ACTION else kind
        noun = tokens.lemmas[self.focus]
        named = {"person": "person", "place": "place"}.get(kind_of_word(tokens, self.focus), kind)
        return questions.KIND_OF_FOCUS.get(noun, named)

    @property
    def focus_noun(self) -> str | None:
        return None if self.focus is None else self.tokens.lemmas[self.focus]

    @cached_property
    def gender(self) -> str:
        """The pronoun of the answer: "he" for "Who is Ada's brother?". Empty if it could be any."""
        return NOUN_GENDERS.get(self.focus_noun or "", "") if self.kind == "person" else ""

    @cached_property
    def focus_senses(self) -> frozenset[wordnet.Synset]:
        senses = () if self.focus is None else wordnet.senses(self.tokens.lemmas[self.focus], "noun")
        return frozenset(sense.synset for sense in senses[:4])

    @cached_property
    def inverted(self) -> bool:
        """Whether the answer would follow the verb, as for "Whom did Tom kiss?"."""
        if (
            self.wh is None
            or self.wh_end >= len(self.tokens)
            or self.tokens.lower[self.wh] in questions.WH_NEVER_SUBJECT
        ):
            return True
        following = self.tokens.pos[self.wh_end + 1 : self.wh_end + 2]
        if not self._is_auxiliary(self.wh_end) or (
            self.event and self.event.token == self.wh_end and self.verb != "be"
        ):
            return self.tokens.pos[self.wh_end] not in ("VERB", "AUX", "ADV")
        return following not in (["VERB"], ["AUX"], ["ADV"], ["PART"])

    @cached_property
    def event(self) -> Event | None:
        """The event that has the question word as an argument, or else the main one."""
        tokens, phrase = self.tokens, range(self.wh or 0, self.wh_end)
        full = [event for event in self.events if event.verb != "do" or tokens.pos[event.token] == "VERB"]
        own = (event for event in full if any(argument.token in phrase for argument in event.arguments))
        main = (event for event in full if tokens.deprels[event.token] in ("root", "cop"))
        return next(own, None) or next(main, None) or next(iter(full), None)

    @property
    def verb(self) -> str:
        return self.event.verb if self.event else ""

    @cached_property
    def preposition(self) -> str:
        """The one that would stand before the answer: "With whom ...?", "... dance with?"."""
        tokens = self.tokens
        if self.wh and tokens.pos[self.wh - 1] == "ADP":
            return tokens.lower[self.wh - 1]
        stranded = (
            token
            for token in range(self.wh_end, len(tokens))
            if tokens.tags[token] in tags.PREPOSITIONS
            and tokens.pos[token + 1 : token + 2] in ([], ["PUNCT"], ["ADP"], ["ADV"])
        )
        return next((tokens.lower[token] for token in stranded), "")

    @cached_property
    def open_roles(self) -> tuple[str, ...]:
        """The roles that the answer can fill in the question's event."""
        if self.kind in ("place", "time") and (self.inverted or self.preposition):
            return (self.kind,)
        if self.preposition:
            return ("agent",) if self.preposition == "by" else ("recipient", "companion", "oblique", "place")
        if self.verb == "be":
            return ("agent", "attribute")
        passive = self.event is not None and "aux:pass" in self._dependants(self.event.token)
        return ("patient", "recipient", "attribute") if self.inverted or passive else ("agent",)

    @cached_property
    def statuses(self) -> frozenset[str]:
        """The statuses of the events that can answer. A plain question takes only what is asserted."""
        lemmas = {lemma.lower() for lemma in self.tokens.lemmas}
        allowed = {"asserted"}
        if not lemmas.isdisjoint(negation.DENIALS):
            allowed |= {"negated", "hypothetical"}
        if not lemmas.isdisjoint(MODALS | {"if"}):
            allowed.add("hypothetical")
        if self.event and self._is_complement(self.event):  # "Whom did Tom want to marry?"
            allowed.add("hypothetical")
        return frozenset(allowed - {"asked"})

    @cached_property
    def denied(self) -> bool:
        """Whether it asks what did not happen."""
        words = (
            {self.tokens.lemmas[child] for child in self.tokens.children[self.event.token]}
            if self.event
            else set()
        )
        return self.kind != "truth" and not words.isdisjoint(negation.VERB_NEGATORS)

    def _is_complement(self, event: Event) -> bool:
        return self.tokens.deprels[event.token] in ("xcomp", "ccomp", "advcl", "acl")

    def _dependants(self, token: int) -> set[str]:
        return {self.tokens.deprels[child] for child in self.tokens.children[token]}

    def _is_auxiliary(self, token: int) -> bool:
        return token < len(self.tokens) and self.tokens.lemmas[token].lower() in AUXILIARIES

    def _noun_phrase_end(self, end: int) -> int:
        tokens = self.tokens
        while end < len(tokens) and not self._is_auxiliary(end):
            of_sort = tokens.lower[end] == "of" and tokens.lemmas[end - 1].lower() in {
                *questions.SORTS,
                "which",
            }
            opening = tokens.pos[end] == "DET" and tokens.pos[end - 1] != "NOUN"
            modifying = (
                tokens.deprels[end] in ("amod", "compound") or tokens.tags[end] in tags.WITHIN_COMPOUND
            )
            if not (of_sort or opening or modifying or tokens.pos[end] in ("NOUN", "PROPN", "ADJ", "NUM")):
                break
            end += 1
        return end


def read_question(text: str) -> Question:
    """Any text is a question: nothing in it is syntax for a search engine."""
    line = " ".join(text.encode(errors="replace").decode().split())
    tokens = parse(line)
    return Question(line, tokens, find_events(tokens))
