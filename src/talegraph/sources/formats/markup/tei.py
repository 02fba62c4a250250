"""TEI: novels as ELTeC encodes them, and plays as DraCor does, with their speakers."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from lxml import etree

from talegraph.records.document import Stated
from talegraph.sources.formats.markup.assembly import assemble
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
    local_name,
    parse_xml,
    walk,
    words_of,
)
from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import (
    BACK_MATTER,
    CAPTIONS,
    DIRECTIONS,
    FRONT_MATTER,
    HIDDEN,
    MARKER,
    NOTES,
    Manuscript,
)
from talegraph.sources.structure.authorship import stated
from talegraph.sources.structure.hyphens import WORD, count_words, keeps_hyphen
from talegraph.sources.structure.plays import speaker_name

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_BLOCKS = """ab body byline closer dateline epigraph floatingText item lg list opener p postscript row salute
    signed table text"""
ROLES = {
    **dict.fromkeys(_BLOCKS.split(), BLOCK),
    **dict.fromkeys("fw gap metamark surplus teiHeader trailer wit witDetail".split(), SKIP),
    **dict.fromkeys(("q", "quote", "said"), QUOTATION),
    **{"front": left_out(FRONT_MATTER), "back": left_out(BACK_MATTER), "figure": left_out(CAPTIONS)},
    **{"castList": left_out("list of characters"), "del": left_out(HIDDEN), "note": left_out(NOTES)},
    **{"speaker": Role("block", aside=MARKER), "l": BREAK, "lb": SPACE, "cell": SPACE, "emph": ITALIC},
}
PREFERRED = ("corr", "reg", "expan", "lem")  # among the readings of a <choice> or an <app>
LONGEST_NAME = 4  # words

_JOIN = "\ufdd0"  # not a character: it stands for a break inside a word
_BROKEN_WORD = re.compile(rf"(?<![\w-])({WORD.pattern})?([-¬\xad]?)\s*{_JOIN}[\s{_JOIN}]*({WORD.pattern})?")
_EDITION = re.compile(r"\s*[:;,.(\[–—-]*\s*(?:an? |the )?ELTeC(?: edition)?\W*$", re.IGNORECASE)


def read(data: bytes, encoding: str | None) -> Manuscript:
    root = parse_xml(data, encoding)
    if local_name(root) not in ("TEI", "TEI.2", "teiCorpus"):
        raise Refusal(f"it is XML but not TEI: its root element is <{local_name(root)}>")
    _choose_readings(root)
    _join_broken_words(root)
    names = _names(root)

    def role_of(element: Element) -> Role:
        role = _role(element)
        who = next(iter(element.get("who", "").replace("#", "").split()), "")
        if local_name(element) == "sp":
            return Role("block", speaker=names.get(who) or _cue(element))
        return role._replace(speaker=names.get(who, "")) if role.is_quotation and who else role

    texts = root.findall("{*}text") or root.findall("{*}TEI/{*}text")
    title = _EDITION.sub("", words_of(root.find(".//{*}titleStmt/{*}title")))
    manuscript = assemble([block for text in texts for block in walk(text, role_of)], title)
    return replace(manuscript, stated=_stated(root))


def _stated(root: Element) -> Stated:
    """The first edition's date is where ELTeC or DraCor put it, or else that of the work's creation."""

    def value(*paths: str) -> str:
        found = (element for path in paths for element in root.iterfind(path, {"": root.nsmap.get(None, "")}))
        return next((each.get("when") or each.get("key") or words_of(each) for each in found), "")

    names = (
        next(author.iter("{*}persName", "{*}name"), author)
        for author in root.iterfind("{*}teiHeader/{*}fileDesc/{*}titleStmt/{*}author")
    )
    return stated(
        (" ".join(name.itertext()).replace(" ,", ",") for name in names),
        value(
            "./teiHeader//bibl[@type='firstEdition']/date",
            "./standOff//event[@type='print']",
            "./teiHeader//creation/date",
        ),
        value("./teiHeader/fileDesc/publicationStmt/date"),
        value("./teiHeader//{*}authorGender"),  # in a namespace of ELTeC's own
    )


def _role(element: Element) -> Role:
    name = local_name(element)
    parent = local_name(element.getparent())
    if name == "head":
        return (
            Role("block", level=_depth(element))
            if parent.startswith("div")
            else Role("block", aside=CAPTIONS)
        )
    if name.startswith("div"):
        if element.get("type") not in ("chapter", "act", "scene") or element.find("{*}head") is not None:
            return BLOCK
        number = element.get("n") or 1 + sum(1 for _ in element.itersiblings(element.tag, preceding=True))
        return Role("block", entry=f"{element.get('type').title()} {number}")
    if (
        name == "milestone"
        and parent.startswith(("div", "body"))
        and element.get("unit") not in ("page", "line")
    ):
        return RULE
    if name == "stage":
        if parent in ("l", "p"):
            return left_out(DIRECTIONS)
        return Role("block", aside=DIRECTIONS) if parent in ("sp", "lg") else BLOCK
    if name == "hi":
        look = element.get("rend") or element.get("rendition") or "italic"
        return left_out(HIDDEN) if "strike" in look else ITALIC if "ital" in look else INLINE
    if name == "said" and element.get("direct") == "false":
        return INLINE
    if name == "said" and element.get("aloud") == "false":
        return ITALIC  # a thought
    return ROLES.get(name, INLINE) if name else SKIP


def _choose_readings(root: Element) -> None:
    """Of several readings one is kept: the editor's, or else the first. The space between them is no text."""
    for group in list(root.iter("{*}choice", "{*}app", "{*}rdgGrp", "{*}subst")):
        group.text = None
        for child in group:
            child.tail = None
        readings = [child for child in group if local_name(child) != "note"]
        if readings and local_name(group) != "subst":
            preferred = (r for r in readings if local_name(r) in PREFERRED or r.find("{*}lem") is not None)
            group[:] = [next(preferred, readings[0])]


