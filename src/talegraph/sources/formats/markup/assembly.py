"""From the blocks of a tree to a manuscript, undoing what typesetting did to its paragraphs."""

import re
from collections.abc import Sequence

from talegraph.english.publishing.prose import WORDS_WITH_INITIAL
from talegraph.sources.manuscript import Block, Manuscript, join_blocks
from talegraph.sources.structure.scans import rejoin_lines

_INITIAL = re.compile(r"[\"“‘']?[A-Z]")


def assemble(blocks: Sequence[Block], title: str = "") -> Manuscript:
    return join_blocks(rejoin_lines(_with_initials(blocks)), title)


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
