"""What each character does, what is done to them, how they are described and how much they speak."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from talegraph.lexicon.people import VAGUE_NOUNS
from talegraph.network.chronicle import Presence, passage_at
from talegraph.network.observing import count_presence
from talegraph.network.relationships import tallies
from talegraph.network.scene import Scene
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Character
from talegraph.records.edges import EdgeFilter
from talegraph.records.events import Event
from talegraph.records.network import Appearance, Passage, Profile

_EMPTY_VERBS = frozenset("be have do seem become get".split())
_LINKING_VERBS = frozenset("be seem become look appear grow feel remain".split())
_EMPTY_DESCRIPTIONS = VAGUE_NOUNS - {"friend"} | frozenset(
    """sure able unable likely certain aware ready own such same much more most many few only last next whole
    late far due apt about else right""".split()
)

Trait = tuple[str, str, str, int]  # a character, a field of Profile, a word and its token


def profiles(
    analyses: Iterable[Analysis], edge_filter: EdgeFilter | None = None, ids: Collection[str] = ()
) -> list[Profile]:
    """Of the characters in `ids`, or of all; the most mentioned first. The analyses share a cast."""
    chosen = edge_filter or EdgeFilter()
    characters: dict[str, Character] = {}
    chapters: dict[str, list[Appearance]] = defaultdict(list)
    told: dict[tuple[str, str], list[Passage]] = defaultdict(list)
    for analysis in analyses:
        scene, document = Scene(analysis), analysis.document
        characters |= {c.id: c for c in analysis.cast.characters if not ids or c.id in ids}
        for presence in sorted(count_presence(scene), key=lambda p: -1 if p.chapter is None else p.chapter):
            if chosen.covers(presence.chapter):
                chapters[presence.character].append(_appearance(document.id, presence))
        for character, field, word, token in traits(scene, chosen.asserted_only):
            if character in characters and chosen.covers(scene.chapters[token]):
                told[character, field].append(passage_at(document, *scene.place(token), word))
    spoken = sum(chapter.words for each in chapters.values() for chapter in each)
    found = [
        Profile(
            id=id_,
            name=character.name,
            aliases=character.aliases,
            mentions=sum(chapter.mentions for chapter in chapters[id_]),
            quotes=sum(chapter.quotes for chapter in chapters[id_]),
            words=(words := sum(chapter.words for chapter in chapters[id_])),
            share_of_speech=words / spoken if spoken else 0.0,
            does=tallies(told[id_, "does"]),
            undergoes=tallies(told[id_, "undergoes"]),
            described_as=tallies(told[id_, "described_as"]),
            chapters=tuple(chapters[id_]),
        )
        for id_, character in characters.items()
    ]
    return sorted(found, key=lambda profile: -profile.mentions)


def _appearance(document: str, presence: Presence) -> Appearance:
    number = None if presence.chapter is None else presence.chapter + 1
    return Appearance(document, number, presence.mentions, presence.quotes, presence.words)


def traits(scene: Scene, asserted_only: bool = True) -> Iterator[Trait]:
    for event in scene.analysis.events:
        if event.status == "asserted" or not asserted_only:
            yield from _traits_in(scene, event)
    tokens = scene.tokens
    for reference in scene.analysis.cast.references:
        if reference.form != "pronoun" and len(reference.characters) == 1:
            for child in tokens.children[reference.head_token]:
                if tokens.deprels[child] in ("amod", "appos") and _describes(scene, child):
                    yield reference.characters[0], "described_as", tokens.lower[child], child


def _traits_in(scene: Scene, event: Event) -> Iterator[Trait]:
    verb = f"{event.verb} {event.particle}".rstrip()
    for role, token, _ in event.arguments:
        if role not in ("agent", "patient", "recipient") or token not in scene.people:
            continue
        if role != "agent" and scene.tokens.lower[token].endswith(("self", "selves")):
            continue
        for character in scene.people[token]:
            if role == "agent" and event.verb in _LINKING_VERBS and (words := _attributes(scene, event)):
                yield from ((character, "described_as", scene.tokens.lower[word], word) for word in words)
            elif verb not in _EMPTY_VERBS:
                yield character, "does" if role == "agent" else "undergoes", verb, event.token


def _attributes(scene: Scene, event: Event) -> list[int]:
    """The "clever" and the "girl" of "was a clever girl", where they say something."""
    tokens = scene.tokens
    heads = [a.token for a in event.arguments if a.role == "attribute" and not a.preposition]
    adjectives = [
        child for head in heads for child in tokens.children[head] if tokens.deprels[child] == "amod"
    ]
    return [token for token in heads + adjectives if event.status != "negated" and _describes(scene, token)]


def _describes(scene: Scene, token: int) -> bool:
    tokens = scene.tokens
    is_kind = tokens.pos[token] == "NOUN" and tokens.supersenses[token] in ("noun.person", "noun.animal")
    fits = is_kind or tokens.pos[token] == "ADJ"
    return fits and tokens.lower[token] not in _EMPTY_DESCRIPTIONS and not scene.named(token)
