"""The words for what each character does, what is done to them and how they are described."""

from collections import defaultdict
from collections.abc import Iterator

from talegraph.english.people.nouns import VAGUE_NOUNS
from talegraph.records.events import ASSERTED, NEGATED, Event
from talegraph.story.interactions import Trait
from talegraph.story.token_index import Scene

_EMPTY_VERBS = frozenset("be have do seem become get".split())
_LINKING_VERBS = frozenset("be seem become look appear grow feel remain".split())
_EMPTY_DESCRIPTIONS = VAGUE_NOUNS - {"friend"} | frozenset(
    """sure able unable likely certain aware ready own such same much more most many few only last next whole
    late far due apt about else right""".split()
)

_PARTICIPANTS = frozenset({"agent", "patient", "recipient"})

Found = tuple[str, str, str, int, bool]  # a character, a kind of trait, a word, its token, and if asserted


def traits_by_character(scene: Scene) -> dict[str, list[Trait]]:
    found = defaultdict(list)
    for character, kind, word, token, asserted in find_traits(scene, asserted_only=False):
        found[character].append(Trait(kind, word, asserted, *scene.place(token)))
    return found


def find_traits(scene: Scene, *, asserted_only: bool) -> Iterator[Found]:
    people = scene.people
    for event in scene.analysis.events:
        asserted = event.status == ASSERTED
        if asserted or not asserted_only:
            for role, participant, _ in event.arguments:
                if participant in people and role in _PARTICIPANTS:
                    traits = _traits_of(scene, event, role, participant)
                    for character in people[participant]:
                        for kind, word, token in traits:
                            yield character, kind, word, token, asserted
    yield from _epithets(scene)


def _traits_of(scene: Scene, event: Event, role: str, participant: int) -> list[tuple[str, str, int]]:
    if role == "agent" and event.verb in _LINKING_VERBS and (attributes := _attributes(scene, event)):
        return [("described_as", scene.tokens.lower[token], token) for token in attributes]
    verb = f"{event.verb} {event.particle}" if event.particle else event.verb
    if verb in _EMPTY_VERBS:
        return []
    if role == "agent":
        return [("does", verb, event.token)]
    is_reflexive = scene.tokens.lower[participant].endswith(("self", "selves"))
    return [] if is_reflexive else [("undergoes", verb, event.token)]


def _epithets(scene: Scene) -> Iterator[Found]:
    """The "brave" of "brave Ada", and the "sailor" of "Ada, the sailor"."""
    tokens = scene.tokens
    for reference in scene.analysis.cast.references:
        if reference.form != "pronoun" and len(reference.characters) == 1:
            for child in tokens.children[reference.head_token]:
                if tokens.deprels[child] in ("amod", "appos") and _describes(scene, child):
                    yield reference.characters[0], "described_as", tokens.lower[child], child, True


def _attributes(scene: Scene, event: Event) -> list[int]:
    """The "clever" and the "girl" of "was a clever girl", where they say something."""
    tokens = scene.tokens
    heads = [a.token for a in event.arguments if a.role == "attribute" and not a.preposition]
    adjectives = [
        child for head in heads for child in tokens.children[head] if tokens.deprels[child] == "amod"
    ]
    return [token for token in heads + adjectives if event.status != NEGATED and _describes(scene, token)]


def _describes(scene: Scene, token: int) -> bool:
    tokens = scene.tokens
    is_kind = tokens.pos[token] == "NOUN" and tokens.supersenses[token] in ("noun.person", "noun.animal")
    fits = is_kind or tokens.pos[token] == "ADJ"
    return fits and tokens.lower[token] not in _EMPTY_DESCRIPTIONS and not scene.named(token)
