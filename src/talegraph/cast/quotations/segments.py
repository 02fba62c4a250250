"""The text cut wherever speech could begin or end, and what speaks for each piece being speech or thought.

Quotation marks are only the commonest sign. Speech may stand in italics or asterisks, after "Name:", or bare
beside its tag; and what stands in quotation marks may be a title.
"""

import re
from dataclasses import dataclass

import numpy as np

from talegraph.cast.discourse.columns import running_count
from talegraph.english.people.conversation import MESSAGE_FIELDS, OPENINGS, TAG_VERBS
from talegraph.english.people.naming import GREETINGS
from talegraph.english.people.pronouns import GENDERED_PRONOUNS, forms_of
from talegraph.english.speech import SPEECH_VERBS
from talegraph.records.document import Document
from talegraph.records.reading import Reading, Tokens
from talegraph.records.tagsets import DEPRELS, UPOS

_EMPHASIS = re.compile(
    r"(?<![\w*])([_*])(?=[^\s_*])(?:(?!\1|\n\n).)+(?<=\S)\1(?![^\W_])|<(?=\w)[^<>\n]+>", re.DOTALL
)
_LABEL = re.compile(
    r"""(?<![^\n])[*_]*
    (?:[\[(]?\d\d?:\d\d(?:\ ?[AaPp][Mm])?[\])]?\ )?           # a time
    (?P<name>[^\W\d][\w.'’-]*(?:\ [A-Z][\w.'’-]*){0,2})
    (?:\ [\[(][^\n\])]+[\])])?                                # a time or a remark, in brackets
    :[*_]*\ """,
    re.VERBOSE,
)
_LONGEST_SUBJECT = 4  # tokens, in a speech tag
_LONGEST_TAG = 9


@dataclass(frozen=True, eq=False)
class Segments:
    start: np.ndarray  # tokens
    end: np.ndarray
    quotation: np.ndarray  # into the reading's, or -1
    labels: dict[int, str]  # by its first token: the name before a message
    features: dict[str, np.ndarray]


def cut_segments(document: Document, reading: Reading) -> Segments:
    tokens, quotations = reading.tokens, reading.quotations
    quoted = _covered(len(tokens), quotations.start_token, quotations.end_token)
    spans = np.searchsorted(
        tokens.start, [match.span() for match in _EMPHASIS.finditer(document.text)]
    ).reshape(-1, 2)
    messages, verbs = _messages(document, tokens), _speech_verbs(tokens)
    lines, tags = np.array(list(messages), int).reshape(-1, 2), _bare_tags(tokens, verbs & ~quoted)
    cuts = np.zeros(len(tokens) + 1, bool)
    cuts[tokens.sentence_starts] = cuts[tags] = True
    for whole in spans, lines:
        cuts[:-1] &= ~_covered(len(tokens), *whole.T)
        cuts[whole] = True
    cuts[:-1] &= ~quoted
    cuts[quotations.start_token] = cuts[quotations.end_token] = cuts[-1] = True
    bounds = np.flatnonzero(cuts)
    start, end = bounds[:-1], bounds[1:]
    marked = {
        "quoted": quoted,
        "emphasised": _covered(len(tokens), *spans.T),
        "tag": _covered(len(tokens), *tags.T),
        "label": _covered(len(tokens), *lines.T),
    }
    quotation = np.where(quoted[start], np.searchsorted(quotations.start_token, start), -1)
    features = _features(tokens, start, end, {name: column[start] for name, column in marked.items()}, verbs)
    features["marks: carried on from above"] = np.append(quotations.continues, [False])[quotation]
    return Segments(start, end, quotation, {first: name for (first, _), name in messages.items()}, features)


