"""Who is in a text, where it refers to them, and what they say. docs/cast.md explains each step.

1. `prose` indexes each book's reading, and finds its utterances.
2. `names` and `aliases` find the names and group them into people, once for all the books.
3. `discourse` lays a book's mentions out as columns, and `resolution` decides speakers and references from the
   features of `quotations` and `coreference`.
4. `characters` and `recording` turn the outcome into a Cast.
"""

from collections import Counter
from collections.abc import Sequence

from talegraph.cast.aliases.clustering import cluster_names
from talegraph.cast.aliases.doubts import find_doubts
from talegraph.cast.characters import describe
from talegraph.cast.coreference.unnamed import find_unnamed, unnamed_character
from talegraph.cast.corrections import correct_speakers
from talegraph.cast.discourse.book import tabulate
from talegraph.cast.prose import index_prose
from talegraph.cast.recording import count_pronouns, record_cast
from talegraph.cast.resolution import resolve
from talegraph.cast.resolved_names import readdress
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
    named = cluster_names([index_prose(*book) for book in books], corrections)
    corrected = [correct_speakers(names, corrections) for names in named]
    discourses = [tabulate(names) for names in named]
    resolutions = [resolve(discourse) for discourse in discourses]
    pronouns = [sum(counts, Counter[str]()) for counts in zip(*map(count_pronouns, discourses, resolutions))]
    characters, doubts = describe(named[0].roll, pronouns), find_doubts(named[0].roll)
    taken, casts = {character.id for character in characters}, []
    for names, discourse, resolution, turns in zip(named, discourses, resolutions, corrected):
        readdress(names, resolution.beliefs.addressees.best()[0].tolist())
        unnamed = find_unnamed(names.prose, discourse, resolution.beliefs)
        everyone = dict(enumerate(characters)) | {
            one.entity: unnamed_character(one, taken) for one in unnamed
        }
        casts.append(record_cast(names, discourse, resolution, everyone, doubts, turns))
    return casts
