"""The subjects and objects of a clause, also where grammar leaves them unsaid.

coordination   Ned dropped the sack and [Ned] kicked Birkett.   Birkett chased [Ned] and caught Ned.
control        Dorothy persuaded Hester [Hester] to release Lionel.
relatives      Beatrice, whom [Beatrice] Olivia had raised.     The man she loved [the man].
participles    [Nora] Seeing Tom, Nora ran.
"""

from functools import lru_cache

from talegraph.events.clauses import SUBJECTS, Clause
from talegraph.lexicon.wordnet import senses
from talegraph.records.reading import Tokens

_RELATIVE_PRONOUNS = frozenset({"who", "whom", "which", "that"})
_RELATIVE_CLAUSES = ("acl:relcl", "advcl:relcl")
_SUBJECT_CONTROL = frozenset({"promise", "vow", "swear", "threaten", "offer", "strike"})
# "Thanked him for coming", "accused him of lying", "kept him from leaving": the object does it.
_OBJECT_CONTROL_MARKS = frozenset({"for", "of", "from", "into", "against"})
_SENDING = frozenset("send bring invite leave call summon employ hire pay engage get use".split())
# "The day she left" has no missing object.
_ADVERBIAL_ANTECEDENTS = frozenset(
    "time day night moment minute instant hour year week morning evening way reason place manner".split()
)
_INTRANSITIVE_FRAMES = frozenset({1, 2, 4, 22})
_TRANSITIVE_FRAMES = frozenset({8, 9, 10, 11})


@lru_cache(maxsize=1 << 14)
def needs_object(verb: str) -> bool:
    """Whether the verb is seldom used alone: "chased and caught him", but not "turned and kissed him"."""
    alone = total = 0.0
    for sense in senses(verb, "verb"):
        total += sense.uses + 0.2
        if sense.frames & _INTRANSITIVE_FRAMES:
            alone += (sense.uses + 0.2) * (0.5 if sense.frames & _TRANSITIVE_FRAMES else 1)
    return alone < 0.15 * total


def antecedent(tokens: Tokens, token: int) -> int:
    """The noun that a relative pronoun stands for. Any other word stands for itself."""
    if tokens.lower[token] not in _RELATIVE_PRONOUNS:
        return token
    heads, deprels = tokens.heads, tokens.deprels
    above = heads[token]
    if tokens.lower[token] == "that" and (tokens.tags[token] == "DT" or above < token):
        return token
    while deprels[above] in ("conj", "xcomp", "ccomp", "advcl") and heads[above] != above:
        above = heads[above]
    return heads[above] if deprels[above] in _RELATIVE_CLAUSES and heads[above] < token else token


def find_subjects(tokens: Tokens, clause: Clause) -> tuple[int, ...]:
    dependants = clause.dependants
    for relation in SUBJECTS:
        if relation in dependants:
            return (antecedent(tokens, dependants[relation][-1]),)
    relation, above = clause.relation, tokens.heads[clause.head]
    if "nmod:poss" in dependants and clause.predicate == clause.head:
        return dependants["nmod:poss"]
    if relation in ("acl", "acl:relcl"):
        return _subjects_from_noun(tokens, clause, above)
    governor = clause.governor
    if governor is None:
        return _subjects_through_adjective(tokens, above) if relation in ("xcomp", "advcl", "conj") else ()
    if relation == "conj":
        return () if is_bare_command(tokens, clause) else governor.subjects
    if relation == "xcomp" or (relation == "advcl" and _object_controls(tokens, clause, governor)):
        if governor.objects and governor.verb not in _SUBJECT_CONTROL:
            return governor.objects[:1]
        return () if "expl" in governor.dependants else governor.subjects
    if relation == "advcl" or (relation == "parataxis" and tokens.tags[clause.head] in ("VBD", "VBG")):
        return () if is_speech_tag(tokens, clause) else governor.subjects
    return ()


def is_bare_command(tokens: Tokens, clause: Clause) -> bool:
    """An imperative joined to a statement: "I am tired, so help me"."""
    governor = clause.governor
    return (
        governor is not None
        and tokens.tags[clause.predicate] == "VB"
        and tokens.tags[governor.predicate] in ("VBZ", "VBD")
        and "mark" not in clause.dependants
        and "xcomp" not in governor.dependants
        and not clause.verb.endswith("t")  # "put", "let" and "hit" may be in the past
    )


