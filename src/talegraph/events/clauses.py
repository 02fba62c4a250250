"""Clauses: a predicate with its dependants sorted by what they do, and the clause that governs it.

This replaces the constituency split in section 3.1 of the edge-labelling paper. In "A is talking to B,
while B is cooking for C" each verb heads a clause, and the second hangs from the first.
"""

import numpy as np

from talegraph.lexicon.lemmas import lemmatise
from talegraph.lexicon.wordnet import is_lemma
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import DEPRELS, UPOS

SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass")
AUXILIARIES = ("aux", "aux:pass", "cop")

# A verb form with one of these relations works as some other kind of word: "a running stream".
_NO_CLAUSE = (
    *AUXILIARIES,
    "amod",
    "case",
    "mark",
    "compound",
    "fixed",
    "flat",
    "goeswith",
    "cc",
    "nmod:desc",
)
# "He was gone" is a perfect, though it looks like a passive.
_PERFECT_WITH_BE = frozenset("go come arrive become return fall rise grow flee depart".split())


class Clause:
    """A working record. Roles and status are filled in later, for governors before their dependants."""

    __slots__ = (
        "agents",
        "context",
        "dependants",
        "governor",
        "head",
        "modality",
        "negated",
        "objects",
        "particle",
        "passive",
        "predicate",
        "relation",
        "status",
        "subjects",
        "verb",
    )

    def __init__(self, tokens: Tokens, head: int, governor: "Clause | None") -> None:
        deprels = tokens.deprels
        dependants: dict[str, tuple[int, ...]] = {}
        for child in tokens.children[head]:
            deprel = deprels[child]
            dependants[deprel] = (*dependants[deprel], child) if deprel in dependants else (child,)
        self.head = head
        self.relation = deprels[head]
        self.dependants = dependants
        self.governor = governor  # the clause headed by this one's head, if that is a clause
        copular = "cop" in dependants and tokens.pos[head] != "VERB"
        self.predicate = dependants["cop"][-1] if copular else head
        self.verb = "be" if copular else _verb(tokens, head)
        self.particle = tokens.lower[dependants["compound:prt"][0]] if "compound:prt" in dependants else ""
        self.passive = tokens.tags[self.predicate] in ("VBN", "VBD") and _is_passive(tokens, self)
        self.subjects: tuple[int, ...] = ()  # grammatical subjects, stated or understood
        self.objects: tuple[int, ...] = ()
        self.agents: tuple[int, ...] = ()  # "by" phrases
        self.context = self.modality = self.status = "asserted"
        self.negated = False

    def has(self, relations: tuple[str, ...]) -> bool:
        return not self.dependants.keys().isdisjoint(relations)

    def get(self, relation: str) -> tuple[int, ...]:
        return self.dependants.get(relation, ())


def _verb(tokens: Tokens, head: int) -> str:
    if tokens.tags[head].startswith(("VB", "MD")):
        return tokens.lemmas[head].lower()
    return lemmatise(tokens.words[head], "VBD")


def _is_passive(tokens: Tokens, clause: Clause) -> bool:
    if clause.verb in _PERFECT_WITH_BE or clause.verb == "be":
        return "obl:agent" in clause.dependants
    if clause.has(("aux:pass", "nsubj:pass", "obl:agent")):
        # "'s" can be "has", and a passive seldom has an object.
        return not (clause.get("obj") and any(tokens.lower[aux] == "'s" for aux in clause.get("aux:pass")))
    if tokens.tags[clause.head] != "VBN" or "obj" in clause.dependants:
        return False
    if clause.has(AUXILIARIES):
        return tokens.lemmas[max(clause.get("aux") + clause.get("cop"))] == "be"
    if clause.relation == "conj":
        return clause.governor is not None and (clause.governor.passive or clause.governor.verb == "be")
    return clause.relation in ("acl", "advcl", "xcomp", "ccomp")


def _among(codes: np.ndarray, names: tuple[str, ...], wanted: tuple[str, ...]) -> np.ndarray:
    return np.array([name in wanted for name in names])[codes]


def _clause_heads(tokens: Tokens) -> list[int]:
    def governs(*relations: str) -> np.ndarray:
        found = np.zeros(len(tokens), bool)
        found[tokens.head[_among(tokens.deprel, DEPRELS, relations)]] = True
        return found

    verbal = _among(tokens.upos, UPOS, ("VERB", "AUX")) & ~_among(tokens.deprel, DEPRELS, _NO_CLAUSE)
    heads = verbal | governs("cop")
    for token in np.flatnonzero(governs("nsubj") & governs("obj") & ~heads).tolist():
        heads[token] = is_lemma(lemmatise(tokens.words[token], "VBD"), "verb")  # a verb tagged as a noun
    return np.flatnonzero(heads).tolist()


def find_clauses(tokens: Tokens) -> list[Clause]:
    """Every clause, each after the one that governs it."""
    heads = tokens.heads
    waiting = dict.fromkeys(clause_heads := _clause_heads(tokens))
    clauses: dict[int, Clause] = {}
    for head in clause_heads:
        chain = []
        while head in waiting:
            del waiting[head]
            chain.append(head)
            head = heads[head]
        for head in reversed(chain):
            clauses[head] = Clause(tokens, head, clauses.get(heads[head]))
    return list(clauses.values())
