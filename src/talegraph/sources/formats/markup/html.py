"""HTML, which EPUB and Markdown are read through as well."""

import re
from collections import Counter
from collections.abc import Mapping
from html import escape

from lxml import etree

from talegraph.sources.decoding import decode_html
from talegraph.sources.formats.markup.assembly import assemble
from talegraph.sources.formats.markup.html_roles import (
    FURNITURE,
    html_role,
    mark_archive_notes,
    mark_linked_notes,
)
from talegraph.sources.formats.markup.walking import Element, Role, check_tags, left_out, walk, words_of
from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import Block, Manuscript

MANY_UNCLOSED = 100  # tags of one name

_ATTRIBUTES = r"""(?:\s(?:[^<>"'/]++|"[^"<]*+"|'[^'<]*+'|["']|/(?!>))*+)?"""
_SELF_CLOSED = re.compile(rf"<(?!br\b)([\w:]+)({_ATTRIBUTES})/>")
_TAG = re.compile(rf"<(/?)(\w+){_ATTRIBUTES}>")
_CDATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[CDATA\[).)*?)\]\]>", re.DOTALL)


def read(data: bytes, encoding: str | None) -> Manuscript:
    root = parse_html(decode_html(data, encoding))
    title, shown = words_of(root.find("head/title")), words_of(root.find(".//h1"))
    if shown and re.match(rf"{re.escape(shown)} [-|–—·] ", title):  # the author or the site follows
        title = shown
    return assemble(html_blocks(root), "" if "Gutenberg" in title else title)


def parse_html(source: str) -> Element:
    check_tags(source.count("<") - source.count("</"))
    # To an HTML parser, XHTML's CDATA is a comment, and its <title/> and <a id="x"/> stay open to the end.
    source = _CDATA.sub(lambda data: escape(data[1]), source)
    source = _SELF_CLOSED.sub(r"<\1\2></\1>", source)
    root = _parse(source)
    if root is None and (root := _parse(_closing_at_once(source))) is None:
        raise Refusal("its elements are nested deeper than the limit of 2,048")
    return root


def _parse(source: str) -> Element | None:
    """None if the elements are nested too deeply."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(source.encode(errors="replace") or b" ", parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        return None
    return etree.Element("html") if root is None else root


def _closing_at_once(source: str) -> str:
    """Old pages open <font> or <div> for each paragraph and never close it, so each lies inside the last."""
    unclosed: Counter[str] = Counter()
    for slash, name in _TAG.findall(source):
        unclosed[name.lower()] += -1 if slash else 1

    def closed(tag: re.Match[str]) -> str:
        is_habit = not tag[1] and tag[2].lower() != "br" and unclosed[tag[2].lower()] > MANY_UNCLOSED
        return f"{tag[0]}</{tag[2]}>" if is_habit else tag[0]

    return _TAG.sub(closed, source)


def html_blocks(root: Element, entries: Mapping[str, str] | None = None) -> list[Block]:
    """`entries` gives the titles of a table of contents by the ids they point at; "" is the top."""
    waiting = dict(entries or {})
    marked = mark_archive_notes(root) | mark_linked_notes(root)
    mains = root.findall(".//main")
    if len(mains) == 1 and not entries:
        line = [mains[0], *mains[0].iterancestors()]
        around = (
            child for parent in line[1:] for child in parent if child not in line and child.tag != "head"
        )
        marked |= {child: left_out(FURNITURE) for child in around if html_role(child).kind != "skip"}

    def role_of(element: Element) -> Role:
        role = marked.get(element) or html_role(element)
        if not waiting:
            return role
        key = "" if element.tag == "body" else element.get("id") or element.get("name")
        return role._replace(entry=waiting.pop(key)) if key in waiting else role

    return walk(root, role_of)
