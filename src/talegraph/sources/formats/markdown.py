"""Markdown, by way of HTML."""

import re

from markdown_it import MarkdownIt

from talegraph.sources.files import decode
from talegraph.sources.formats.html import html_blocks, parse_html
from talegraph.sources.manuscript import Manuscript, join_blocks

_METADATA = re.compile(r"---\n(\w[\w-]*:.*?\n)(?:---|\.\.\.)\n", re.DOTALL)
_TITLE = re.compile(r"^title:[ \t]*(.*)", re.MULTILINE | re.IGNORECASE)


def read(data: bytes, encoding: str | None) -> Manuscript:
    source, title = decode(data, encoding), ""
    if metadata := _METADATA.match(source):
        source = source[metadata.end() :]
        title = stated[1].strip("\"' ") if (stated := _TITLE.search(metadata[1])) else ""
    # An indented paragraph is not code in a novel.
    renderer = MarkdownIt("commonmark", {"breaks": True}).enable("table").disable("code")
    return join_blocks(html_blocks(parse_html(renderer.render(source))), title)
