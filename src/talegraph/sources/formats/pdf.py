"""PDF with a text layer. It holds only placed lines, from which `typeset` rebuilds the paragraphs."""

import re
from contextlib import closing
from dataclasses import replace

import pypdfium2 as pdfium

from talegraph.sources.files import LARGEST_TEXT, check_size
from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import Manuscript, join_blocks
from talegraph.sources.structure.screenplays import is_screenplay, read_screenplay
from talegraph.sources.structure.typeset import PlacedLine, rebuild_blocks, typed_text

MOST_PAGES = 20_000
FEWEST_WORDS = 5  # a page with fewer is blank
SCANNED_SHARE, PARTLY_SCANNED_SHARE = 0.8, 0.2  # of pages that are blank
# PDFium joins a line that ends in a hyphen to the next, and puts U+FFFE or U+0002 in the hyphen's place.
_LINE = re.compile(r"[^\s\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\s\ufffe\x02])?[\ufffe\x02]?")
_GLYPHS = str.maketrans(
    dict(zip("ﬀﬁﬂﬃﬄ\ufffe\x02\xad", ["ff", "fi", "fl", "ffi", "ffl", "-", "-", "-"]))
    # TeX's fonts have these at the places of control characters.
    | dict(zip("\x10\x11\x15\x16\x1b\x1c\x1d\x1e\x1f\0", [*"“”–—", "ff", "fi", "fl", "ffi", "ffl", " "]))
)


def read(data: bytes, encoding: str | None) -> Manuscript:
    pages, size = [], 0
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MOST_PAGES:
                raise Refusal(f"it has more than the limit of {MOST_PAGES:,} pages; split it into parts")
            for number in range(len(document)):
                with closing(document[number]) as page:
                    pages.append(_lines(page.get_textpage(), number))
                size += sum(len(line.text) for line in pages[-1])
                check_size(size, LARGEST_TEXT)
    except pdfium.PdfiumError as error:
        cause = "is protected by a password" if "password" in str(error) else "is damaged, or is not a PDF"
        raise Refusal(f"the file {cause}") from error
    loss = _scanned_pages(pages)
    if is_screenplay(typed := typed_text(pages)):
        return Manuscript(typed, read_screenplay(typed), loss=loss)
    return replace(join_blocks(rebuild_blocks(pages)), loss=loss)


def _scanned_pages(pages: list[list[PlacedLine]]) -> str:
    """A warning if many pages have no text. If nearly all have none, the file is refused."""
    blank = sum(sum(len(line.text.split()) for line in page) < FEWEST_WORDS for page in pages)
    if not any(pages) or blank > max(1, SCANNED_SHARE * len(pages)):
        raise Refusal("the PDF has no text layer, so it is probably scanned; run OCR on it first")
    if blank > 1 + PARTLY_SCANNED_SHARE * len(pages):
        return f"{blank} of {len(pages)} pages have no text; if they are scanned, run OCR first"
    return ""


def _lines(page: pdfium.PdfTextPage, number: int) -> list[PlacedLine]:
    def box(position: int) -> tuple[float, float, float, float]:
        index = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(page.raw, position)
        return page.get_charbox(max(index, 0), loose=True)

    lines = []
    for match in _LINE.finditer(page.get_text_range(errors="replace")):
        start, end = match.span()
        middle = start + len(match[0][: len(match[0]) // 2 + 1].rstrip()) - 1  # clear of any drop capital
        _, bottom, _, top = box(middle)
        text = match[0].translate(_GLYPHS).strip() or "\ufffd"
        lines.append(PlacedLine(text, number, box(start)[0], box(end - 1)[2], bottom, top - bottom))
    return lines
