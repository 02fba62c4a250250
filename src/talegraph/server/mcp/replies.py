"""Records in the few tokens that an assistant needs of them. Each finding keeps its place in the text."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from talegraph.english.story.plot_wording import PLOT_PHRASES
from talegraph.records.listings import ListedEvent, ListedTie
from talegraph.records.story.network import Tally

Item = TypeVar("Item")
Json = dict[str, Any]

SENTENCE, HEADING = 400, 50  # characters
PAGE = 8000  # characters, which are about 2,000 tokens


class Placed(Protocol):
    @property
    def document(self) -> str: ...
    @property
    def chapter(self) -> int | None: ...
    @property
    def chapter_title(self) -> str | None: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def text(self) -> str: ...


def known(**fields: Any) -> Json:
    """Without those that say nothing."""
    return {name: value for name, value in fields.items() if value not in (None, "", [], (), {})}


def clipped(text: str, width: int, around: str = "") -> str:
    """
    >>> clipped("It was\\nlate, and at last she forgave him, and went home.", 24, "forgave")
    '…at last she forgave him,…'
    """
    line = " ".join(text.split())
    start = max(0, min(line.find(around) - width // 2, len(line) - width))
    return "…" * (start > 0) + line[start : start + width] + "…" * (start + width < len(line))


def page(
    items: Sequence[Item], show: Callable[[Item], Json], offset: int, limit: int, *, is_all: bool = True
) -> Json:
    """At most `limit` items, and fewer if they are long. Unless `is_all`, the total is not known."""
    results: list[Json] = []
    size = 0
    for item in items[offset : offset + limit]:
        shown = show(item)
        size += len(str(shown))
        if results and size > PAGE:
            break
        results.append(shown)
    following = offset + len(results)
    more = known(
        total=len(items) if is_all else None, next_offset=following if following < len(items) else None
    )
    return {"results": results} | more


def tallied(tallies: Sequence[Tally], most: int) -> str:
    return ", ".join(f"{tally.word} {tally.count}" for tally in tallies[:most])


class Citer:
    def __init__(self, *, several_documents: bool) -> None:
        self._several_documents = several_documents

    def place(self, passage: Placed) -> Json:
        return known(
            document=passage.document if self._several_documents else None,
            chapter=passage.chapter,
            heading=clipped(passage.chapter_title or "", HEADING),
            start=passage.start,
            end=passage.end,
        )

    def passage(self, passage: Placed, width: int = SENTENCE) -> Json:
        text = clipped(passage.text, width, getattr(passage, "word", ""))
        return known(speaker=getattr(passage, "speaker", None)) | self.place(passage) | {"text": text}

    def event(self, event: ListedEvent, width: int = SENTENCE) -> Json:
        what = " ".join(filter(None, [event.source, PLOT_PHRASES[event.kind], event.target]))
        found = known(event=what, confidence=round(event.confidence, 2), set_by=event.reason)
        return found | self.passage(event.evidence, width)

    def tie(self, tie: ListedTie, width: int = SENTENCE) -> Json:
        return known(
            tie=f"{tie.source} is {tie.target}'s {tie.role}",
            confidence=round(tie.confidence, 2),
            basis=tie.basis,
            begins_in_chapter=tie.since and tie.since.chapter,
            ends_in_chapter=tie.until and tie.until.chapter,
        ) | self.passage(tie.evidence, width)
