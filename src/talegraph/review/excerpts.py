"""Short passages that can be understood alone, since they say who is speaking and who is meant."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from talegraph.english.people.pronouns import PRONOUNS
from talegraph.records.cast import Character, Quote, Reference
from talegraph.records.document import chapter_at
from talegraph.records.review import Excerpt
from talegraph.story.lookup import Lookup

Run = tuple[int, int]  # of tokens

_SHORTEST, _LONGEST = 24, 48  # tokens
_STEP = 8  # a long sentence is cut at multiples of this, so that neighbouring words share a passage
_GLOSSED = 0.8  # the least confidence of a guess that is shown; worse ones mislead more than they help
_EXCHANGE = 60  # tokens before a quotation; half as many follow it


def one_line(text: str) -> str:
    return " ".join(text.split())


def _short_names(characters: Sequence[Character]) -> dict[str, str]:
    """The commonest alias, if it is a word of the name shown and of nobody else's."""
    uses = Counter(word for each in characters for word in set(each.name.split()))
    commonest = ((each, next(iter(each.aliases), "")) for each in characters)
    return {
        each.id: alias if alias in each.name.split() and uses[alias] == 1 else each.name
        for each, alias in commonest
    }


class Excerpts:
    def __init__(self, lookup: Lookup) -> None:
        self._lookup, self._tokens, self._document = lookup, lookup.tokens, lookup.analysis.document
        self._names = {each.id: each.name for each in lookup.analysis.cast.characters}
        self._short_names = _short_names(lookup.analysis.cast.characters)

    @cached_property
    def _references(self) -> dict[int, Reference]:
        """The sure ones, by their last token. Of nested ones, the innermost."""
        references = sorted(self._lookup.analysis.cast.references, key=lambda each: each.start_token)
        sure = (each for each in references if len(each.characters) == 1 and each.confidence >= _GLOSSED)
        return {each.end_token - 1: each for each in sure}

    def around(self, tokens: Iterable[int], most: int) -> tuple[Excerpt, ...]:
        """Passages for the first tokens that are not in each other's."""
        runs: dict[Run, int] = {}
        for token in tokens:
            if len(runs) == most:
                break
            if not any(first <= token < last for first, last in runs):
                runs[self._run(token)] = token
        return tuple(self._excerpt(run, token) for run, token in runs.items())

    def shows(self, token: int, people: Iterable[str]) -> bool:
        """Whether a reader of a token's passage would see that these people are in it."""
        found = (self._references.get(each) for each in range(*self._run(token)))
        return {self._lookup.voice(token), *(each.characters[0] for each in found if each)}.issuperset(people)

    def stretch(self, first: int, last: int) -> Excerpt:
        middle = (first + last) // 2
        return self._excerpt((max(first, middle - 2 * _LONGEST), min(last, middle + 2 * _LONGEST)), middle)

    def exchange(self, quote: Quote) -> Excerpt:
        """A quotation with the turns around it, and without our opinion of its own speaker."""
        sentence_of, sentences = self._tokens.sentence_of, self._tokens.sentences
        first = max(quote.start_token - _EXCHANGE, 0)
        first = max(sentences[sentence_of[first]][0], first - _SHORTEST)
        last = min(min(quote.end_token, quote.start_token + _EXCHANGE) + _EXCHANGE // 2, len(self._tokens))
        last = min(sentences[sentence_of[last - 1]][1], last + _SHORTEST)
        return self._excerpt((first, last), quote.start_token, asked=quote)

    def _run(self, token: int) -> Run:
        """Its sentence, cut down or filled up with those next to it."""
        tokens, number = self._tokens, self._tokens.sentence_of[token]
        first, last = tokens.sentences[number]
        if last - first > _LONGEST:
            start = first + (token - first + _STEP // 2 - _LONGEST // 2) // _STEP * _STEP
            start = min(max(first, start), last - _LONGEST)
            return start, start + _LONGEST
        for near in (number + 1, number - 1, number + 2, number - 2):
            if last - first < _SHORTEST and 0 <= near < len(tokens.sentences):
                start, end = tokens.sentences[near]
                if (start == last or end == first) and last - first + end - start <= _LONGEST:
                    first, last = min(first, start), max(last, end)
        return first, last

    def _excerpt(self, run: Run, focus: int, asked: Quote | None = None) -> Excerpt:
        start, end = self._tokens.span(*run)
        position = int(self._tokens.start[focus])
        glossed = one_line("".join(self._glossed(run, asked)))
        chapter = chapter_at(self._document, position)
        return Excerpt(start, end, position, chapter, self._document.text[start:end], glossed)

    def _glossed(self, run: Run, asked: Quote | None) -> Iterator[str]:
        tokens, text, (first, last) = self._tokens, self._document.text, run
        meant: dict[str, str] = {}  # whom each pronoun last stood for
        speaker = quote = None
        yield "…" * (tokens.sentences[tokens.sentence_of[first]][0] < first)
        starts, ends = tokens.start[first:last].tolist(), tokens.end[first:last].tolist()
        for token, start, end, before in zip(range(first, last), starts, ends, [starts[0], *ends]):
            if token > first and tokens.paragraph_of[token] != tokens.paragraph_of[token - 1]:
                yield " ¶ "
            elif text[before:start].strip("_*"):
                yield " "
            if not quote or token >= quote.end_token:
                quote = self._lookup.quote(token)
            if quote and token in (first, quote.start_token):
                if quote == asked:
                    yield "[WHO?] "
                elif quote.speaker in self._names and quote.speaker != speaker and quote.confidence >= 0.5:
                    yield f"[{self._voice(quote, range(token, min(last, quote.end_token)), asked)}:] "
                speaker = None if quote == asked else quote.speaker
            yield text[start:end]
            if not asked and token in self._references and (name := self._meaning(token, quote, meant)):
                yield f" [{name}]"
        yield "…" * (tokens.sentences[tokens.sentence_of[last - 1]][1] > last)

    def _voice(self, quote: Quote, shown: Sequence[int], asked: Quote | None) -> str:
        pronouns = (PRONOUNS.get(self._tokens.lower[token]) for token in shown)
        says_you = not asked and any(each and each.person == 2 for each in pronouns)
        people = [quote.speaker or "", *(quote.addressees[:1] if says_you else ())]
        return " to ".join(self._short_names[id_] for id_ in people if id_ in self._names)

    def _meaning(self, token: int, quote: Quote | None, meant: dict[str, str]) -> str:
        """The name to put after a token, unless a reader knows it by now."""
        if (reference := self._references[token]).characters[0] not in self._names:
            return ""
        [id_], pronoun = reference.characters, PRONOUNS.get(self._tokens.lower[token])
        name, is_known = self._names[id_], id_ in meant.values()
        if pronoun and reference.form == "pronoun":
            if quote and pronoun.person < 3:
                return ""
            slot = pronoun.gender or str(pronoun.person)
            is_known, meant[slot] = meant.get(slot, id_ if is_known else "") == id_, id_
        else:
            words = self._tokens.words[reference.start_token : reference.end_token]
            is_known, meant[id_] = is_known or words[-1] in name.split(), id_
        return "" if is_known else self._short_names[id_]
