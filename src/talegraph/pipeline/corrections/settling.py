"""Checking a new correction against the library, and tying it to its people and its words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from numbers import Integral

from talegraph.cast.corrections.amending import dismisses
from talegraph.cast.corrections.who import Who, quote_number, token_at, tokens_of
from talegraph.english.folding import fold
from talegraph.english.grammar.function_words import ARTICLES, DEMONSTRATIVES
from talegraph.english.people.pronouns import PRONOUN_SETS, PRONOUNS
from talegraph.errors import TalegraphError, UnknownNameError
from talegraph.records.analysis import Analysis
from talegraph.records.cast import PERSON, Correction
from talegraph.records.corrections import (
    ACTIONS,
    DETACHING,
    OF_EDGES,
    OF_PLACES,
    OF_PLOT,
    OF_TIES,
    Hold,
    Identity,
    Kept,
    SavedCorrection,
)
from talegraph.records.document import Span
from talegraph.records.edges import EdgeFilter
from talegraph.records.listings import Member
from talegraph.records.story.plot import PLOT_KINDS
from talegraph.store import Store
from talegraph.store.names import find_members, one_of, plain, suggestions
from talegraph.story.corrections import event_at, is_event, is_tie, kind_of
from talegraph.story.renaming import is_anothers
from talegraph.story.scenes.corrections import FIXED, called, scene_opened_at

_SHOWN_LENGTH = 60  # characters of the text that are kept to show with a correction
_NO_NAMES = frozenset().union(ARTICLES, DEMONSTRATIVES, PRONOUNS, PRONOUN_SETS["it"])
_CHOICES = {"pronouns": tuple(PRONOUN_SETS), "event": PLOT_KINDS, "doubt": ("merge", "split")}
_NUMBERS = "no name", "one name", "two names"


def checked(correction: Correction) -> Correction:
    """In its plainest form, if it has the fields that its action takes."""
    action, value = correction.action, " ".join(correction.value.split())
    names = (correction.names,) if isinstance(correction.names, str) else tuple(correction.names)
    if action not in ACTIONS:
        raise UnknownNameError(f"no correction {action!r}: choose {one_of(ACTIONS, len(ACTIONS))}")
    takes = ACTIONS[action]
    value = value if takes.value == "name" else value.lower()
    _check_value(action, value)
    fewest, most = takes[:2] if action not in OF_PLOT else (1, 1) if value == "die" else (2, 2)
    if len(names) < fewest or (most is not None and len(names) > most):
        bound = "" if fewest == most else "at least " if len(names) < fewest else "at most "
        wanted = _NUMBERS[fewest if len(names) < fewest else most or 0]
        raise TalegraphError(f"{value if action in OF_PLOT else action} takes {bound}{wanted}")
    if not all(map(plain, (*names, value or "-x"))):
        raise TalegraphError("a name needs a letter or a digit")
    if action == "add" and (stray := next((name for name in names if name.lower() in _NO_NAMES), None)):
        raise TalegraphError(f"{stray!r} alone names nobody; put a name of several words in quotation marks")
    if not correction.by.strip():
        raise TalegraphError(f"`by` is {PERSON!r} or the name of a model")
    _check_place(correction)
    position, end = (None if at is None else int(at) for at in (correction.position, correction.end))
    chapters = EdgeFilter(chapters=correction.chapters).chapters
    if value == "beloved":  # only the suitor has a word for it
        names, value = names[::-1], "suitor"
    return Correction(action, names, position, correction.document, value, end, chapters, correction.by)


def _check_value(action: str, value: str) -> None:
    kind = ACTIONS[action].value
    if value and not kind:
        raise TalegraphError(f"{action} takes no value")
    if kind in _CHOICES and value not in _CHOICES[kind]:
        choices = one_of(_CHOICES[kind], len(_CHOICES[kind]))
        raise UnknownNameError(f"{action} takes {choices}, not {value!r}")
    if kind == "tie" and (value or action != "no-tie") and not kind_of(value) and value != "beloved":
        raise UnknownNameError(f"no tie {value!r}: give a word such as mother, husband, friend or servant")


def _check_place(correction: Correction) -> None:
    action, takes, position = correction.action, ACTIONS[correction.action], correction.position
    if position is None and takes.place and not takes.optional:
        raise TalegraphError(f"{action} needs a position in the text")
    if position is not None and not takes.place:
        raise TalegraphError(f"{action} takes no position")
    if not all(at is None or (isinstance(at, Integral) and at >= 0) for at in (position, correction.end)):
        raise TalegraphError("a position is a whole number, counted from 0")
    if correction.end is None and action == "speech":
        raise TalegraphError("speech needs an end as well as a position")
    if correction.end is not None and (takes.place != "span" or correction.end <= (position or 0)):
        raise TalegraphError("only a mention and speech take an end, which comes after the position")
    if correction.chapters is not None and action != "narrator":
        raise TalegraphError("only a narrator takes chapters")


class Settler:
    """For one batch of corrections. Call `refresh` when the library has been revised."""

    def __init__(self, store: Store, earlier: list[Kept], asked: bool) -> None:
        """The caller adds each correction that it saves to `earlier`. `asked`: they answer our questions."""
        self._asked = asked
        self._store, self._earlier, self._series = store, earlier, store.series
        self._members, self._wording = cache(store.members), cache(store.wording)
        self._analysis = cache(partial(store.analysis, keep=True))

    def refresh(self) -> None:
        self._members.cache_clear()
        self._analysis.cache_clear()

    def settle(self, correction: Correction) -> Kept:
        """It has no number yet."""
        document, people = self.people(correction)
        self._check_people(correction, people, document)
        known = tuple(_spelling(name, member) for name, member in zip(correction.names, people))
        correction = replace(correction, names=known + correction.names[len(known) :], document=None)
        hold, words = self._hold(correction, people, document), ""
        ids = tuple(member.id for member in people)
        if correction.by == PERSON and not self._asked:
            self._check_it_is_there(correction, ids, document)
        if correction.action in OF_PLACES:
            correction = replace(correction, names=(self._place(correction, document), *correction.names[1:]))
        if correction.action == "plot" and correction.position is None:
            document, position = self._cited(correction, ids, document)
            correction = replace(correction, position=position)
        if document and correction.chapters:
            book = self._analysis(document).document
            if not 1 <= correction.chapters[0] <= correction.chapters[1] <= len(book.chapters):
                raise UnknownNameError(f"{document} has {len(book.chapters) or 'no'} chapters")
            hold = replace(hold, anchor=self._wording(document).anchor_chapters(book, *correction.chapters))
        elif document and correction.position is not None:
            correction, within, words = _located(correction, ids, self._analysis(document))
            start = correction.position or 0
            hold = replace(
                hold, anchor=self._wording(document).anchor(start, correction.end or start, within)
            )
        return Kept(SavedCorrection(0, document, correction, words), hold)

    def people(self, correction: Correction) -> tuple[str | None, list[Member]]:
        """The document that it is about, or None for a whole series, and its people."""
        known = correction.names[: ACTIONS[correction.action].known]
        document = correction.document and self._store.find_document(correction.document)
        members = self._members(None if self._series or document is None else (document,))
        bearers = [find_members(name, members) for name in known]
        if self._series and correction.position is None and correction.action != "narrator":
            document = None
        elif document is None:
            document = _only_document(self._store, bearers)
        people = []
        for name, found in zip(known, bearers):
            found = [member for member in found if self._series or document in member.documents]
            found = [member for member in found if name in (member.name, member.id)] or found
            if len(found) > 1 and correction.action != "merge":
                raise UnknownNameError(f"{name!r} could be {one_of(member.name for member in found)}")
            people.append(found[0])
        return document, people

    def _cast(self, document: str | None) -> list[Member]:
        return self._members(None if self._series or document is None else (document,))

    def _books(self, document: str | None) -> list[str]:
        return self._store.ids() if self._series or document is None else [document]

    def _who(self, document: str | None) -> Who:
        return Who(each for id_ in self._books(document) for each in self._store.characters(id_))

    def _check_people(self, correction: Correction, people: Sequence[Member], document: str | None) -> None:
        action, names = correction.action, correction.names
        of_two = action in ("merge", *OF_TIES, *OF_PLOT, *OF_EDGES) and len(people) > 1
        if of_two and len({member.id for member in people}) == 1:
            already = "already " * (action == "merge")
            raise TalegraphError(f"{' and '.join(names)} are {already}one character, {people[0].name}")
        if action == "split":
            for name, member in zip(names, people):
                if plain(name) not in map(plain, member.aliases):
                    raise UnknownNameError(
                        f"{member.name} has no alias {name!r}: give {one_of(member.aliases)}"
                    )
            if {*map(plain, people[0].aliases)} == {*map(plain, names)}:
                raise TalegraphError(f"{people[0].name} has no other alias, so there is nothing to split")
        if name := names[-1] if action == "rename" else correction.value if action == "merge" else "":
            merged = {member.id for member in people[1:]} - {people[0].id}
            who = Who(each for each in self._who(document).by_id.values() if each.id not in merged)
            if is_anothers(name, who.by_id[people[0].id], who):
                raise TalegraphError(
                    f"another character is already called {name!r}; if the two are one, merge them"
                )

    def _check_it_is_there(self, correction: Correction, ids: Sequence[str], document: str | None) -> None:
        """A person who rejects what was never found has mistyped, unless we asked about it."""
        store, value, books = self._store, correction.value, self._books(document)
        if correction.action == "no-tie":
            if not any(is_tie(tie, value, ids) for id_ in books for tie in store.ties(id_)):
                raise UnknownNameError(f"{' and '.join(correction.names)} have no {'such ' * bool(value)}tie")
        elif correction.action == "no-plot":
            if not any(is_event(event, value, ids) for id_ in books for event in store.plot(id_)):
                raise UnknownNameError("the plot has no such event; who does it comes first")
        elif correction.action == "dismiss":
            who = self._who(document)
            if not any(dismisses(correction, doubt, who) for id_ in books for doubt in store.doubts(id_)):
                raise UnknownNameError(
                    f"there is no doubt whether to {value} {' and '.join(correction.names)}"
                )

    def _place(self, correction: Correction, document: str | None) -> str:
        """The first name, as its place spells it. An earlier correction of this batch may have given it."""
        name = correction.names[0]
        places = [place for id_ in self._books(document) for place in self._store.places(id_)]
        if (number := called(name, places)) is None:
            made = (saved.correction for saved, _ in self._earlier)
            if any(each.action in ("setting", "place") and name in each.names[-1:] for each in made):
                return name
            known = {alias: alias for place in places for alias in place.aliases}
            raise UnknownNameError(f"no place {name!r}{suggestions(name, known)}")
        aliases = places[number].aliases
        if correction.action == "split-place" and not aliases[1:]:
            raise TalegraphError(f"{aliases[0]} has no other name, so there is nothing to split")
        return name if name in aliases else next(alias for alias in aliases if fold(alias) == fold(name))

    def _cited(self, correction: Correction, ids: Sequence[str], document: str | None) -> tuple[str, int]:
        for id_ in self._books(document):
            for event in self._store.plot(id_):
                if is_event(event, correction.value, ids):
                    return id_, event.start
        raise TalegraphError("an event that is new to the plot needs a passage that tells it")

    def _hold(self, correction: Correction, people: Sequence[Member], document: str | None) -> Hold:
        def identity(key: str, aliases: tuple[str, ...] = ()) -> Identity:
            return Identity(key, aliases, any(self._wording(id_).has(key) for id_ in self._books(document)))

        earlier = [each for each in self._earlier if self._series or each.saved.document in (None, document)]
        names, cast = correction.names, self._cast(document)
        if correction.action in DETACHING or (correction.action, correction.value) == ("dismiss", "split"):
            wanted = set(map(plain, names))
            owners = [member for member in cast if not wanted.isdisjoint(map(plain, member.aliases))]
            source = tuple(alias for member in owners for alias in member.aliases)
            found = tuple(map(Identity if correction.action == "add" else identity, names))
            needs = (n for each in found for n in _makers(each.key, earlier) if correction.action != "add")
            added = {saved.number for saved, _ in earlier if saved.correction.action == "add"}
            return Hold(found, source, tuple(sorted(added.intersection(needs))))
        found = tuple(identity(_key(n, one, cast, earlier), one.aliases) for n, one in zip(names, people))
        drops = correction.action == "drop"
        return Hold(
            found, (), tuple(sorted({n for each in found for n in _makers(each.key, earlier, drops)}))
        )


def _only_document(store: Store, bearers: list[list[Member]]) -> str:
    candidates = store.ids()
    for found in bearers:
        holding = {document for member in found for document in member.documents}
        candidates = [document for document in candidates if document in holding]
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        raise UnknownNameError("no one document has all of those names; `series=True` gives books one cast")
    raise UnknownNameError(f"say which document is meant, with `document=`: {one_of(candidates)}")


def _spelling(name: str, member: Member) -> str:
    spellings = (member.name, *member.aliases)
    return name if name in spellings else next((s for s in spellings if plain(s) == plain(name)), member.name)


def _key(name: str, member: Member, cast: Sequence[Member], earlier: Sequence[Kept]) -> str:
    """The alias that was typed, or else the commonest that is theirs alone; not a name that was chosen."""
    shared = {plain(alias) for other in cast if other.id != member.id for alias in other.aliases}
    own = [alias for alias in member.aliases if plain(alias) not in shared]
    if name in own:
        return name
    for saved, hold in reversed(earlier):
        made = saved.correction
        chosen = made.names[-1] if made.action == "rename" else made.value if made.action == "merge" else ""
        if chosen == member.name and not saved.lapsed and (hold.people[0].key in own or not own):
            return hold.people[0].key
    return next(iter(own), member.name)


def _makers(key: str, earlier: Sequence[Kept], destroys: bool = False) -> list[int]:
    """The splits and additions without which an alias would mean someone else, or more than it does.

    Who keeps their commonest alias through a split is still the same person, unless they are to be dropped.
    """
    found = []
    for saved, hold in earlier:
        if saved.correction.action in DETACHING and not saved.lapsed:
            taken, source = set(map(plain, saved.correction.names)), list(map(plain, hold.source))
            if plain(key) in taken or (plain(key) in source and (destroys or source[0] in taken)):
                found.append(saved.number)
    return found


def _located(
    correction: Correction, ids: Sequence[str], book: Analysis
) -> tuple[Correction, Span | None, str]:
    """With its exact place; the quotation or sentence around it, unless it is a span; and words to show."""
    text, tokens, position = book.document.text, book.reading.tokens, correction.position or 0
    place, where = ACTIONS[correction.action].place, f"character {position} of {book.document.id}"
    if place == "quotation":
        if (number := quote_number(book.cast.quotes, tokens, position)) is None:
            raise UnknownNameError(f"no quotation at {where}")
        within = tokens.span(book.cast.quotes[number].start_token, book.cast.quotes[number].end_token)
        return correction, within, text[position : within[1]][:_SHOWN_LENGTH]
    is_read = any(start <= position < end for start, end in book.document.paragraphs)
    if (
        not is_read
        or (correction.end or 0) > len(text)
        or (place == "span" and not tokens_of(tokens, correction))
    ):
        raise UnknownNameError(f"no word of the story at {where}")
    sentence = tokens.span(*tokens.sentences[tokens.sentence_of[token_at(tokens, position)]])
    if correction.action == "speech":
        return correction, None, text[position : correction.end][:_SHOWN_LENGTH]
    if correction.action == "mention":
        start, end = _mention_at(correction, book)
        words = f"[{text[start:end]}]{text[end : sentence[1]][:_SHOWN_LENGTH]}"
        return replace(correction, position=start, end=end), None, words
    if correction.action in OF_EDGES:
        correction = _edge_at(correction, ids, book)
    if correction.action == "no-scene":
        if not (scene := scene_opened_at(book, position)):
            raise UnknownNameError(f"no scene starts in the paragraph at {where}")
        if scene.reason in FIXED:
            raise TalegraphError("a scene always starts with the text and with each chapter")
    return correction, sentence, text[slice(*sentence)][:_SHOWN_LENGTH]


def _mention_at(correction: Correction, book: Analysis) -> Span:
    """A word of a name, or the head of a description, stands for all of it."""
    span = tokens_of(book.reading.tokens, correction)
    around = [
        (each.start_token, each.end_token)
        for each in book.cast.references
        if each.start_token <= span.start and span.stop <= each.end_token
        if each.head_token in span or each.form == "name"
    ]
    return book.reading.tokens.span(*min(around, key=lambda s: s[1] - s[0], default=(span.start, span.stop)))


def _edge_at(correction: Correction, ids: Sequence[str], book: Analysis) -> Correction:
    """On its verb, and with its phrase. Among the sentence's edges between the two, the nearest is meant."""
    position, phrase, starts = correction.position or 0, correction.value, book.reading.tokens.start
    between = [r for r in book.relations if r.start <= position < r.end and {r.source, r.target} == set(ids)]
    fitting = [r for r in between if not phrase or phrase in (r.phrase, r.verb, r.label)]
    if correction.action == "no-edge":
        fitting = [relation for relation in fitting if relation.source == ids[0]]
    found = min(fitting, key=lambda r: abs(starts[book.events[r.event].token] - position), default=None)
    if found:
        event, phrase = found.event, found.phrase
    elif correction.action == "no-edge":
        raise UnknownNameError(f"that sentence gives no such edge from {' to '.join(correction.names)}")
    elif (nearest := event_at(book, position, phrase)) is None:
        raise UnknownNameError("no verb was found in that sentence, so it can give no edge")
    else:
        event = nearest
        phrase = phrase or f"{book.events[event].verb} {book.events[event].particle}".strip()
    return replace(correction, position=int(starts[book.events[event].token]), value=phrase)
