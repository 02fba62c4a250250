"""Five files for each document. Tokens count from 0 through the document, and ends are inclusive."""

import json
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain
from pathlib import Path, PurePosixPath

from talegraph.exports.booknlp.book import characters_of
from talegraph.exports.booknlp.dependencies import english_dependencies
from talegraph.exports.booknlp.entities import Entity, character_numbers, entities_of
from talegraph.exports.escaping import printable
from talegraph.exports.fields import generator
from talegraph.exports.files import check_outputs, open_text, replacing
from talegraph.exports.formats import unless_an_export
from talegraph.exports.selection import Selection
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Quote
from talegraph.sources.items import bare_name
from talegraph.story.lookup import Lookup

HEADERS = {
    "tokens": """paragraph_ID sentence_ID token_ID_within_sentence token_ID_within_document word lemma
        byte_onset byte_offset POS_tag fine_POS_tag dependency_relation syntactic_head_ID event""",
    "entities": "COREF start_token end_token prop cat text",
    "quotes": "quote_start quote_end mention_start mention_end mention_phrase char_id quote",
    "supersense": "start_token end_token supersense_category text",
}
_LONGEST_NAME = 60  # characters, which may take four bytes each
_NEIGHBOURS = 3  # mentions on each side of a quotation, among which its speaker's is looked for
Rows = Iterator[Sequence[object]]


def write_booknlp(selection: Selection, folder: Path, inputs: Sequence[Path], overwrite: bool) -> list[Path]:
    """Nothing is written unless every file may be. A document's five appear together."""
    names = _file_names(selection.ids)
    paths = [[folder / f"{name}.{kind}" for kind in (*HEADERS, "book")] for name in names]
    everything = [path for own in paths for path in own]
    check_outputs(everything, inputs, None if overwrite else _unless_ours)
    for analysis, own in zip(selection.analyses, paths):
        book = _Book(analysis)
        with replacing(own, inputs, sweep=own is paths[0]) as (*tables, summary):
            contents = book.token_rows(), book.entity_rows(), book.quote_rows(), book.supersense_rows()
            for draft, header, rows in zip(tables, HEADERS.values(), contents):
                with open_text(draft) as file:
                    file.writelines("\t".join(map(str, row)) + "\n" for row in chain([header.split()], rows))
            characters = characters_of(analysis, book.entities, book.words)
            summary.write_text(json.dumps({"generator": generator([analysis]), "characters": characters}))
    return everything


def _unless_ours(path: Path) -> str | None:
    """The tables are just as BookNLP's own, which took long to make. Only the `.book` tells them apart."""
    return unless_an_export(path.with_suffix(".book"))


def _file_names(ids: Iterable[str]) -> list[str]:
    """
    >>> _file_names(["emma.txt", "austen/Emma.txt.gz", "Emma.epub", "../a.csv#7"])
    ['emma', 'austen_Emma', 'Emma_2', 'a.csv_7']
    """
    names: dict[str, str] = {}
    for id_ in ids:
        path = PurePosixPath(id_)
        name = stem = (
            re.sub(r"[^\w.-]+", "_", str(path.parent / bare_name(path)))[-_LONGEST_NAME:].strip("._")
            or "book"
        )
        number = 1
        while name.casefold() in names:
            name = f"{stem}_{(number := number + 1)}"
        names[name.casefold()] = name
    return list(names.values())


def _unspaced(word: str) -> str:
    return "".join(printable(word).split()) or "\ufffd"


class _Book:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._tokens = analysis, analysis.reading.tokens
        spans = map(slice, self._tokens.start.tolist(), self._tokens.end.tolist())
        self.words = list(map(cache(_unspaced), map(analysis.document.text.__getitem__, spans)))
        self.entities = entities_of(analysis)

    def _phrase(self, start: int, end: int) -> str:
        return " ".join(self.words[start:end])

    def token_rows(self) -> Rows:
        tokens = self._tokens
        columns = zip(
            self.words,
            map(cache(_unspaced), tokens.lemmas),
            map(int, tokens.start),
            map(int, tokens.end),
            tokens.pos,
            tokens.tags,
            *english_dependencies(tokens)[::-1],
            ["EVENT" if happens else "O" for happens in (tokens.realis > 127).tolist()],
        )
        for token, (sentence, cells) in enumerate(zip(tokens.sentence_of, columns)):
            yield tokens.paragraph_of[token], sentence, token - tokens.sentences[sentence][0], token, *cells

    def entity_rows(self) -> Rows:
        for start, end, _, coref, form, category in self.entities:
            yield coref, start, end - 1, form, category, self._phrase(start, end)

    def quote_rows(self) -> Rows:
        numbers = character_numbers(self._analysis)
        for quote in self._analysis.cast.quotes:
            number = numbers.get(quote.speaker or "")
            mention = None if number is None else self._giving_speaker(quote, number)
            cells = (mention[0], mention[1] - 1, self._phrase(*mention[:2])) if mention else (None,) * 3
            yield (
                quote.start_token,
                quote.end_token - 1,
                *cells,
                number,
                self._phrase(quote.start_token, quote.end_token),
            )

    @cached_property
    def _mentions(self) -> dict[int, list[Entity]]:
        """Each person's mentions in the narration or, if there are none, in speech."""
        lookup = Lookup(self._analysis)
        narrated: dict[int, list[Entity]] = defaultdict(list)
        spoken: dict[int, list[Entity]] = defaultdict(list)
        for entity in self.entities:
            (spoken if lookup.quote(entity.head_token) else narrated)[entity.coref].append(entity)
        return spoken | narrated

    def _giving_speaker(self, quote: Quote, number: int) -> Entity | None:
        """The nearest, with a subject in the quotation's own paragraph first."""
        tokens, own = self._tokens, self._mentions.get(number, [])
        place = bisect_left(own, (quote.start_token,))

        def remoteness(entity: Entity) -> tuple[bool, bool, int]:
            head = entity.head_token
            is_elsewhere = tokens.paragraph_of[head] != tokens.paragraph_of[quote.start_token]
            return (
                is_elsewhere,
                tokens.deprels[head] != "nsubj",
                max(quote.start_token - head, head - quote.end_token),
            )

        return min(own[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS], key=remoteness, default=None)

    def supersense_rows(self) -> Rows:
        """The words of a name or a compound are one span."""
        tokens = self._tokens
        spans: list[tuple[int, int, str]] = []
        for token, sense in enumerate(tokens.supersenses):
            if not sense:
                continue
            is_part = tokens.deprels[token] == "flat" or tokens.deprels[token - 1] in (
                "compound",
                "nmod:desc",
            )
            start = spans.pop()[0] if is_part and spans and spans[-1][1:] == (token - 1, sense) else token
            spans.append((start, token, sense))
        return ((start, last, sense, self._phrase(start, last + 1)) for start, last, sense in spans)
