"""The subjects and objects of a clause, also where grammar leaves them unsaid.

coordination   Ned dropped the sack and [Ned] kicked Birkett.   Birkett chased [Ned] and caught Ned.
control        Dorothy persuaded Hester [Hester] to release Lionel.
relatives      Beatrice, whom [Beatrice] Olivia had raised.     The man she loved [the man].
participles    [Nora] Seeing Tom, Nora ran.
"""

from functools import lru_cache

from talegraph.english.grammar import prepositions, tags
from talegraph.english.grammar.function_words import (
    ADVERBIAL_ANTECEDENTS,
    RELATIVE_PRONOUNS,
)
from talegraph.english.grammar.punctuation import STRAIGHT_QUOTATION_MARKS
from talegraph.english.people.pronouns import (
    is_reflexive,
)
from talegraph.english.verbs import syntax
from talegraph.english.wordnet.synsets import senses
from talegraph.events.clauses import Clause
from talegraph.events.kinds import is_person
from talegraph.records.reading import Tokens

_RELATIVE_CLAUSES = ("acl:relcl", "advcl:relcl")


@lru_cache(maxsize=1 << 14)
def _needs_object(verb: str) -> bool:
    """Whether the verb is seldom used alone: "chased and caught him", but not "turned and kissed him"."""
    known = senses(verb, "verb")
    if known and (
        9 in known[0].frames or known[0].frames <= syntax.TRANSITIVE_FRAMES
    ):  # 9 is "----s somebody"
        return True
    alone = sum(
        (sense.uses + 0.2) * (0.5 if sense.frames & syntax.TRANSITIVE_FRAMES else 1)
        for sense in known
        if sense.frames & syntax.INTRANSITIVE_FRAMES
    )
    return alone < 0.15 * sum(sense.uses + 0.2 for sense in known)


def antecedent(tokens: Tokens, token: int) -> int:
    """The noun that a relative pronoun stands for. Any other word stands for itself."""
    if tokens.lower[token] not in RELATIVE_PRONOUNS:
        return token
    heads, deprels = tokens.heads, tokens.deprels
    above = heads[token]
    if tokens.lower[token] == "that" and (tokens.tags[token] == "DT" or above < token):
        return token
    while deprels[above] in ("conj", "xcomp", "ccomp", "advcl") and heads[above] != above:
        above = heads[above]
    return heads[above] if deprels[above] in _RELATIVE_CLAUSES and heads[above] < token else token


def find_subjects(tokens: Tokens, clause: Clause) -> tuple[int, ...]:
    if stated := clause.dependants.get("subject"):
        if len(stated) > 1:
            return _among_several(tokens, clause, stated)
        return (antecedent(tokens, stated[0]),)
    if "nmod:poss" in clause.dependants and clause.predicate == clause.head:
        return clause.dependants["nmod:poss"]  # "his leaving her"
    if clause.relation in ("acl", "acl:relcl"):
        return _subjects_from_noun(tokens, clause)
    if clause.governor is not None:
        return _subjects_from_governor(tokens, clause, clause.governor)
    if clause.finite and clause.outer is None:
        return _stray_subject(tokens, clause)
    return _subjects_through_adjective(tokens, clause)


def _among_several(tokens: Tokens, clause: Clause, stated: tuple[int, ...]) -> tuple[int, ...]:
    """Several subjects are a parser's error: a list of names left unjoined, or one subject and a stray."""
    before = tuple(subject for subject in stated if subject < clause.head) or stated[:1]
    if tokens.pos[before[0]] == "PROPN" and "and" in tokens.lower[before[0] : clause.head]:
        return before
    return (antecedent(tokens, before[-1]),)


def _subjects_from_governor(tokens: Tokens, clause: Clause, governor: Clause) -> tuple[int, ...]:
    relation = clause.relation
    if relation == "conj":
        return () if _is_command_after_statement(tokens, clause, governor) else governor.subjects
    controlled = relation == "xcomp" or (relation == "advcl" and _object_controls(tokens, clause, governor))
    if controlled and governor.objects and governor.verb not in syntax.SUBJECT_CONTROL:
        return governor.subjects if is_reflexive(tokens.lower[governor.objects[0]]) else governor.objects[:1]
    if "expl" in governor.dependants or (governor.verb == "be" and _is_dummy(tokens, governor.subjects)):
        return ()  # "it was time to go"
    if relation in ("xcomp", "advcl") or (
        relation == "parataxis" and tokens.tags[clause.head] in ("VBD", "VBG")
    ):
        speech_tag = clause.head > 0 and tokens.words[clause.head - 1] in STRAIGHT_QUOTATION_MARKS
        return () if speech_tag and relation != "xcomp" else governor.subjects
    return ()


def _is_dummy(tokens: Tokens, subjects: tuple[int, ...]) -> bool:
    return bool(subjects) and tokens.lower[subjects[0]] == "it"


def _is_command_after_statement(tokens: Tokens, clause: Clause, governor: Clause) -> bool:
    """As in "It is late, so help me"."""
    return (
        tokens.tags[clause.first_verb] == "VB"
        and tokens.tags[governor.predicate] in tags.NARRATING
        and "mark" not in clause.dependants
        and "xcomp" not in governor.dependants
        and not clause.verb.endswith("t")  # "put", "let" and "hit" may be in the past
    )


