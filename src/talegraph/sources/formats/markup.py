"""Walking an HTML or XML tree into blocks. Each format says only what its elements mean."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from lxml import etree

from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import Block
from talegraph.sources.structure.lines import find_blocks

Element: TypeAlias = etree._Element
LINE_BREAK = "\u2028"  # stands for a wanted break while other white space is collapsed
LONGEST_VERSE = 120  # characters in a line
_SPACES = re.compile(r"[ \t\r\n\f]+")
_BREAKS = re.compile(rf" ?{LINE_BREAK} ?")
_INITIAL = re.compile(r"[\"“‘']?[A-Z]")


class Role(NamedTuple):
    """What an element is. `level`, `speaker` and `aside` pass to the blocks inside it."""

    kind: str  # "inline", "block", "verbatim" or "skip"
    text: str = ""  # put where the element starts
    level: int = 0
    speaker: str = ""
    aside: bool = False
    entry: str = ""  # the title under which a table of contents points here


INLINE, BLOCK, SKIP = Role("inline"), Role("block"), Role("skip")


def parse_xml(data: bytes) -> Element:
    """No DTD and no outside entity is ever loaded."""
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise Refusal("its elements are nested deeper than the limit of 256") from error
        raise Refusal(
            f"the XML is damaged, or uses an outside entity: {' '.join(error.msg.split())}"
        ) from error


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def words_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def walk(root: Element, role_of: Callable[[Element], Role]) -> list[Block]:
    blocks: list[Block | str] = []
    pieces: list[str] = []
    roles: list[Role] = []
    contexts = [BLOCK]

    def finish_block() -> None:
        if pieces:
            blocks.extend(_blocks("".join(pieces), contexts[-1]))
            pieces.clear()

    events = etree.iterwalk(root, events=("start", "end"))
    for event, element in events:
        if event == "end":
            if roles.pop().kind in ("block", "verbatim"):
                finish_block()
                contexts.pop()
            if element.tail and element is not root:
                pieces.append(element.tail)
            continue
        role = role_of(element)
        roles.append(role)
        if role.kind == "skip":
            events.skip_subtree()
            continue
        if role.kind != "inline":
            finish_block()
            outer = contexts[-1]
            speaker = "" if role.aside or role.level else role.speaker or outer.speaker
            contexts.append(
                Role(role.kind, "", role.level or outer.level, speaker, role.aside or outer.aside)
            )
        if role.entry:
            blocks.append(role.entry)
        pieces += (role.text, element.text or "")
    finish_block()
    return _with_initials(list(_with_entries(blocks)))


def _blocks(source: str, context: Role) -> Iterator[Block]:
    if context.kind == "verbatim":
        text = source.replace(LINE_BREAK, "\n")
    else:
        text = _BREAKS.sub("\n", _SPACES.sub(" ", source)).strip()
    if context.level or context.speaker:
        parts = [re.sub(r"\n\s+", "\n", text)]
    elif context.kind == "verbatim" or ("\n" in text and max(map(len, text.split("\n"))) > LONGEST_VERSE):
        parts = [block.text for block in find_blocks(text, 0, len(text))]  # line breaks stand for paragraphs
    else:
        parts = re.split(r"\s*\n\s*\n\s*", text) if "\n" in text else [text]
    return (Block(part, 0, context.level, context.speaker, context.aside) for part in parts if part)


def _with_entries(blocks: list[Block | str]) -> Iterator[Block]:
    """Where the contents point, a heading is raised to the top level, or supplied if there is none."""
    entry = ""
    for block in blocks:
        if isinstance(block, str):
            entry = block
            continue
        shown = " ".join(block.text.casefold().split()).strip(". ")
        if entry and (block.level or (len(shown) > 1 and shown in entry.casefold())):
            block = block._replace(level=1)
        elif entry:
            yield Block(entry, level=1)
        yield block
        entry = ""


def _with_initials(blocks: list[Block]) -> list[Block]:
    """Join each drop capital that is a block of its own to its word."""
    joined: list[Block] = []
    for block in blocks:
        follows_initial = joined and not joined[-1].level and _INITIAL.fullmatch(joined[-1].text)
        if follows_initial and block.text[0].islower():
            initial = joined.pop().text
            space = " " if _is_word(initial[-1], block.text) else ""
            block = block._replace(text=initial + space + block.text)
        joined.append(block)
    return joined


def _is_word(initial: str, rest: str) -> bool:
    """Whether it is the "I" of "I was", and not of "It was"."""
    from talegraph.english.wordnet.synsets import is_lemma

    word = (initial + re.split(r"\W", rest, maxsplit=1)[0]).lower()
    is_whole = word in ("and", "an", "as", "at", "if", "in", "is", "it", "its", "into", "among", "although")
    return initial in "AI" and not is_whole and not any(is_lemma(word, pos) for pos in ("noun", "adj", "adv"))
