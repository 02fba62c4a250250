"""A random sample of what was found, as a table to mark in a spreadsheet.

The table carries all that its figures need. Each row's `item` is a digest of the finding, by which it is
found again for as long as it stands.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import nsmallest
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from talegraph.english.story.plot_wording import retell
from talegraph.errors import SourceError, TalegraphError, UnknownNameError
from talegraph.exports.escaping import one_line, spreadsheet_text
from talegraph.exports.files import open_text, replacing
from talegraph.records.cast import Correction
from talegraph.records.document import Span, chapter_at
from talegraph.sources.formats.delimited import read_table
from talegraph.store import Store
from talegraph.store.names import one_of
from talegraph.store.writing import digest

KINDS = {  # each with its plural, and what it is a sample of
    "speaker": ("speakers", "attributed quotations"),
    "reference": ("references", "references to characters"),
    "edge": ("edges", "asserted edges"),
    "tie": ("ties", "ties"),
    "plot": ("plot events", "plot events"),
}
COLUMNS = "kind", "claim", "right", "should be", "passage", "document", "chapter", "item", "sample"

_DRAW = "seed {} drew {} of {} in {} documents with {} corrections by {} ({} {})"
_BEFORE, _AFTER = 600, 250  # characters of a passage
_MOST_PASSAGES = 3


class Draw(NamedTuple):
    """How one kind's rows were drawn."""

    seed: int
    drawn: int
    population: int
    documents: int
    corrections: int  # that applied then
    version: str
    texts: str  # digests
    state: str

    def __str__(self) -> str:
        return _DRAW.format(*self)

    @classmethod
    def parse(cls, cell: str) -> "Draw | None":
        pattern = re.escape(_DRAW).replace(r"\{\}", r"(\d+)", 5).replace(r"\{\}", r"(\S+)")
        if not (match := re.fullmatch(pattern, " ".join(cell.lower().split()))):
            return None
        seed, drawn, population, documents, corrections = map(int, match.groups()[:5])
        return cls(seed, drawn, population, documents, corrections, *match.groups()[5:])


class Finding(NamedTuple):
    kind: str
    item: str
    claim: str
    spans: tuple[Span, ...]
    rejection: Correction  # for an edge it lacks the position, which `event` gives
    event: int | None = None


def document_code(document_id: str) -> str:
    """How its items begin. Without the letter, a spreadsheet could take one for a number."""
    return f"x{digest(document_id)[:4]}"


def findings(store: Store, id_: str) -> Iterator[Finding]:
    cast, text, code = store.cast(id_), store.text(id_), document_code(id_)
    people = {each.id: each for each in cast.characters}

    def finding(kind: str, claim: str, spans: Sequence[Span], wrong: Correction, *key: object) -> Finding:
        return Finding(kind, code + digest(id_, kind, key)[:12], claim, tuple(spans), wrong)

    def names(*ids: str | None) -> tuple[str, ...]:
        return tuple(people[each].name for each in ids if each)

    def aliases(*ids: str | None) -> list[tuple[str, ...]]:
        return [people[each].aliases[:1] for each in ids if each]  # which a rename leaves alone

    for quote, span in zip(cast.quotes, store.quote_spans(id_)):
        if quote.speaker:
            claim, wrong = f"{people[quote.speaker].name} says this", Correction("speaker", (), span[0], id_)
            yield finding("speaker", claim, [span], wrong, span, aliases(quote.speaker))
    for reference, span in zip(cast.references, store.reference_spans(id_)):
        claim = f"“{text[slice(*span)]}” means {' and '.join(names(*reference.characters))}"
        wrong = Correction("mention", (), span[0], id_, end=span[1])
        yield finding("reference", claim, [span], wrong, span, aliases(*reference.characters))
    seen = Counter[tuple]()
    for edge in (relation for relation in store.relations(id_) if relation.asserted):
        two, key = (
            names(edge.source, edge.target),
            (edge.start, edge.phrase, *aliases(edge.source, edge.target)),
        )
        seen[key] += 1
        claim, wrong = (
            f"{two[0]} —{edge.phrase}→ {two[1]}",
            Correction("no-edge", two, None, id_, edge.phrase),
        )
        yield finding("edge", claim, [], wrong, key, seen[key])._replace(event=edge.event)
    for tie in store.ties(id_):
        if tie.kind:
            two, spans = names(tie.source, tie.target), [(each.start, each.end) for each in tie.evidence]
            claim, wrong = (
                f"{two[0]} is {two[1]}’s {tie.role}",
                Correction("no-tie", two, None, id_, tie.kind),
            )
            yield finding("tie", claim, spans, wrong, tie.kind, aliases(tie.source, tie.target))
    for event in store.plot(id_):
        two, spans = names(event.source, event.target), [(event.start, event.end), *event.tellings]
        claim, wrong = retell(event.kind, *two), Correction("no-plot", two, None, id_, event.kind)
        yield finding("plot", claim, spans, wrong, event.kind, aliases(event.source, event.target))


