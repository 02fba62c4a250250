"""The role of each argument, from its grammatical relation, its preposition and the kind of thing it is."""

from talegraph.events.clauses import Clause
from talegraph.events.participants import antecedent, find_subjects, shared_objects
from talegraph.records.events import Argument
from talegraph.records.reading import Tokens

PERSONAL_PRONOUNS = frozenset(
    """i me you he him she her we us they them thee thou ye who whom myself yourself himself herself ourselves
    themselves somebody someone anybody anyone everybody everyone nobody""".split()
)

_PLACE_PREPOSITIONS = frozenset(
    """in at on into onto to from toward towards through across along around round near beside behind under
    beneath below above over inside outside within between among amongst by past up down upon off out
    throughout beyond opposite against""".split()
) | {"out of", "next to"}
_PLACES = frozenset(
    {"noun.location", "noun.artifact", "noun.object", "noun.plant", "noun.body", "noun.group"}
)
_TIME_PREPOSITIONS = frozenset({"during", "until", "till", "since", "after", "before", "prior to"})
_TIME_WORDS = frozenset(
    """now then today yesterday tomorrow tonight soon later earlier early late afterwards afterward already
    always often sometimes ever never again once still yet ago recently presently immediately finally
    eventually currently formerly previously lately meanwhile when whenever before long daily usually first
    time day night week month year century decade hour minute moment morning afternoon evening noon midnight
    dawn dusk spring summer autumn winter weekend monday tuesday wednesday thursday friday saturday sunday
    january february march april may june july august september october november december""".split()
)
_PLACE_ADVERBS = frozenset(
    """here there where home abroad upstairs downstairs indoors outdoors inside outside everywhere somewhere
    anywhere nowhere elsewhere nearby hither thither ashore aboard overseas""".split()
)
_MANNER_ADVERBS = frozenset({"well", "hard", "fast", "aloud", "together", "alone", "better", "best", "how"})
_NO_MANNER = frozenset(
    """only really actually probably certainly simply merely hardly scarcely nearly possibly definitely surely
    especially apparently evidently unfortunately fortunately hopefully obviously basically""".split()
)
_TIME_MARKS = frozenset({"when", "whenever", "while", "after", "before", "until", "till", "once"})
_TRANSFERS = frozenset(
    """give send hand offer show tell say speak talk write read pay sell lend owe explain introduce bring pass
    reply whisper call report present deliver mention""".split()
)
_PREDICATE_VERBS = frozenset("be become seem appear remain".split())


