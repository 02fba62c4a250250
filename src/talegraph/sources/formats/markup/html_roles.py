"""What the elements of HTML mean, by their tags and by the classes and types that publishers give them."""

import re

from talegraph.sources.formats.markup.walking import (
    BLOCK,
    BREAK,
    INLINE,
    ITALIC,
    QUOTATION,
    RULE,
    SKIP,
    SPACE,
    Element,
    Role,
    left_out,
    words_of,
)
from talegraph.sources.manuscript import (
    AUTHORS_NOTES,
    BACK_MATTER,
    CAPTIONS,
    CONTENTS,
    FRONT_MATTER,
    HIDDEN,
    LICENCE,
    NOTES,
    TITLE_PAGE,
)

LONGEST_MATTER = 50_000  # characters; a longer part that claims to be front matter is mislabelled
LONGEST_NOTE, MOST_IN_NOTE = 3_000, 30  # characters, and elements
FURNITURE = "headers and footers"

_BLOCKS = """address article blockquote body caption center dd details div dl dt fieldset figure footer header
    hgroup legend li main ol p section summary table tr ul"""
TAGS = {
    **dict.fromkeys(_BLOCKS.split(), BLOCK),
    **dict.fromkeys("button head iframe noscript rp rt script select style svg template".split(), SKIP),
    **dict.fromkeys(("del", "s", "strike"), left_out(HIDDEN)),
    **{f"h{rank}": Role("block", level=rank + 1) for rank in range(1, 7)},  # level 1 is an EPUB's contents
    **{"aside": left_out(NOTES), "figcaption": left_out(CAPTIONS), "nav": left_out(CONTENTS)},
    **{"i": ITALIC, "em": ITALIC, "q": QUOTATION, "pre": Role("verbatim")},
    **{"hr": RULE, "br": BREAK, "td": SPACE, "th": SPACE},
}
_MARKS = "annoref backlink fnanchor footnote-backref footnote-ref noteref pagebreak pageno pagenum"
_NOTES = "annotation endnote endnotes footnote footnotes rearnote rearnotes sidenote tnote transnote"
# Words in a class, an epub:type or a role.
APPARATUS = {
    **dict.fromkeys(_MARKS.split(), SKIP),
    **dict.fromkeys(
        _NOTES.split(),
        left_out(NOTES),
    ),
    **dict.fromkeys(("author-note", "authors-note", "author-note-portlet"), left_out(AUTHORS_NOTES)),
    **{"caption": left_out(CAPTIONS), "pg-boilerplate": left_out(LICENCE)},
}
# Words in an epub:type or a role, the more telling first.
MATTER = {
    **{"acknowledgments": "acknowledgements", "dedication": "dedication", "copyright-page": "copyright"},
    **dict.fromkeys(("toc", "loi"), CONTENTS),
    **dict.fromkeys(("cover", "halftitlepage", "titlepage"), TITLE_PAGE),
    **dict.fromkeys(("bibliography", "glossary", "index"), "reference pages"),
    **dict.fromkeys(("colophon", "contributors", "credits", "imprint", "other-credits"), "publisher's pages"),
    **{"frontmatter": FRONT_MATTER, "backmatter": BACK_MATTER},
}
_NOTE_ID = re.compile(r"(?:foot|end)note-\d+")
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[*†‡]+|[a-z])[\])]?")
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden|text-decoration[\w-]*:[^;]*line-through")
_ITALIC = re.compile(r"font-style:\s*italic")


def html_role(element: Element) -> Role:
    role = TAGS.get(element.tag, INLINE)
    if role is SKIP:
        return role
    if element.tag == "footer" and not _is_signature(element):
        return left_out(FURNITURE)
    if not element.attrib:
        return role
    if element.tag == "img":
        alt = element.get("alt", "").strip()
        role = Role("inline", alt) if len(alt.lstrip("\"“‘'")) == 1 and alt.isupper() else INLINE
    if _ITALIC.search(element.get("style", "")) or {"italic", "italics"} & _classes(element):
        role = role._replace(is_italic=True)
    return _apparatus(element) or role


