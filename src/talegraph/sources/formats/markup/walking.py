"""Walking an HTML or XML tree into blocks. Each format says only what its elements mean."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from lxml import etree

from talegraph.sources.decoding import decode
from talegraph.sources.formats.markup.runs import LINE_BREAK, Quotation, Run, join_runs
from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import MARKER, Block
from talegraph.sources.structure.lines import PARAGRAPH_ENDS, find_blocks

Element: TypeAlias = etree._Element
MOST_TAGS = 2_000_000  # in one file, where each costs time and memory however empty it is
MOST_PARAGRAPHS = 500_000  # forty times as many as War and Peace has
LONGEST_VERSE = 120  # characters in a line
_TURN = re.compile(r"^[\"“‘—]|[\"”]$")


class Role(NamedTuple):
    """What an element is. All but `text` and `entry` passes to what is inside it.

    What is "apart" comes after the block that holds it, and is cut from the text if it is an aside.
    """

    kind: str  # "inline", "block", "verbatim", "apart" or "skip"
    text: str = ""  # put where the element starts
    level: int = 0
    speaker: str = ""  # of a block in a play, or of a quotation
    aside: str = ""
    entry: str = ""  # the title under which a table of contents points here
    is_italic: bool | None = None
    is_quotation: bool = False


INLINE, BLOCK, SKIP, APART = Role("inline"), Role("block"), Role("skip"), Role("apart")
ITALIC, QUOTATION = Role("inline", is_italic=True), Role("inline", is_quotation=True)
SPACE, BREAK = Role("inline", " "), Role("inline", LINE_BREAK)
RULE = Role("block", "\ufdd1", aside=MARKER)  # its text is no character, and never reaches a document


def left_out(reason: str) -> Role:
    return Role("apart", aside=reason)


def check_tags(count: int) -> None:
    if count > MOST_TAGS:
        raise Refusal(f"it has more than the limit of {MOST_TAGS:,} tags; split it into parts")


def parse_xml(data: bytes, encoding: str | None = None) -> Element:
    """No DTD and no outside entity is ever loaded."""
    check_tags(data.count(b"<") - data.count(b"</"))
    parser = etree.XMLParser(
        encoding=encoding and "utf-8",
        resolve_entities="internal",
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring((decode(data, encoding).encode() if encoding else data).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise Refusal("its elements are nested deeper than the limit of 256") from error
        raise Refusal(
            f"the XML is damaged, or uses an outside entity: {' '.join(error.msg.split())}"
        ) from error


def local_name(element: Element | None) -> str:
    return element.tag.rpartition("}")[2] if element is not None and isinstance(element.tag, str) else ""


def attribute(element: Element | None, name: str) -> str | None:
    """An attribute's value, in whatever namespace."""
    items = () if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), None)


def words_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def walk(root: Element, role_of: Callable[[Element], Role], *, reads_text: bool = True) -> list[Block]:
    """Without `reads_text`, the only text is what the roles give."""
    if sum(1 for _ in root.iter("{*}p")) > MOST_PARAGRAPHS:
        raise Refusal(f"it has more than the limit of {MOST_PARAGRAPHS:,} paragraphs; split it into parts")
    walker = _Walker()
    events = etree.iterwalk(root, events=("start", "end"))
    for event, element in events:
        if event == "start":
            role = role_of(element)
            walker.enter(role)
            if role.kind == "skip":
                events.skip_subtree()
            elif reads_text and element.text:
                walker.add(element.text)
        else:
            walker.leave()
            if reads_text and element.tail and element is not root:
                walker.add(element.tail)
    return list(_with_entries(walker.finish()))


class _Context(NamedTuple):
    """All that holds inside an element."""

    block: Role = BLOCK
    is_italic: bool = False
    quotation: Quotation | None = None
    is_cut: bool = False


