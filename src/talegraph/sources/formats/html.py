"""HTML, which EPUB, Markdown and DOCX are read through as well."""

import re
from collections.abc import Mapping

from lxml import etree

from talegraph.sources.files import decode
from talegraph.sources.formats.markup import BLOCK, INLINE, LINE_BREAK, SKIP, Element, Role, walk, words_of
from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import Block, Manuscript, join_blocks

LONGEST_MATTER = 50_000  # characters; a longer part that claims to be front matter is mislabelled

BLOCKS = frozenset(
    """address article blockquote body caption center dd div dl dt header hgroup hr li main ol p section table
    tr ul""".split()
)
UNREAD = frozenset(
    "aside button figcaption footer head iframe nav noscript rt script select style svg template".split()
)
# Words in a class, an id, an epub:type or a role.
NOTES = frozenset(
    """caption endnote endnotes fnanchor footnote footnotes noteref pagebreak pageno pagenum pg-boilerplate
    rearnote sidenote tnote transnote""".split()
)
MATTER = frozenset(
    """acknowledgments backmatter colophon copyright-page cover dedication frontmatter halftitlepage imprint
    loi titlepage toc""".split()
)
_SELF_CLOSED = re.compile(r"<(?!br\b)(\w+)((?:\s[^<>]*)?)/>")
_NOTE_ID = re.compile(r"(?:foot|end)note-(?:ref-)?\d+")
_HIDDEN = re.compile(r"display:\s*none")


def read(data: bytes, encoding: str | None) -> Manuscript:
    root = parse_html(decode(data, encoding))
    title = words_of(root.find("head/title"))
    return join_blocks(html_blocks(root), "" if "Gutenberg" in title else title)


def parse_html(source: str) -> Element:
    # To an HTML parser, XHTML's <title/> and <a id="x"/> would stay open to the end.
    source = _SELF_CLOSED.sub(r"<\1\2></\1>", source)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(source.encode(errors="replace") or b" ", parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise Refusal("its elements are nested deeper than the limit of 2,048")
    return etree.Element("html") if root is None else root


def html_blocks(root: Element, entries: Mapping[str, str] | None = None) -> list[Block]:
    """`entries` gives the titles of a table of contents by the ids they point at; "" is the top."""
    waiting = dict(entries or {})

    def role_of(element: Element) -> Role:
        role = _role(element)
        key = "" if element.tag == "body" else element.get("id") or element.get("name")
        return role._replace(entry=waiting.pop(key)) if key in waiting else role

    mains = root.findall(".//main")
    return walk(mains[0] if len(mains) == 1 and not entries else root, role_of)


def _role(element: Element) -> Role:
    tag = element.tag
    if tag in UNREAD or (element.attrib and _is_apparatus(element)):
        return SKIP
    if tag in BLOCKS:
        return BLOCK
    if re.fullmatch("h[1-6]", tag):
        return Role("block", level=int(tag[1]) + 1)  # the top level is kept for an EPUB's contents
    if tag == "pre":
        return Role("verbatim")
    if tag == "img":
        alt = element.get("alt", "").strip()
        return Role("inline", alt) if len(alt.lstrip("\"“‘'")) == 1 and alt.isupper() else INLINE
    return Role("inline", {"br": LINE_BREAK, "td": " ", "th": " "}.get(tag, ""))


def _is_apparatus(element: Element) -> bool:
    meaning = f"{element.get('epub:type', '')} {element.get('role', '').replace('doc-', '')}".split()
    classes = element.get("class", "").lower().split()
    if NOTES.intersection(meaning + classes) or _NOTE_ID.fullmatch(element.get("id", "")):
        return True
    if element.get("hidden") is not None or _HIDDEN.search(element.get("style", "")):
        return True
    if not MATTER.intersection(meaning):
        return False
    types = " ".join(inner.get("epub:type", "") for inner in element.iter())
    return not re.search("prologue|epilogue|bodymatter", types) and len(words_of(element)) < LONGEST_MATTER
