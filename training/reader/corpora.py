"""Read LitBank, UD English EWT, SemCor and model-labelled novels into one kind of example."""

import json
import lzma
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import conllu
import numpy as np

from talegraph.reader.quotations import Quoted, find_quotations, quoted_runs
from talegraph.reader.tokenising.words import Words, split_words, words_at
from talegraph.records.tagsets import DEPRELS, MENTION_FORMS, MENTION_TYPES, PENN_TAGS, SUPERSENSES, UPOS

UNKNOWN = -100
NOT_A_VERB = -1  # in the part of SemCor that tags only verbs
SENSE_TAGS = ("O", *(f"{part}-{name}" for name in SUPERSENSES[1:] for part in "BI"))
HELD_OUT_SEMCOR = frozenset(
    f"br-{name}" for name in "a14 d04 e27 f15 f25 h17 j07 j17 j33 j55 k04 k14 k24 l12 n09 p07 r09".split()
)


@dataclass(eq=False)
class Example:
    """Words and whichever labels their corpus has.

    `tokens` may hold upos, tag, head, deprel, sense and event. `mentions` has rows of start, end, type, form
    and cluster. `speakers` has a cluster for each quotation.
    """

    words: Words
    sentence_starts: np.ndarray
    tokens: dict[str, np.ndarray] = field(default_factory=dict)
    mentions: np.ndarray | None = None
    quoted: Quoted = field(default_factory=lambda: quoted_runs([]))
    speakers: np.ndarray | None = None


def _codes(values: Sequence[str], names: Sequence[str]) -> np.ndarray:
    number = {name: code for code, name in enumerate(names)}
    return np.array([number.get(value, UNKNOWN) for value in values], dtype=np.int64)


def _in_order(mentions: Sequence[Sequence[int]]) -> np.ndarray:
    return np.array(sorted(mentions, key=lambda row: (row[0], -row[1])), dtype=np.int64).reshape(-1, 5)


def _joined(forms: Sequence[str], paragraph_starts: Sequence[int]) -> Words:
    ends = np.cumsum([len(form) + 1 for form in forms]) - 1
    return words_at(
        " ".join(forms), [(end - len(f), end) for f, end in zip(forms, ends.tolist())], paragraph_starts
    )


def _lines(path: Path) -> Iterator[str]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from lines


def read_silver(folder: Path) -> Iterator[Example]:
    for path in sorted(folder.glob("*.jsonl*")):
        for passage in map(json.loads, _lines(path)):
            spans = [(start, start + size) for start, size in zip(passage["tok_start"], passage["tok_len"])]
            mentions, quotes = passage["mentions"], passage["quotes"]
            kinds = _codes(mentions["type"], MENTION_TYPES), _codes(mentions["form"], MENTION_FORMS)
            yield Example(
                words_at(passage["text"], spans, passage["para_start"]),
                np.array(passage["sent_start"]),
                {
                    "upos": _codes(passage["upos"], UPOS),
                    "tag": _codes(passage["xpos"], PENN_TAGS),
                    "head": np.arange(len(spans)) + passage["head_offset"],
                    "deprel": _codes(passage["deprel"], DEPRELS),
                    "sense": _codes(passage["supersense"], SENSE_TAGS),
                    "event": np.array(passage["event_score"], dtype=np.float32) / 10,
                },
                _in_order(list(zip(mentions["start"], mentions["end"], *kinds, mentions["cluster"]))),
                quoted_runs(list(zip(quotes["start"], quotes["end"]))),
                np.array(quotes["speaker_cluster"], dtype=np.int64),
            )


def read_ewt(folder: Path, part: str) -> Iterator[Example]:
    """One example a document, cut after about 500 words."""
    sentences: list[conllu.TokenList] = []
    for sentence in conllu.parse("".join(_lines(next(folder.glob(f"*-{part}.conllu*"))))):
        if sentences and ("newdoc id" in sentence.metadata or sum(map(len, sentences)) > 500):
            yield _ewt_example(sentences)
            sentences = []
        sentences.append(sentence)
    yield _ewt_example(sentences)


def _ewt_example(sentences: list[conllu.TokenList]) -> Example:
    text, spans, rows, heads, starts, paragraphs = "", [], [], [], [], {0}
    for sentence in sentences:
        starts.append(len(rows))
        if any(key.startswith("newpar") for key in sentence.metadata):
            paragraphs.add(len(rows))
        for word in sentence.filter(id=lambda number: isinstance(number, int)):
            spans.append((len(text), len(text) + len(word["form"])))
            text += word["form"] + ("" if (word["misc"] or {}).get("SpaceAfter") == "No" else " ")
            heads.append(starts[-1] + word["head"] - 1 if word["head"] else len(rows))
            rows.append(word)
    columns = {"upos": ("upos", UPOS), "tag": ("xpos", PENN_TAGS), "deprel": ("deprel", DEPRELS)}
    tokens = {name: _codes([row[key] for row in rows], names) for name, (key, names) in columns.items()}
    return Example(
        words_at(text, spans, sorted(paragraphs)), np.array(starts), tokens | {"head": np.array(heads)}
    )


