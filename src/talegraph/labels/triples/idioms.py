"""Listed idioms, found by their words and not by the parse: "put him wise", "had it in for her"."""

from talegraph.english.grammar.function_words import ARTICLES
from talegraph.english.verbs.idioms import IDIOMS
from talegraph.english.verbs.syntax import HANDING
from talegraph.labels.triples.referents import Referents
from talegraph.labels.uses import Use
from talegraph.records.events import Event
from talegraph.records.reading import Tokens

_LONGEST_MENTION = 4  # tokens


def idiom_of(tokens: Tokens, referents: Referents, event: Event) -> tuple[int, Use] | None:
    """The word for the other person, and the idiom that the verb begins."""
    _, limit = tokens.sentences[event.sentence]
    for before, after in IDIOMS.get(event.verb, ()):
        start = event.token + 1 + len(before)
        if tokens.lower[event.token + 1 : start] != before:
            continue
        for person in range(start, min(start + _LONGEST_MENTION, limit)):
            reference = referents.get(person)
            if reference is None or reference.start_token != start:
                continue
            end = reference.end_token
            if _completes(tokens, end, after) and not _is_owner(tokens, person, end):
                return person, Use(event, _phrase(event.verb, before + after), "idiom")
    return None


def _phrase(verb: str, words: list[str]) -> str:
    """
    >>> _phrase("catch", ["red", "-", "handed"]), _phrase("give", ["the", "slip"])
    ('catch red-handed', 'give the slip to')
    """
    has_two_objects = verb in HANDING and words[0] in ARTICLES
    return " ".join([verb, *words, *["to"] * has_two_objects]).replace(" - ", "-")


def _completes(tokens: Tokens, start: int, words: list[str]) -> bool:
    """Whether the words follow, and the last is no preposition with a noun of its own: "led her on deck"."""
    end = start + len(words)
    return tokens.lower[start:end] == words and not (words and tokens.deprels[end - 1] == "case")


def _is_owner(tokens: Tokens, person: int, end: int) -> bool:
    return tokens.tags[person] == "PRP$" or tokens.tags[end : end + 1] == ["POS"]
