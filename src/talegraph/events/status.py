"""Whether an event is asserted, negated, hypothetical or asked.

Three things decide it: the context that the clause above sets, the clause's own modality (modal verbs,
commands, questions), and its negation. Where only the context speaks against an event and the reader is
sure that it happens, the reader is believed, since long sentences are often parsed wrongly.
"""

from bisect import bisect_right

import numpy as np

from talegraph.english.grammar import tags
from talegraph.english.verbs import factuality
from talegraph.english.verbs.meanings import PERFORMATIVES
from talegraph.events.clauses import Clause
from talegraph.events.context import context_of, is_conjecture, is_direct_speech, is_inverted
from talegraph.events.negation import is_negated
from talegraph.records.events import ASKED, ASSERTED, HYPOTHETICAL, NEGATED
from talegraph.records.reading import Tokens

_SURE = 200  # of 255


class Statuses:
    """Decides the status of clauses. It must meet a clause before those that it holds."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.lower, self.tags = tokens.lower, tokens.tags
        is_stop = [text[:1] in '.!?;:"«»' and not text[-1:].isalnum() for text in tokens.strings]
        stops = np.array(is_stop, bool)[tokens.word]
        stops[tokens.sentence_starts[1:] - 1] = True
        self.stops = [*np.flatnonzero(stops).tolist(), len(tokens) - 1]

    def decide(self, clause: Clause) -> str:
        context = context_of(self.tokens, clause)
        if context == HYPOTHETICAL and self._is_surely_real(clause):
            context = ASSERTED
        modality = self._modality(clause)
        negated = is_negated(self.tokens, clause)
        if context == ASSERTED:
            status = NEGATED if negated and modality != ASKED else modality
        elif context == NEGATED and negated and clause.relation != "conj":
            status = HYPOTHETICAL
        else:
            status = context
        clause.context, clause.modality, clause.negated, clause.status = context, modality, negated, status
        return status

    def _is_surely_real(self, clause: Clause) -> bool:
        if self.tokens.realis[clause.head] < _SURE or clause.relation == "ccomp" or is_inverted(clause):
            return False
        if is_conjecture(self.tokens, clause):
            return False
        return not any(
            self.lower[mark] in factuality.CONDITIONS or self.lower[mark] == "to"
            for mark in clause.get("mark")
        )

    def _modality(self, clause: Clause) -> str:
        dependants, governor = clause.dependants, clause.governor
        main = clause.relation in ("root", "parataxis", "conj") or is_direct_speech(self.tokens, clause)
        if main and self._is_question(clause):
            return ASKED
        if self.tags[clause.first_verb] == "MD" and not self._is_perception(clause):
            return HYPOTHETICAL
        for adverb in dependants.get("advmod", ()):
            advises = self.lower[adverb] == "better" and self.lower[adverb - 1 : adverb] == ["had"]
            if advises or self.lower[adverb] in factuality.DOUBTING_ADVERBS:
                return HYPOTHETICAL
        if self.tags[clause.first_verb] in tags.PRESENT and self._is_ahead(clause):
            return HYPOTHETICAL
        if clause.finite and clause.first_verb == clause.predicate:
            return ASSERTED
        if "subject" in dependants:
            return HYPOTHETICAL if any(self.tags[aux] == "MD" for aux in clause.get("aux")[1:]) else ASSERTED
        conjoined = clause.relation == "conj" and not clause.finite
        if conjoined and governor and self.tags[governor.predicate] in tags.NONFINITE:
            return governor.modality  # it shares the auxiliaries: "would come and help"
        is_command = main and self.tags[clause.predicate] == "VB" and clause.verb not in PERFORMATIVES
        return HYPOTHETICAL if is_command else ASSERTED

    def _is_ahead(self, clause: Clause) -> bool:
        """As in "She marries him tomorrow" and "I am meeting him next week"."""
        for time in clause.get("obl") + clause.get("advmod"):
            is_next = self.lower[time - 1] == "next" and self.tokens.deprels[time] == "obl:unmarked"
            if self.lower[time] in factuality.FUTURE_TIMES or (is_next and self.lower[time - 2] != "the"):
                return True
        return False

    def _is_perception(self, clause: Clause) -> bool:
        """ "Could see her" says that he did."""
        able = self.lower[clause.first_verb] in factuality.ABILITY and len(clause.get("aux")) == 1
        return able and clause.verb in factuality.PERCEPTIONS

    def _is_question(self, clause: Clause) -> bool:
        stop = self.stops[bisect_right(self.stops, clause.head, hi=len(self.stops) - 1)]
        if self.lower[stop][0] == "?":
            governor = clause.governor
            subordinate = (
                clause.relation == "conj" and governor and governor.relation in ("acl:relcl", "advcl")
            )
            return not subordinate or is_inverted(clause)
        # A question may be cut off by its tag: "Did you see her," he asked, "then?"
        first = clause.first_verb
        if first == clause.predicate or not is_inverted(clause):
            return False
        return first == 0 or self.tags[first - 1] in tags.BEFORE_QUESTION or self.lower[first - 1] == '"'