def passages_of(store: Store, finding: Finding) -> Sequence[Span]:
    """An edge's is its verb."""
    if finding.event is None:
        return list(dict.fromkeys(finding.spans))[:_MOST_PASSAGES]
    analysis = store.analysis(finding.rejection.document or "", keep=True)
    verb = analysis.events[finding.event].token
    return [analysis.reading.tokens.span(verb, verb + 1)]


def state_of(store: Store, ids: Sequence[str]) -> tuple[str, str]:
    """Digests of the texts, and of the corrections and models that their findings come from."""
    states = store.states()
    texts = digest([states[id_].origin.digest for id_ in ids])
    return texts[:6], digest([(states[id_].recipe, states[id_].versions.models) for id_ in ids])[:6]


def write_sample(
    store: Store,
    path: str | PathLike[str],
    ids: Sequence[str],
    *,
    size: int,
    seed: int,
    kinds: Sequence[str],
    overwrite: bool,
) -> Path:
    """The corrections take part in the draw, so that mending a sample does not flatter the next."""
    if size < 1 or seed < 0:
        raise TalegraphError("`size=` is at least 1, and `seed=` at least 0")
    chosen: dict[str, list[Finding]] = {kind: [] for kind in _kinds(kinds)}
    with store.reading():
        state, population = state_of(store, ids), Counter[str]()
        for id_ in ids:
            for finding in findings(store, id_):
                if finding.kind in chosen:
                    chosen[finding.kind].append(finding)
                    population[finding.kind] += 1
            for kind, found in chosen.items():
                if len(found) > 4 * size or id_ == ids[-1]:
                    chosen[kind] = nsmallest(size, found, key=lambda each: digest(seed, state, each.item))
        if not population:
            raise TalegraphError(f"{store.path.name} has nothing of that kind to audit")
        made = sum(not each.lapsed and each.document in (None, *ids) for each in store.corrections())
        version = store.versions(ids[0]).talegraph.split()[-1]
        draws = {
            k: Draw(seed, len(chosen[k]), n, len(ids), made, version, *state) for k, n in population.items()
        }
        drawn = [finding for found in chosen.values() for finding in found]
        cells = {each.item: _cells(store, each) for each in sorted(drawn, key=lambda each: each.item)}
    inputs = [store.path, *store.inputs()]
    with (
        replacing([Path(path)], inputs, None if overwrite else _reason_to_keep) as (draft,),
        open_text(draft) as file,
    ):
        file.write("\ufeff")  # without it Excel misreads accents
        csv.writer(file).writerows([COLUMNS, *([*cells[each.item], draws[each.kind]] for each in drawn)])
    return Path(path)


def kind_named(word: str) -> str | None:
    names = {name: kind for kind, (plural, _) in KINDS.items() for name in (kind, plural)}
    return names.get(word.casefold())


def _kinds(words: Sequence[str]) -> list[str]:
    wanted = [words] if isinstance(words, str) else words
    if unknown := [word for word in wanted if not kind_named(word)]:
        raise UnknownNameError(f"nothing called {unknown[0]!r} can be audited: choose {one_of(KINDS)}")
    return [kind for kind in KINDS if not wanted or kind in map(kind_named, wanted)]


def _cells(store: Store, finding: Finding) -> list[object]:
    spans, id_ = passages_of(store, finding), finding.rejection.document or ""
    document = store.document(id_)
    passage = " ‖ ".join(_in_context(document.text, span, len(spans)) for span in spans)
    texts = finding.kind, one_line(finding.claim), "", "", passage, id_
    return [*map(spreadsheet_text, texts), chapter_at(document, spans[0][0]), finding.item]


def _in_context(text: str, span: Span, share: int) -> str:
    start, end = span
    first, last = max(0, start - _BEFORE // share), end + _AFTER // share
    before = re.sub(r"^\S*\s+", "… ", text[first:start]) if first else text[:start]
    after = re.sub(r"\s+\S*$", " …", text[end:last]) if last < len(text) else text[end:]
    own = (
        text[start:end]
        if end - start < 2 * _BEFORE
        else f"{text[start : start + _BEFORE]} … {text[end - _AFTER : end]}"
    )
    return one_line(re.sub(r"\n\s*\n", " ¶ ", f"{before}[[{own}]]{after}"))


def _reason_to_keep(path: Path) -> str | None:
    try:
        rows = [row.cells for row in read_table(path, ("item",))]
    except SourceError:
        return "that file is not an unmarked sample"
    if all(tuple(cells) == COLUMNS and not cells["right"] + cells["should be"] for cells in rows):
        return None
    return "that file has marks or columns of your own"
