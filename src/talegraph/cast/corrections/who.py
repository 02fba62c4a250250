"""A correction's people and words, in finished casts."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from talegraph.cast.names.mentions import parse_name
from talegraph.english.folding import fold
from talegraph.records.cast import PERSON, Character, Correction, Quote
from talegraph.records.corrections import Placed
from talegraph.records.reading import Tokens


def in_force(corrections: Iterable[Correction], *actions: str, document: str = "") -> list[Correction]:
    """In the order in which they are laid over each other: a model's first, so that a person's prevail.

    With a `document`, those that are about the words of another are left out.
    """
    found = (
        each
        for each in corrections
        if each.action in actions and (not document or each.document in (None, document))
    )
    return sorted(found, key=lambda each: each.by == PERSON)


def new_names(corrections: Iterable[Correction]) -> Iterator[tuple[str, str]]:
    """Each alias whose bearer is given a name, with that name. In a merge, the first's chosen name stays."""
    given: dict[str, str] = {}
    for each in in_force(corrections, "rename", "merge"):
        name = each.names[-1] if each.action == "rename" else each.value
        first = {each.names[0], *(each.aliases[0] if isinstance(each, Placed) else ())}
        if name := name or next((given[alias] for alias in reversed(given) if alias in first), ""):
            given[each.names[0]] = name
            yield each.names[0], name


class Who:
    """The characters of one cast, or of a series, by the aliases that corrections use."""

    def __init__(self, characters: Iterable[Character], corrections: Iterable[Correction] = ()) -> None:
        self.by_id = {character.id: character for character in characters}
        everyone = list(self.by_id.values())[::-1]
        self._bearers = {parse_name(alias): each for each in everyone for alias in each.aliases}
        self._shown = {fold(each.name): each for each in everyone}
        shared = self._shared_aliases(everyone)
        self._sole = {name: each for name, each in self._bearers.items() if name not in shared}
        self._renamed = {
            fold(old): self._shown[fold(new)]
            for old, new in new_names(corrections)
            if fold(new) in self._shown
        }

    @staticmethod
    def _shared_aliases(characters: Sequence[Character]) -> set[object]:
        seen, shared = set[object](), set[object]()
        for character in characters:
            names = set(map(parse_name, character.aliases))
            shared |= seen & names
            seen |= names
        return shared

    def __call__(self, alias: str) -> Character | None:
        """Those who share all their aliases go by the names that they were shown under, as "Tom (2)"."""
        name, folded = parse_name(alias), fold(alias)
        return (
            self._sole.get(name) or self._renamed.get(folded) or self._shown.get(folded) or self.bearer(alias)
        )

    def bearer(self, alias: str) -> Character | None:
        return self._bearers.get(parse_name(alias))

    def ids(self, aliases: Sequence[str]) -> tuple[str, ...] | None:
        """None unless all are there."""
        ids = tuple(character.id for character in map(self, aliases) if character)
        return ids if len(ids) == len(aliases) else None


def token_at(tokens: Tokens, position: int | None) -> int:
    """The last token that starts at or before a position; -1 if none does."""
    return int(tokens.start.searchsorted(position or 0, "right")) - 1


def tokens_of(tokens: Tokens, correction: Correction) -> range:
    """Those that its span touches."""
    start = correction.position or 0
    first = int(tokens.end.searchsorted(start, "right"))
    return range(first, int(tokens.start.searchsorted(correction.end or start + 1)))


def quote_number(quotes: Sequence[Quote], tokens: Tokens, position: int | None) -> int | None:
    token = token_at(tokens, position)
    number = bisect_right(quotes, token, key=attrgetter("start_token")) - 1
    is_inside = number >= 0 and (position or 0) < tokens.end[quotes[number].end_token - 1]
    return number if is_inside else None