class Roles:
    """Gives clauses their arguments. It must meet a governor before the clauses that depend on it."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.children, self.deprels, self.lower = tokens.children, tokens.deprels, tokens.lower
        self.pos, self.supersenses = tokens.pos, tokens.supersenses

    def arguments(self, clause: Clause) -> tuple[Argument, ...]:
        tokens, dependants = self.tokens, clause.dependants
        found: list[Argument] = []
        clause.subjects = find_subjects(tokens, clause)
        objects = dependants.get("obj") or shared_objects(tokens, clause)
        clause.objects = tuple([antecedent(tokens, token) for token in dependants.get("iobj", ()) + objects])
        subject_role = "agent" if not clause.passive else "recipient" if objects else "patient"
        for token in clause.subjects:
            self._add(found, subject_role, token)
        for token in clause.objects:
            self._add(found, self._object_role(clause, token), token)
        if clause.predicate != clause.head:
            self._add_predicate(found, clause)
        for relation, group in dependants.items():
            if add := _MODIFIERS.get(relation):
                for token in group:
                    add(self, found, clause, token)
        if clause.passive and not clause.agents:
            self._add_shared_agents(found, clause)
        return tuple(found)

    def _add(self, found: list[Argument], role: str, token: int, preposition: str = "") -> None:
        """Add the word and its conjuncts, but not the one denied in "Tom and not Ned"."""
        found.append(Argument(role, token, preposition))
        for child in self.children[token]:
            if self.deprels[child] == "conj" and self._is_plain_conjunct(child):
                self._add(found, role, child, preposition and (self._preposition(child) or preposition))

    def _is_plain_conjunct(self, token: int) -> bool:
        return self.pos[token] not in ("VERB", "AUX") and not any(
            self.deprels[child] in ("cop", "nsubj", "orphan") or self.lower[child] == "not"
            for child in self.children[token]
        )

    def _preposition(self, token: int) -> str:
        words = []
        for child in self.children[token]:
            if self.deprels[child] == "case" and self.pos[child] != "PART":
                words.append(self.lower[child])
                words += [self.lower[part] for part in self.children[child] if self.deprels[part] == "fixed"]
        return " ".join(words)

    def _object_role(self, clause: Clause, token: int) -> str:
        if clause.verb in _PREDICATE_VERBS:
            return "attribute"
        if self.deprels[token] != "iobj":
            return "patient"
        addressed = self.supersenses[clause.head] == "verb.communication" or clause.verb in _TRANSFERS
        return "recipient" if addressed or "xcomp" not in clause.dependants else "patient"

    def _is_person(self, token: int) -> bool:
        supersense = self.supersenses[token]
        if supersense:
            return supersense in ("noun.person", "noun.animal")
        return self.pos[token] == "PROPN" or self.lower[token] in PERSONAL_PRONOUNS

    def _is_time(self, token: int) -> bool:
        if self.supersenses[token] == "noun.time":
            return True
        word = self.lower[token]
        if self.pos[token] == "NUM":
            return (len(word) == 4 and word.isdigit()) or ":" in word
        return not self.supersenses[token] and self.tokens.lemmas[token].lower() in _TIME_WORDS

    def _oblique_role(self, clause: Clause, token: int, preposition: str) -> str:
        if self._is_time(token):
            return "time"
        if self._is_person(token):
            if preposition == "with":
                return "companion"
            transfer = self.supersenses[clause.head] in ("verb.communication", "verb.possession")
            if preposition == "to" and (transfer or clause.verb in _TRANSFERS):
                return "recipient"
            return "place" if preposition == "in" and self.pos[token] == "PROPN" else "oblique"
        if preposition in _TIME_PREPOSITIONS:
            return "time"
        if preposition in _PLACE_PREPOSITIONS:
            supersense = self.supersenses[token]
            unknown = not supersense and self.pos[token] == "NOUN" and preposition in ("in", "at")
            if supersense in _PLACES or unknown or self.lower[token] in _PLACE_ADVERBS:
                return "place"
        return "oblique"

    def _add_predicate(self, found: list[Argument], clause: Clause) -> None:
        """What follows a copula: "toxic", "a cook", "in the garden", "with Tom"."""
        head, preposition = clause.head, self._preposition(clause.head)
        if preposition:
            role = self._oblique_role(clause, head, preposition)
        else:
            role = "place" if self.lower[head] in _PLACE_ADVERBS else "attribute"
        self._add(found, role, head, preposition)

    def _add_oblique(self, found: list[Argument], clause: Clause, token: int) -> None:
        preposition = self._preposition(token)
        if self.pos[token] == "ADP" and clause.relation == "acl:relcl":  # "the man she smiled at"
            preposition, token = self.lower[token], self.tokens.heads[clause.head]
        token = antecedent(self.tokens, token)
        role = self._oblique_role(clause, token, preposition)
        if preposition == "by" and clause.passive and role != "time":
            clause.agents += (token,)
            role = "agent"
        self._add(found, role, token, preposition)

    def _add_shared_agents(self, found: list[Argument], clause: Clause) -> None:
        """In "chased and caught by Birkett", one "by" phrase serves both verbs."""
        if clause.relation == "conj" and clause.governor is not None:
            agents = [token for token in clause.governor.agents if token > clause.head]
        else:
            verbs = [verb for verb in clause.get("conj") if verb <= clause.head + 4]
            agents = [t for verb in verbs for t in self.children[verb] if self.deprels[t] == "obl:agent"]
        for token in agents:
            self._add(found, "agent", token, "by")

    def _add_adverb(self, found: list[Argument], clause: Clause, token: int) -> None:
        word = self.lower[token]
        if word in _TIME_WORDS:
            found.append(Argument("time", token))
        elif word in _PLACE_ADVERBS:
            found.append(Argument("place", token))
        elif word in _MANNER_ADVERBS or (word.endswith("ly") and word not in _NO_MANNER):
            if clause.predicate == clause.head:  # in "is highly toxic" it grades the adjective
                self._add(found, "manner", token)
        else:
            for child in self.children[token]:  # "ran away with Tom", "came up to her"
                if self.deprels[child] == "obl" and word not in ("as", "so", "more", "less", "much"):
                    self._add_oblique(found, clause, child)

    def _add_complement(self, found: list[Argument], clause: Clause, token: int) -> None:
        if self.deprels[token] == "xcomp" and self._is_plain_conjunct(token):
            self._add(found, "attribute", token)
        else:
            found.append(Argument("content", token))

    def _add_adverbial_clause(self, found: list[Argument], clause: Clause, token: int) -> None:
        for child in self.children[token]:
            if self.lower[child] in _TIME_MARKS and self.deprels[child] in ("mark", "advmod"):
                found.append(Argument("time", token, self.lower[child]))
                return


_MODIFIERS = {
    "obl": Roles._add_oblique,
    "obl:agent": Roles._add_oblique,
    "obl:unmarked": Roles._add_oblique,
    "advmod": Roles._add_adverb,
    "xcomp": Roles._add_complement,
    "ccomp": Roles._add_complement,
    "advcl": Roles._add_adverbial_clause,
}
