"""A book cut wherever its teller could change, with the names that head, greet and sign each section."""

import re
from dataclasses import dataclass, field

from talegraph.cast.aliases.people import AliasClusters
from talegraph.cast.names.mentions import Name, NameMention, parse_name
from talegraph.cast.names.usage import NamedBook
from talegraph.cast.prose import NARRATION
from talegraph.english.people.naming import CLOSINGS, GREETINGS, WRITERS_MARKS, WRITINGS

_LONGEST_HEADING = 120  # characters
_LONGEST_NAME = 4  # words
_LONGEST_FORMULA = 8  # tokens before the name in a greeting or a closing
_WORD = re.compile(r"[^\W_]+(?:[-'’](?![sS]\b)[^\W_]+)*|['’][sS]\b")
_SENTENCE = re.compile(r"[\"“‘'«—]|.*\b[a-z]+ (?:\S+ )*[a-z]+\b.*[.?!,;:\"”’]$|.*[?!,;\"”]$")
_HEADER = re.compile(r"\W*(?:From|To):")


@dataclass
class Section:
    start: int  # tokens
    end: int = 0
    headed: bool = False  # its heading names someone, or a kind of document
    cues: dict[str, Name] = field(
        default_factory=dict
    )  # "author", "heading", "title", "signature", "addressee"


def find_sections(book: NamedBook, clusters: AliasClusters) -> list[Section]:
    prose, tokens, text = book.prose, book.prose.tokens, book.prose.document.text
    local = {name[:2]: name for name in clusters.owners if not name.book}
    local |= {m.name[:2]: m.name for m in book.mentions if m.name in clusters.owners}
    bounds, sections, done = [*tokens.paragraph_starts.tolist(), len(tokens)], [Section(0)], 0

    def begin(token: int, *, reach: int = 0) -> Section:
        """A section that has only just begun goes on."""
        if token - sections[-1].start > reach:
            sections.append(Section(token))
        return sections[-1]

    for start, end in zip(bounds, bounds[1:]):
        first, last = tokens.span(start, end)
        skipped = [line for line in text[done:first].splitlines() if line.strip(" \t_")]
        done = last
        for line in skipped[-2:]:
            _read_heading(begin(start), line, local)
        if prose.voice[start] != NARRATION:
            continue
        signature, greeted = _signature(book, start, end, sections[-1]), _greeted(book, start, end)
        if _HEADER.match(text, first, last):
            _read_heading(
                begin(start, reach=_LONGEST_FORMULA), text[first:last].partition("Subject:")[0], local
            )
        elif greeted:
            letter = "signature" not in sections[-1].cues and "author" in sections[-1].cues
            begin(start, reach=6 * _LONGEST_FORMULA if letter else 0).cues["addressee"] = greeted.name
        elif (
            not signature
            and last - first < _LONGEST_HEADING
            and not _SENTENCE.match(" ".join(text[first:last].split()))
        ):
            heading = Section(start)
            _read_heading(heading, text[first:last], local)
            if heading.headed or not text[first:last].rstrip("_").endswith("."):
                _read_heading(begin(start), text[first:last], local)
        if signature:
            sections[-1].cues["signature"] = signature.name
            begin(end)
    for section, following in zip(sections, [*sections[1:], Section(len(tokens))]):
        section.end = following.start
    return [section for section in sections if section.start < section.end]


def _read_heading(section: Section, line: str, names: dict[tuple[str, tuple[str, ...]], Name]) -> None:
    words, place = _WORD.findall(line[: 2 * _LONGEST_HEADING]), 0
    lower = [word.lower() for word in words]
    document = not WRITINGS.isdisjoint(lower) or bool(_HEADER.match(line))
    while place < len(words):
        ends = range(min(len(words), place + _LONGEST_NAME), place, -1) if lower[place] != "the" else ()
        end, name = next(
            ((e, n) for e in ends if (n := names.get(parse_name(" ".join(words[place:e]))[:2]))), (0, None)
        )
        if name:
            before, after = [word for word in lower[:place] if word != "the"][-1:], lower[end : end + 2]
            if before == ["to"]:
                cue = "addressee"
            elif lower[end : end + 1] == ["to"] or (
                document and (not WRITINGS.isdisjoint(after + before) or not WRITERS_MARKS.isdisjoint(before))
            ):
                cue = "author"
            else:
                cue = (
                    "heading"
                    if place <= 2
                    and not (after and line.split(words[end - 1])[-1].lstrip()[:1].isalpha())
                    and "'s" not in after
                    and "’s" not in after
                    else "title"
                )
            section.cues.setdefault(cue, name)
            section.headed = True
        place = max(end, place + 1)


def _words_before(book: NamedBook, start: int, mention: NameMention) -> list[str]:
    return [word for word in book.prose.tokens.lower[start : mention.start] if word[0].isalpha()]


def _greeted(book: NamedBook, start: int, end: int) -> NameMention | None:
    """The name in "Dear Ada," at the start of a paragraph, or in "Ada," as the whole of one."""
    lower = book.prose.tokens.lower
    if lower[start] not in GREETINGS and lower[start] != "my" and lower[end - 1] != ",":
        return None
    rows = [row for row in book.row_at[start : min(end, start + _LONGEST_FORMULA)].tolist() if row >= 0]
    if not rows:
        return None
    mention = book.mentions[rows[0]]
    before, after = (
        set(_words_before(book, start, mention)) - {"my"},
        "".join(lower[mention.end : mention.end + 1]),
    )
    formula = before <= GREETINGS if before else mention.end + 1 == end and mention.start == start
    return mention if formula and (mention.end == end or after in (",", "!", ":", "--")) else None


def _signature(book: NamedBook, start: int, end: int, section: Section) -> NameMention | None:
    """A name that ends a paragraph after a closing formula, or that stands alone at the end of a letter."""
    tokens, text = book.prose.tokens, book.prose.document.text
    row = book.row_at[end - 1 - (tokens.words[end - 1] in (".", "x") and end - start > 1)]
    if row < 0 or (mention := book.mentions[row]).role:
        return None
    before = _words_before(book, start, mention)
    alone = not before or "\n" in text[tokens.end[mention.start - 1] : tokens.start[mention.start]]
    previous = int(tokens.paragraph_starts[max(0, tokens.paragraph_of[start] - 1)])
    formula = before or tokens.lower[previous:start] * (tokens.words[start - 1] == ",")
    if (
        len(formula) <= _LONGEST_FORMULA
        and not CLOSINGS.isdisjoint(formula[:2] + formula[-1:])
        and (alone or tokens.words[mention.start - 1] in (",", "from"))
    ):
        return mention
    short = not before or (tokens.words[mention.start - 1] in (",", ".") and tokens.words[end - 1] != ".")
    return mention if alone and short and "addressee" in section.cues else None
