"""Markdown, by way of HTML."""

import re

import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from talegraph.sources.decoding import decode
from talegraph.sources.formats.markup.assembly import assemble
from talegraph.sources.formats.markup.html import html_blocks, parse_html
from talegraph.sources.formats.markup.html_roles import TAGS
from talegraph.sources.manuscript import COMMENTS, FRONT_MATTER, Manuscript, cut

# What else stands in angle brackets is prose: <Tom>, <I am here>, <title of the book>.
HTML_TAGS = {*TAGS, *"a abbr b big cite code font img ins mark ruby small span strong sub sup u wbr".split()}
HTML_TAGS |= {"col", "html", "tbody", "thead", "tfoot"}

_METADATA = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_FIELD = re.compile(r"(?:\s*#.*\n)*[\w-]+:")
_TAG = re.compile(
    r"""</?([A-Za-z]\w*)(?:\s+(?:hidden|open|[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>"']+)))*\s*/?>"""
)
_ANGLE = re.compile(r"(?<!\\)<(?!!--|[a-z]+://)")
_LIST_INDENT = re.compile(r"^[ \t]+(?=(?:[-+*]|\d{1,9}[.)])[ \t])", re.MULTILINE)
_DEEP = re.compile(r"^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){4,}(?=.*\w)", re.MULTILINE)
_COMMENT = re.compile(r"<!--((?:(?!<!--).)*?)-->|%%((?:(?!\n\n).)*?)%%|\{>>([^{}]*)<<\}", re.DOTALL)
_HEADING_ATTRIBUTES = re.compile(r"(?m)^(#{1,6} .*?) \{(?:[#.][^{}\n]*|-)\}[ \t]*$")


def read(data: bytes, encoding: str | None) -> Manuscript:
    source, title, asides = decode(data, encoding).replace("\0", ""), "", []
    if (metadata := _METADATA.match(source)) and _FIELD.match(metadata[1]):
        source, title = source[metadata.end() :], _title(metadata[1])
        asides.append(cut(metadata[1], FRONT_MATTER))
    comments = [cut(text, COMMENTS) for parts in _COMMENT.findall(source) if (text := "".join(parts).strip())]
    blocks = html_blocks(parse_html(_render(_COMMENT.sub("", source))))
    return assemble(asides + blocks + comments, title)


def _title(metadata: str) -> str:
    try:
        fields = yaml.load(metadata, yaml.BaseLoader)  # which makes only strings, lists and mappings
    except (yaml.YAMLError, RecursionError):  # people write "title: Salt: A Novel"
        fields = dict(line.split(":", 1) for line in metadata.split("\n") if ":" in line)
    titles = (
        (value for key, value in fields.items() if key.lower() == "title") if isinstance(fields, dict) else ()
    )
    return next((" ".join(title.split()) for title in titles if isinstance(title, str)), "")


def _render(source: str) -> str:
    # The parser drops whatever is nested deeply, and the depth of a list means nothing to a story.
    source = _DEEP.sub("> ", _LIST_INDENT.sub("", source))
    source = _ANGLE.sub(lambda angle: "<" if _is_tag(source, angle.start()) else "&lt;", source)
    source = _HEADING_ATTRIBUTES.sub(r"\1", source)
    # An indented paragraph is not code in a novel.
    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100}).disable("code")
    return parser.enable(["table", "strikethrough"]).use(footnote_plugin).render(source)


def _is_tag(source: str, start: int) -> bool:
    """With a capital, as in <Q> or <Main>, a name is taken for a tag only if it is closed."""
    tag = _TAG.match(source, start)
    if not tag or tag[1].lower() not in HTML_TAGS:
        return False
    return tag[1].islower() or tag[1].lower() in ("br", "hr", "p") or f"</{tag[1]}>" in source