def _covered(size: int, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return np.cumsum(np.bincount(starts, minlength=size + 1) - np.bincount(ends, minlength=size + 1))[:-1] > 0


def _messages(document: Document, tokens: Tokens) -> dict[tuple[int, int], str]:
    """By the tokens of the words: the name in each paragraph or line of the form "Name: words"."""
    messages, text = {}, document.text
    for start, end in document.paragraphs:
        if _LABEL.match(text, start, end):
            labels = list(_LABEL.finditer(text[start:end]))
            for label, stop in zip(labels, [*(start + each.start() for each in labels[1:]), end]):
                first, last = np.searchsorted(tokens.start, [start + label.end(), stop]).tolist()
                if first < last and label["name"].lower() not in MESSAGE_FIELDS:
                    messages[first, last] = label["name"]
    return messages


def _speech_verbs(tokens: Tokens) -> np.ndarray:
    return tokens.lemmas_among(SPEECH_VERBS | TAG_VERBS["thinks"]) & tokens.with_tag(
        "VBD", "VBZ", "VBP", "VBN"
    )


def _bare_tags(tokens: Tokens, verbs: np.ndarray) -> np.ndarray:
    """Rows of start and end: clauses such as "Maeve said" that have a comma on one side or both."""
    stops, tags = tokens.among((",", "?", "!", ":", ".", "*", ">")), []
    starts = tokens.sentence_starts
    for verb in np.flatnonzero(verbs).tolist():
        first, last = tokens.sentences[tokens.sentence_of[verb]]
        before = next(
            (t + 1 for t in range(verb - 1, max(first, verb - _LONGEST_SUBJECT - 1) - 1, -1) if stops[t]),
            first,
        )
        after = next((t + 1 for t in range(verb + 1, last) if stops[t]), last)
        if verb - before <= _LONGEST_SUBJECT and after - verb <= _LONGEST_TAG:
            tags.append((before, after))
    return np.array(tags, starts.dtype).reshape(-1, 2)


def _features(
    tokens: Tokens,
    start: np.ndarray,
    end: np.ndarray,
    marked: dict[str, np.ndarray],
    verbs: np.ndarray,
) -> dict[str, np.ndarray]:
    def holds(wanted: np.ndarray) -> np.ndarray:
        return running_count(wanted, start, end) > 0

    def ends_with(*marks: str) -> np.ndarray:
        return running_count(tokens.among(marks), np.maximum(start, end - 2), end) > 0

    paragraph = np.searchsorted(tokens.paragraph_starts, start, "right") - 1
    first = np.minimum(start + (tokens.upos[start] == UPOS.index("PUNCT")), len(tokens) - 1)
    thinking = holds(tokens.lemmas_among(TAG_VERBS["thinks"]))
    own = marked | {
        "tag": marked["tag"] & ~thinking,
        "tag of thought": marked["tag"] & thinking,
        "ends in a comma": ends_with(",", ":"),
        "ends in a question": ends_with("?", "!"),
        "ends in a stop": ends_with("."),
        "I": holds(tokens.among(forms_of("i") | forms_of("we"))),
        "you": holds(tokens.among(forms_of("you"))),
        "he": holds(tokens.among(GENDERED_PRONOUNS)),
        "present": holds(tokens.with_tag("VBP", "VBZ")),
        "past": holds(tokens.with_tag("VBD")),
        "length": np.log(end - start),
        "capital": tokens.capitalised[first],
        "verb of speech": holds(verbs),
    }
    features = {f"the words: {name}": column for name, column in own.items()}
    for side, step in ("before", 1), ("after", -1):
        beside = np.roll(paragraph, step) == paragraph
        beside[0 if step > 0 else -1] = False
        rows = np.roll(np.arange(len(start)), step)
        features |= {f"the words {side}: {name}": column[rows] * beside for name, column in own.items()}
        features[f"the words {side}: any"] = beside
    bare = ~marked["quoted"]
    own["bare tag"] = (
        own["tag"]
        & features["the words before: any"]
        & np.roll(bare & (own["ends in a comma"] | own["ends in a question"]), 1)
        & ~features["the words after: quoted"].astype(bool)
    )
    for name in "quoted", "emphasised", "bare tag", "label", "tag of thought":
        in_paragraph = np.bincount(paragraph, own[name]) > 0
        features[f"the paragraph: {name}"] = in_paragraph[paragraph]
        near = np.convolve(in_paragraph, [1, 1, 0, 1, 1])[2:-2]
        features[f"the paragraphs around: {name}"] = near[paragraph] / 2
        features[f"the whole text: {name}"] = np.full(len(start), np.sqrt(in_paragraph.mean()))
    for name in "I", "you", "past":
        features[f"the whole text: {name}"] = np.full(len(start), own[name][bare].sum() / max(1, bare.sum()))
    greets = (
        tokens.among(GREETINGS)[start] & own["ends in a comma"] & bare & (np.diff(paragraph, prepend=-1) > 0)
    )
    features["the paragraph: below a greeting"] = np.roll(np.bincount(paragraph, greets) > 0, 1)[paragraph]
    word_before = tokens.upos[start - 1] != UPOS.index("PUNCT")
    return features | {
        "the words: a subject": holds(tokens.deprel == DEPRELS.index("nsubj")),
        "the words: any letter": holds(tokens.upos != UPOS.index("PUNCT")),
        "the words: open like speech": tokens.among(frozenset().union(*OPENINGS.values()))[first]
        | tokens.with_tag("UH")[first],
        "the words: open with a command": tokens.with_tag("VB")[first],
        "the words: open with a participle": tokens.with_tag("VBG", "VBN")[first],
        "the words: open with a name": tokens.with_tag("NNP")[first],
        "the words: share of capitals": running_count(tokens.capitalised, start, end) / (end - start),
        "the words before: run into it": word_before & features["the words before: any"],
        "the words before: end in a verb of speech": verbs[start - 1] | verbs[np.maximum(start - 2, 0)],
        "the words after: open with a verb of speech": running_count(
            verbs, end, np.minimum(end + 3, len(tokens))
        )
        > 0,
        "the paragraph: length": np.log(np.bincount(paragraph, end - start)[paragraph]),
    }