def is_speech_tag(tokens: Tokens, clause: Clause) -> bool:
    return clause.head > 0 and tokens.words[clause.head - 1] in ('"', "'")


def _object_controls(tokens: Tokens, clause: Clause, governor: Clause) -> bool:
    if not governor.objects or clause.head < governor.objects[0]:
        return False
    marks = [tokens.lower[mark] for mark in clause.get("mark")]
    if marks == ["to"]:
        return governor.verb in _SENDING
    animate = (
        tokens.pos[governor.objects[0]] != "NOUN" or tokens.supersenses[governor.objects[0]] == "noun.person"
    )
    return animate and not _OBJECT_CONTROL_MARKS.isdisjoint(marks)


def _subjects_from_noun(tokens: Tokens, clause: Clause, noun: int) -> tuple[int, ...]:
    """In "a girl selling eels" the girl sells; in "his wish to marry" and "had a wish to marry", he marries."""
    if "mark" not in clause.dependants or clause.passive:
        return (noun,)
    if tokens.supersenses[noun] == "noun.person" or tokens.pos[noun] in ("ADJ", "PROPN"):
        return (noun,) if "obj" in clause.dependants or not needs_object(clause.verb) else ()
    owners = tuple(child for child in tokens.children[noun] if tokens.deprels[child] == "nmod:poss")
    return owners or (_stated_subjects(tokens, tokens.heads[noun]) if tokens.deprels[noun] == "obj" else ())


def _subjects_through_adjective(tokens: Tokens, adjective: int) -> tuple[int, ...]:
    """In "Eager to please her, Tom bowed", the adjective stands between the two verbs."""
    if tokens.pos[adjective] != "ADJ" or tokens.deprels[adjective] not in ("xcomp", "advcl", "conj"):
        return ()
    verb = tokens.heads[adjective]
    objects = tuple(child for child in tokens.children[verb] if tokens.deprels[child] == "obj")
    return objects if objects and tokens.deprels[adjective] == "xcomp" else _stated_subjects(tokens, verb)


def _stated_subjects(tokens: Tokens, verb: int) -> tuple[int, ...]:
    return tuple(
        antecedent(tokens, child) for child in tokens.children[verb] if tokens.deprels[child] in SUBJECTS
    )


def shared_objects(tokens: Tokens, clause: Clause) -> tuple[int, ...]:
    """The object of a verb that is coordinated with this one, or the noun that a bare relative describes."""
    if clause.passive or clause.predicate != clause.head:
        return ()
    governor = clause.governor
    if clause.relation == "conj" and governor is not None:
        later = tuple(token for token in governor.get("obj") if token > clause.head)
        return later or _object_of_next(tokens, clause, governor.get("conj") + clause.get("conj"))
    if "conj" in clause.dependants and (found := _object_of_next(tokens, clause, clause.get("conj"))):
        return found
    if clause.relation == "xcomp" and governor is not None and not governor.objects:
        return () if clause.has(("xcomp", "ccomp")) else relative_gap(tokens, governor, clause)
    return () if clause.has(("xcomp", "ccomp")) else relative_gap(tokens, clause, clause)


def _object_of_next(tokens: Tokens, clause: Clause, conjuncts: tuple[int, ...]) -> tuple[int, ...]:
    last = clause.head
    for conjunct in sorted(conjuncts):
        if conjunct <= last:
            continue
        if any(pos not in ("PUNCT", "CCONJ") for pos in tokens.pos[last + 1 : conjunct]):
            break
        if objects := tuple(child for child in tokens.children[conjunct] if tokens.deprels[child] == "obj"):
            return objects if needs_object(clause.verb) else ()
        last = conjunct
    return ()


def relative_gap(tokens: Tokens, relative: Clause, clause: Clause) -> tuple[int, ...]:
    """The noun that `relative` describes, if nothing stands for it and `clause` leaves room for it."""
    if relative.relation != "acl:relcl" or not relative.has(SUBJECTS):
        return ()
    noun = tokens.heads[relative.head]
    if tokens.lemmas[noun] in _ADVERBIAL_ANTECEDENTS or relative.verb == "be":
        return ()
    if any(tag[0] == "W" for tag in tokens.tags[noun + 1 : relative.head]):
        return ()
    stranded = any(tokens.pos[child] == "ADP" for child in clause.get("obl"))
    return () if stranded else (noun,)
