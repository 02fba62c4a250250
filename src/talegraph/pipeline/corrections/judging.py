"""Whether each correction applies, which is decided by looking for its effect in the finished analyses."""

from collections.abc import Sequence
from dataclasses import replace

from talegraph.cast.corrections.who import Who, quote_number, tokens_of
from talegraph.cast.names.mentions import parse_name
from talegraph.records.analysis import Analysis
from talegraph.records.cast import PERSON
from talegraph.records.corrections import (
    ACTIONS,
    DETACHING,
    OF_BOUNDARIES,
    OF_EDGES,
    OF_PLACES,
    OF_PLOT,
    OF_PRESENCE,
    OF_QUESTIONS,
    OF_SCENES,
    OF_TIES,
    OVERRULED,
    REPLACED,
    Placed,
)
from talegraph.story.corrections import event_at, is_event, is_tie, tells_of
from talegraph.story.renaming import is_anothers
from talegraph.story.scenes import corrections as of_scenes

# The actions that can undo each other's effect.
_RIVALS = (
    ("merge", "split", "add", "drop"),
    ("rename", "merge"),
    ("speaker", "speech", "no-speech"),
    OF_TIES,
    OF_PLOT,
    OF_EDGES,
    OF_BOUNDARIES,
    OF_PRESENCE,
    ("setting", *OF_PLACES),
)


def judge(corrections: Sequence[Placed], books: Sequence[Analysis]) -> tuple[Placed, ...]:
    """With `lapsed` set in those that do not."""
    if not corrections:
        return ()
    judge = _Judge([each for each in corrections if not each.lapsed], books)
    return tuple(replace(each, lapsed=each.lapsed or judge.objection(each)) for each in corrections)


class _Judge:
    def __init__(self, corrections: Sequence[Placed], books: Sequence[Analysis]) -> None:
        self._corrections, self._books = corrections, {book.document.id: book for book in books}
        self._who = Who((each for book in books for each in book.cast.characters), corrections)
        drops = (each for each in corrections if each.action == "drop")
        self._dropped = {parse_name(a) for each in drops for had in (each.names, *each.aliases) for a in had}

    def objection(self, correction: Placed) -> str:
        if correction.action in ("merge", "drop", *DETACHING):
            fault = self._of_aliases(correction)
        else:
            people = correction.names[: ACTIONS[correction.action].known]
            if (ids := self._who.ids(people)) is None:
                return f"{next(name for name in people if not self._who(name))} is not in the cast"
            if correction.action in OF_TIES + OF_PLOT + OF_EDGES and len(set(ids)) < len(ids):
                return f"{' and '.join(people)} are one character"
            fault = self._of_records(correction, tuple(dict.fromkeys(ids)))
        if fault is not None:
            return fault
        rivals = self._prevailing(correction)
        if correction.by != PERSON and any(each.by == PERSON for each in rivals):
            return OVERRULED
        return REPLACED if rivals else "it has no effect on this text"

    def _prevailing(self, correction: Placed) -> list[Placed]:
        actions = {correction.action}.union(*(group for group in _RIVALS if correction.action in group))
        rank = correction.by == PERSON, correction.number
        return [c for c in self._corrections if c.action in actions and (c.by == PERSON, c.number) > rank]

    def _of_aliases(self, correction: Placed) -> str | None:
        """ "" if it holds, and None if it does not for no reason of its own."""
        bearers = [self._who(name) for name in correction.names]
        found = set(filter(None, bearers))
        if correction.action == "drop":
            return None if any(map(self._who.bearer, correction.names)) and not self._is_shared(found) else ""
        lost = [
            n for n, one in zip(correction.names, bearers) if not one and parse_name(n) not in self._dropped
        ]
        if len(correction.names) - len(lost) < (2 if correction.action == "merge" else 1):
            return f"{lost[0]} is not in the cast"
        if correction.action == "merge":
            return "" if len(found) < 2 else None
        left = set(map(parse_name, correction.source)) - set(map(parse_name, correction.names))
        return "" if all(left.isdisjoint(map(parse_name, one.aliases)) for one in found) else None

    def _is_shared(self, bearers: set) -> bool:
        """In a series, another book's character may have the name of one who was dropped."""
        return len(self._books) > 1 and bool(bearers)

    def _of_records(self, correction: Placed, ids: tuple[str, ...]) -> str | None:
        action, value = correction.action, correction.value
        if action == "rename":
            one, name = self._who.by_id[ids[0]], correction.names[-1]
            if one.name != name and is_anothers(name, one, self._who):
                return f"another character is called {name!r}"
            holds = one.name == name
        elif action == "pronouns":
            holds = self._who.by_id[ids[0]].pronouns == value
        elif action == "narrator":
            holds = not any(_covers(each, correction) for each in self._prevailing(correction))
        elif action in OF_TIES:
            ties = (tie for book in self._books.values() for tie in book.ties)
            holds = any(is_tie(tie, value, ids) for tie in ties) != (action == "no-tie")
        elif action in OF_PLOT:
            plot = (event for book in self._books.values() for event in book.plot)
            tells = is_event if action == "no-plot" else tells_of
            holds = any(tells(event, value, ids) for event in plot) != (action == "no-plot")
        elif action in OF_SCENES:
            books = [book for id_, book in self._books.items() if correction.document in (None, id_)]
            holds = of_scenes.holds(correction, ids, books)
        elif action in ("dismiss", *OF_QUESTIONS):
            holds = True
        else:
            return _of_words(correction, ids, self._books[correction.document or ""])
        return "" if holds else None


def _covers(one: Placed, other: Placed) -> bool:
    if one.document != other.document or one.names == other.names or not one.chapters:
        return one.document == other.document and one.names != other.names
    return bool(
        other.chapters and one.chapters[0] <= other.chapters[0] <= other.chapters[1] <= one.chapters[1]
    )


def _of_words(correction: Placed, ids: tuple[str, ...], book: Analysis) -> str | None:
    action, tokens = correction.action, book.reading.tokens
    if action in OF_EDGES:
        if (event := event_at(book, correction.position)) is None:
            return "no verb is found in its sentence"
        phrases = [r.phrase for r in book.relations if (r.event, r.source, r.target) == (event, *ids)]
        holds = correction.value in phrases if action == "edge" else not phrases
    elif action == "mention":
        if not (span := tokens_of(tokens, correction)):
            return "its words are not read as story"
        there = (r for r in book.cast.references if (r.start_token, r.end_token) == (span.start, span.stop))
        holds = next((reference.characters for reference in there), ()) == ids
    elif (number := quote_number(book.cast.quotes, tokens, correction.position)) is None:
        return "" if action == "no-speech" else "its words are not in a quotation"
    elif action == "addressee":
        holds = book.cast.quotes[number].addressees == ids
    else:
        is_theirs = book.cast.quotes[number].speaker == next(iter(ids), None)
        holds = action != "no-speech" and (is_theirs or (action == "speech" and not ids))
    return "" if holds else None
