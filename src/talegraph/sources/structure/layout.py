"""From a manuscript's blocks to a document: its title, its chapters and the paragraphs of its story."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from talegraph.records.document import Document, Skipped, Speech
from talegraph.sources.items import Options
from talegraph.sources.manuscript import LICENCE, MARKER, Block, Manuscript, uncut
from talegraph.sources.structure.chapters.openings import make_chapters
from talegraph.sources.structure.chapters.outline import find_headings
from talegraph.sources.structure.chapters.pattern import with_headings_matching
from talegraph.sources.structure.gutenberg import book_span, stated_in_header
from talegraph.sources.structure.matter.contents import find_contents
from talegraph.sources.structure.matter.endings import find_endings
from talegraph.sources.structure.matter.notes import find_notes
from talegraph.sources.structure.matter.sections import find_sections
from talegraph.sources.structure.matter.title_page import find_title_page
from talegraph.sources.structure.plays import is_play, read_play
from talegraph.sources.structure.screenplays import is_screenplay, read_screenplay
from talegraph.sources.structure.title import find_title


def lay_out(manuscript: Manuscript, id: str, class_name: str, options: Options) -> Document:
    if options.everything:
        manuscript = uncut(manuscript)
    book = _book(manuscript, options.chapter_pattern)
    blocks, asides = _without_apparatus(book)
    headings, in_headings = find_headings(blocks)
    reasons = find_title_page(blocks, headings) | find_sections(blocks, headings)
    reasons = dict.fromkeys(in_headings, MARKER) | reasons
    if len(reasons) == len(blocks):  # what looked like headings is all that there is
        (blocks, asides), headings, reasons = _part(book, {}), [], {}
    is_story = [index not in reasons for index in range(len(blocks))]
    chapters = make_chapters(blocks, headings, is_story)
    paragraphs, matter = _part(blocks, reasons)
    unread = [block for block in asides + matter if block.aside != MARKER]
    if options.everything:
        paragraphs, unread = sorted(paragraphs + unread, key=lambda block: block.start), []
    return Document(
        id=id,
        title=find_title(manuscript, blocks, is_story, chapters, id),
        class_name=class_name,
        text=manuscript.text,
        paragraphs=tuple((block.start, block.end) for block in paragraphs),
        chapters=chapters,
        speeches=tuple(speech for block in paragraphs for speech in _speeches(block)),
        skipped=_counted(unread),
        stated=manuscript.stated or stated_in_header(manuscript.text),
    )


def _book(manuscript: Manuscript, chapter_pattern: str | None) -> list[Block]:
    """The blocks, with what the whole text and the user say of them."""
    start, end = book_span(manuscript.text)
    blocks = [
        block if block.is_cut or start <= block.start < end else block._replace(aside=LICENCE)
        for block in manuscript.blocks
    ]
    is_marked = any(block.speaker or block.opens_chapter for block in blocks)
    if not is_marked and is_screenplay(manuscript.text):
        asides = [block for block in blocks if block.aside]
        blocks = asides + read_screenplay(manuscript.text, [block for block in asides if not block.is_cut])
    return with_headings_matching(chapter_pattern, blocks, manuscript.text) if chapter_pattern else blocks


def _without_apparatus(book: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    """The blocks among which headings are looked for, and the others."""
    blocks, asides = _part(book, {})
    for find in (find_endings, find_notes, find_contents):
        blocks, found = _part(blocks, find(blocks))
        asides += found
    if not any(block.speaker or block.quotations for block in blocks) and is_play(blocks):
        blocks, found = _part(read_play(blocks), {})
        asides += found
    return blocks, asides


def _part(blocks: Sequence[Block], reasons: Mapping[int, str]) -> tuple[list[Block], list[Block]]:
    """The blocks that may be story, and the asides: those that were already, and those given a reason."""
    kept: list[Block] = []
    asides: list[Block] = []
    for index, block in enumerate(blocks):
        if index in reasons:
            asides.append(block._replace(aside=reasons[index]))
        else:
            (asides if block.aside else kept).append(block)
    return kept, asides


def _speeches(block: Block) -> Iterator[Speech]:
    if block.speaker:
        yield Speech(block.speaker, block.start, block.end)
        return
    end = 0
    for speaker, words in block.quotations:
        if (start := block.text.find(words, end)) >= 0:
            end = start + len(words)
            yield Speech(speaker, block.start + start, block.start + end)


def _counted(unread: Sequence[Block]) -> tuple[Skipped, ...]:
    words: Counter[str] = Counter()
    for block in unread:
        words[block.aside] += len(block.text.split())
    return tuple(Skipped(reason, count) for reason, count in words.most_common() if count)