class _Flow:
    """The blocks so far, the runs of the one being filled, and what waits for its end."""

    def __init__(self) -> None:
        self.blocks: list[Block | str] = []  # a string is an entry of the contents
        self.runs: list[Run] = []
        self.waiting: list[Block | str] = []

    def end_block(self, context: _Context) -> None:
        if self.runs:
            self.blocks += _blocks(self.runs, context)
            self.runs = []
        if self.waiting:
            self.blocks += self.waiting
            self.waiting = []


class _Walker:
    def __init__(self) -> None:
        self._flows = [_Flow()]
        self._open = [("block", _Context())]

    def enter(self, role: Role) -> None:
        context = self._open[-1][1]
        if role.kind == "apart":
            self._flows.append(_Flow())
            aside = context.block.aside or role.aside
            context = _Context(Role("block", aside=aside), is_cut=context.is_cut or bool(role.aside))
        elif role.kind in ("block", "verbatim"):
            self._flows[-1].end_block(context)
            if role is not BLOCK or context.block.kind == "verbatim":
                context = context._replace(block=_within(context.block, role))
        if role.is_italic is not None:
            context = context._replace(is_italic=role.is_italic)
        if role.is_quotation and context.quotation is None:
            context = context._replace(quotation=Quotation(role.speaker))
        self._open.append((role.kind, context))
        if role.entry and not context.is_cut:
            self._flows[-1].blocks.append(role.entry)
        if role.text:
            self.add(role.text)

    def add(self, text: str) -> None:
        context = self._open[-1][1]
        self._flows[-1].runs.append(Run(text, context.is_italic, context.quotation))

    def leave(self) -> None:
        kind, context = self._open.pop()
        if kind not in ("inline", "skip"):
            self._flows[-1].end_block(context)
        if kind == "apart":
            apart = self._flows.pop()
            self._flows[-1].waiting += apart.blocks

    def finish(self) -> list[Block | str]:
        self.leave()
        return self._flows[0].blocks


def _within(outer: Role, inner: Role) -> Role:
    speaker = "" if inner.aside or inner.level else inner.speaker or outer.speaker
    return Role(inner.kind, "", inner.level or outer.level, speaker, outer.aside or inner.aside)


def _blocks(runs: list[Run], context: _Context) -> Iterator[Block]:
    role = context.block
    is_prose = not (role.level or role.speaker or role.aside)
    text, quotations = join_runs(runs, is_verbatim=role.kind == "verbatim", shows_markup=is_prose)
    parts = [re.sub(r"\n\s+", "\n", text)] if role.level or role.speaker else _paragraphs(text, role)
    for part in filter(None, parts):
        yield Block(part, 0, role.level, role.speaker, role.aside, context.is_cut, quotations=quotations)


def _paragraphs(text: str, role: Role) -> Iterator[str]:
    """Line breaks part paragraphs where lines are too long for verse, and turns where each is finished."""
    if role.kind == "verbatim" or ("\n" in text and max(map(len, text.split("\n"))) > LONGEST_VERSE):
        yield from (block.text for block in find_blocks(text, 0, len(text)))
        return
    for part in re.split(r"\s*\n\s*\n\s*", text) if "\n" in text else [text]:
        lines = [line.strip() for line in part.split("\n")]
        is_finished = all(line.endswith(PARAGRAPH_ENDS) and not _is_open(line) for line in lines)
        yield from lines if is_finished and any(map(_TURN.search, lines)) else [part]


def _is_open(line: str) -> bool:
    return bool(
        line.count('"') % 2 or line.count("“") != line.count("”") or line.count("‘") > line.count("’")
    )


def _with_entries(blocks: list[Block | str]) -> Iterator[Block]:
    """Where the contents point, a heading is raised to the top level, or supplied if there is none."""
    entry = ""
    for block in blocks:
        if isinstance(block, str):
            entry = block
            continue
        if entry and not block.is_cut and block.text != RULE.text:
            shown = " ".join(block.text.casefold().split()).strip("._ ")
            if block.level or (len(shown) > 1 and shown in entry.casefold()):
                block = block._replace(level=1)
            else:
                yield Block(entry, level=1)
            entry = ""
        yield block
