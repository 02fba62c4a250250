"""What the clause above makes of an event: "managed to help" asserts it, "refused to help" denies it, and
"hoped to help" or "if she helped" leaves it open.
"""

from talegraph.english.grammar.punctuation import QUOTATION_MARKS
from talegraph.english.verbs import factuality
from talegraph.events.clauses import Clause
from talegraph.records.events import ASKED, ASSERTED, HYPOTHETICAL, NEGATED
from talegraph.records.reading import Tokens


def context_of(tokens: Tokens, clause: Clause) -> str:
    relation, governor = clause.relation, clause.governor
    marks = [tokens.lower[mark] for mark in clause.dependants["mark"]] if "mark" in clause.dependants else []
    if marks and (
        not factuality.CONDITIONS.isdisjoint(marks) or (clause.finite and "to" in marks)
    ):  # "was to go"
        return HYPOTHETICAL
    if is_conjecture(tokens, clause):
        return HYPOTHETICAL
    if relation == "conj" and "without" in marks:
        return NEGATED
    if relation == "conj" and governor:
        return governor.context
    if relation in ("root", "parataxis", "conj"):
        return HYPOTHETICAL if "to" in marks else ASSERTED
    if relation in ("acl:relcl", "advcl:relcl"):
        return governor.status if governor and _is_cleft(tokens, governor) else ASSERTED
    if not clause.finite or relation == "xcomp":
        return _nonfinite(tokens, clause, marks)
    return _adverbial(tokens, clause, marks) if relation == "advcl" else _complement(tokens, clause, marks)


def is_direct_speech(tokens: Tokens, clause: Clause) -> bool:
    """Speech is a main clause, though it hangs from its tag."""
    if clause.relation != "ccomp":
        return False
    head, above = clause.head, tokens.heads[clause.head]
    if head < above and tokens.lemmas[above] not in factuality.DOUBTS:
        return True
    return not QUOTATION_MARKS.isdisjoint(tokens.words[min(head, above) : max(head, above)])


def is_inverted(clause: Clause) -> bool:
    """Whether an auxiliary comes before the subject, as in "had she known"."""
    subjects = clause.get("subject")
    auxiliary = clause.first_verb != clause.head or clause.verb == "have"
    return bool(subjects) and auxiliary and clause.first_verb < subjects[0]


def is_conjecture(tokens: Tokens, clause: Clause) -> bool:
    """As in "the rumour that he robbed her" and "her fear was that he robbed her", however parsed."""
    subjects = clause.get("subject")
    if len(subjects) > 1 and tokens.lemmas[subjects[0]] in factuality.CONJECTURES:
        return True
    if not clause.relation.startswith("acl") or "obj" not in clause.dependants:
        return False
    noun = tokens.heads[clause.head]
    if tokens.lower[noun - 1 : noun + 1] == ["no", "way"]:
        return True
    is_content = tokens.lower[noun + 1 : noun + 2] == ["that"] and noun + 1 not in subjects
    return is_content and tokens.lemmas[noun] in factuality.CONJECTURES


def _is_cleft(tokens: Tokens, clause: Clause) -> bool:
    """As "It was not he who saved her"."""
    return any(tokens.lower[token] == "it" for token in clause.get("expl") + clause.get("subject"))


def _cue(tokens: Tokens, clause: Clause) -> str:
    """The verb, adjective or noun that a clause depends on. "Was surprised" counts as an adjective."""
    above = tokens.heads[clause.head]
    word = tokens.lower[above]
    return word if word in factuality.FEELINGS else tokens.lemmas[above]


def _denied_if(above: str) -> str:
    return NEGATED if above == ASSERTED else HYPOTHETICAL


