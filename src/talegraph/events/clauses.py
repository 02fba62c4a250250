"""Clauses: a predicate with its dependants sorted by what they do, and the clause that governs it.

This replaces the constituency split in section 3.1 of the edge-labelling paper. In "A is talking to B,
while B is cooking for C" each verb heads a clause, and the second hangs from the first.
"""

import numpy as np

from talegraph.english.grammar import tags
from talegraph.english.verbs import syntax
from talegraph.english.wordnet.lemmas import lemmatise
from talegraph.english.wordnet.synsets import is_lemma
from talegraph.records.events import ASSERTED
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import DEPRELS

_SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass")
_AUXILIARIES = ("aux", "aux:pass", "cop")
# A verb form with one of these relations works as some other kind of word: "a running stream".
_NO_CLAUSE = (*_AUXILIARIES, "amod", "case", "mark", "compound", "fixed", "flat", "goeswith", "cc")
_GROUP_OF = {deprel: deprel for deprel in DEPRELS} | dict.fromkeys(_SUBJECTS, "subject")
_GROUP_OF |= {"aux:pass": "aux", "cop": "aux", "obl:agent": "obl", "obl:unmarked": "obl"}


class Clause:
    """A working record. Participants and status are filled in later, for outer clauses first.

    `dependants` groups the head's children by relation, with all kinds of subject under "subject",
    auxiliaries and the copula under "aux", and all kinds of oblique under "obl".
    """

    def __init__(self, tokens: Tokens, head: int, outer: "Clause | None") -> None:
        deprels = tokens.deprels
        dependants: dict[str, tuple[int, ...]] = {}
        for child in tokens.children[head]:
            if (group := _GROUP_OF[deprels[child]]) in dependants:
                dependants[group] += (child,)
            else:
                dependants[group] = (child,)
        self.subjects: tuple[int, ...] = ()  # grammatical subjects, stated or understood
        self.objects: tuple[int, ...] = ()
        self.context = self.modality = self.status = ASSERTED
        self.negated = False
        self.head = self.predicate = self.first_verb = head
        self.relation = deprels[head]
        self.dependants = dependants
        self.outer = outer  # the nearest clause that holds this one
        self.governor = outer if outer and outer.head == tokens.heads[head] else None  # if it does directly
        if auxiliaries := dependants.get("aux"):
            self.first_verb = auxiliaries[0]
            if tokens.pos[head] != "VERB":
                self.predicate = next((aux for aux in auxiliaries if deprels[aux] == "cop"), head)
        tag = tokens.tags[self.predicate]
        verbal = tag[0] == "V" or tag == "MD"
        self.verb = (
            tokens.lemmas[self.predicate] if verbal else lemmatise(tokens.words[self.predicate], "VBD")
        )
        self.particle = tokens.lower[dependants["compound:prt"][0]] if "compound:prt" in dependants else ""
        self.finite = tokens.tags[self.first_verb] in tags.FINITE
        self.passive = (tag == "VBN" or (tag == "VBD" and bool(auxiliaries))) and _is_passive(tokens, self)

    def get(self, group: str) -> tuple[int, ...]:
        return self.dependants.get(group, ())


def _is_passive(tokens: Tokens, clause: Clause) -> bool:
    if clause.verb in syntax.NEVER_PASSIVE:
        return False
    transitive = "obj" in clause.dependants
    if auxiliaries := clause.get("aux"):
        if tokens.lower[auxiliaries[-1]] == "'s":  # it may be "has"
            return not transitive and tokens.deprels[auxiliaries[-1]] != "aux"
        return tokens.lemmas[auxiliaries[-1]] in syntax.PASSIVE_AUXILIARIES
    if any(tokens.deprels[oblique] == "obl:agent" for oblique in clause.get("obl")):
        return True
    if transitive or "iobj" in clause.dependants:
        return False
    if clause.relation == "conj":
        return clause.governor is not None and (clause.governor.passive or clause.governor.verb == "be")
    return clause.relation in ("acl", "advcl", "xcomp", "ccomp")


def _clause_heads(tokens: Tokens) -> list[int]:
    def governs(relation: str) -> np.ndarray:
        return tokens.dependants(relation) >= 0

    verbal = tokens.with_pos("VERB", "AUX") & ~tokens.with_deprel(*_NO_CLAUSE)
    heads = verbal | governs("cop")
    for token in np.flatnonzero(governs("nsubj") & governs("obj") & ~heads).tolist():
        heads[token] = is_lemma(lemmatise(tokens.words[token], "VBD"), "verb")  # a verb tagged as a noun
    return np.flatnonzero(heads).tolist()


def find_clauses(tokens: Tokens) -> list[Clause]:
    """Every clause, each after the one that holds it."""
    heads = _clause_heads(tokens)
    clauses: dict[int, Clause] = {}
    is_head = set(heads)
    for head in heads:
        if head not in clauses:
            _add_clause(tokens, head, is_head, clauses)
    return list(clauses.values())


def _add_clause(tokens: Tokens, head: int, is_head: set[int], clauses: dict[int, Clause]) -> Clause:
    """Add the clauses that hold this one, if they are not there yet, and then this one."""
    heads, outer = tokens.heads, None
    above = heads[head]
    while above not in is_head and heads[above] != above:
        above = heads[above]
    if above != head and above in is_head:
        outer = clauses.get(above) or _add_clause(tokens, above, is_head, clauses)
    clauses[head] = clause = Clause(tokens, head, outer)
    return clause
