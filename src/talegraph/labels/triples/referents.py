"""Who the words of an event stand for, and who acts when its sentence does not say."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from talegraph.english.grammar import tags
from talegraph.english.grammar.function_words import INDEFINITE
from talegraph.english.verbs.meanings import PERFORMATIVES
from talegraph.records.cast import Cast, Quote, Reference
from talegraph.records.events import Event
from talegraph.records.reading import Tokens

Referents = dict[int, Reference]  # by token

LONGEST_RUN = 6  # sentences without a subject


class Party(NamedTuple):
    """One end of an edge."""

    token: int  # a word that refers to them, or the first of a quotation that they speak
    characters: tuple[str, ...]
    confidence: float

    @classmethod
    def at(cls, token: int, referents: Referents) -> "Party":
        return cls(token, referents[token].characters, referents[token].confidence)

    @classmethod
    def speaking(cls, quote: Quote) -> "Party":
        return cls(quote.start_token, (quote.speaker,) if quote.speaker else (), quote.confidence)


def referents_of(tokens: Tokens, cast: Cast) -> Referents:
    """Each reference under its head word. The parser may take any word of a name for the head."""
    referents: Referents = {}
    for reference in cast.references:
        head = reference.head_token
        if reference.form == "description" and tokens.lower[reference.start_token] in INDEFINITE:
            continue  # "killed a man" does not say whom
        referents[head] = reference
        if reference.form == "name":
            for token in range(reference.start_token, reference.end_token):
                referents.setdefault(token, reference)
            above = tokens.heads[head]
            if tokens.deprels[head] in ("appos", "flat") and tokens.supersenses[above] == "noun.person":
                referents.setdefault(above, reference)  # "her brother Owen"
    return referents


def quote_at(quotes: Sequence[Quote], token: int) -> Quote | None:
    after = bisect_right(quotes, token, key=attrgetter("start_token"))
    return quotes[after - 1] if after and token < quotes[after - 1].end_token else None


def unspoken_agents(tokens: Tokens, cast: Cast, referents: Referents, event: Event) -> list[Party]:
    """Who acts in "Tom waited. Grabbed Ned.", and in a speaker's "Saw Ned today" or "Thank you"."""
    verb = event.token
    while tokens.deprels[verb] == "conj" and not _subjects(tokens, verb):
        verb = tokens.heads[verb]
    quote = quote_at(cast.quotes, verb)
    speakers = [Party.speaking(quote)] if quote else []
    if event.verb in PERFORMATIVES and tokens.tags[event.token] not in tags.NARRATING:
        return speakers
    if not _opens_with_verb(tokens, verb):
        return []
    sentence = tokens.sentence_of[verb]
    for start, end in tokens.sentences[max(sentence - LONGEST_RUN, 0) : sentence][::-1]:
        if quote_at(cast.quotes, end - 1) is not quote:
            return speakers
        root = next(token for token in range(start, end) if tokens.heads[token] == token)
        if subjects := _subjects(tokens, root):
            return [Party.at(token, referents) for token in subjects[:1] if token in referents]
    return []


def _subjects(tokens: Tokens, verb: int) -> list[int]:
    return [child for child in tokens.children[verb] if tokens.deprels[child].startswith(("nsubj", "expl"))]


def _opens_with_verb(tokens: Tokens, verb: int) -> bool:
    """Whether a verb in a tense of narration heads its sentence, with nothing before it that could act."""
    start, _ = tokens.sentences[tokens.sentence_of[verb]]
    auxiliaries = [child for child in tokens.children[verb] if tokens.deprels[child] == "aux"]
    return (
        tokens.heads[verb] == verb
        and tokens.tags[(auxiliaries or [verb])[0]] in tags.NARRATING
        and not _subjects(tokens, verb)
        and all(pos in ("ADV", "AUX", "CCONJ", "PART", "PUNCT") for pos in tokens.pos[start:verb])
    )
