"""What a character does, what is done to them, how they are described and how much they speak."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from talegraph.records.edges import EdgeFilter
from talegraph.records.story.network import Appearance, Profile
from talegraph.story.interactions import Interactions, Presence, Trait, cast_of, chapter_heading, cite
from talegraph.story.relationships import tallies


def profile(
    character_id: str,
    books: Sequence[Interactions],
    traits: Iterable[Iterable[Trait]],
    edge_filter: EdgeFilter | None = None,
) -> Profile:
    """`traits` has the character's traits in each of the books."""
    chosen = edge_filter or EdgeFilter()
    character = cast_of(books)[character_id]
    citations = defaultdict(list)
    chapters: list[Appearance] = []
    all_words = 0
    for book, own_traits in zip(books, traits, strict=True):
        for trait in own_traits:
            if chosen.covers(trait.chapter) and (trait.asserted or not chosen.asserted_only):
                citations[trait.kind].append(cite(book, trait, trait.word))
        present = [presence for presence in book.presence if chosen.covers(presence.chapter)]
        all_words += sum(presence.words for presence in present)
        own = (_appearance(book, presence) for presence in present if presence.character == character_id)
        chapters += sorted(own, key=lambda appearance: appearance.chapter or 0)
    words = sum(chapter.words for chapter in chapters)
    return Profile(
        id=character_id,
        name=character.name,
        aliases=character.aliases,
        mentions=sum(chapter.mentions for chapter in chapters),
        quotes=sum(chapter.quotes for chapter in chapters),
        words=words,
        share_of_speech=words / all_words if all_words else 0.0,
        does=tallies(citations["does"]),
        undergoes=tallies(citations["undergoes"]),
        described_as=tallies(citations["described_as"]),
        chapters=tuple(chapters),
    )


def _appearance(book: Interactions, presence: Presence) -> Appearance:
    number, _ = chapter_heading(book, presence.chapter)
    return Appearance(book.document.id, number, presence.mentions, presence.quotes, presence.words)
