"""What a file really is. Many formats are valid text, so under another name they would pass for a story."""

import re

from talegraph.sources.items import UNREAD_SUFFIXES, Item, Refusal, unpacked

OPENING = 2_000  # bytes
ADVICE = "unpack it, or save it as text, EPUB, DOCX or CSV"

_START = rb"(?:\xef\xbb\xbf)?\s*"
_PROLOG = _START + rb"(?:<\?[^>]*>\s*|<!--[^>]*>\s*|<!DOCTYPE[^>]*>\s*)*"
# These hold under any name...
SIGNATURES = {"pdf": rb"%PDF-", "rtf": _START + rb"\{\\rtf\d", "penman": rb"# (?:AMR release|::id |::snt )"}
# ...and these where the name says no more than text or XML.
MARKUP = {
    "html": rb"(?i)" + _PROLOG + rb"<html[\s>]|" + _START + rb"<!doctype html",
    "tei": _PROLOG + rb"<(?:TEI|teiCorpus)\b",
    "fdx": _PROLOG + rb"<FinalDraft\b",
    "odt": _PROLOG
    + rb"<office:document\b|PK(?s:.){28,60}mimetype(?s:.){0,40}application/vnd.oasis.opendocument.text",
    "epub": rb"PK(?s:.){28,60}mimetype(?s:.){0,40}application/epub",
    "json": _START + rb'\[\s*\{\s*"[^"\n]*"\s*:',
    "jsonl": _START + rb'\{\s*"[^"\n]*"\s*:',
    "conllu": _START + rb"(?:#.*\n)*1(?:-\d+)?(?:\t[^\t\n]+){9}\r?\n",
}
UNREAD = {
    "LaTeX": _START + rb"(?:%.*\n\s*)*\\(?:documentclass|begin\{document\}|chapter\*?\{|section\*?\{)",
    "a MIME message or web archive": rb"(?im)\A(?:[\w-]+:.*\n(?:[ \t].*\n)*)*Content-Type: *multipart/",
    "PostScript": rb"%!PS",
}


def true_format(data: bytes, item: Item) -> str:
    opening, is_named = data[:OPENING], item.options.format is not None
    may_be_markup = not is_named and item.format in ("text", "tei")
    for format, signature in (SIGNATURES | MARKUP if may_be_markup else SIGNATURES).items():
        if re.match(signature, opening):
            return format
    suffix = unpacked(item.path).suffix
    if suffix.lower() in UNREAD_SUFFIXES and not is_named:
        raise Refusal(f"{suffix} files are not read; {ADVICE}")
    for name, signature in UNREAD.items():
        if may_be_markup and re.match(signature, opening):
            raise Refusal(f"it is {name}, which is not read; {ADVICE}")
    return item.format
