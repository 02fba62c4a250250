"""TEI: novels as ELTeC encodes them, and plays as DraCor does, with their cast lists and speakers."""

from collections import Counter, defaultdict

from talegraph.sources.formats.markup import (
    BLOCK,
    INLINE,
    LINE_BREAK,
    SKIP,
    Element,
    Role,
    local_name,
    parse_xml,
    walk,
    words_of,
)
from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import Manuscript, join_blocks
from talegraph.sources.structure.plays import speaker_name

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
BLOCKS = frozenset("ab body closer epigraph item lg opener p row salute signed text".split())
UNREAD = frozenset("back castList del figure front fw gap note teiHeader trailer".split())
ORIGINALS = frozenset(("abbr", "orig", "sic"))  # in a <choice>, the other reading is taken
LONGEST_NAME = 4  # words


def read(data: bytes, encoding: str | None) -> Manuscript:
    root = parse_xml(data)
    if local_name(root) not in ("TEI", "TEI.2", "teiCorpus"):
        raise Refusal(f"it is XML but not TEI: its root element is <{local_name(root)}>")
    names = _names(root)

    def role_of(element: Element) -> Role:
        if local_name(element) != "sp":
            return _role(element)
        who = element.get("who", "").replace("#", "").split()
        return Role("block", speaker=names.get(who[0], _cue(element)) if who else _cue(element))

    texts = root.findall("{*}text") or root.findall("{*}TEI/{*}text")
    blocks = [block for text in texts for block in walk(text, role_of)]
    speakers = (block.speaker for block in blocks if block.speaker)
    listed = (words_of(role) for item in root.iter("{*}castItem") for role in item.iter("{*}role"))
    cast_list = dict.fromkeys([*map(speaker_name, filter(_is_name, listed)), *speakers])
    title = words_of(root.find(".//{*}titleStmt/{*}title")).removesuffix("ELTeC edition").rstrip(" :")
    return join_blocks(blocks, title, tuple(cast_list))


def _role(element: Element) -> Role:
    name = local_name(element)
    parent = local_name(element.getparent())
    if not name or name in UNREAD or (name in ORIGINALS and parent == "choice"):
        return SKIP
    if name == "head":
        return Role("block", level=_depth(element)) if parent.startswith("div") else Role("block", aside=True)
    if name.startswith("div"):
        is_untitled = element.get("type") in ("chapter", "act", "scene") and element.find("{*}head") is None
        number = element.get("n") or 1 + sum(1 for _ in element.itersiblings(element.tag, preceding=True))
        return Role("block", entry=f"{element.get('type').title()} {number}") if is_untitled else BLOCK
    if name == "speaker" or (name == "stage" and parent in ("sp", "lg")):
        return Role("block", aside=True)
    if name == "stage":
        return SKIP if parent in ("l", "p") else BLOCK
    if name == "l":
        return Role("inline", LINE_BREAK)
    if name == "lb":
        return INLINE if element.get("break") == "no" else Role("inline", " ")
    return BLOCK if name in BLOCKS else INLINE


def _depth(element: Element) -> int:
    return sum(local_name(above).startswith("div") for above in element.iterancestors())


def _cue(speech: Element) -> str:
    return speaker_name(words_of(speech.find("{*}speaker")).strip(".:, "))


def _is_name(text: str) -> bool:
    """Lists of persons also hold descriptions and bare identifiers."""
    return text[:1].isupper() and "_" not in text and len(text.split()) <= LONGEST_NAME


def _names(root: Element) -> dict[str, str]:
    """Each speaker's name by id: from the list of persons, the cast list or their speeches."""
    cues: dict[str, Counter[str]] = defaultdict(Counter)
    for speech in root.iter("{*}sp"):
        if len(who := speech.get("who", "").replace("#", "").split()) == 1:
            cues[who[0]][_cue(speech) or who[0]] += 1
    names = {id: counts.most_common(1)[0][0] for id, counts in cues.items()}
    for item in root.iter("{*}castItem"):
        if _is_name(name := words_of(item.find("{*}role"))):
            names[(item.get("sameAs") or item.get("corresp", "")).lstrip("#")] = speaker_name(name)
    for person in root.iter("{*}person", "{*}personGrp"):
        name = words_of(next(person.iter("{*}persName", "{*}name"), None))
        if _is_name(name):
            names[person.get(XML_ID, "")] = speaker_name(name)
    return names
