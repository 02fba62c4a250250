"""EPUB 2 and 3: the files of the spine in order, with the table of contents for chapters."""

import posixpath
from collections import defaultdict
from dataclasses import replace
from urllib.parse import unquote
from zipfile import ZipFile

from talegraph.records.document import Stated
from talegraph.sources.decoding import declared_encoding, decode
from talegraph.sources.files import LARGEST_TEXT, check_size
from talegraph.sources.formats.archives import open_archive
from talegraph.sources.formats.markup.assembly import assemble
from talegraph.sources.formats.markup.html import html_blocks, parse_html
from talegraph.sources.formats.markup.html_roles import MATTER
from talegraph.sources.formats.markup.walking import Element, parse_xml, words_of
from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import TITLE_PAGE, Block, Manuscript, cut
from talegraph.sources.structure.authorship import stated

OPF = "{http://www.idpf.org/2007/opf}"
FONT_OBFUSCATIONS = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")
LONGEST_GUIDE_MATTER = 5_000  # characters; a guide often points at a file that holds story as well
GUIDE_MATTER = MATTER | {"acknowledgements": "acknowledgements", "title-page": TITLE_PAGE}


class Book:
    """The files of an archive, found by their links although these may differ in letter case."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members = {member.filename.lower(): member for member in archive.infolist()}
        self._unpacked = 0

    def __contains__(self, path: str) -> bool:
        return path.lower() in self._members

    def read(self, path: str) -> bytes:
        if path not in self:
            raise Refusal(f"the EPUB is damaged: it has no {path}")
        member = self._members[path.lower()]
        self._unpacked += member.file_size
        check_size(self._unpacked, LARGEST_TEXT)
        return self._archive.read(member)


def read(data: bytes, encoding: str | None) -> Manuscript:
    with open_archive(data, "an EPUB") as archive:
        book = Book(archive)
        _check_open(book)
        rootfile = parse_xml(book.read("META-INF/container.xml")).find(".//{*}rootfile")
        base = "" if rootfile is None else rootfile.get("full-path", "")
        package = parse_xml(book.read(base or "package file"))
        spine, contents = _spine(package, base), _contents(book, package, base)
        guide = (r for r in package.iter("{*}reference") if r.get("type") in GUIDE_MATTER)
        matter = {_locate(base, r.get("href", "")): GUIDE_MATTER[r.get("type")] for r in guide}
        missing = [path for path in spine if path not in book]
        if len(missing) == len(spine):
            raise Refusal("the EPUB is damaged: it holds none of its chapters")
        blocks: list[Block] = []
        for path in spine:
            if path in book and (source := book.read(path)):
                found = html_blocks(_parse_page(source, encoding), contents.get(path))
                is_short = sum(len(block.text) for block in found if not block.is_cut) < LONGEST_GUIDE_MATTER
                if (path, "") in matter and is_short and len(spine) > 2:
                    found = [cut(block.text, matter[path, ""]) for block in found]
                blocks += found
        for path in _spine(package, base, is_linear=False):
            if path in book and path not in spine:
                found = html_blocks(_parse_page(book.read(path), encoding))
                blocks += (
                    cut(block.text, block.aside or "pages outside the reading order") for block in found
                )
    manuscript = assemble(blocks, words_of(package.find(".//{*}title")))
    loss = f"read without {', '.join(missing[:5])}, which the EPUB lists but does not hold" if missing else ""
    return replace(manuscript, loss=loss, stated=_stated(package))


def _stated(package: Element) -> Stated:
    """A creator who has no role is an author."""
    roles = defaultdict(set)
    for meta in package.iterfind(".//{*}meta[@property='role']"):
        roles[meta.get("refines", "").lstrip("#")].add(words_of(meta))
    authors = (
        words_of(creator)
        for creator in package.iter("{*}creator")
        if "aut" in (roles.get(creator.get("id")) or {creator.get(f"{OPF}role", "aut")})
    )
    dates = {date.get(f"{OPF}event", "publication"): words_of(date) for date in package.iter("{*}date")}
    return stated(authors, dates.get("original-publication", ""), dates.get("publication", ""))


def _parse_page(source: bytes, encoding: str | None = None) -> Element:
    """Leniently, as reading apps do, but in the encoding that the rules of XML give."""
    declaration = source[: max(source.find(b"?>") + 2, 3)]  # or else the byte order mark
    return parse_html(decode(source, encoding or declared_encoding(declaration) or "utf-8"))


def _check_open(book: Book) -> None:
    if "META-INF/encryption.xml" in book:
        methods = parse_xml(book.read("META-INF/encryption.xml")).iter("{*}EncryptionMethod")
        if any(method.get("Algorithm") not in FONT_OBFUSCATIONS for method in methods):
            raise Refusal("the EPUB is locked with DRM; use a copy without it")


def _locate(base: str, link: str) -> tuple[str, str]:
    """The file and the id that a link points at."""
    path, _, fragment = link.partition("#")
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(path))), unquote(fragment)


def _spine(package: Element, base: str, is_linear: bool = True) -> list[str]:
    pages = {
        item.get("id"): _locate(base, item.get("href", ""))[0]
        for item in package.iter("{*}item")
        if not item.get("media-type", "").startswith("image") and "nav" not in item.get("properties", "")
    }
    order = (
        ref.get("idref") for ref in package.iter("{*}itemref") if (ref.get("linear") != "no") == is_linear
    )
    return list(dict.fromkeys(pages[id] for id in order if id in pages))


def _contents(book: Book, package: Element, base: str) -> dict[str, dict[str, str]]:
    """The titles of the table of contents, by file and id."""
    items = [(item, _locate(base, item.get("href", ""))[0]) for item in package.iter("{*}item")]
    navigation = [path for item, path in items if "nav" in item.get("properties", "") and path in book]
    older = [path for item, path in items if "dtbncx" in item.get("media-type", "") and path in book]
    contents: dict[str, dict[str, str]] = defaultdict(dict)
    for paths, links_in in ((navigation, _navigation_links), (older, _ncx_links)):
        if paths and not contents:
            root = _parse_page(book.read(paths[0]))
            for link, title in links_in(root):
                file, fragment = _locate(paths[0], link)
                contents[file][fragment] = title
    return contents


def _navigation_links(root: Element) -> list[tuple[str, str]]:
    """The links and titles in the contents of EPUB 3."""
    toc = next((nav for nav in root.iter("nav") if "toc" in nav.get("epub:type", "toc")), None)
    return [] if toc is None else [(link.get("href", ""), words_of(link)) for link in toc.iter("a")]


def _ncx_links(root: Element) -> list[tuple[str, str]]:
    """The same in EPUB 2."""
    return [
        (content.get("src", ""), words_of(point.find("navlabel")))
        for point in root.iter("navpoint")
        if (content := point.find("content")) is not None
    ]
