"""Who is "I" in each section: the book's own narrator, or someone else who takes over."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from talegraph.cast.aliases.people import AliasClusters
from talegraph.cast.discourse.columns import Columns, running_count
from talegraph.cast.names.usage import NamedBook
from talegraph.cast.narrators.sections import Section
from talegraph.cast.prose import NARRATION
from talegraph.english.people.pronouns import forms_of

_CANDIDATES = 7  # the first is the book's own narrator
_CUES = ("author", "signature", "heading", "title", "addressee")
_USES = ("narrated", "addressed", "speaks", "introduces self")


def describe_writers(
    book: NamedBook, clusters: AliasClusters, sections: Sequence[Section]
) -> tuple[np.ndarray, Columns]:
    """Candidates (sections, k) among the people, with -1 in the first place and in empty ones."""
    numbers = np.append(clusters.numbers(), [-1])
    start, end = np.array([(section.start, section.end) for section in sections]).T
    own = running_count(book.prose.among(forms_of("i")) & (book.prose.voices == NARRATION), start, end)
    cues = {
        cue: numbers[[clusters.table.rows[s.cues[cue]] if cue in s.cues else -1 for s in sections]]
        for cue in _CUES
    }
    named = np.where(cues["author"] >= 0, cues["author"], cues["heading"])
    headed = np.maximum.accumulate(np.where(named >= 0, np.arange(len(named)), -1))
    cues["earlier heading"] = np.where((headed >= 0) & (named < 0), named[headed], -1)
    for name, step in ("addressee before", 1), ("addressee after", -1):
        letters = np.flatnonzero(cues["addressee"] >= 0)
        cues[name] = np.full(len(sections), -1)
        cues[name][letters] = np.roll(cues["addressee"][letters], step)
    uses = _uses(book, numbers[clusters.table.rows_of(book)], start)
    whole = {
        kind: sum((each for each, told in zip(found, own) if told), Counter[int]())
        for kind, found in uses.items()
    }
    leads = [person for person, _ in whole["narrated"].most_common(6)]
    candidates = np.full((len(sections), _CANDIDATES), -1)
    for row in np.flatnonzero(own).tolist():
        pool = [int(cues[cue][row]) for cue in cues if cue != "addressee"] + list(
            uses["introduces self"][row]
        )
        pool += [person for person, _ in uses["addressed"][row].most_common(2)]
        pool += [person for person in leads if not uses["narrated"][row][person]]
        pool = [person for person in dict.fromkeys(pool) if person >= 0][: _CANDIDATES - 1]
        candidates[row, 1 : 1 + len(pool)] = pool

    def lookup(counters: Sequence[Counter[int]]) -> np.ndarray:
        return np.array(
            [[counts[person] for person in row] for counts, row in zip(counters, candidates.tolist())]
        )

    here, elsewhere = (
        {kind: lookup(found) for kind, found in uses.items()},
        lookup([whole["narrated"]] * len(own)),
    )
    elsewhere = (elsewhere - here["narrated"]).clip(0)
    features = {
        f"heading: {cue}": (candidates == people[:, None]) & (candidates >= 0) for cue, people in cues.items()
    }
    features |= {f"here: {kind}": np.log1p(counts.clip(0, 10)) for kind, counts in here.items()}
    silent = [
        not counts[person]
        for counts, person, told in zip(uses["narrated"], named, own)
        if person >= 0 and told
    ]
    swapped = here["addressed"] * (here["narrated"] == 0) * (elsewhere > 0)
    return candidates, features | {
        "prior: the book's narrator": candidates < 0,
        "here: narrated beside I": here["narrated"] / (here["narrated"] + own[:, None] + 1),
        "here: I": np.log1p(own.clip(0, 30))[:, None],
        "here: share of the greetings": here["addressed"] / (here["addressed"].sum(1, keepdims=True) + 0.5),
        "here: someone heads it": (named >= 0)[:, None],
        "here: a letter": (cues["addressee"] >= 0)[:, None],
        "elsewhere: narrated": np.log1p(elsewhere.clip(0, 30)),
        "elsewhere: share of the narration": elsewhere / (whole["narrated"].total() + 1),
        "elsewhere: heads sections": np.log1p(
            lookup([Counter(named[named >= 0].tolist())] * len(own)).clip(0, 5)
        ),
        "the book: sections with a name": np.array([np.mean(named[own > 0] >= 0) if own.any() else 0]),
        "the book: they are not narrated under it": np.array([(sum(silent) + 0.5) / (len(silent) + 1)]),
        "the book: greeted in one and narrated in another": np.array(
            [swapped.any(1).sum() / ((own > 0).sum() + 1)]
        ),
        "the book: sections since a heading": np.log1p(np.arange(len(own)) - headed)[:, None]
        * (headed >= 0)[:, None],
    }


def _uses(book: NamedBook, people: np.ndarray, starts: np.ndarray) -> dict[str, list[Counter[int]]]:
    """For each section, how often each person is narrated, addressed and so on. A heading is no narration."""
    tokens, (_, _, head) = book.prose.tokens, book.spans
    section = np.digitize(head, starts) - 1
    in_sentence = book.uses["subject"] | book.uses["object"] | book.uses["owner"] | book.uses["speaks"]
    in_sentence |= np.array([tokens.deprels[token] == "obl" for token in head.tolist()], bool)
    sentence = np.searchsorted(tokens.sentence_starts, head, "right")
    bounds = np.append(tokens.sentence_starts, [len(tokens)])
    in_sentence &= running_count(tokens.with_pos("VERB", "AUX"), bounds[sentence - 1], bounds[sentence]) > 0
    marked = book.uses | {
        "narrated": book.uses["narrated"] & in_sentence,
        "introduces self": book.uses["narrated"] & book.uses["introduces self"],
    }
    uses: dict[str, list[Counter[int]]] = {kind: [Counter() for _ in starts] for kind in _USES}
    for kind, counters in uses.items():
        rows = marked[kind] & (people >= 0)
        for place, person in zip(section[rows].tolist(), people[rows].tolist()):
            counters[place][person] += 1
    return uses
