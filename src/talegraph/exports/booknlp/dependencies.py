"""From Universal Dependencies to the parse that spaCy's English models give, which BookNLP's files hold.

There a preposition heads its noun, a copula its complement and a name's last word the name, and conjuncts
form a chain.
"""

from talegraph.english.negation import VERB_NEGATORS
from talegraph.records.reading import Tokens

_RENAMED = {
    "root": "ROOT",
    "obj": "dobj",
    "iobj": "dative",
    "nsubj:pass": "nsubjpass",
    "csubj:pass": "csubjpass",
    "aux:pass": "auxpass",
    "acl:relcl": "relcl",
    "nmod:poss": "poss",
    "nmod:desc": "compound",
    "compound:prt": "prt",
    "cc:preconj": "preconj",
    "det:predet": "predet",
    "discourse": "intj",
    "flat": "compound",
    "cop": "aux",  # a second one
    **dict.fromkeys(("obl", "obl:agent", "obl:unmarked", "nmod:unmarked", "vocative"), "npadvmod"),
    **dict.fromkeys(("fixed", "goeswith", "list", "orphan", "reparandum", "dislocated"), "dep"),
}
_OF_A_CLAUSE = frozenset(
    "nsubj csubj aux mark advcl parataxis discourse vocative expl dislocated punct cc".split()
)
_NOUNS = ("NOUN", "PROPN", "PRON", "NUM", "DET", "SYM")


def english_dependencies(tokens: Tokens) -> tuple[list[int], list[str]]:
    """Each token's head and relation."""
    tree = _Tree(tokens)
    for relation, step in (
        ("flat", tree.name),
        ("cop", tree.copula),
        ("case", tree.preposition),
        ("mark", tree.marker),
    ):
        for token in [token for token, own in enumerate(tokens.deprels) if own == relation]:
            if tree.labels[token] == relation and tree.heads[token] != token:
                step(token, tree.heads[token])
    for token in {tree.heads[token] for token, label in enumerate(tree.labels) if label == "conj"}:
        tree.chain(token)
    return tree.heads, [tree.label(token) for token in range(len(tokens))]


class _Tree:
    """Each step takes a function word and its head. Until `label`, relations keep their universal names."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self.heads, self.labels = list(tokens.heads), list(tokens.deprels)
        self._children = [list(children) for children in tokens.children]

    def _attach(self, token: int, head: int) -> None:
        if self.heads[token] != token:
            self._children[self.heads[token]].remove(token)
        self.heads[token] = head
        if head != token:
            self._children[head].append(token)

    def _swap(self, token: int, head: int, relation: str) -> None:
        """A token takes its head's place, and has it as a dependant."""
        self._attach(token, token if self.heads[head] == head else self.heads[head])
        self._attach(head, token)
        self.labels[token], self.labels[head] = self.labels[head], relation

    def _having(self, head: int, *relations: str) -> list[int]:
        return sorted(
            child for child in self._children[head] if self.labels[child].partition(":")[0] in relations
        )

    def name(self, token: int, head: int) -> None:
        if token > head:
            self._swap(token, head, "compound")
            for child in list(self._children[head]):
                self._attach(child, token)

    def copula(self, token: int, head: int) -> None:
        pos = self._tokens.pos
        kind = "attr" if pos[head] in _NOUNS else {"VERB": "ccomp", "ADV": "advmod"}.get(pos[head], "acomp")
        if outer := [child for child in self._children[head] if self.labels[child].endswith(":outer")]:
            moved, kind = outer, "ccomp"  # "the trouble is that she left"
        else:
            moved = [
                child
                for child in self._children[head]
                if child != token and self._is_clausal(child, token, head)
            ]
        self._swap(token, head, "obl" if self._having(head, "case") else kind)
        for child in moved:
            self._attach(child, token)

    def _is_clausal(self, child: int, copula: int, head: int) -> bool:
        relation = self.labels[child].partition(":")[0]
        if relation == "conj":
            return self._tokens.pos[child] in ("VERB", "AUX") or bool(self._having(child, "cop", "nsubj"))
        is_adverb = relation in ("advmod", "obl") and (child < copula < head or self._negates(child))
        return (
            is_adverb or relation in _OF_A_CLAUSE or (relation == "obl" and self._tokens.pos[head] in _NOUNS)
        )

    def preposition(self, token: int, head: int) -> None:
        if self._tokens.tags[token] == "POS" or self.labels[head] == "nmod:poss":
            return
        self._swap(token, head, "pobj")
        if self.labels[token] not in ("conj", "root"):
            self.labels[token] = "agent" if self.labels[token] == "obl:agent" else "prep"
        for child in self._having(head, "cc", "conj"):
            if self.labels[child] == "cc" or self._having(child, "case"):
                self._attach(child, token)

    def marker(self, token: int, head: int) -> None:
        tags = self._tokens.tags
        if tags[token] == "TO":
            self.labels[token] = "aux"
        elif (
            tags[head] == "VBG"
            and not self._having(head, "nsubj", "aux")
            and self.labels[head] in ("advcl", "acl")
        ):
            self._swap(token, head, "pcomp")
            self.labels[token] = "prep"

    def chain(self, first: int) -> None:
        previous = first
        for conjunct in self._having(first, "conj"):
            for conjunction in self._having(conjunct, "cc"):
                if conjunction < conjunct:
                    self._attach(conjunction, previous)
            self._attach(conjunct, previous)
            previous = conjunct

    def _negates(self, token: int) -> bool:
        return self._tokens.lemmas[token] in VERB_NEGATORS

    def label(self, token: int) -> str:
        relation, head, pos = self.labels[token], self.heads[token], self._tokens.pos[token]
        if relation == "advmod" and self._negates(token):
            return "neg"
        if relation == "xcomp" and pos in ("ADJ", *_NOUNS):
            has_object = self._having(head, "obj") or any(
                self.labels[c] == "aux:pass" for c in self._children[head]
            )
            return "oprd" if has_object else "acomp" if pos == "ADJ" else "attr"
        if relation == "nsubj" and token > head and self._having(head, "expl"):
            return "attr"
        return _RENAMED.get(relation) or relation.partition(":")[0]
