"""The one who is spoken to, as the target of a speech tag: "Where?" asked Ann."""

from bisect import bisect_right
from operator import attrgetter

from talegraph.english.verbs.addressing import ADDRESSING, ANSWERING, UTTERING
from talegraph.labels.triples.referents import Party, Referents
from talegraph.labels.uses import Use
from talegraph.records.cast import Cast, Quote
from talegraph.records.events import Event
from talegraph.records.reading import Tokens

_LONGEST_TAG = 6  # tokens between the verb and its quotation
_TURNS = 3  # quotations on each side, among which the hearer's own turn is looked for


def hearer_of(tokens: Tokens, cast: Cast, referents: Referents, event: Event) -> tuple[Party, Use] | None:
    """The quotation's addressee, if the text bears the cast out: by a name in it, or by a turn next to it."""
    verb = f"{event.verb} {event.particle}".strip()
    phrase = ADDRESSING.get(verb) or UTTERING.get(verb)
    number = _tagged_quote(tokens, cast, event.token) if phrase else None
    if not phrase or number is None or any(_is_aimed(tokens, *argument) for argument in event.arguments):
        return None
    quote = cast.quotes[number]
    if len(quote.addressees) != 1:
        return None
    for token in speech_around(tokens, cast, number):
        is_called = tokens.deprels[token] == "vocative" and token in referents
        if is_called and referents[token].characters == quote.addressees:
            return Party.at(token, referents), Use(event, phrase, "called in speech", number)
    before, after = turns_around(tokens, cast, number)
    turns = [t for t in (before if verb in ANSWERING else before + after) if (t.speaker,) == quote.addressees]
    if not turns:
        return None
    return Party.speaking(max(turns, key=attrgetter("confidence"))), Use(event, phrase, "next turn", number)


def speech_around(tokens: Tokens, cast: Cast, number: int) -> list[int]:
    """The tokens of a quotation, and of its other half if the tag cuts it in two."""
    quote = cast.quotes[number]
    halves = [
        other
        for other in cast.quotes[number + 1 : number + 2]
        if other.speaker == quote.speaker
        and tokens.paragraph_of[other.start_token] == tokens.paragraph_of[quote.start_token]
    ]
    return [token for half in (quote, *halves) for token in range(half.start_token, half.end_token)]


def _is_aimed(tokens: Tokens, role: str, token: int, preposition: str) -> bool:
    """Whether the tag has a hearer of its own, who may be no character: "asked the waiter"."""
    is_object = role in ("patient", "recipient") and token > tokens.heads[token]
    return is_object or preposition == "to"


def _tagged_quote(tokens: Tokens, cast: Cast, verb: int) -> int | None:
    """The number of the quotation that the verb stands just after or just before."""
    quotes, sentence_of = cast.quotes, tokens.sentence_of
    after = bisect_right(quotes, verb, key=attrgetter("start_token"))
    if after and verb < quotes[after - 1].end_token:
        return None
    edges = [(after - 1, quotes[after - 1].end_token - 1)] if after else []
    edges += [(after, quotes[after].start_token)] if after < len(quotes) else []
    for number, edge in edges:
        if abs(edge - verb) <= _LONGEST_TAG and sentence_of[edge] == sentence_of[verb]:
            return number
    return None


def turns_around(tokens: Tokens, cast: Cast, number: int) -> tuple[list[Quote], list[Quote]]:
    """The quotations that end the paragraph before this one's, and those that open the paragraph after it."""
    paragraph_of, near = tokens.paragraph_of, cast.quotes[max(number - _TURNS, 0) : number + 1 + _TURNS]
    paragraph = paragraph_of[cast.quotes[number].start_token]
    before = [turn for turn in near[::-1] if paragraph_of[turn.start_token] == paragraph - 1]
    return before, [turn for turn in near if paragraph_of[turn.start_token] == paragraph + 1]