def _nonfinite(tokens: Tokens, clause: Clause, marks: list[str]) -> str:
    governor, cue = clause.governor, _cue(tokens, clause)
    above = governor.status if governor else ASSERTED
    infinitive = "to" in marks if marks else tokens.tags[clause.first_verb] == "VB"
    denied = governor is not None and governor.negated and governor.context == ASSERTED
    if denied and cue in factuality.IRRESISTIBLE and not infinitive:
        return ASSERTED
    complement = clause.relation in ("xcomp", "ccomp")
    if not factuality.PREVENTIONS.isdisjoint(marks) or (
        cue in factuality.REFUSALS and (complement or infinitive)
    ):
        return _denied_if(above)
    if complement or (infinitive and cue in factuality.FEELINGS):
        return above if _is_implied(tokens, governor, cue, marks) else HYPOTHETICAL
    if infinitive or not factuality.PROSPECTS.isdisjoint(marks):
        return HYPOTHETICAL
    if clause.relation == "acl":
        return HYPOTHETICAL if marks else ASSERTED
    if "for" in marks or above == ASSERTED:
        return ASSERTED
    if marks or governor is None or not governor.context == governor.modality == ASSERTED:
        return HYPOTHETICAL
    # The governor is negated. That reaches "did not sit blaming him", but not "did not sit, seeing him".
    detached = clause.head < governor.head or "," in tokens.words[governor.head : clause.head]
    return ASSERTED if detached else NEGATED


def _is_implied(tokens: Tokens, governor: Clause | None, cue: str, marks: list[str]) -> bool:
    if governor and any(tokens.lower[adverb] == "too" for adverb in governor.get("advmod")):
        return False
    if cue in factuality.INHIBITIONS and "to" in marks:
        return False
    if cue == "get" and governor and "obj" not in governor.dependants:  # "have got to go"
        return "to" not in marks
    return (
        cue in factuality.IMPLICATIVES
        or cue in factuality.FEELINGS
        or ("to" not in marks and cue in factuality.WITNESSES)
    )


def _adverbial(tokens: Tokens, clause: Clause, marks: list[str]) -> str:
    if is_inverted(clause) and not marks:
        return HYPOTHETICAL
    as_long_as = bool(marks) and tokens.lower[clause.get("mark")[0] - 1] == "long"
    if as_long_as and tokens.tags[clause.first_verb] != "VBD":
        return HYPOTHETICAL  # "as long as you love him"
    if any(" ".join(tokens.lower[mark : mark + 2]) in factuality.SUPPOSING for mark in clause.get("mark")):
        return HYPOTHETICAL
    governor = clause.governor
    if governor is None or governor.status == ASSERTED:
        return ASSERTED
    if HYPOTHETICAL not in (governor.modality, governor.context):
        return ASSERTED
    openers = marks + [tokens.lower[adverb] for adverb in clause.get("advmod")]
    return ASSERTED if factuality.TIMES.isdisjoint(openers) else HYPOTHETICAL


def _complement(tokens: Tokens, clause: Clause, marks: list[str]) -> str:
    if not marks and is_direct_speech(tokens, clause):
        return ASSERTED
    governor, cue = clause.governor, _cue(tokens, clause)
    above = governor.status if governor else ASSERTED
    presupposed = any(tokens.lower[adverb] in factuality.PRESUPPOSING for adverb in clause.get("advmod"))
    if presupposed or cue in factuality.FACTIVES or cue in factuality.FEELINGS:
        return HYPOTHETICAL if governor and governor.context == HYPOTHETICAL else ASSERTED
    if cue == "deny" or (cue in factuality.FALSEHOODS and governor and governor.verb == "be"):
        return _denied_if(above)
    if cue in factuality.TRUTHS and above == NEGATED:
        return NEGATED
    if governor and any(tokens.lower[adverb] in factuality.FALSELY for adverb in governor.get("advmod")):
        return _denied_if(above)
    if cue in factuality.REPORTS:
        return HYPOTHETICAL if above == NEGATED else above
    return ASKED if cue in factuality.ASKING else HYPOTHETICAL
