"""The runs of words in a sentence that could be a short answer."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from talegraph.records.reading import Tokens

LONGEST = 22

CLOSE = frozenset(
    "compound flat amod nummod nmod:desc nmod:poss det fixed goeswith nmod:unmarked obl:unmarked".split()
)
_WITH_OF = CLOSE | {"nmod"}
WHOLE_NOUN = _WITH_OF | {"det:predet"}
_WITH_AND = _WITH_OF | {"conj", "advmod"}
_PREDICATE = frozenset({"obj", "iobj", "obl", "xcomp", "ccomp", "compound:prt", "advmod"})
LEADING = frozenset({"case", "mark", "cc", "punct"})
QUOTATION_MARKS = ("``", "''")  # their tags
_NAME_PARTS = ("flat", "fixed", "goeswith", "nmod:desc")
_HEADS = frozenset({"NOUN", "PROPN", "NUM", "ADJ", "VERB", "ADV", "SYM", "X", "PRON"})


class Phrase(NamedTuple):
    start: int
    end: int
    head: int


@lru_cache(maxsize=64)
def extents(tokens: Tokens) -> list[list[int]]:
    """The first token of each word's subtree, and the one after its last."""
    found = [[token, token + 1] for token in range(len(tokens))]
    order = [token for token, head in enumerate(tokens.heads) if head == token]
    for token in order:
        order += tokens.children[token]
    for token in reversed(order):
        above = found[tokens.heads[token]]
        above[:] = min(above[0], found[token][0]), max(above[1], found[token][1])
    return found


def phrase_of(
    tokens: Tokens, subtrees: list[list[int]], head: int, kept: frozenset[str] = _WITH_OF
) -> Phrase:
    """A word with its dependants of the kinds in `kept`, as far as they run unbroken on each side."""
    start, end = head, head + 1
    children = [child for child in tokens.children[head] if tokens.deprels[child] != "punct"]
    for child in reversed([child for child in children if child < head]):
        if tokens.deprels[child] not in kept:
            break
        start = subtrees[child][0]
    for child in (child for child in children if child > head):
        if tokens.deprels[child] not in kept and tokens.tags[child] != "POS":
            break
        end = subtrees[child][1]
    return Phrase(*trimmed(tokens, start, end), head)


def trimmed(tokens: Tokens, start: int, end: int) -> tuple[int, int]:
    while start < end - 1 and tokens.deprels[start] in LEADING and tokens.pos[start] != "SYM":
        start += 1
    while start < end - 1 and (tokens.pos[end - 1] == "PUNCT" or tokens.tags[end - 1] == "POS"):
        words = tokens.words[start:end]
        if words[-1] == ")" and words.count("(") == words.count(")"):
            break
        end -= 1
    return start, end


def candidate_phrases(tokens: Tokens) -> list[Phrase]:
    subtrees = extents(tokens)
    found: dict[tuple[int, int], Phrase] = {}
    for head in range(len(tokens)):
        if tokens.pos[head] in _HEADS and tokens.deprels[head] not in _NAME_PARTS:
            for phrase in _around(tokens, subtrees, head):
                if phrase.end - phrase.start <= LONGEST:
                    found.setdefault(phrase[:2], phrase)
    return list(found.values())


def _around(tokens: Tokens, subtrees: list[list[int]], head: int) -> Iterator[Phrase]:
    if tokens.pos[head] == "VERB":
        yield phrase_of(tokens, subtrees, head, _PREDICATE)
        yield Phrase(head, head + 1, head)
        yield Phrase(*trimmed(tokens, *subtrees[head]), head)
        return
    close = phrase_of(tokens, subtrees, head, CLOSE)
    yield close
    for kept in (_WITH_OF, _WITH_AND, _WITH_AND | {"acl", "acl:relcl", "appos", "advcl", "obl"}):
        yield phrase_of(tokens, subtrees, head, kept)
    if tokens.pos[head] == "PROPN":  # the name without "the Scottish chemist" before it
        start = head
        while start > close.start and tokens.pos[start - 1] == "PROPN":
            start -= 1
        yield Phrase(start, close.end, head)
    start = close.start + (tokens.pos[close.start] == "DET")
    if head - start > 1:  # "public transport" for "what kind of system"
        start, end = trimmed(tokens, start, head)
        yield Phrase(start, end, end - 1)