def _join_broken_words(root: Element) -> None:
    """A line or page break is inside a word if it says so, or if a hyphen is right before it."""
    etree.strip_elements(root, "{*}fw", with_tail=False)
    for hyphen in root.iterfind(".//{*}pc[@force='weak']"):
        hyphen.text = None
    breaks = [element for element in root.iter("{*}lb", "{*}pb", "{*}cb") if _is_in_word(element)]
    if not breaks:
        return
    for element in breaks:
        element.tag, element.tail = "in-word", _JOIN + (element.tail or "")
    etree.strip_elements(root, "in-word", with_tail=False)
    words = count_words("".join(root.itertext()))

    def joined(word: re.Match[str]) -> str:
        head, hyphen, tail = word.groups("")
        return head + ("-" if hyphen == "-" and keeps_hyphen(head, tail, words) else "") + tail

    for element in root.iter():
        for part in ("text", "tail"):
            if _JOIN in (text := getattr(element, part) or ""):
                setattr(element, part, _BROKEN_WORD.sub(joined, text).replace(_JOIN, ""))


def _is_in_word(line_break: Element) -> bool:
    previous = line_break.getprevious()
    before = (line_break.getparent().text if previous is None else previous.tail) or ""
    has_hyphen = re.search(r"[^\W\d_][-¬\xad]$", before.rstrip()[-2:])
    return line_break.get("break", "no" if has_hyphen else "yes") == "no"


def _depth(element: Element) -> int:
    return sum(local_name(above).startswith("div") for above in element.iterancestors())


def _cue(speech: Element) -> str:
    return speaker_name(words_of(speech.find("{*}speaker")).strip(".:, "))


def _is_name(text: str) -> bool:
    """Lists of persons also hold descriptions and bare identifiers."""
    return text[:1].isupper() and "_" not in text and len(text.split()) <= LONGEST_NAME


def _names(root: Element) -> dict[str, str]:
    """Each speaker's name by id: from the list of persons, the cast list, their cues or the id itself."""
    cues: dict[str, Counter[str]] = defaultdict(Counter)
    for speech in root.iter("{*}sp"):
        if len(who := speech.get("who", "").replace("#", "").split()) == 1:
            cues[who[0]][_cue(speech) or who[0]] += 1
    names = {id: counts.most_common(1)[0][0] for id, counts in cues.items()}
    quoted = {id for said in root.iter("{*}said", "{*}q", "{*}quote") for id in said.get("who", "").split()}
    capitalised = set(re.findall(r"\b[^\W\d_a-z][^\W\d_]+", " ".join(root.itertext()))) if quoted else set()
    for id in quoted:
        parts = [part.capitalize() for part in re.findall(r"[^\W\d_][^\W\d_A-Z]*", id)]
        if parts and capitalised.issuperset(parts):  # "#anna_reed" is a name, and "#p12" is not
            names.setdefault(id.lstrip("#"), " ".join(parts))
    for item in root.iter("{*}castItem"):
        if _is_name(name := words_of(item.find("{*}role"))):
            names[(item.get("sameAs") or item.get("corresp", "")).lstrip("#")] = speaker_name(name)
    for person in root.iter("{*}person", "{*}personGrp"):
        named = next(person.iter("{*}persName", "{*}name"), None)
        name = "" if named is None else " ".join(" ".join(named.itertext()).split())
        if _is_name(name):
            names[person.get(XML_ID, "")] = speaker_name(name)
    return names
