"""Who is in a text, where it refers to them, and what they say. docs/cast.md explains each step.

1. `prose` indexes each book's reading, and finds its utterances.
2. `aliases` groups the names into people, once for all the books.
3. `references` resolves the narration, `speakers` the dialogue, and `references` then the whole text.
4. `characters`, `doubts` and `recording` turn the outcome into a Cast.
"""

from collections.abc import Sequence

from talegraph.cast.aliases.clustering import cluster_names
from talegraph.cast.aliases.doubts import find_doubts
from talegraph.cast.characters import describe
from talegraph.cast.coreference.nominals import apply_glossary, find_glossary
from talegraph.cast.coreference.resolution import resolve
from talegraph.cast.corrections import correct_speakers
from talegraph.cast.prose import index_prose
from talegraph.cast.quotations.speakers import attribute
from talegraph.cast.recording import Resolution, count_pronouns, record_cast
from talegraph.cast.resolved_names import ResolvedNames, readdress
from talegraph.records.cast import Cast, Correction
from talegraph.records.document import Document
from talegraph.records.reading import Reading

__all__ = ["find_cast", "find_series_cast"]


def find_cast(document: Document, reading: Reading, corrections: Sequence[Correction] = ()) -> Cast:
    return find_series_cast([(document, reading)], corrections)[0]


def find_series_cast(
    books: Sequence[tuple[Document, Reading]], corrections: Sequence[Correction] = ()
) -> list[Cast]:
    """A Cast for each book, holding those who appear in it. A character is the same in all of them."""
    if not books:
        return []
    stages = cluster_names([index_prose(*book) for book in books], corrections)
    performances = [_perform(stage, corrections) for stage in stages]
    roll = stages[0].roll
    characters, doubts = describe(roll, count_pronouns(performances)), find_doubts(roll)
    return [record_cast(performance, characters, doubts) for performance in performances]


def _perform(stage: ResolvedNames, corrections: Sequence[Correction]) -> Resolution:
    """The narration tells who speaks; then the speakers tell who "I" and "you" are, and who "he" is not."""
    corrected = correct_speakers(stage, corrections)
    narration = resolve(stage)
    glossary = find_glossary(stage, narration)
    apply_glossary(narration, glossary)
    attributions = attribute(stage, narration, glossary)
    for index in stage.fixed_speakers:
        reason = "a correction" if index in corrected else "speaker heading"
        attributions[index] = attributions[index]._replace(reason=reason)
    readdress(stage, [attribution.addressee for attribution in attributions])
    return Resolution(stage, resolve(stage, attributions, glossary), attributions)