def read_semcor(folder: Path, *, held_out: bool) -> Iterator[Example]:
    """One example for every 25 sentences of a document."""
    sentences = map(json.loads, _lines(next(folder.glob("semcor.jsonl*"))))
    for (document, _), group in groupby(sentences, key=lambda s: (s["doc"], s["sent"] // 25)):
        if (document in HELD_OUT_SEMCOR) == held_out:
            yield _semcor_example(list(group))


def _semcor_example(sentences: list[dict]) -> Example:
    forms, senses, starts = [], [], []
    for sentence in sentences:
        starts.append(len(forms))
        tagged = {i: _supersense(lemma, sense) for i, lemma, sense, _ in sentence["tags"]}
        for i, token in enumerate(sentence["tokens"]):
            parts = [token] if token == "''" else _split(token)
            forms += ["”" if part == "''" else part for part in parts]
            if tagged.get(i) in SUPERSENSES:
                senses += [SENSE_TAGS.index(f"{'I' if n else 'B'}-{tagged[i]}") for n in range(len(parts))]
            else:
                senses += [NOT_A_VERB if sentence["part"] == "brownv" else 0] * len(parts)
    return Example(_joined(forms, [0]), np.unique(starts), {"sense": np.array(senses)})


def _supersense(lemma: str, sense: str) -> str:
    """WordNet files "person" and the like under Tops, and not with their own kinds."""
    return f"noun.{lemma}" if sense == "noun.Tops" and f"noun.{lemma}" in SUPERSENSES else sense


def _split(token: str) -> list[str]:
    """A corpus's token as our words: hyphens apart and italics marks gone."""
    if not re.search(r"\w[-—_]|[-—_]\w|^_+$", token):
        return [token]
    words = split_words(token, [(0, len(token))])
    return [token[start:end] for start, end in zip(words.start, words.end)]


def read_litbank(folder: Path) -> Iterator[Example]:
    for path in sorted((folder / "coref/tsv").glob("*.txt")):
        yield _litbank_example(folder, path.stem)


def _litbank_example(folder: Path, name: str) -> Example:
    def table(path: str) -> list[list[str]]:
        return [line.rstrip("\n").split("\t") for line in _lines(folder / path) if line.strip()]

    forms: list[str] = []
    places, starts = {}, []  # (sentence, token) -> the run of our words
    for number, (line,) in enumerate(table(f"coref/tsv/{name}.txt")):
        starts.append(len(forms))
        for position, token in enumerate(line.split(" ")):
            parts = _split(token) if token else []
            places[number, position] = len(forms), len(forms) + len(parts)
            forms += parts

    def run(row: list[str]) -> tuple[int, int]:
        return places[int(row[2]), int(row[3])][0], places[int(row[4]), int(row[5])][1]

    events = np.zeros(len(forms), dtype=np.float32)
    for (start, end), row in zip(places.values(), table(f"events/tsv/{name}.tsv"), strict=True):
        events[start : min(end, start + 1)] = row[1] == "EVENT"

    coref = table(f"coref/tsv/{name}.ann")
    entity = {row[1]: row[2] for row in coref if row[0] == "COREF"}
    clusters: dict[str, int] = {}
    mentions = {}
    for row in coref:
        if row[0] == "MENTION":
            cluster = clusters.setdefault(entity.get(row[1], row[1]), len(clusters))
            mentions[run(row)] = MENTION_TYPES.index(row[7]), MENTION_FORMS.index(row[8]), cluster
    quotations = table(f"quotations/tsv/{name.removesuffix('_brat')}_brat.ann")
    speaker = {row[1]: clusters.get(row[2], -1) for row in quotations if row[0] == "ATTRIB"}
    quotes = sorted((run(row), speaker.get(row[1], -1)) for row in quotations if row[0] == "QUOTE")
    for (start, end), _ in quotes:  # give the marks the direction that a book's spacing would
        forms[start] = {'"': "“", "'": "‘"}.get(forms[start], forms[start])
        forms[end - 1] = {'"': "”", "'": "’"}.get(forms[end - 1], forms[end - 1])
    _curl_single_marks(forms)
    return Example(
        _joined(forms, _guess_paragraphs(_joined(forms, [0]))),
        np.unique([start for start in starts if start < len(forms)]),
        {"event": events},
        _in_order([(*span, *labels) for span, labels in mentions.items() if span[0] < span[1]]),
        quoted_runs([span for span, _ in quotes]),
        np.array([cluster for _, cluster in quotes], dtype=np.int64),
    )


def _curl_single_marks(forms: list[str]) -> None:
    """LitBank has lost the spacing that shows which way a mark faces. Marks after punctuation take turns."""
    inside = False
    for i, form in enumerate(forms):
        if form in ("'", "`"):
            opening = not inside and (not forms[i - 1].isalpha() or forms[i - 1][-1] not in "sn")
            opening &= forms[i + 1 : i + 2] != ["‘"]
            forms[i] = "‘" if form == "`" or opening else "’"
        if forms[i] in ("‘", "’"):
            inside = forms[i] == "‘"


def _guess_paragraphs(words: Words) -> list[int]:
    """LitBank has no paragraph breaks. Quotation marks show most of those in dialogue; no label is used.

    A quotation after a full stop starts a paragraph, unless it has no speech tag of its own and only one
    sentence parts it from the last. Narration that follows a finished quotation starts one too.
    """
    lower, quoted = [*words.lower, ""], find_quotations(words)
    small = np.append(np.array([string[0].islower() for string in words.strings])[words.word], [False])
    starts, last_end = {0}, 0
    for start, end in zip(quoted.start.tolist(), quoted.end.tolist()):
        between = sum(word in (".", "?", "!") for word in lower[last_end:start])
        tagged = lower[end - 2] == "," or small[end]
        if start == last_end or (lower[start - 1] in (".", "?", "!") and (between > 1 or tagged)):
            starts.add(start)
        if lower[end - 2] == "." and lower[end - 3] != "." and not tagged and end < len(words):
            starts.add(end)
        last_end = end
    return sorted(starts)
