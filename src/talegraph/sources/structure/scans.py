"""Texts that still have the lines and pages of print, as OCR and copying from a PDF leave them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from talegraph.sources.manuscript import RUNNING_HEADS, Block, cut
from talegraph.sources.structure.chapters.headings import is_title, parse_heading
from talegraph.sources.structure.hyphens import WORD, count_words, keeps_hyphen
from talegraph.sources.structure.lines import DOUBLE_SPACED_SHARE, SENTENCE_ENDS, find_blocks, runs_over

LONGEST_PAGE = 6_000  # characters: a text with fewer running heads than one in so many has no pages...
BETWEEN_SPLITS = 1_000  # ...and one with fewer split words has been proofread
FEWEST_HEADS, FEWEST_SPLITS = 3, 2
INTERRUPTING_SHARE = 0.2  # of a running head's places, where it must fall inside a sentence

_LONE_LINE = re.compile(r"\n[ \t]*[\n\f]\s*+(\w[^\n\f]{0,70}+)(?=[\n\f]\s*+\S)")
_DIGITS = re.compile(r"\d+")
_NEW_TURN = re.compile(r"(?<=[.!?])\n(?=[\"“‘])|(?<=[.!?][\"”’])\n(?=[\"“‘A-Z])")
_LINE_END_HYPHEN = re.compile(r"[-¬\xad](?<=[^\W\d_].)[ \t]*\n[ \t\f]*(?=[^\W\d_])")
_SPLIT_WORD = re.compile(rf"(?<![\w-])({WORD.pattern}){_LINE_END_HYPHEN.pattern}({WORD.pattern})(\S*)( ?)")


class Head(NamedTuple):
    """A line that stands alone. Its span takes in the white space around it."""

    text: str
    start: int
    end: int
    interrupts: bool  # a sentence


def mend_scan(text: str) -> tuple[str, list[Block]]:
    """The text without running heads and with whole words, and the heads. Other texts stay as they are."""
    heads = _running_heads(text)
    pieces: list[str] = []
    end = 0
    for head in heads:
        if head.start >= end:  # or else it is right below another
            gap = "\n\n" if text.endswith(SENTENCE_ENDS, 0, head.start) else "\n"
            pieces += (text[end : head.start], gap)
        end = head.end
    text = "".join(pieces) + text[end:]
    return _with_whole_words(text, bool(heads)), [cut(head.text, RUNNING_HEADS) for head in heads]


def rejoin_lines(blocks: Sequence[Block]) -> list[Block]:
    """Paragraphs again, where each printed line has been made a block, as in a fixed-layout EPUB."""
    lines = [block.text for block in blocks if _is_plain(block)]
    if sum(runs_over(*pair) for pair in pairwise(lines)) <= max(2, DOUBLE_SPACED_SHARE * len(lines)):
        return list(blocks)
    joined: list[Block] = [block for block in blocks if block.is_cut]
    for is_plain, run in groupby((block for block in blocks if not block.is_cut), _is_plain):
        if is_plain:
            text, heads = mend_scan("\n\n".join(block.text for block in run))
            text = _with_whole_words(text.replace("\n\n", "\n"), is_scan=True)
            paragraphs = (block.text for block in find_blocks(text, 0, len(text)))
            joined += [*(Block(turn) for lines in paragraphs for turn in _NEW_TURN.split(lines)), *heads]
        else:
            joined += run
    return joined


def _is_plain(block: Block) -> bool:
    return not (block.level or block.speaker or block.aside or block.quotations)


def _running_heads(text: str) -> list[Head]:
    """Lines that come again and again but for their numbers, and at times in the middle of a sentence."""
    alike: dict[str, list[Head]] = defaultdict(list)
    for line in _LONE_LINE.finditer(text):
        if _DIGITS.search(line[1]) or (line[1].isupper() and " " in line[1]):
            words, label = " ".join(_DIGITS.sub("", line[1]).split()), parse_heading(line[1].strip())
            if (not words or is_title(words)) and not (label and label.kind):
                alike[words].append(_head(line))
    repeated = {words: lines for words, lines in alike.items() if len(lines) > 1}
    heads, others = [], []
    for words, lines in repeated.items():
        if sum(line.interrupts for line in lines) >= INTERRUPTING_SHARE * len(lines):
            heads += lines
        elif words and all(_DIGITS.search(line.text) for line in lines):
            others += lines  # such as the heads of the facing pages
    if not heads or len(heads + others) < FEWEST_HEADS or len(heads) * LONGEST_PAGE < len(text):
        return []
    return sorted(heads + others, key=lambda head: head.start)


def _head(line: re.Match[str]) -> Head:
    text, start, end = line.string, *line.span()
    while start and text[start - 1].isspace():
        start -= 1
    while text[end].isspace():
        end += 1
    return Head(line[1], start, end, text[end].islower() and not text.endswith(SENTENCE_ENDS, 0, start))


def _with_whole_words(text: str, is_scan: bool) -> str:
    fewest = 0 if is_scan else max(FEWEST_SPLITS, len(text) / BETWEEN_SPLITS)
    if len(_LINE_END_HYPHEN.findall(text)) < fewest:
        return text
    words = count_words(text)
    if sum((split[1] + split[2]).lower() in words for split in _SPLIT_WORD.finditer(text)) < fewest:
        return text

    def whole(split: re.Match[str]) -> str:
        head, tail, marks, space = split.groups()
        return head + "-" * keeps_hyphen(head, tail, words) + tail + marks + "\n" * len(space)

    return _SPLIT_WORD.sub(whole, text)
