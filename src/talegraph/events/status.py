"""Whether an event is asserted, negated, hypothetical or asked.

Three things decide it: the context that the governing clause sets ("refused to", "if", "hoped that"), the
clause's own modality (modal verbs, commands, questions), and its negation.
"""

from bisect import bisect_right

import numpy as np

from talegraph.events import cues
from talegraph.events.clauses import AUXILIARIES, SUBJECTS, Clause
from talegraph.records.reading import Tokens

ASSERTED, NEGATED, HYPOTHETICAL, ASKED = "asserted", "negated", "hypothetical", "asked"

_FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
_QUOTATION_MARKS = ('"', "'", "«", "»")
_MAIN = ("root", "parataxis")


class Statuses:
    """Decides the status of clauses. It must meet a governor before the clauses that depend on it."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.lower, self.lemmas, self.tags = tokens.lower, tokens.lemmas, tokens.tags
        stops = np.array(
            [text[:1] in '.!?;:"«»' and not text[-1:].isalnum() for text in tokens.strings], bool
        )
        ends = stops[tokens.word]
        ends[tokens.sentence_starts[1:] - 1] = True
        self.stops = [*np.flatnonzero(ends).tolist(), len(tokens) - 1]

    def decide(self, clause: Clause) -> str:
        clause.context = context = self._context(clause)
        clause.modality = modality = self._modality(clause)
        clause.negated = negated = self._is_negated(clause)
        if context == ASSERTED:
            status = NEGATED if negated and modality != ASKED else modality
        elif context == NEGATED:
            status = HYPOTHETICAL if negated and clause.relation != "conj" else NEGATED
        else:
            status = context
        clause.status = status
        return status

    def _first_verb(self, clause: Clause) -> int:
        if not clause.has(AUXILIARIES):
            return clause.head
        return min(clause.get("aux") + clause.get("aux:pass") + clause.get("cop"))

    def _is_finite(self, clause: Clause) -> bool:
        return self.tags[self._first_verb(clause)] in _FINITE

    def _shares_auxiliaries(self, clause: Clause) -> bool:
        """As "write" does in "would not call or write"."""
        return clause.relation == "conj" and not clause.has(SUBJECTS) and not self._is_finite(clause)

    # The context

    def _context(self, clause: Clause) -> str:
        relation, governor = clause.relation, clause.governor
        marks = [self.lower[mark] for mark in clause.dependants.get("mark", ())]
        if marks and not cues.CONDITIONS.isdisjoint(marks):
            return HYPOTHETICAL
        if relation in _MAIN:
            return HYPOTHETICAL if "to" in marks else ASSERTED
        if relation == "conj":
            if "without" in marks:
                return NEGATED
            return governor.context if governor else HYPOTHETICAL if "to" in marks else ASSERTED
        if relation in ("acl:relcl", "advcl:relcl"):  # only a cleft passes it on: "It was not he who..."
            cleft = governor and any(
                self.lower[t] == "it" for t in governor.get("expl") + governor.get("nsubj")
            )
            return governor.status if governor and cleft else ASSERTED
        if relation == "xcomp" or not self._is_finite(clause):
            return self._nonfinite_context(clause, marks)
        if relation == "advcl":
            return self._adverbial_context(clause, marks)
        return self._complement_context(clause, marks)

    def _cue(self, clause: Clause) -> str:
        """The verb, adjective or noun that a clause depends on."""
        above = self.tokens.heads[clause.head]
        if (
            clause.governor
            and clause.governor.passive
            and self.lower[above] in cues.IMPLICATIVES | cues.FACTIVES
        ):
            return self.lower[above]
        return self.lemmas[above]

    def _nonfinite_context(self, clause: Clause, marks: list[str]) -> str:
        governor, cue = clause.governor, self._cue(clause)
        above = governor.status if governor else ASSERTED
        gerund = self.tags[self._first_verb(clause)] != "VB"
        if (
            governor
            and governor.negated
            and governor.context == ASSERTED
            and cue in cues.IRRESISTIBLE
            and gerund
        ):
            return ASSERTED
        if not cues.PREVENTIONS.isdisjoint(marks):
            return NEGATED if above == ASSERTED else HYPOTHETICAL
        if clause.relation in ("xcomp", "ccomp") or (cue in cues.REFUSALS and marks == ["to"]):
            if cue in cues.REFUSALS:
                return NEGATED if above == ASSERTED else HYPOTHETICAL
            return above if self._is_implied(clause, cue, marks) else HYPOTHETICAL
        if not gerund:
            adjective = self.tokens.pos[self.tokens.heads[clause.head]] == "ADJ" or (
                governor and governor.passive
            )
            implied = adjective and clause.relation == "advcl" and self._is_implied(clause, cue, marks)
            return above if implied else HYPOTHETICAL
        if clause.relation == "acl":
            return HYPOTHETICAL if marks else ASSERTED
        if not cues.PROSPECTS.isdisjoint(marks) or (clause.relation != "advcl" and above != ASSERTED):
            return HYPOTHETICAL
        if "for" in marks or (above == NEGATED and not marks and governor and governor.modality == ASSERTED):
            return ASSERTED
        return ASSERTED if above == ASSERTED else HYPOTHETICAL

    def _is_implied(self, clause: Clause, cue: str, marks: list[str]) -> bool:
        if cue not in cues.IMPLICATIVES:
            return False
        if "to" not in marks:
            return True
        governor = clause.governor
        if governor and any(self.lower[adverb] == "too" for adverb in governor.get("advmod")):
            return False
        # "Went to see her", "has to see her" and "is going to see her" leave it open.
        return cue not in ("go", "have", "come", "leave", "set", "stop", "sit", "stand", "remain", "oblige")

    def _adverbial_context(self, clause: Clause, marks: list[str]) -> str:
        governor = clause.governor
        if (self._is_inverted(clause) and not marks) or marks[:2] in (["as", "though"], ["in", "case"]):
            return HYPOTHETICAL
        for mark in clause.get("mark"):
            if any(self.lower[part] in ("if", "though", "case") for part in self.tokens.children[mark]):
                return HYPOTHETICAL
        if governor and governor.status != ASSERTED:
            openers = marks + [self.lower[adverb] for adverb in clause.get("advmod")]
            if HYPOTHETICAL in (governor.modality, governor.context) and not cues.TIMES.isdisjoint(openers):
                return HYPOTHETICAL
        return ASSERTED

    def _complement_context(self, clause: Clause, marks: list[str]) -> str:
        governor, cue = clause.governor, self._cue(clause)
        if not marks and self._is_direct_speech(clause):
            return ASSERTED
        above = governor.status if governor else ASSERTED
        if cue in cues.FACTIVES:
            return HYPOTHETICAL if governor and governor.context == HYPOTHETICAL else ASSERTED
        if cue == "deny":
            return NEGATED if above == ASSERTED else HYPOTHETICAL
        if cue in cues.REPORTS or cue == "be":
            return HYPOTHETICAL if above == NEGATED else above
        return ASKED if cue in ("ask", "inquire", "enquire") else HYPOTHETICAL

    def _is_direct_speech(self, clause: Clause) -> bool:
        """Speech is a main clause, though it hangs from its tag. So is what "I think" only trails."""
        head, above = clause.head, self.tokens.heads[clause.head]
        if clause.relation != "ccomp":
            return False
        if head < above:
            return self.lemmas[above] not in cues.DOUBTS or self._is_quoted(head, above)
        return self._is_quoted(above, head)

    def _is_quoted(self, start: int, end: int) -> bool:
        return any(word in _QUOTATION_MARKS for word in self.lower[start:end])

    # The clause's own modality

    def _modality(self, clause: Clause) -> str:
        governor, relation = clause.governor, clause.relation
        main = (
            relation in _MAIN
            or relation == "conj"
            or (relation == "ccomp" and self._is_direct_speech(clause))
        )
        if main and self._is_question(clause):
            return ASKED
        dependants = clause.dependants
        for auxiliary in dependants.get("aux", ()):
            if self.lemmas[auxiliary] in cues.MODALS or self.tags[auxiliary] == "MD":
                perceived = self.lower[auxiliary] in ("can", "could") and clause.verb in cues.PERCEPTIONS
                if not perceived or len(dependants["aux"]) > 1:
                    return HYPOTHETICAL
        for adverb in dependants.get("advmod", ()):
            if self.lower[adverb] in cues.DOUBTING_ADVERBS or (
                self.lower[adverb] == "better" and adverb < clause.head
            ):
                return HYPOTHETICAL
        if governor and self._shares_auxiliaries(clause) and not self._is_finite_alone(governor):
            return governor.modality
        if main and self.tags[clause.predicate] == "VB" and not clause.has(SUBJECTS):
            return HYPOTHETICAL  # a command
        return HYPOTHETICAL if self.tags[clause.head] == "MD" else ASSERTED

    def _is_finite_alone(self, clause: Clause) -> bool:
        return self.tags[clause.predicate] in _FINITE

    def _is_question(self, clause: Clause) -> bool:
        stop = self.stops[min(bisect_right(self.stops, clause.head), len(self.stops) - 1)]
        if self.lower[stop].startswith("?"):
            return clause.relation != "conj" or clause.governor is None or self._joins_question(clause)
        if "aux" not in clause.dependants or not self._is_inverted(clause):
            return False
        first = clause.dependants["aux"][0]
        return first == 0 or self.tags[first - 1] in ("WP", "WRB", "``", ".") or self.lower[first - 1] == '"'

    def _joins_question(self, clause: Clause) -> bool:
        above = self.tokens.heads[clause.head]
        return self.tokens.deprels[above] not in ("acl:relcl", "advcl") or self._is_inverted(clause)

    def _is_inverted(self, clause: Clause) -> bool:
        subjects = clause.get("nsubj") or clause.get("nsubj:pass")
        first = self._first_verb(clause)
        return bool(subjects) and first < subjects[0] and (first != clause.head or clause.verb == "have")

    # Negation

    def _is_negated(self, clause: Clause) -> bool:
        lower, dependants = self.lower, clause.dependants
        for adverb in dependants.get("advmod", ()):
            if self._negates(adverb, clause):
                return True
        for relation in "nsubj", "obj", "nsubj:pass":
            for token in dependants.get(relation, ()):
                if self._is_negative(token):
                    return True
        if clause.predicate != clause.head and self._is_negative(clause.head):
            return True
        if "cc:preconj" in dependants and lower[dependants["cc:preconj"][0]] == "neither":
            return True
        if "cc" not in dependants:
            return False
        conjunction, governor = lower[dependants["cc"][0]], clause.governor
        if conjunction in ("nor", "neither"):
            return True
        if governor is None or not governor.negated or clause.relation != "conj" or clause.has(SUBJECTS):
            return False
        return conjunction == "or" or (conjunction == "and" and self._shares_auxiliaries(clause))

    def _negates(self, adverb: int, clause: Clause) -> bool:
        word, after = self.lower[adverb], self.lower[adverb + 1 : adverb + 2]
        if word in ("longer", "more"):
            return self.lower[adverb - 1] == "no"
        if word not in cues.NEGATIVE_ADVERBS or after in (
            ["only"],
            ["merely"],
            ["sooner"],
            ["doubt"],
            ["but"],
        ):
            return False
        if word in ("almost", "nearly"):
            return clause.predicate == clause.head and adverb < clause.head
        if word in ("hardly", "scarcely"):  # "had hardly greeted her when..."
            return not any(self.lower[auxiliary] == "had" for auxiliary in clause.get("aux"))
        return True

    def _is_negative(self, token: int) -> bool:
        """ "Nobody", "no notice", "neither Amelia nor Vincent"; but not "nobody but Tom"."""
        lower, children = self.lower, self.tokens.children[token]
        if lower[token] in cues.NEGATIVE_PRONOUNS:
            return True
        for child in children:
            if child < token and lower[child] in cues.NEGATIVE_DETERMINERS:
                return lower[child + 1] != "only" and lower[token] != "doubt"
        return False