def _object_controls(tokens: Tokens, clause: Clause, governor: Clause) -> bool:
    objects = governor.objects
    if not objects or clause.head < objects[0] or not is_person(tokens, objects[0]):
        return False
    marks = [tokens.lower[mark] for mark in clause.get("mark")]
    return (
        governor.verb in syntax.SENDING
        if marks == ["to"]
        else not prepositions.OF_OBJECT_CONTROL.isdisjoint(marks)
    )


def _subjects_from_noun(tokens: Tokens, clause: Clause) -> tuple[int, ...]:
    """In "a girl selling eels" the girl sells. In "his wish to go" and "he had a wish to go", he goes."""
    noun = tokens.heads[clause.head]
    if "mark" not in clause.dependants or clause.passive:
        return (noun,)
    if tokens.pos[noun] == "ADJ" or is_person(tokens, noun):
        return (noun,) if "obj" in clause.dependants or not _needs_object(clause.verb) else ()
    if owners := tuple(child for child in tokens.children[noun] if tokens.deprels[child] == "nmod:poss"):
        return owners
    outer = clause.outer
    if outer is None or outer.head != tokens.heads[noun] or tokens.deprels[noun] not in ("obj", "obl"):
        return ()
    return outer.objects[:1] if "iobj" in outer.dependants else outer.subjects  # "gave her leave to go"


def _subjects_through_adjective(tokens: Tokens, clause: Clause) -> tuple[int, ...]:
    """In "Eager to please her, Tom bowed", an adjective stands between the two verbs."""
    between, outer = tokens.heads[clause.head], clause.outer
    if outer is None or clause.relation not in ("xcomp", "advcl", "conj"):
        return ()
    if tokens.pos[between] not in ("ADJ", "ADV"):
        return ()
    if outer.head != tokens.heads[between] or "expl" in outer.dependants:
        return ()
    return outer.objects[:1] if outer.objects and tokens.deprels[between] == "xcomp" else outer.subjects


def _stray_subject(tokens: Tokens, clause: Clause) -> tuple[int, ...]:
    """A finite verb needs a subject. Where the parse has none, take the name before it or the root noun."""
    before, above = clause.first_verb - 1, tokens.heads[clause.head]
    if before >= tokens.sentences[tokens.sentence_of[clause.head]][0] and tokens.pos[before] == "PROPN":
        return (before,)
    return (above,) if above < clause.head and is_person(tokens, above) else ()


def shared_objects(tokens: Tokens, clause: Clause) -> tuple[int, ...]:
    """The object of a verb that is coordinated with this one, or the noun that a bare relative describes."""
    if clause.passive or clause.predicate != clause.head:
        return ()
    after = clause.head + 1
    if after < len(tokens) and tokens.deprels[after] == "flat" and tokens.heads[after] < clause.head:
        return (after,)  # the parser has run two names together across a verb that it does not know
    relation, governor, conjuncts = clause.relation, clause.governor, clause.get("conj")
    if relation == "conj" and governor is not None:
        for token in governor.objects:
            if clause.head < token <= clause.head + 6:
                return (token,)
        conjuncts += governor.get("conj")
    if conjuncts and (found := _object_of_next(tokens, clause, conjuncts)):
        return found
    if relation == "acl:relcl":
        return _relative_gap(tokens, clause, clause)
    if relation == "xcomp" and governor and governor.relation == "acl:relcl" and not governor.objects:
        return _relative_gap(tokens, governor, clause)
    return ()


def _object_of_next(tokens: Tokens, clause: Clause, conjuncts: tuple[int, ...]) -> tuple[int, ...]:
    """The object that ends a row of verbs with nothing between them."""
    last = clause.head
    while last + 2 < len(tokens) and tokens.pos[last + 1] in ("PUNCT", "CCONJ"):
        last += 3 if tokens.pos[last + 2] == "CCONJ" else 2
        if last not in conjuncts and (last >= len(tokens) or tokens.heads[last] not in conjuncts):
            break
        if objects := tuple(child for child in tokens.children[last] if tokens.deprels[child] == "obj"):
            changes = tokens.supersenses[clause.head] == "verb.change"  # "he softened and kissed her"
            return objects if _needs_object(clause.verb) and not changes else ()
    return ()


def _relative_gap(tokens: Tokens, relative: Clause, clause: Clause) -> tuple[int, ...]:
    """The noun that `relative` describes, if nothing stands for it and `clause` leaves room for it."""
    noun = tokens.heads[relative.head]
    if (
        "subject" not in relative.dependants
        or "xcomp" in clause.dependants
        or "ccomp" in clause.dependants
        or relative.verb == "be"
        or tokens.lemmas[noun] in ADVERBIAL_ANTECEDENTS
        or any(tag[0] == "W" for tag in tokens.tags[noun + 1 : relative.head])
        or any(tokens.pos[oblique] == "ADP" for oblique in clause.get("obl"))
    ):
        return ()
    return (noun,)
