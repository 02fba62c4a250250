"""OpenDocument text, zipped or flat, as Writer shows it with every change accepted."""

from talegraph.sources.formats.archives import open_archive
from talegraph.sources.formats.markup.assembly import assemble
from talegraph.sources.formats.markup.office.styles import Style, paragraph_role, resolved, run_role
from talegraph.sources.formats.markup.walking import (
    APART,
    BREAK,
    INLINE,
    SKIP,
    SPACE,
    Element,
    Role,
    attribute,
    left_out,
    local_name,
    parse_xml,
    walk,
    words_of,
)
from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import COMMENTS, CONTENTS, HIDDEN, NOTES, Manuscript

_UNSHOWN = """binary-data change-info creator-initials date-string desc forms note-citation
    ruby-text script table-of-content-source"""
ROLES = {
    **dict.fromkeys(_UNSHOWN.split(), SKIP),
    **dict.fromkeys(("hidden-text", "tracked-changes"), left_out(HIDDEN)),
    **dict.fromkeys(("table-of-content", "illustration-index", "alphabetical-index"), left_out(CONTENTS)),
    **{"note": left_out(NOTES), "annotation": left_out(COMMENTS), "frame": APART, "custom-shape": APART},
    **{"s": SPACE, "tab": SPACE, "line-break": BREAK},
}


def read(data: bytes, encoding: str | None) -> Manuscript:
    parts = _parts(data)
    body = parts[0].find("{*}body/{*}text")
    if body is None:
        raise Refusal("it is not an OpenDocument text")
    styles = resolved(
        {attribute(s, "name") or "": _style(s) for part in parts for s in part.iter("{*}style")}
    )

    def role_of(element: Element) -> Role:
        name = local_name(element)
        if name == "section" and attribute(element, "display") == "none":
            return left_out(HIDDEN)
        if name in ("title", "date", "creator"):  # a picture's or a comment's, unless it is a field
            return INLINE if ":text:" in element.tag else SKIP
        if name not in ("p", "h", "span"):
            return ROLES.get(name, INLINE)
        if not len(element) and not element.text:
            return SKIP
        style = styles.get(attribute(element, "style-name") or "", Style())
        if name == "span" or style.is_hidden or style.is_struck:
            return run_role(style)
        rank = attribute(element, "outline-level") or "1"
        return paragraph_role(style._replace(rank=int(rank) if name == "h" and rank.isdecimal() else 0))

    titles = (words_of(part.find("{*}meta/{*}title")) for part in parts)
    return assemble(walk(body, role_of), next(filter(None, titles), ""))


def _parts(data: bytes) -> list[Element]:
    """The content first."""
    if not data.startswith(b"PK"):
        return [parse_xml(data)]
    with open_archive(data, "an OpenDocument text") as archive:
        names = archive.namelist()
        if "META-INF/manifest.xml" in names and b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Refusal("it is protected by a password")
        if "content.xml" not in names:
            raise Refusal("it is an archive, but not an OpenDocument text")
        return [
            parse_xml(archive.read(name))
            for name in ("content.xml", "styles.xml", "meta.xml")
            if name in names
        ]


def _style(element: Element) -> Style:
    properties = element.find("{*}text-properties")
    slant, display, line = (
        attribute(properties, name) for name in ("font-style", "display", "text-line-through-style")
    )
    is_automatic = local_name(element.getparent()) == "automatic-styles"  # it is named as its parent is
    return Style(
        parent=attribute(element, "parent-style-name"),
        name=None if is_automatic else attribute(element, "display-name") or attribute(element, "name"),
        is_italic=None if slant is None else slant != "normal",
        is_hidden=None if display is None else display == "none",
        is_struck=None if line is None else line != "none",
    )
