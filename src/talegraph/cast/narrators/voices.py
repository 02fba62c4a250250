"""Whether the "I" or the "you" of a book's narration takes part in the story, and under which names."""

import numpy as np

from talegraph.cast.aliases.people import AliasClusters
from talegraph.cast.discourse.columns import Columns, running_count
from talegraph.cast.names.usage import NamedBook
from talegraph.cast.prose import NARRATION, Prose
from talegraph.english.people.pronouns import GENDERED_PRONOUNS, forms_of

_DEEDS = [f"verb.{kind}" for kind in ("body", "motion", "contact", "consumption", "possession", "change")]
_OPENING = 8  # tokens of a paragraph
_PRESENCE = 150  # tokens from an "I" within which the narrator is taken to be there


def narrated(prose: Prose, pronoun: str, scope: np.ndarray) -> np.ndarray:
    """The forms of the pronoun outside speech, among the tokens in scope."""
    return (
        prose.among(forms_of(pronoun)) & prose.tokens.with_pos("PRON") & (prose.voices == NARRATION) & scope
    )


def describe_voice(book: NamedBook, pronoun: str, scope: np.ndarray) -> Columns:
    """An author's "I think", a character's thought and the "you" that means anyone take no part."""
    prose, tokens = book.prose, book.prose.tokens
    marked, narration = narrated(prose, pronoun, scope), scope & (prose.voices == NARRATION)
    words, size = np.flatnonzero(marked), narration.sum() + 1
    verb, subject = tokens.head[words], tokens.with_deprel("nsubj")[words]
    paragraph = np.searchsorted(tokens.paragraph_starts, np.arange(len(tokens)), "right")
    third = (
        narration & (prose.among(GENDERED_PRONOUNS) | (book.row_at[:-1] >= 0)) & tokens.with_deprel("nsubj")
    )
    tags = [u.tag for u in prose.utterances if u.tag is not None]
    kinds = {
        "in the past": subject & tokens.with_tag("VBD")[verb],
        "does something": subject & tokens.with_supersense(*_DEEDS)[verb],
        "with an auxiliary": subject & (tokens.dependants("aux")[verb] >= 0),
        "in a main clause": subject & tokens.with_deprel("root")[verb],
        "an owner": tokens.with_deprel("nmod:poss")[words],
        "an object": tokens.with_deprel("obj", "iobj", "obl")[words],
        "speaks": np.isin(words, tags),
    }
    features = {f"share: {kind}": each.sum() / (len(words) + 1) for kind, each in kinds.items()}
    features |= {
        f"rate: {kind}": np.log1p(1000 * kinds[kind].sum() / size)
        for kind in ("in the past", "does something", "speaks")
    }
    features |= {
        "prior: you": pronoun == "you",
        "prior: length": np.log(np.clip(size, 50, 20_000)),
        "prior: the narration is in the past": tokens.with_tag("VBD")[narration].sum()
        / (tokens.with_tag("VBD", "VBZ", "VBP")[narration].sum() + 1),
        "rate: uses": np.log1p(1000 * len(words) / size),
        "rate: of the other pronoun": np.log1p(
            1000 * narrated(prose, "you" if pronoun == "i" else "i", scope).sum() / size
        ),
        "rate: of we": np.log1p(1000 * narrated(prose, "we", scope).sum() / size),
        "share: of the subjects": subject.sum() / (subject.sum() + third.sum() + 1),
        "share: of the speech tags": kinds["speaks"].sum() / (len(tags) + 1),
        "share: of the paragraphs": len(np.unique(paragraph[words]))
        / (len(np.unique(paragraph[narration])) + 0.5),
        "place: words before the first": np.log1p(min(narration[: words[0]].sum(), 2000)),
    }
    return {name: np.array([value], float) for name, value in features.items()}


def describe_voice_names(
    book: NamedBook, clusters: AliasClusters, pronoun: str, scope: np.ndarray
) -> tuple[np.ndarray, Columns]:
    """The people who are addressed or introduced: one who is never narrated may be the narrator."""
    prose, tokens, uses, head = book.prose, book.prose.tokens, book.uses, book.spans[2]
    marked, person = narrated(prose, pronoun, scope), clusters.numbers()[clusters.table.rows_of(book)]
    paragraph = np.searchsorted(tokens.paragraph_starts, head, "right")
    own, others = np.zeros((2, len(tokens.paragraph_starts) + 2), bool)
    for utterance in prose.utterances:
        if utterance.tag is not None:
            (own if marked[utterance.tag] else others)[tokens.paragraph_of[utterance.start] + 1] = True
    acts = np.zeros(len(own), bool)
    acts[1:-1] = running_count(marked, tokens.paragraph_starts, tokens.paragraph_starts + _OPENING) > 0
    spoken, argument = ~uses["narrated"], uses["subject"] | uses["object"]
    kinds = {
        "uses": uses["uses"],
        "narrated": uses["narrated"] & ~uses["introduces self"],
        "narrated as acting": uses["narrated"] & argument & ~uses["introduces self"],
        "speaks": uses["speaks"],
        "spoken of": spoken & argument & ~uses["addressed"],
        "addressed": uses["addressed"],
        "addressed in the narrator's presence": uses["addressed"]
        & (running_count(marked, head - _PRESENCE, head + _PRESENCE) > 0),
        "addressed by another": uses["addressed"] & others[paragraph],
        "addressed, and the narrator answers": uses["addressed"]
        & ~own[paragraph]
        & (own[paragraph - 1] | own[paragraph + 1]),
        "addressed, and the narrator acts": uses["addressed"] & ~own[paragraph] & acts[paragraph + 1],
        "used by the narrator": spoken & own[paragraph] & ~uses["introduces self"],
        "the narrator's own word": uses["introduces self"] & (uses["narrated"] | own[paragraph]),
        "someone's own word": uses["introduces self"] & spoken & ~own[paragraph],
        "only a title": np.array([not mention.name.parts for mention in book.mentions], bool),
    }
    kept = (person >= 0) & scope[head]
    counts = {kind: np.bincount(person[kept], each[kept]) for kind, each in kinds.items()}
    people = np.flatnonzero(counts["uses"] - counts["narrated"])
    counts = {kind: each[people] for kind, each in counts.items()}
    features = {f"times: {kind}": np.log1p(each.clip(0, 30)) for kind, each in counts.items()}
    features |= {f"share: {kind}": each / (counts["uses"] + 0.25) for kind, each in counts.items()}
    unseen = (
        counts["addressed"] * (1 - features["share: narrated"]) ** 4 + 3 * counts["the narrator's own word"]
    )
    features["rivals: share of the greetings to the unseen"] = unseen / (unseen.sum() + 0.25)
    features["never narrated"] = (
        counts["narrated as acting"] + counts["speaks"] + counts["used by the narrator"] == 0
    )
    features["prior: length"] = np.full(len(people), np.log(np.clip(scope.sum(), 200, 50_000)))
    return people, features
