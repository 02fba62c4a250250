"""Corrections that the speakers and references should follow: speech, pronouns and narrators."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from talegraph.cast.corrections.names import find_person
from talegraph.cast.corrections.who import in_force, token_at, tokens_of
from talegraph.cast.names.genders import GENDERS
from talegraph.cast.prose import Prose
from talegraph.cast.quotations.tags import find_tag
from talegraph.cast.quotations.utterances import Utterance
from talegraph.cast.resolved_names import NOBODY, ResolvedNames
from talegraph.records.cast import Correction
from talegraph.records.reading import Tokens


def with_speech(prose: Prose, corrections: Sequence[Correction]) -> Prose:
    """With the speech that was missed, and without what was wrongly taken for speech."""
    tokens, utterances = prose.tokens, prose.utterances
    for each in in_force(corrections, "speech", "no-speech", document=prose.document.id):
        if each.action == "no-speech":
            token = token_at(tokens, each.position)
            utterances = [u for u in utterances if not u.start <= token < u.end]
        elif span := tokens_of(tokens, each):
            start, end = _with_marks(tokens, span)
            before, after = (
                [u for u in utterances if u.end <= start],
                [u for u in utterances if u.start >= end],
            )
            floor, ceiling = before[-1].end if before else 0, after[0].start if after else len(tokens)
            tag, hearer = find_tag(tokens, start, end, floor, ceiling)
            utterances = [*before, Utterance(start, end, -1, tag=tag, hearer=hearer), *after]
    return replace(prose, utterances=utterances)


def _with_marks(tokens: Tokens, span: range) -> tuple[int, int]:
    """A span is found again by its words alone, so the marks that touch them are added here."""

    def is_attached(mark: int, left: int) -> bool:
        return (
            tokens.pos[mark] == "PUNCT"
            and tokens.words[mark] != "--"
            and tokens.end[left] == tokens.start[left + 1]
        )

    start, end = span.start, span.stop
    while start > 0 and is_attached(start - 1, start - 1):
        start -= 1
    while end < len(tokens) and is_attached(end, end - 1):
        end += 1
    return start, end


def person_named(names: ResolvedNames, alias: str) -> int | None:
    person = find_person(names.clusters, alias)
    return None if person is None else names.people.index(person)


def correct_people(books: Sequence[ResolvedNames], corrections: Sequence[Correction]) -> None:
    """Set pronouns and narrators, before the speakers and references are decided."""
    replaced = set()
    for names in books:
        for each in in_force(corrections, "pronouns", "narrator", document=names.prose.document.id):
            if (person := person_named(names, each.names[0])) is None:
                continue
            if each.action == "pronouns":
                names.genders[person] = np.isin(GENDERS, [each.value])
            else:
                replaced |= _hand_over(names, person, each.chapters)
                names.clusters.narrators.update(names.people[person].names)
    for person in replaced.difference([NOBODY], *(names.writers for names in books)):
        books[0].clusters.narrators.difference_update(books[0].people[person].names)


def _hand_over(names: ResolvedNames, person: int, chapters: tuple[int, int] | None) -> set[int]:
    """Each chapter's main teller is replaced, so that a letter in it keeps its writer. Returns who were."""
    bounds = [*(names.prose.chapter_starts or [0]), len(names.writers)]
    if chapters:
        bounds = bounds[chapters[0] - 1 : chapters[1] + 1]
    else:
        bounds.insert(0, 0)
    replaced = set()
    for start, end in pairwise(bounds):
        for teller, _ in Counter(names.writers[start:end]).most_common(1):
            names.writers[start:end] = [person if w == teller else w for w in names.writers[start:end]]
            replaced.add(teller)
    return replaced
