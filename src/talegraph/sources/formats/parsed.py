"""Texts that come with their own parses: treebanks in CoNLL-U, and AMR in PENMAN notation.

Each sentence becomes a paragraph, and its parse is kept as it was written.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from talegraph.sources.decoding import decode
from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import Block, Manuscript, join_blocks

_PARSE = re.compile(r"^[ \t]*\S.*(?:\n[ \t]*\S.*)*", re.MULTILINE)


def read_parsed(data: bytes, encoding: str | None, format: str) -> tuple[Manuscript, tuple[str, ...]]:
    source = decode(data, encoding).rstrip("\x1a")
    sentence_of = _conllu_sentence if format == "conllu" else _penman_sentence
    sentences, parses = [], []
    for match in _PARSE.finditer(source):
        lines = [line.rstrip() for line in match[0].split("\n")]
        if all(line.lstrip().startswith("#") for line in lines):
            continue
        parses.append("\n".join(lines))
        try:
            sentences.append(Block(" ".join(sentence_of(parses[-1]).split()) or "_"))
        except Refusal as refusal:
            line = source.count("\n", 0, match.start()) + 1
            raise Refusal(f"the sentence at line {line} {refusal}") from refusal
    return join_blocks(sentences), tuple(parses)


def _conllu_sentence(parse: str) -> str:
    from conllu.exceptions import ParseException
    from conllu.parser import parse_token_and_metadata

    try:
        sentence = parse_token_and_metadata(parse)
    except (ParseException, ValueError) as error:
        raise Refusal(f"is not CoNLL-U ({error})") from error
    if any(token["id"] is None or "form" not in token for token in sentence):
        raise Refusal("has a line without a word's number and form")
    words = [word for word in sentence if isinstance(word["id"], int)]
    if not words or [word["id"] for word in words] != list(range(1, len(words) + 1)):
        raise Refusal("does not number its words 1, 2, 3 and so on")
    heads = {word["id"]: word.get("head") for word in words}
    if not set(heads.values()) <= {0, *heads} or any("deprel" not in word for word in words):
        raise Refusal("has a word without a head in the sentence")
    for _ in range(len(words).bit_length()):  # each round doubles the steps taken towards the root
        heads = {id: heads.get(head, 0) for id, head in heads.items()}
    if any(heads.values()):
        raise Refusal("has heads that form a cycle")
    return sentence.metadata.get("text") or "".join(_printed(sentence))


def _printed(sentence: Iterable[dict[str, Any]]) -> Iterator[str]:
    """The tokens as they were written: the token 2-3, "didn't", stands for the words "did" and "n't"."""
    last = 0
    for token in sentence:
        first, link, end = (token["id"], "-", token["id"]) if isinstance(token["id"], int) else token["id"]
        if link == "-" and first > last:
            last = end
            yield token["form"] + ("" if (token.get("misc") or {}).get("SpaceAfter") == "No" else " ")


def _penman_sentence(parse: str) -> str:
    import penman

    try:
        graphs = penman.loads(parse)
    except (penman.PenmanError, RecursionError) as error:
        raise Refusal(f"is not PENMAN ({getattr(error, 'message', 'nested too deeply')})") from error
    if len(graphs) != 1:
        raise Refusal("does not have exactly one graph; put a blank line between graphs")
    concepts = (re.sub(r"-\d+$", "", str(instance.target)) for instance in graphs[0].instances())
    return graphs[0].metadata.get("snt") or " ".join(concepts)