def _classes(element: Element) -> set[str]:
    return set(element.get("class", "").lower().split())


def _is_signature(footer: Element) -> bool:
    """The footer of a letter says who wrote it. That of a page is the site's."""
    return any(
        above.tag in ("blockquote", "figure") or above.get("epub:type") or "letter" in above.get("class", "")
        for above in (footer, *footer.iterancestors())
    )


def _apparatus(element: Element) -> Role | None:
    meaning = f"{element.get('epub:type', '')} {element.get('role', '').replace('doc-', '')}".split()
    for word in (*meaning, *sorted(_classes(element))):
        if word in APPARATUS:
            return APPARATUS[word]
    if _NOTE_ID.fullmatch(element.get("id", "")):
        return left_out(NOTES)
    if element.get("hidden") is not None or _HIDDEN.search(element.get("style", "")):
        return left_out(HIDDEN)
    if not MATTER.keys() & meaning:
        return None
    types = " ".join([*meaning, *(inner.get("epub:type", "") for inner in element.iter())])
    if re.search("prologue|epilogue|bodymatter", types) or len(words_of(element)) >= LONGEST_MATTER:
        return None
    words = meaning if element.tag != "body" else types.split()
    return left_out(next(reason for word, reason in MATTER.items() if word in words))


def mark_linked_notes(root: Element) -> dict[Element, Role]:
    """A raised or bracketed number that is a link is a note's mark. It points at the note further on."""
    marked: dict[Element, Role] = {}
    awaited: set[str] = set()
    for element in root.iter():
        if awaited and (element.get("id") or element.get("name")) in awaited:
            note = next((e for e in (element, *element.iterancestors()) if TAGS.get(e.tag) is BLOCK), element)
            words = words_of(note) if note.tag != "body" and len(note) <= MOST_IN_NOTE else ""
            if 0 < len(words) < LONGEST_NOTE and words.startswith(words_of(element)):
                marked[note] = left_out(NOTES)
        elif element.tag == "a" and "#" in element.get("href", "") and _is_note_mark(element):
            marked[element] = SKIP
            awaited.add(element.get("href").partition("#")[2])
    return marked


def _is_note_mark(link: Element) -> bool:
    mark, parent = words_of(link), link.getparent()
    is_raised = parent.tag == "sup" or link.find(".//sup") is not None
    is_alone = len(parent) == 1 and words_of(parent) == mark  # as an entry in a list of contents is
    return bool(_NOTE_MARK.fullmatch(mark)) and (is_raised or (mark[0] == "[" and not is_alone))


def mark_archive_notes(root: Element) -> dict[Element, Role]:
    """The Archive of Our Own puts tags and notes around each chapter, and its heading among them."""
    if not root.xpath("//*[starts-with(@class, 'userstuff')] | //dl[@class='tags']"):
        return {}
    marked = dict.fromkeys(root.xpath("//*[contains(@class, 'landmark')]"), SKIP)
    for element in root.iter("div", "dl", "blockquote"):
        classes = _classes(element)
        if element.get("id") == "preface" or (element.tag == "dl" and classes & {"tags", "meta"}):
            marked[element] = left_out("tags and summary")
        elif element.get("id") == "afterword" or "endnote-link" in classes:
            marked[element] = left_out(AUTHORS_NOTES)
        elif classes & {"meta", "preface", "afterword"}:
            notes = (
                child for child in element if child.tag not in ("h2", "h3") or "byline" in _classes(child)
            )
            marked |= dict.fromkeys(notes, left_out(AUTHORS_NOTES))
        elif element.tag == "blockquote" and element.get("class", "").startswith("userstuff"):
            marked[element] = left_out(AUTHORS_NOTES)
    return marked
