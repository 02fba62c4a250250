"""Corrections to scenes and places. Each is laid over its step's result, before the next step."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter

from talegraph.cast.corrections.who import Who, in_force, token_at
from talegraph.english.folding import fold
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Correction
from talegraph.records.corrections import OF_BOUNDARIES, OF_PLACES, OF_PRESENCE
from talegraph.records.reading import Tokens
from talegraph.records.story.scenes import Place, Scene
from talegraph.story.scenes.columns import Columns
from talegraph.story.scenes.settings import Setting

Boundaries = dict[int, tuple[float, str]]  # the paragraphs that open a scene, with the chance and the reason

FIXED = "opening", "chapter"  # the reasons of the boundaries that cannot go


def _paragraph_at(tokens: Tokens, position: int | None) -> int:
    return max(int(tokens.paragraph_starts.searchsorted(token_at(tokens, position), "right")) - 1, 0)


def _scene_number(scenes: Sequence[Scene], position: int | None) -> int:
    return max(bisect_right(scenes, position or 0, key=attrgetter("start")) - 1, 0)


def scene_opened_at(book: Analysis, position: int | None) -> Scene | None:
    """The scene whose first paragraph holds a position."""
    scene, tokens = book.scenes[_scene_number(book.scenes, position)], book.reading.tokens
    first = int(tokens.paragraph_starts.searchsorted(tokens.start.searchsorted(scene.start)))
    return scene if first == _paragraph_at(tokens, position) else None


def called(name: str, places: Sequence[Place | Setting]) -> int | None:
    """Which place has this name, as it is spelt or else in any case."""
    exact = (n for n, place in enumerate(places) if name in place.aliases)
    near = (n for n, place in enumerate(places) if fold(name) in map(fold, place.aliases))
    return next(exact, next(near, None))


def amend_boundaries(book: Columns, found: Boundaries, corrections: Sequence[Correction]) -> Boundaries:
    for each in in_force(corrections, *OF_BOUNDARIES, document=book.document.id):
        paragraph = _paragraph_at(book.tokens, each.position)
        if paragraph not in found or found[paragraph][1] not in FIXED:
            found = {other: why for other, why in found.items() if other != paragraph}
            found |= {paragraph: (each.confidence, each.reason)} if each.action == "scene" else {}
    return dict(sorted(found.items()))


def amend_presence(
    book: Columns,
    starts: Sequence[int],
    present: list[tuple[str, ...]],
    corrections: Sequence[Correction],
) -> None:
    """`starts` has each scene's first token."""
    if chosen := in_force(corrections, *OF_PRESENCE, document=book.document.id):
        who = Who(book.cast.characters)
        for each in chosen:
            scene, ids = _scene_of(book, starts, each), who.ids(each.names) or ()
            if each.action == "present":
                present[scene] = tuple(dict.fromkeys(present[scene] + ids))
            else:
                present[scene] = tuple(id_ for id_ in present[scene] if id_ not in ids)


def _scene_of(book: Columns, starts: Sequence[int], correction: Correction) -> int:
    return max(bisect_right(starts, token_at(book.tokens, correction.position)) - 1, 0)


def kept_apart(corrections: Iterable[Correction]) -> set[str]:
    """The names, folded, that are not to be joined to others."""
    return {fold(each.names[0].replace("-", " ")) for each in in_force(corrections, "split-place")}


def amend_settings(
    book: Columns,
    starts: Sequence[int],
    settings: list[Setting],
    chosen: list[int | None],
    corrections: Sequence[Correction],
) -> None:
    """`chosen` has the number of each scene's setting. One that goes is left empty, so numbers hold."""

    def move(old: int, new: int | None) -> None:
        settings[old] = Setting("", (), False, ())
        chosen[:] = [new if number == old else number for number in chosen]

    for each in in_force(corrections, "setting", *OF_PLACES, document=book.document.id):
        number = called(each.names[0], settings) if each.names else None
        if each.action == "setting":
            if each.names and number is None:
                number = len(settings)
                settings.append(Setting(each.names[0], each.names, _is_proper(each.names[0]), ()))
            chosen[_scene_of(book, starts, each)] = number
        elif number is not None and each.action == "no-place":
            move(number, None)
        elif number is not None and each.action == "place":
            name, parts = each.names[1], [settings[number]]
            if (other := called(name, settings)) not in (None, number):
                parts.insert(0, settings[other])
                move(other, number)
            aliases = tuple(dict.fromkeys([name, *(alias for part in parts for alias in part.aliases)]))
            named = _is_proper(name) or any(part.named for part in parts)
            settings[number] = Setting(name, aliases, named, [row for p in parts for row in p.mentions])


def _is_proper(name: str) -> bool:
    return name.split()[-1][0].isupper()


def holds(correction: Correction, ids: Sequence[str], books: Sequence[Analysis]) -> bool:
    """Whether a correction to a scene, in the one book given, or to a place has its effect."""
    action, names = correction.action, correction.names
    if action in OF_PLACES:
        places = [place for book in books for place in book.places]
        if action == "no-place":
            return not any(names[0] in place.aliases for place in places)
        bearers = [place for place in places if called(names[0], [place]) is not None]
        return any(action == "split-place" or names[1] in place.aliases for place in bearers)
    [book] = books
    if action in OF_BOUNDARIES:
        return bool(scene_opened_at(book, correction.position)) == (action == "scene")
    scene = book.scenes[_scene_number(book.scenes, correction.position)]
    if action in OF_PRESENCE:
        return all((id_ in scene.characters) == (action == "present") for id_ in ids)
    own = [place for place in book.places if place.id == scene.place]
    return called(names[0], own) is not None if names else not own
