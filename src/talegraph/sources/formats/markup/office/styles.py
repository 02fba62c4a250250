"""The formatting that word processors give a paragraph or a run of text, and what it means for a story."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from talegraph.sources.formats.markup.walking import Role, left_out
from talegraph.sources.manuscript import CAPTIONS, CONTENTS, HIDDEN

_HEADING = re.compile(r"heading ?([1-9])")
_CONTENTS = re.compile(r"(?:toc|contents) ?(?:\d|heading)")


class Style(NamedTuple):
    """What is None is inherited."""

    parent: str | None = None
    name: str | None = None
    rank: int | None = None  # in the outline, from 1; 0 is body text
    is_italic: bool | None = None
    is_hidden: bool | None = None
    is_struck: bool | None = None

    def over(self, base: "Style") -> "Style":
        return Style._make(theirs if ours is None else ours for ours, theirs in zip(self, base))


def resolved(styles: Mapping[str, Style]) -> dict[str, Style]:
    """Each style with all that it inherits."""
    whole: dict[str, Style] = {}
    for id in styles:
        line: dict[str, Style] = {}
        while id in styles and id not in whole and id not in line:
            line[id] = styles[id]
            id = styles[id].parent or ""
        base = whole.get(id, Style())
        for id, style in reversed(line.items()):
            base = whole[id] = style.over(base)
    return whole


def paragraph_role(style: Style) -> Role:
    name = (style.name or "").lower()
    if _CONTENTS.match(name):
        return left_out(CONTENTS)
    if name == "caption":
        return left_out(CAPTIONS)
    rank = int(heading[1]) if (heading := _HEADING.fullmatch(name)) else style.rank
    level = 2 if name == "title" else rank + 2 if rank else 0  # as <h1> for the title, and <h2> below it
    return Role("block", level=level, is_italic=style.is_italic)


def run_role(style: Style) -> Role:
    return (
        left_out(HIDDEN) if style.is_hidden or style.is_struck else Role("inline", is_italic=style.is_italic)
    )
