"""EPUB 2 and 3: the files of the spine in order, with the table of contents for chapters."""

import posixpath
from collections import defaultdict
from dataclasses import replace
from urllib.parse import unquote
from zipfile import ZipFile

from talegraph.sources.files import LARGEST_TEXT, check_size, decode
from talegraph.sources.formats.archives import open_archive
from talegraph.sources.formats.html import html_blocks, parse_html
from talegraph.sources.formats.markup import Element, parse_xml, words_of
from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import Block, Manuscript, join_blocks

FONT_OBFUSCATIONS = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")
LONGEST_GUIDE_MATTER = 5_000  # characters; a guide often points at a file that holds story as well
GUIDE_MATTER = frozenset(
    "acknowledgements colophon copyright-page cover dedication glossary index loi title-page toc".split()
)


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
        matter = {_locate(base, reference.get("href", "")) for reference in guide}
        missing = [path for path in spine if path not in book]
        if len(missing) == len(spine):
            raise Refusal("the EPUB is damaged: it holds none of its chapters")
        blocks: list[Block] = []
        for path in spine:
            if path in book and (source := book.read(path)):
                found = html_blocks(parse_html(decode(source, encoding)), contents.get(path))
                is_short = sum(len(block.text) for block in found) < LONGEST_GUIDE_MATTER
                if not ((path, "") in matter and is_short and len(spine) > 2):
                    blocks += found
    manuscript = join_blocks(blocks, words_of(package.find(".//{*}title")))
    loss = f"read without {', '.join(missing[:5])}, which the EPUB lists but does not hold" if missing else ""
    return replace(manuscript, loss=loss)


def _check_open(book: Book) -> None:
    if "META-INF/encryption.xml" in book:
        methods = parse_xml(book.read("META-INF/encryption.xml")).iter("{*}EncryptionMethod")
        if any(method.get("Algorithm") not in FONT_OBFUSCATIONS for method in methods):
            raise Refusal("the EPUB is locked with DRM; use a copy without it")


def _locate(base: str, link: str) -> tuple[str, str]:
    """The file and the id that a link points at."""
    path, _, fragment = link.partition("#")
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(path))), unquote(fragment)


def _spine(package: Element, base: str) -> list[str]:
    pages = {
        item.get("id"): _locate(base, item.get("href", ""))[0]
        for item in package.iter("{*}item")
        if not item.get("media-type", "").startswith("image") and "nav" not in item.get("properties", "")
    }
    order = (ref.get("idref") for ref in package.iter("{*}itemref") if ref.get("linear") != "no")
    return list(dict.fromkeys(pages[id] for id in order if id in pages))


def _contents(book: Book, package: Element, base: str) -> dict[str, dict[str, str]]:
    """The titles of the table of contents, by file and id."""
    items = [(item, _locate(base, item.get("href", ""))[0]) for item in package.iter("{*}item")]
    navigation = [path for item, path in items if "nav" in item.get("properties", "") and path in book]
    older = [path for item, path in items if "dtbncx" in item.get("media-type", "") and path in book]
    contents: dict[str, dict[str, str]] = defaultdict(dict)
    for paths, links_in in ((navigation, _navigation_links), (older, _ncx_links)):
        if paths and not contents:
            root = parse_html(decode(book.read(paths[0])))  # leniently, as reading apps do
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
