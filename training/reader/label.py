"""Label novels with an exported teacher, as passages that `train --silver` reads."""

import argparse
import json
import lzma
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from talegraph import sources
from talegraph.reader.network import Network
from talegraph.reader.passages import Given
from talegraph.reader.quotations import find_quotations
from talegraph.reader.reading import link_passage, read_words
from talegraph.reader.tokenising.words import split_words
from talegraph.records.document import Document
from talegraph.records.tagsets import DEPRELS, MENTION_FORMS, MENTION_TYPES, PENN_TAGS, UPOS
from training.reader.corpora import SENSE_TAGS
from training.reader.evaluate import cluster_mentions, speaker_votes

PASSAGE_CHARACTERS = 9000


def passages(document: Document) -> Iterator[list[str]]:
    """Runs of whole paragraphs, with their lines joined."""
    run: list[str] = []
    for start, end in document.paragraphs:
        run.append(" ".join(document.text[start:end].split()))
        if sum(map(len, run)) >= PASSAGE_CHARACTERS:
            yield run
            run = []
    if run:
        yield run


def label_passage(paragraphs: list[str], teacher: Network, parser: Network | None) -> dict:
    text = "\n\n".join(paragraphs)
    ends = np.cumsum([len(paragraph) + 2 for paragraph in paragraphs]) - 2
    words = split_words(text, [(end - len(paragraph), end) for paragraph, end in zip(paragraphs, ends)])
    quoted = find_quotations(words)
    passage = read_words(teacher, words, quoted, Given())
    tagged, reading = passage.tagged, link_passage(teacher, words, quoted, passage)
    syntax = read_words(parser, words, quoted, Given(tagged.sentence_starts)).tagged if parser else tagged
    mentions, clusters = reading.mentions, cluster_mentions(reading.mentions)
    return {
        "text": text,
        "tok_start": words.start,
        "tok_len": words.end - words.start,
        "para_start": words.paragraph_starts,
        "sent_start": syntax.sentence_starts,
        "upos": np.take(UPOS, syntax.upos),
        "xpos": np.take(PENN_TAGS, syntax.tag),
        "head_offset": syntax.head - np.arange(len(words)),
        "deprel": np.take(DEPRELS, syntax.deprel),
        "supersense": np.take(SENSE_TAGS, tagged.sense),
        "event_score": np.rint(tagged.realis / 25.5).astype(int),
        "mentions": {
            "start": mentions.start_token,
            "end": mentions.end_token,
            "type": np.take(MENTION_TYPES, mentions.type),
            "form": np.take(MENTION_FORMS, mentions.form),
            "cluster": clusters,
        },
        "quotes": {
            "start": quoted.start,
            "end": quoted.end,
            "speaker_cluster": [v.most_common(1)[0][0] for v in speaker_votes(reading.quotations, clusters)],
        },
    }


def label(books: list[Path], output: Path, teacher: Path, syntax_teacher: Path | None = None) -> None:
    networks = Network(teacher), Network(syntax_teacher) if syntax_teacher else None
    output.parent.mkdir(parents=True, exist_ok=True)
    with lzma.open(output, "wt", encoding="utf-8") as lines:
        for item in sources.find(books):
            for document in sources.load(item):
                for paragraphs in passages(document):
                    print(
                        json.dumps(label_passage(paragraphs, *networks), default=np.ndarray.tolist),
                        file=lines,
                    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path, nargs="+", help="files or folders")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a .jsonl.xz file")
    parser.add_argument("--teacher", type=Path, required=True, help="a folder from export")
    parser.add_argument("--syntax-teacher", type=Path, help="one trained on EWT alone, for tags and trees")
    label(**vars(parser.parse_args()))
