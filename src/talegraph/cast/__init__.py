"""Who is in a text, where it refers to them, and what they say. docs/cast.md explains each step.

1. `prose` indexes each book's reading, and finds its utterances.
2. `names` and `aliases` find the names and group them into people, once for all the books, and
   `narrators` finds who tells each part.
3. `discourse` lays a book's mentions out as columns, and `resolution` decides speakers and references from
   the features of `quotations` and `coreference`.
4. `characters` and `recording` turn the outcome into a Cast.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from talegraph.cast.aliases.clustering import Clustered, cluster_names
from talegraph.cast.aliases.doubts import find_doubts
from talegraph.cast.characters import describe, display_names
from talegraph.cast.coreference.unnamed import Unnamed, find_unnamed, unnamed_character
from talegraph.cast.corrections.names import Pinned, to_be_named
from talegraph.cast.corrections.turns import pin_speakers
from talegraph.cast.corrections.voices import correct_people, with_speech
from talegraph.cast.discourse.book import Discourse, tabulate
from talegraph.cast.prose import index_prose
from talegraph.cast.recording import record_cast
from talegraph.cast.resolution import Resolution, resolve
from talegraph.cast.resolved_names import ResolvedNames, readdress
from talegraph.records.cast import Cast, Correction
from talegraph.records.corrections import Recall, Stage, afresh
from talegraph.records.document import Document
from talegraph.records.reading import Reading

__all__ = ["find_cast", "find_series_cast"]


class _Decided(NamedTuple):
    names: ResolvedNames
    discourse: Discourse
    resolution: Resolution
    unnamed: list[Unnamed]


def find_cast(document: Document, reading: Reading, corrections: Sequence[Correction] = ()) -> Cast:
    return find_series_cast([(document, reading)], corrections)[0]


def find_series_cast(
    books: Sequence[tuple[Document, Reading]], corrections: Sequence[Correction] = (), recall: Recall = afresh
) -> list[Cast]:
    """A Cast for each book, holding those who appear in it. A character is the same in all of them."""
    if not books:
        return []
    decided = recall(Stage.CAST, "resolution", lambda: _decide_all(books, corrections, recall))
    clusters = decided[0].names.clusters
    shown = display_names(clusters)
    characters, doubts = describe(decided[0].names, shown), find_doubts(clusters, shown)
    taken, casts = {character.id for character in characters}, []
    for names, discourse, resolution, unnamed in decided:
        names = replace(
            names, namings=[*names.namings], choices=[*names.choices], fixed_speakers={**names.fixed_speakers}
        )  # the next two steps change these, and what was decided may be used again
        resolution = pin_speakers(names, discourse, resolution, unnamed, corrections)
        readdress(names, *resolution.beliefs.addressees.best())
        everyone = dict(enumerate(characters)) | {
            one.entity: unnamed_character(one, taken) for one in unnamed
        }
        casts.append(record_cast(names, discourse, resolution, everyone, doubts))
    return casts


def _decide_all(
    books: Sequence[tuple[Document, Reading]], corrections: Sequence[Correction], recall: Recall
) -> list[_Decided]:
    proses = (with_speech(index_prose(*book), corrections) for book in books)
    clustered = recall(Stage.NAMES, "names", lambda: cluster_names(list(proses), corrections))
    decided, mentioned = _decide(clustered, corrections, ()), to_be_named(corrections)
    if pinned := [
        Pinned(b.names.prose, one.mentions) for b in decided for one in b.unnamed if one.is_among(mentioned)
    ]:
        clustered = cluster_names([book.prose for book in clustered.books], corrections, pinned=pinned)
        decided = _decide(clustered, corrections, pinned)
    return decided


def _decide(
    clustered: Clustered, corrections: Sequence[Correction], pinned: Sequence[Pinned]
) -> list[_Decided]:
    decided, named = [], clustered.resolve(corrections, pinned)
    correct_people(named, corrections)
    for names in named:
        discourse = tabulate(names)
        resolution = resolve(discourse)
        unnamed = list(find_unnamed(names, discourse, resolution.beliefs))
        decided.append(_Decided(names, discourse, resolution, unnamed))
    return decided
