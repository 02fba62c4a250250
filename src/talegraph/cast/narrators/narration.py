"""Who tells each section of a book, and to whom."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from talegraph.cast.aliases.group_features import Groups
from talegraph.cast.aliases.people import AliasClusters, Decision
from talegraph.cast.names.mentions import NARRATOR, READER, Name
from talegraph.cast.names.usage import NamedBook
from talegraph.cast.narrators.sections import Section, find_sections
from talegraph.cast.narrators.voices import describe_voice, describe_voice_names, narrated
from talegraph.cast.narrators.writers import describe_writers
from talegraph.cast.prose import NARRATION
from talegraph.cast.scorers import Scorers
from talegraph.english.people.pronouns import forms_of
from talegraph.models.scorers import sigmoid

_REASON = "what the narrator is called"


class Told(NamedTuple):
    """A stretch of tokens, with its "I" and its "you"."""

    start: int
    end: int
    writer: Name | None
    reader: Name | None


def find_narration(books: Sequence[NamedBook], clusters: AliasClusters, scorers: Scorers) -> list[list[Told]]:
    """Narrators join the clusters. In a series, one without a name is the one who tells the other books."""
    found = [_narration(book, number, clusters, scorers) for number, book in enumerate(books)]
    for voice in NARRATOR, READER:
        people = dict.fromkeys(person for name, person in clusters.owners.items() if name[:2] == voice[:2])
        named, unnamed = [p for p in people if p.count], [p for p in people if not p.count]
        same = named + unnamed if len(named) == 1 else unnamed
        for other in same[1:]:
            clusters.join(same[0], other, "the narrator of the other books")
    return found


def _narration(book: NamedBook, number: int, clusters: AliasClusters, scorers: Scorers) -> list[Told]:
    if book.prose.document.is_play or not len(book.prose.tokens):
        return []
    sections = find_sections(book, clusters)
    writers = _writers(book, clusters, sections, scorers)
    readers = [section.cues.get("addressee") for section in sections]
    for section, writer in zip(sections, writers):
        if writer and section.cues.keys().isdisjoint(("addressee", "signature")):
            clusters.narrators.add(writer)
    narrator = _voice(
        book, clusters, "i", NARRATOR._replace(book=number), scope_of(sections, writers), scorers
    )
    reader = _voice(book, clusters, "you", READER._replace(book=number), scope_of(sections, readers), scorers)
    return [Told(s.start, s.end, w or narrator, r or reader) for s, w, r in zip(sections, writers, readers)]


def _writers(
    book: NamedBook, clusters: AliasClusters, sections: Sequence[Section], scorers: Scorers
) -> list[Name | None]:
    """For each section, who "I" is if it is not the book's own narrator."""
    if not (book.prose.among(forms_of("i")) & (book.prose.voices == NARRATION)).any():
        return [None] * len(sections)
    candidates, features = describe_writers(book, clusters, sections)
    scores, people = scorers("writers")(features)[..., 0], clusters.people
    scores[:, 1:][candidates[:, 1:] < 0] = -np.inf
    stated = features["heading: author"] | features["heading: signature"]
    scores[stated & (features["here: narrated"] == 0)] = np.inf  # the text says so
    chosen = candidates[np.arange(len(scores)), scores.argmax(1)].tolist()
    return [clusters.main_name(people[person]) if person >= 0 else None for person in chosen]


def scope_of(sections: Sequence[Section], holders: Sequence[object]) -> np.ndarray:
    """The tokens of the sections that have no holder of their own."""
    return np.repeat(
        [not holder for holder in holders], [section.end - section.start for section in sections]
    )


def _voice(
    book: NamedBook, clusters: AliasClusters, pronoun: str, voice: Name, scope: np.ndarray, scorers: Scorers
) -> Name | None:
    if (
        not narrated(book.prose, pronoun, scope).any()
        or scorers("voices")(describe_voice(book, pronoun, scope)) < 0
    ):
        return None
    numbers, features = describe_voice_names(book, clusters, pronoun, scope)
    chances, people = sigmoid(scorers("voice-names")(features)[:, 0]), clusters.people
    groups = Groups(clusters.comparison, clusters.numbers(), scorers("genders"))
    narrator, first = clusters.owners.get(voice) or clusters.enter(voice), -1
    if pronoun == "i":
        clusters.narrators.add(voice)
    for row in np.argsort(-chances, kind="stable").tolist():
        person, chance = people[numbers[row]], float(chances[row])
        chance *= 1 - float(groups.clash(numbers[row], np.array(first)))
        if person is not narrator and chance > 0.5:
            clusters.join(narrator, person, _REASON, chance)
            first = numbers[row] if first < 0 else first
        elif chance >= Decision.FAINTEST:
            clusters.decisions.append(Decision(clusters.main_name(person), voice, chance, _REASON))
    return voice
