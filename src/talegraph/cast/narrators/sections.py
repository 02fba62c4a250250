"""A book cut wherever its teller could change, with the names that head, greet and sign each section."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from talegraph.cast.aliases.people import AliasClusters
from talegraph.cast.names.mentions import Name, NameMention, parse_name
from talegraph.cast.names.usage import NamedBook
from talegraph.cast.prose import NARRATION
from talegraph.english.people.naming import CLOSINGS, GREETINGS, WRITERS_MARKS, WRITINGS

_LONGEST_HEADING = 120  # characters
_LONGEST_NAME = 4  # words
_LONGEST_FORMULA = 8  # tokens before the name in a greeting or a closing
_LONGEST_HEADER = 50  # tokens before the greeting
_WORD = re.compile(r"[^\W_]+(?:[-'’](?![sS]\b)[^\W_]+)*|['’][sS]\b|[^\w\s.]")
_SENTENCE = re.compile(r"[\"“‘'«—]|.* [a-z]+ (?:\S+ )*[a-z]+\b.*[.:’]$|.*[?!,;\"”]$")
# A quoted line, a list's item, a message or an address.
_INSET = re.compile(r">|[*•] +\w+:|[^:]+: .*\bI\b|.*(?:\w@|://)")
_HEADER = re.compile(r"\W*(?:From|To):")

Cues = dict[
    str, Name
]  # "author", "heading" (a name alone), "title" (among other words), "addressee", "signature"


@dataclass
class Section:
    start: int  # tokens
    end: int = 0
    cues: Cues = field(default_factory=dict)


def find_sections(book: NamedBook, clusters: AliasClusters) -> list[Section]:
    """A break without a name does not end a named section, though a new chapter does."""
    prose, tokens, text = book.prose, book.prose.tokens, book.prose.document.text
    names = {name[:2]: name for name in clusters.owners if not name.book}
    names |= {m.name[:2]: m.name for m in book.mentions if m.name in clusters.owners}
    sections, done, chapters = [Section(0)], 0, set(prose.chapter_starts)

    def begin(token: int, cues: Cues, reach: int = 0) -> None:
        """A section that began within reach goes on."""
        if token - sections[-1].start > reach and (
            cues or token in chapters or not sections[-1].cues.keys() - {"title"}
        ):
            sections.append(Section(token))
        sections[-1].cues |= cues

    for start, end in pairwise([*tokens.paragraph_starts.tolist(), len(tokens)]):
        first, last = tokens.span(start, end)
        for line in [line for line in text[done:first].splitlines() if line.strip(" \t_")][-3:]:
            begin(start, dict(_cues(line, names)))
        done, narrated, cues = last, prose.voice[start] == NARRATION, sections[-1].cues
        signed = narrated and signature(book, start, end, in_letter="addressee" in cues)
        if _HEADER.match(text, first, last):
            begin(start, dict(_cues(text[first:last].partition("Subject:")[0], names)), _LONGEST_FORMULA)
        elif narrated and (greeted := greeting(book, start, end)):
            begin(start, {"addressee": greeted.name}, _LONGEST_HEADER * ("author" in cues))
        elif (
            not signed
            and last - first < _LONGEST_HEADING
            and not _SENTENCE.match(" ".join(text[first:last].split()))
        ):
            found = dict(_cues(text[first:last], names))
            if "author" in found or not (text[last - 1] == "." or _INSET.match(text, first, last)):
                begin(start, found)
        if signed:
            sections[-1].cues["signature"] = signed.name
            sections.append(Section(end))
    for section, following in pairwise([*sections, Section(len(tokens))]):
        section.end = following.start
    return [section for section in sections if section.start < section.end]


def _cues(line: str, names: Mapping[tuple[str, tuple[str, ...]], Name]) -> Iterator[tuple[str, Name]]:
    """The names in a heading, the last first, each with what it is to the section."""
    words = [
        word.replace("’", "'")
        for word in _WORD.findall(line[: 2 * _LONGEST_HEADING].lower())
        if word != "the"
    ]
    document, end = not WRITINGS.isdisjoint(words) or bool(_HEADER.match(line)), len(words)
    while end:
        starts = (
            start
            for start in range(max(0, end - _LONGEST_NAME), end)
            if words[start].isalnum() or "-" in words[start][1:] or "'" in words[start][1:]
        )
        start = next(
            (
                s
                for s in starts
                if parse_name(" ".join(words[s:end]))[:2] in names and words[end - 1][-1].isalnum()
            ),
            None,
        )
        if start is None:
            end -= 1
            continue
        before, after = {*[word for word in words[:start] if word.isalpha()][-1:]}, words[end : end + 2]
        if "to" in before:
            cue = "addressee"
        elif (
            after[:1] == ["to"]
            or "by" in before
            or (document and (WRITINGS & {*before, *after} or WRITERS_MARKS & before))
        ):
            cue = "author"
        else:
            alone = (start <= 2 or not words[start - 1].isalpha()) and not "".join(after[:1]).lstrip(
                "'"
            ).isalpha()
            cue = "heading" if alone else "title"
        yield cue, names[parse_name(" ".join(words[start:end]))[:2]]
        end = start


def _words_before(book: NamedBook, start: int, mention: NameMention) -> list[str]:
    return [word for word in book.prose.tokens.lower[start : mention.start] if word[0].isalpha()]


def greeting(book: NamedBook, start: int, end: int) -> NameMention | None:
    """The name in "Dear Ada," at the start of a paragraph, or in "Ada," as the whole of one."""
    lower = book.prose.tokens.lower
    if GREETINGS.isdisjoint(lower[start : start + 3]) and lower[end - 1] != ",":
        return None
    rows = [row for row in book.row_at[start : min(end, start + _LONGEST_FORMULA)].tolist() if row >= 0]
    if not rows:
        return None
    mention = book.mentions[rows[0]]
    before = set(_words_before(book, start, mention)) - {"my"}
    formula = before <= GREETINGS if before else mention.end + 1 == end
    return (
        mention if formula and (mention.end == end or lower[mention.end] in (",", "!", ":", "--")) else None
    )


def signature(book: NamedBook, start: int, end: int, *, in_letter: bool) -> NameMention | None:
    """A name that ends a paragraph after a closing formula, or that stands alone at the end of a letter."""
    tokens, text = book.prose.tokens, book.prose.document.text
    last = next((t for t in reversed(range(start, end)) if tokens.words[t] not in (".", "x", '"', "'")), -1)
    if book.row_at[last] < 0 or (mention := book.mentions[book.row_at[last]]).role:
        return None
    before, mark = _words_before(book, start, mention), tokens.words[mention.start - 1]
    alone = not before or "\n" in text[tokens.end[mention.start - 1] : tokens.start[mention.start]]
    previous = int(tokens.paragraph_starts[max(0, tokens.paragraph_of[start] - 1)])
    formula = before or tokens.lower[previous:start] * (tokens.words[start - 1] == ",")
    closes = len(formula) <= _LONGEST_FORMULA and not CLOSINGS.isdisjoint(formula[:2] + formula[-1:])
    if closes and (alone or mark in (",", "from")):
        return mention
    return mention if in_letter and alone and (not before or (mark in ",." and last == end - 1)) else None


def signed_quotations(book: NamedBook) -> Iterator[tuple[int, Name]]:
    """The utterances of each letter that is quoted over several paragraphs, with the name that signs it."""
    utterances, first = book.prose.utterances, 0
    for turn, (utterance, following) in enumerate(pairwise([*utterances, None])):
        if utterance is None or not utterance.continues:
            first = turn
        elif not (following and following.continues):
            opening = utterances[first]
            letter = greeting(book, opening.start, opening.end) is not None or turn > first + 1
            if signed := signature(book, utterance.start, utterance.end, in_letter=letter):
                yield from ((each, signed.name) for each in range(first, turn + 1))
