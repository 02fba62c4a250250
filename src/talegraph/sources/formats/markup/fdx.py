"""Screenplays in Final Draft's XML, where each paragraph says what it is."""

from collections.abc import Iterator

from talegraph.sources.formats.markup.walking import Element, local_name, parse_xml, words_of
from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import (
    COMMENTS,
    DIRECTIONS,
    HIDDEN,
    MARKER,
    TITLE_PAGE,
    Block,
    Manuscript,
    cut,
    join_blocks,
)
from talegraph.sources.structure.screenplays import cue_name

ASIDES = {
    **dict.fromkeys(("Character", "Transition", "New Act", "End of Act"), MARKER),
    **{"Parenthetical": DIRECTIONS, "Cast List": "list of characters"},
}


def read(data: bytes, encoding: str | None) -> Manuscript:
    root = parse_xml(data, encoding)
    if local_name(root) != "FinalDraft":
        raise Refusal(f"it is XML but not Final Draft's: its root element is <{local_name(root)}>")
    front = [cut(text, TITLE_PAGE) for p in root.iterfind("TitlePage//Paragraph") if (text := _text(p))]
    return join_blocks([*front, *_blocks(root)], front[0].text if front else "")


def _blocks(root: Element) -> Iterator[Block]:
    speaker = ""
    for paragraph in root.xpath("Content/Paragraph | Content/Paragraph/DualDialogue/Paragraph"):
        kind, text = paragraph.get("Type", ""), _text(paragraph)
        if kind == "Character":
            speaker = cue_name(text)
        if text and kind == "Scene Heading":
            yield Block(text, level=1, opens_chapter=True)
        elif text:
            yield Block(
                text, speaker=speaker if kind in ("Dialogue", "Lyrics") else "", aside=ASIDES.get(kind, "")
            )
        unshown = [(words_of(run), HIDDEN) for run in paragraph.iterfind("Text") if _is_struck(run)]
        unshown += [(_text(note), COMMENTS) for note in paragraph.iterfind("ScriptNote/Paragraph")]
        yield from (cut(words, reason) for words, reason in unshown if words)


def _text(paragraph: Element) -> str:
    runs = (run.text or "" for run in paragraph.iterfind("Text") if not _is_struck(run))
    return " ".join("".join(runs).split())


def _is_struck(run: Element) -> bool:
    return any(style in run.get("Style", "") for style in ("Strikeout", "HiddenText"))
