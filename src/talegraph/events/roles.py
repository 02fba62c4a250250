"""The role of each argument, from its grammatical relation, its preposition and the kind of thing it is."""

from talegraph.english.grammar import adverbs, prepositions
from talegraph.english.verbs import syntax
from talegraph.events import kinds
from talegraph.events.clauses import Clause
from talegraph.events.participants import antecedent, find_subjects, shared_objects
from talegraph.records.events import Argument
from talegraph.records.reading import Tokens

_LISTED = frozenset({"conj", "appos", "flat"})


class Roles:
    """Gives clauses their arguments. It must meet a clause before those that it holds."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.children, self.deprels, self.lower = tokens.children, tokens.deprels, tokens.lower
        self.pos = tokens.pos

    def arguments(self, clause: Clause) -> tuple[Argument, ...]:
        tokens, dependants = self.tokens, clause.dependants
        found: list[Argument] = []
        clause.subjects = find_subjects(tokens, clause)
        objects = dependants.get("obj") or shared_objects(tokens, clause)
        subject_role = "agent" if not clause.passive else "recipient" if objects else "patient"
        for token in clause.subjects:
            self._add(found, subject_role, token)
        if objects or "iobj" in dependants:
            clause.objects = tuple([antecedent(tokens, token) for token in clause.get("iobj") + objects])
            for token in clause.objects:
                self._add(found, self._object_role(clause, token), token)
        if clause.predicate != clause.head:
            self._add_predicate(found, clause)
        for group, members in dependants.items():
            if group in _MODIFIERS:
                for token in members:
                    _MODIFIERS[group](self, found, clause, token)
        if clause.passive and not any(argument.role == "agent" for argument in found):
            self._add_shared_agents(found, clause)
        return tuple(found)

    def _add(self, found: list[Argument], role: str, token: int, preposition: str = "") -> None:
        found.append(Argument(role, token, preposition))
        for child in self.children[token]:
            if child > token and self.deprels[child] in _LISTED:
                self._add_listed(found, role, child, preposition)

    def _add_listed(self, found: list[Argument], role: str, token: int, preposition: str) -> None:
        """Add a conjunct, which the parser may hang from a surname or take for an apposition."""
        if self.deprels[token] == "flat":
            for child in self.children[token]:
                if self.deprels[child] == "conj":
                    self._add_listed(found, role, child, preposition)
        elif self._is_plain_word(token) and (self.deprels[token] == "conj" or self._is_in_list(token)):
            own = kinds.preposition_of(self.tokens, token) if preposition else ""
            self._add(found, role, token, own or preposition)

    def _is_in_list(self, name: int) -> bool:
        head = self.tokens.heads[name]
        if self.pos[name] != "PROPN" or self.pos[head] != "PROPN":
            return False
        siblings = self.children[name] + self.children[head]
        return any(self.deprels[other] == "conj" and name < other <= name + 5 for other in siblings)

    def _is_plain_word(self, token: int) -> bool:
        """Neither a clause nor denied, as Ned is in "Tom and not Ned"."""
        if self.pos[token] in ("VERB", "AUX"):
            return False
        for child in self.children[token]:
            if self.deprels[child] in ("cop", "nsubj", "orphan") or self.lower[child] == "not":
                return False
        return True

    def _is_transfer(self, clause: Clause) -> bool:
        supersense = self.tokens.supersenses[clause.head]
        return supersense in ("verb.communication", "verb.possession") or clause.verb in syntax.TRANSFERS

    def _object_role(self, clause: Clause, token: int) -> str:
        if clause.verb in syntax.LINKING_A_NOUN:
            return "attribute"
        if self.deprels[token] == "iobj" and ("xcomp" not in clause.dependants or self._is_transfer(clause)):
            return "recipient"
        return "patient"

    def _oblique_role(self, clause: Clause, token: int, preposition: str) -> str:
        tokens = self.tokens
        if kinds.is_time(tokens, token):
            return "time"
        if kinds.is_person(tokens, token):
            if preposition == "with":
                return "companion"
            if preposition == "to" and self._is_transfer(clause):
                return "recipient"
            return "place" if preposition == "in" and self.pos[token] == "PROPN" else "oblique"
        if preposition in prepositions.OF_TIME:
            return "time"
        return "place" if kinds.is_place(tokens, token, preposition) else "oblique"

    def _add_predicate(self, found: list[Argument], clause: Clause) -> None:
        """What follows a copula: "toxic", "a cook", "in the garden", "with Tom"."""
        head, preposition = clause.head, kinds.preposition_of(self.tokens, clause.head)
        if preposition:
            role = self._oblique_role(clause, head, preposition)
        else:
            role = "place" if self.lower[head] in adverbs.OF_PLACE else "attribute"
        self._add(found, role, head, preposition)

    def _add_oblique(self, found: list[Argument], clause: Clause, token: int) -> None:
        preposition = kinds.preposition_of(self.tokens, token)
        if clause.verb in syntax.SERIAL and any(clause.head < verb < token for verb in clause.get("conj")):
            return  # in "came and chatted with her" it belongs to the second verb
        if self.pos[token] == "ADP" and clause.relation == "acl:relcl":  # "the man she smiled at"
            preposition, token = self.lower[token], self.tokens.heads[clause.head]
        token = antecedent(self.tokens, token)
        role = self._oblique_role(clause, token, preposition)
        if preposition == "by" and clause.passive and (role != "time" or self.deprels[token] == "obl:agent"):
            role = "agent"
        self._add(found, role, token, preposition)

    def _add_shared_agents(self, found: list[Argument], clause: Clause) -> None:
        """In "chased and caught by Birkett", one "by" phrase serves both verbs."""
        verbs = [verb for verb in clause.get("conj") if verb <= clause.head + 4]
        if clause.relation == "conj" and clause.governor is not None:
            verbs.append(clause.governor.head)
        for verb in verbs:
            for token in self.children[verb]:
                if self.deprels[token] == "obl:agent" and token > clause.head:
                    self._add(found, "agent", token, "by")

    def _add_adverb(self, found: list[Argument], clause: Clause, token: int) -> None:
        role = kinds.adverb_role(self.lower[token])
        if role is None:
            for child in self.children[token]:  # "ran away with Tom", "came up to her"
                if self.deprels[child] == "obl" and self.lower[token] not in adverbs.OF_COMPARISON:
                    self._add_oblique(found, clause, child)
        elif role != "manner" or clause.predicate == clause.head:  # in "highly toxic" it grades the adjective
            self._add(found, role, token)

    def _add_complement(self, found: list[Argument], clause: Clause, token: int) -> None:
        if self.deprels[token] == "xcomp" and self._is_plain_word(token):
            self._add(found, "attribute", token)
        else:
            found.append(Argument("content", token))

    def _add_adverbial_clause(self, found: list[Argument], clause: Clause, token: int) -> None:
        """A clause of time, or a gerund after a preposition: "thought of leaving"."""
        gerund = self.tokens.tags[token] == "VBG"
        is_marked = any(self.deprels[child] == "mark" for child in self.children[token])
        opener = "mark" if is_marked else "advmod"  # "once" opens no clause in "without once looking"
        for child in self.children[token]:
            word = self.lower[child]
            if word in prepositions.OPENING_TIME_CLAUSE and self.deprels[child] == opener:
                found.append(Argument("time", token, word))
            elif gerund and word in prepositions.BEFORE_GERUND and self.deprels[child] == "mark":
                found.append(Argument("oblique", token, word))


_MODIFIERS = {
    "obl": Roles._add_oblique,
    "advmod": Roles._add_adverb,
    "xcomp": Roles._add_complement,
    "ccomp": Roles._add_complement,
    "advcl": Roles._add_adverbial_clause,
}
