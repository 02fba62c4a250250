"""The one who is spoken to, as the target of a speech tag: "Where?" asked Ann.

A tag counts when its verb says what the speech does to the hearer, or when the speech names the hearer.
A bare "said Ann" only tells who speaks, and is counted among the speeches instead.
"""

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
    for token in range(quote.start_token, quote.end_token):
        is_called = tokens.deprels[token] == "vocative" and token in referents
        if is_called and referents[token].characters == quote.addressees:
            return Party.at(token, referents), Use(event, phrase, "called in speech")
    if verb in ADDRESSING:
        for turn in _next_turns(tokens, cast, number, only_earlier=verb in ANSWERING):
            if (turn.speaker,) == quote.addressees:
                return Party.speaking(turn), Use(event, phrase, "next turn")
    return None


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


def _next_turns(tokens: Tokens, cast: Cast, number: int, *, only_earlier: bool) -> list[Quote]:
    """The quotations that end the paragraph before this one's, and open the paragraph after it."""
    paragraph_of, quotes = tokens.paragraph_of, cast.quotes
    paragraph = paragraph_of[quotes[number].start_token]
    earlier = quotes[max(number - _TURNS, 0) : number][::-1]
    later = () if only_earlier else quotes[number + 1 : number + 1 + _TURNS]
    return [turn for turn in (*earlier, *later) if abs(paragraph_of[turn.start_token] - paragraph) == 1]
