"""From the blocks of a tree to a manuscript, undoing what typesetting did to its paragraphs."""

import re
from collections.abc import Sequence

from talegraph.english.publishing.prose import WORDS_WITH_INITIAL
from talegraph.sources.formats.markup.walking import RULE
from talegraph.sources.manuscript import MARKER, Block, Manuscript, join_blocks
from talegraph.sources.structure.lines import PARAGRAPH_ENDS
from talegraph.sources.structure.scans import rejoin_lines

_INITIAL = re.compile(r"[\"“‘']?[A-Z]")


def assemble(blocks: Sequence[Block], title: str = "") -> Manuscript:
    return join_blocks(rejoin_lines(_with_initials(_with_scene_breaks(blocks))), title)


def _with_scene_breaks(blocks: Sequence[Block]) -> list[Block]:
    """A rule between two paragraphs becomes a row of stars, as in plain text. Any other is an ornament."""
    kept: list[Block] = []
    is_below_prose = is_ruled = False
    for block in blocks:
        if block.text == RULE.text:
            is_ruled |= not block.is_cut
            continue
        if not block.is_cut:
            is_prose = not (block.level or block.aside) and block.text.endswith(PARAGRAPH_ENDS)
            if is_ruled and is_below_prose and is_prose:
                kept.append(Block("* * *", aside=MARKER))
            is_below_prose, is_ruled = is_prose, False
        kept.append(block)
    return kept


def _with_initials(blocks: Sequence[Block]) -> list[Block]:
    """Join each drop capital that is a block of its own to its word."""
    joined: list[Block] = []
    for block in blocks:
        above = joined[-1] if joined else None
        is_initial = (
            above and not (above.level or above.aside or block.aside) and _INITIAL.fullmatch(above.text)
        )
        if is_initial and block.text[0].islower():
            initial = joined.pop().text
            space = " " if _is_word(initial[-1], block.text) else ""
            block = block._replace(text=initial + space + block.text)
        joined.append(block)
    return joined


def _is_word(initial: str, rest: str) -> bool:
    """Whether it is the "I" of "I was", and not of "It was"."""
    from talegraph.english.wordnet.synsets import is_lemma

    word = (initial + re.split(r"\W", rest, maxsplit=1)[0]).lower()
    is_whole = word in WORDS_WITH_INITIAL or any(is_lemma(word, pos) for pos in ("noun", "adj", "adv"))
    return initial in "AI" and not is_whole
