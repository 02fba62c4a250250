"""How many of the edges, ties and plot events of unseen novels are true.

    python -m benchmarks.samples DATA LIBRARIES [KIND ...]

It draws a seeded sample from each novel, and looks each finding up in verdicts.tsv, which is model-labelled.
A finding without a verdict is printed as a row for that file, with its passages, and is not counted.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from benchmarks.novel_answers import folder_options, library_of
from talegraph.pipeline.audit.marks import wilson
from talegraph.records.analysis import Analysis
from talegraph.records.document import Span
from training.books import read_rows

VERDICTS = Path(__file__).with_name("verdicts.tsv")
BEFORE, AFTER = 500, 200  # characters around a passage

# By authors of whom neither the cast's scorers nor the edges' have seen a word.
FOR_EDGES = (
    "later/30142_little_brother.txt.xz",
    "novels/472_the_house_behind_the_cedars.txt.xz",
    "relations/texts/4217_a_portrait_of_the_artist_as_a_young_man.txt.xz",
)
# By authors who have no labels of ties or of the plot.
FOR_THE_STORY = (
    "later/30142_little_brother.txt.xz",
    "novels/1206_the_flying_u_ranch.txt.xz",
    "novels/12677_personality_plus_some_experiences_of_emma_mcchesney_and_her_son_jock.txt.xz",
    "novels/1327_elizabeth_and_her_german_garden.txt.xz",
    "novels/19726_the_door_through_space.txt.xz",
    "novels/367_country_of_the_pointed_firs.txt.xz",
    "novels/4051_lady_bridget_in_the_nevernever_land_a_story_of_australian_life.txt.xz",
    "novels/the_big_time.txt.xz",
)


class Finding(NamedTuple):
    position: str  # of an edge's verb; a tie or a plot event is a claim about the whole book
    claim: str
    passages: list[Span]


def _said(book: Analysis, source: str, verb: str, target: str | None) -> str:
    names = {character.id: character.name for character in book.cast.characters}
    return " > ".join(filter(None, (names[source], verb, names.get(target))))


def edges(book: Analysis) -> Iterator[Finding]:
    """True if it has the right two people, direction and verb, and really happens."""
    for edge in book.relations:
        if edge.asserted:
            verb = book.events[edge.event].token
            span = book.reading.tokens.span(verb, verb + 1)
            yield Finding(str(span[0]), _said(book, edge.source, edge.phrase, edge.target), [span])


def ties(book: Analysis) -> Iterator[Finding]:
    """True if it holds at some time in the book."""
    for tie in book.ties:
        if tie.kind:
            passages = [(each.start, each.end) for each in tie.evidence]
            yield Finding("", _said(book, tie.source, f"{tie.role} of", tie.target), passages)


def plot(book: Analysis) -> Iterator[Finding]:
    """True if it really happens in the story."""
    for event in book.plot:
        passages = [*dict.fromkeys([(event.start, event.end), *event.tellings])]
        yield Finding("", _said(book, event.source, event.kind, event.target), passages)


class Kind(NamedTuple):
    findings: Callable[[Analysis], Iterator[Finding]]
    novels: tuple[str, ...]
    size: int  # of each novel's sample


KINDS = {
    "edge": Kind(edges, FOR_EDGES, 70),
    "tie": Kind(ties, FOR_THE_STORY, 30),
    "plot": Kind(plot, FOR_THE_STORY, 30),
}


def sample_of(findings: list[Finding], size: int) -> list[Finding]:
    """By a digest of each finding, so that a small change to the results changes little of the sample."""
    return sorted(findings, key=lambda each: sha256(f"{each.position} {each.claim}".encode()).digest())[:size]


def in_context(text: str, span: Span) -> str:
    start, end = span
    return " ".join(
        f"{text[max(0, start - BEFORE) : start]}[[{text[start:end]}]]{text[end:][:AFTER]}".split()
    )


def share(verdicts: list[bool]) -> str:
    if not verdicts:
        return "none judged"
    true, judged = sum(verdicts), len(verdicts)
    return "{} of {} true, {:.0%} ({:.0%} to {:.0%})".format(
        true, judged, true / judged, *wilson(true, judged)
    )


def main() -> None:
    parser = folder_options(__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"only some of: {', '.join(KINDS)}")
    options = parser.parse_args()
    known = {tuple(row.values())[:-1]: row["true"] == "yes" for row in read_rows(VERDICTS)}
    for name in options.kinds or KINDS:
        kind, verdicts = KINDS[name], defaultdict(list)
        for path in kind.novels:
            store = library_of(options.data / path, options.libraries)
            (book,), novel = store.analyses(), store.path.stem[:30]
            findings, text = list(kind.findings(book)), book.document.text
            for finding in sample_of(findings, kind.size):
                if (key := (novel, name, finding.position, finding.claim)) in known:
                    verdicts[novel].append(known[key])
                else:
                    print(*key, "?", sep="\t")
                    print(*(f"    {in_context(text, span)}" for span in finding.passages[:2]), sep="\n")
            print(
                f"{name}, {novel}: {len(findings)} in {len(text.split()):,} words; {share(verdicts[novel])}"
            )
        print(f"{name}, all: {share([each for own in verdicts.values() for each in own])}\n")


if __name__ == "__main__":
    main()
