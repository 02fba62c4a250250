"""Table 1 of the edge-labelling paper: how many sentences pass each of its filters.

The filters are only counted. Edges come from the parse instead, and the last row says how many sentences
give one. A sentence passes while some two neighbouring mentions in it have passed every filter so far.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from talegraph.labels.confidence import sure_triples
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Cast, Reference
from talegraph.records.reading import Tokens

STEPS = (
    "Identified sentences",
    "With two characters",
    'Asymmetric (not "A and B")',
    "Two different characters",
    "Not included in another",
    'Not "said B"',
    "Verb between the characters",
    "With an edge in talegraph",
)

_JOINING = (["and"], [",", "and"])

Pairs = dict[int, list[tuple[Reference, Reference]]]  # by sentence


@dataclass(frozen=True, slots=True)
class FunnelStep:
    name: str
    before: int  # sentences, when only names count as mentions
    after: int  # with pronouns and descriptions resolved


def funnel(analyses: Iterable[Analysis]) -> list[FunnelStep]:
    """The table, summed over the documents."""
    before, after = [0] * len(STEPS), [0] * len(STEPS)
    for analysis in analyses:
        names = tuple(reference for reference in analysis.cast.references if reference.form == "name")
        for totals, cast in (before, replace(analysis.cast, references=names)), (after, analysis.cast):
            totals[:] = map(sum, zip(totals, _counts(analysis, cast)))
    return [FunnelStep(*row) for row in zip(STEPS, before, after)]


def _counts(analysis: Analysis, cast: Cast) -> list[int]:
    tokens = analysis.reading.tokens
    two = _neighbours(tokens, cast)
    asymmetric = _keep(two, lambda a, b: tokens.lower[a.end_token : b.start_token] not in _JOINING)
    different = _keep(asymmetric, lambda a, b: a.characters != b.characters)
    outermost = {sentence: different[sentence] for sentence in _not_included(tokens, different)}
    unsaid = _keep(outermost, lambda _, b: tokens.lower[b.start_token - 1] != "said")
    verbal = _keep(
        unsaid, lambda a, b: any(tag[:2] == "VB" for tag in tokens.tags[a.end_token : b.start_token])
    )
    linked = {
        triple.use.event.sentence for triple, _ in sure_triples(tokens, cast, enumerate(analysis.events))
    }
    steps = (tokens.sentence_starts, two, asymmetric, different, outermost, unsaid, verbal, linked)
    return [len(step) for step in steps]


def _neighbours(tokens: Tokens, cast: Cast) -> Pairs:
    pairs = defaultdict(list)
    for first, second in pairwise(sorted(cast.references, key=lambda reference: reference.head_token)):
        sentence = tokens.sentence_of[first.head_token]
        if sentence == tokens.sentence_of[second.head_token]:
            pairs[sentence].append((first, second))
    return pairs


def _keep(pairs: Pairs, test: Callable[[Reference, Reference], bool]) -> Pairs:
    kept = {sentence: [pair for pair in group if test(*pair)] for sentence, group in pairs.items()}
    return {sentence: group for sentence, group in kept.items() if group}


def _not_included(tokens: Tokens, sentences: Iterable[int]) -> list[int]:
    """The sentences whose words are not a run of another's. Of two alike, the first stays."""
    words = {sentence: tokens.words[slice(*tokens.sentences[sentence])] for sentence in sentences}
    texts = {sentence: f" {' '.join(run)} " for sentence, run in words.items()}
    holders = defaultdict(list)
    for sentence, run in words.items():
        for word in set(run):
            holders[word].append(sentence)

    def is_included(sentence: int) -> bool:
        text, rarest = texts[sentence], min((holders[word] for word in words[sentence]), key=len)
        return any(text in texts[other] and (other < sentence or text != texts[other]) for other in rarest)

    return [sentence for sentence in words if not is_included(sentence)]
