"""Word documents, as Word shows them with every change accepted."""

from zipfile import ZipFile

from talegraph.sources.formats.archives import open_archive
from talegraph.sources.formats.markup.assembly import assemble
from talegraph.sources.formats.markup.office.styles import Style, paragraph_role, resolved, run_role
from talegraph.sources.formats.markup.runs import LINE_BREAK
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
)
from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import COMMENTS, HIDDEN, NOTES, Manuscript

ROLES = {
    **dict.fromkeys("pPr rPr rt sdtPr sectPr tblPr tcPr trPr".split(), SKIP),
    **dict.fromkeys(("del", "moveFrom"), left_out(HIDDEN)),
    **{"footnote": left_out(NOTES), "endnote": left_out(NOTES), "comment": left_out(COMMENTS)},
    **{"tab": SPACE, "ptab": SPACE, "cr": BREAK, "noBreakHyphen": Role("inline", "\u2011")},
    "txbxContent": APART,
}


def read(data: bytes, encoding: str | None) -> Manuscript:
    with open_archive(data, "a Word document") as archive:
        body = _part(archive, _main_part(archive))
        if body is None:
            raise Refusal("it is an archive, but not a Word document")
        styles = _styles(_part(archive, "word/styles.xml"))
        notes = [_part(archive, f"word/{name}.xml") for name in ("footnotes", "endnotes", "comments")]
    _join_paragraphs(body)
    paragraph_style = Style()

    def role_of(element: Element) -> Role:
        nonlocal paragraph_style
        name = local_name(element)
        if name in ("t", "delText"):
            return Role("inline", element.text or "")
        if not len(element) and name in ("p", "r"):
            return SKIP
        if name == "p":
            paragraph_style = _style_of(element, "p", styles)
            return paragraph_role(paragraph_style)
        if name == "r":
            return run_role(_style_of(element, "r", styles).over(paragraph_style))
        if name == "br":
            return Role("inline", 2 * LINE_BREAK) if attribute(element, "type") == "page" else BREAK
        if name == "Choice" and element.getparent().find("{*}Fallback") is not None:
            return SKIP
        return ROLES.get(name, INLINE)

    parts = [part for part in (body, *notes) if part is not None]
    return assemble([block for part in parts for block in walk(part, role_of, reads_text=False)])


def _part(archive: ZipFile, name: str) -> Element | None:
    return parse_xml(archive.read(name)) if name in archive.namelist() else None


def _main_part(archive: ZipFile) -> str:
    relations = _part(archive, "_rels/.rels")
    found = (
        () if relations is None else (r for r in relations if r.get("Type", "").endswith("/officeDocument"))
    )
    return next((relation.get("Target", "").lstrip("/") for relation in found), "word/document.xml")


def _join_paragraphs(body: Element) -> None:
    """A paragraph whose end has been deleted runs on into the next."""
    for mark in list(body.iter("{*}del", "{*}moveFrom")):
        properties = mark.getparent().getparent()
        if local_name(properties) != "pPr":
            continue
        paragraph = properties.getparent()
        if local_name(below := paragraph.getnext()) == "p":
            below[:0] = [child for child in paragraph if child is not properties]


def _styles(root: Element | None) -> dict[str, Style]:
    styles = {}
    for element in () if root is None else root.iterfind("{*}style"):
        names = Style(attribute(element.find("{*}basedOn"), "val"), attribute(element.find("{*}name"), "val"))
        formatting = _formatting(element.find("{*}rPr")).over(_formatting(element.find("{*}pPr")))
        styles[attribute(element, "styleId") or ""] = names.over(formatting)
    return resolved(styles)


def _style_of(element: Element, kind: str, styles: dict[str, Style]) -> Style:
    own = _formatting(element.find(f"{{*}}{kind}Pr"))
    return own if own.parent is None else own.over(styles.get(own.parent, Style(name=own.parent)))


def _formatting(properties: Element | None) -> Style:
    if properties is None:
        return Style()
    values = {local_name(child): attribute(child, "val") or "1" for child in properties}
    is_on = {name: value not in ("0", "false", "off") for name, value in values.items()}
    outline = values.get("outlineLvl", "")
    return Style(
        parent=values.get("pStyle") or values.get("rStyle"),
        rank=(int(outline) + 1) % 10 if outline.isdecimal() else None,  # 9 stands for body text
        is_italic=is_on.get("i"),
        is_hidden=is_on.get("vanish"),
        is_struck=is_on.get("dstrike") or is_on.get("strike"),
    )
