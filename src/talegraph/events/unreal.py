"""Stretches of text in which nothing really happens: dreams, fantasies, plans, and tales that are taken back.

    In her dream, [Ann kissed Tom. He bowed.] Then she woke.
    The plan was simple. [Ann distracts the guard, and Tom robs him.]
    They said [that Tom had robbed her]. It was a lie.

A clause's own grammar does not show this, so it overrules the status that the clause was given.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from talegraph.english import unreality
from talegraph.english.grammar import tags
from talegraph.english.grammar.function_words import DEFINITE_DETERMINERS
from talegraph.english.verbs import factuality
from talegraph.events.clauses import Clause
from talegraph.events.kinds import is_person, preposition_of
from talegraph.records.events import ASSERTED, NEGATED
from talegraph.records.reading import Tokens

_LONGEST_DREAM = 400  # tokens, within which the dreamer must wake for it to outlast its paragraph

_SETTINGS = unreality.DREAMS | unreality.FANTASIES | unreality.SEATS_OF_FANCY
_RETRACTIONS = unreality.DREAMS | unreality.FANTASIES | unreality.HAPPENING
_CUES = _SETTINGS | _RETRACTIONS | unreality.IMAGINING | unreality.PLANS
_CUES |= factuality.FALSEHOODS | factuality.TRUTHS


def unreal_clauses(tokens: Tokens, clauses: Mapping[int, Clause]) -> Iterator[Clause]:
    """`clauses` are by their heads, and have their statuses and participants."""

    def within(run: range) -> list[Clause]:
        return [clauses[token] for token in run if token in clauses]

    for cue in np.flatnonzero(tokens.lemmas_among(_CUES)).tolist():
        own, above = clauses.get(cue), clauses.get(tokens.heads[cue])
        if own and _points_back(tokens, own):
            if _unmakes(tokens, own):
                yield from within(range(_paragraph_before(tokens, cue), cue))
            elif _belies(tokens, own):
                start, _ = tokens.sentences[max(tokens.sentence_of[cue] - 1, 0)]
                yield from filter(_is_reported, within(range(start, cue)))
        elif above and above.status == ASSERTED and _opens_plan(tokens, cue, above):
            told = within(range(above.head + 1, _paragraph_end(tokens, cue)))
            if not _is_present(tokens, above):
                yield from (clause for clause in told if _is_present(tokens, clause))
        elif (opening := _start_of_fancy(tokens, cue, own, above)) is not None:
            yield from within(range(opening, _end_of_fancy(tokens, cue)))


def _start_of_fancy(tokens: Tokens, cue: int, own: Clause | None, above: Clause | None) -> int | None:
    lemma = tokens.lemmas[cue]
    if own and own.predicate == cue:  # "dreamed that ...", "pictured it"
        is_told = own.status == ASSERTED and tokens.tags[cue] in tags.NARRATING and own.relation == "root"
        return cue + 1 if is_told and lemma in unreality.DREAMING | unreality.IMAGINING else None
    if above is None or lemma not in _SETTINGS:
        return None
    if lemma in unreality.DREAMS and above.verb == "have" and above.status == ASSERTED:
        return cue + 1 if tokens.tags[cue] == "NN" and tokens.deprels[cue] == "obj" else None
    is_definite = any(
        tokens.deprels[child] == "nmod:poss" or tokens.lemmas[child] in DEFINITE_DETERMINERS
        for child in tokens.children[cue]
    )
    if preposition_of(tokens, cue) != "in" or not is_definite:  # "as in a dream" only compares
        return None
    first, _ = tokens.sentences[tokens.sentence_of[cue]]
    is_fronted = "in" in tokens.lower[first : first + 2] and cue < above.head
    if lemma in unreality.SEATS_OF_FANCY:
        is_act = any(is_person(tokens, token) for token in above.subjects) and above.verb != "be"
        return cue if is_fronted and is_act else None
    return first if is_fronted else min(cue, above.head)


def _end_of_fancy(tokens: Tokens, cue: int) -> int:
    """Where the dreamer wakes. Failing that, a dream fills its paragraph or its quotation, "in her
    imagination" holds for its sentence, and "she imagined" for no more than its grammar or a colon shows.
    """
    is_dream = tokens.lemmas[cue] in unreality.DREAMS
    paragraph_end = _paragraph_end(tokens, cue)
    limit = max(paragraph_end, min(cue + _LONGEST_DREAM, len(tokens))) if is_dream else paragraph_end
    for token in range(cue, limit):
        is_sleep = tokens.pos[token] != "ADV" or token < paragraph_end
        if tokens.lemmas[token] in unreality.WAKING and is_sleep:
            return token
        is_fronted = tokens.deprels[token].startswith("obl") and token < tokens.heads[token] < paragraph_end
        if is_dream and is_fronted and tokens.lemmas[token] in unreality.MORNINGS:
            return token
    if not is_dream:
        _, sentence_end = tokens.sentences[tokens.sentence_of[cue]]
        return sentence_end if tokens.pos[cue] != "VERB" or ":" in tokens.words[cue:sentence_end] else cue
    start = int(tokens.paragraph_starts[tokens.paragraph_of[cue]])
    is_spoken = tokens.words[start:cue].count('"') % 2 == 1 and '"' in tokens.words[cue:paragraph_end]
    return tokens.words.index('"', cue) if is_spoken else paragraph_end


def _opens_plan(tokens: Tokens, noun: int, clause: Clause) -> bool:
    return tokens.lemmas[noun] in unreality.PLANS and noun in clause.subjects


def _is_present(tokens: Tokens, clause: Clause) -> bool:
    return tokens.tags[clause.first_verb] in tags.PRESENT


def _points_back(tokens: Tokens, clause: Clause) -> bool:
    """Whether its subject is an "it" or a "that" which no clause of its own explains."""
    subjects = clause.get("subject")
    is_explained = any(group in clause.dependants for group in ("expl", "ccomp", "acl", "acl:relcl", "advcl"))
    return not is_explained and any(tokens.lower[token] in unreality.PRO_FORMS for token in subjects)


def _unmakes(tokens: Tokens, clause: Clause) -> bool:
    """As "It was only a dream" and "None of it happened" do."""
    lemma = tokens.lemmas[clause.head]
    if lemma in unreality.HAPPENING:
        return clause.status == NEGATED and tokens.lower[clause.get("subject")[0]] == "none"
    return lemma in _RETRACTIONS and clause.status == ASSERTED and not preposition_of(tokens, clause.head)


def _belies(tokens: Tokens, clause: Clause) -> bool:
    lemma = tokens.lemmas[clause.head]
    if clause.status == NEGATED:
        return lemma in factuality.TRUTHS or (lemma in unreality.HAPPENING and clause.modality == ASSERTED)
    return clause.status == ASSERTED and lemma in factuality.FALSEHOODS and clause.verb == "be"


def _is_reported(clause: Clause) -> bool:
    if clause.relation == "conj" and clause.governor:
        return _is_reported(clause.governor)
    return clause.relation == "ccomp"


def _paragraph_end(tokens: Tokens, token: int) -> int:
    following = tokens.paragraph_of[token] + 1
    return (
        int(tokens.paragraph_starts[following]) if following < len(tokens.paragraph_starts) else len(tokens)
    )


def _paragraph_before(tokens: Tokens, token: int) -> int:
    """The start of the paragraph that holds the sentence before this token's."""
    start, _ = tokens.sentences[max(tokens.sentence_of[token] - 1, 0)]
    return int(tokens.paragraph_starts[tokens.paragraph_of[start]])
