"""The story bible as Markdown: each character's entry, the places and the scenes."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from talegraph.english.story.bible_wording import DESCRIPTION_HEADINGS, chapter_runs
from talegraph.english.story.correction_wording import how_sure
from talegraph.english.story.plot_wording import PLOT_PHRASES
from talegraph.english.story.tie_wording import seen_from
from talegraph.exports.escaping import one_line
from talegraph.exports.selection import Selection
from talegraph.records.listings import ListedEvent, ListedTie, Member
from talegraph.records.signatures import BIBLE_OPENING, GENERATOR
from talegraph.records.story.network import Citation, Description, Entry
from talegraph.records.story.scenes import ListedPlace, ListedScene
from talegraph.store.listings.entries import list_entries
from talegraph.store.listings.scenes import list_cast, list_places, list_scenes

# What could be markup anywhere in a line, or be made a link; and what could be at its start.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@{}^]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)", re.IGNORECASE)
_ITALICS = re.compile(r"(?<!\w)_([^_]+)_(?!\w)")
_SENTENCE_WIDTH = 400
_OF_A_KIND = 12  # descriptions


def plain_text(text: str) -> str:
    """The book's words, so that Markdown shows them as they are.

    >>> print(plain_text("# 1. <b>Ann</b> [x](http://y) *sighed*"))
    \\# 1\\. \\<b\\>Ann\\</b\\> \\[x\\](http\\://y) \\*sighed\\*
    """
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def write_bible(selection: Selection, path: Path) -> None:
    ids = selection.ids
    titles = {info.id: plain_text(info.title) for info in selection.store.documents()}
    casts = [ids] if selection.series else [[id_] for id_ in ids]
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"{BIBLE_OPENING}{selection.generator.removeprefix(GENERATOR)} -->\n")
        for books in filter(None, casts):
            file.writelines(f"\n{block}\n" for block in _Bible(books, titles, selection).blocks() if block)


class _Bible:
    """Of one cast. A block is a heading, a paragraph or a list."""

    def __init__(self, ids: Sequence[str], titles: Mapping[str, str], selection: Selection) -> None:
        self.store, self.ids, self.selection = selection.store, ids, selection
        self.titles = {id_: titles[id_] for id_ in ids}

    def blocks(self) -> Iterator[str]:
        store, ids, selection, chosen = self.store, self.ids, self.selection, self.selection.edge_filter
        members = [member for member in list_cast(store, ids, chosen) if selection.has(member.id)]
        members = members[: selection.top]
        yield f"# {'; '.join(self.titles.values())}"
        yield "## Characters" * bool(members)
        others = []
        for member, entry in zip(members, list_entries(store, ids, members, chosen)):
            if entry.scenes or entry.descriptions or entry.ties or entry.plot:
                yield from self._character(member, entry)
            else:
                first = f": {self._quoted(entry.first_mention)}" if entry.first_mention else ""
                others.append(f"**{plain_text(member.name)}**{first}")
        yield from ("### Only mentioned", _bullets(others)) if others else ()
        places = list_places(store, ids, chosen)
        yield "## Places" * bool(places)
        yield _bullets(map(self._place, places))
        scenes = list_scenes(store, ids, chosen)
        yield "## Scenes" * bool(scenes)
        for (id_, number, title), own in groupby(scenes, attrgetter("document", "chapter", "chapter_title")):
            heading = [
                *self._book(id_),
                *filter(None, [plain_text(title) or (number and f"Chapter {number}")]),
            ]
            yield f"### {', '.join(map(str, heading))}" * bool(heading)
            yield _bullets(map(_scene, own))

    def _character(self, member: Member, entry: Entry) -> Iterator[str]:
        yield f"### {plain_text(member.name)}"
        seen = "First mentioned", "First appears", "Last appears"
        first_mention = entry.first_mention if entry.first_mention != entry.first_appearance else None
        citations = first_mention, entry.first_appearance, entry.last_appearance
        facts = {
            "Also called": _names(alias for alias in member.aliases if alias != member.name),
            "Pronouns": member.pronouns,
            **{what: self._quoted(citation) for what, citation in zip(seen, citations) if citation},
            "Scenes": entry.scenes and f"{len(entry.scenes)}{self._chapters(entry.scenes)}",
        }
        yield _bullets(f"**{what}:** {fact}" for what, fact in facts.items() if fact)
        lists = {
            heading: [self._description(each) for each in entry.descriptions if each.kind == kind][
                :_OF_A_KIND
            ]
            for kind, heading in DESCRIPTION_HEADINGS.items()
        }
        lists["Ties"] = [self._tie(member.id, tie) for tie in entry.ties]
        lists["Main events"] = [self._event(event) for event in entry.plot]
        for heading, lines in lists.items():
            yield from (f"#### {heading}", _bullets(lines)) if lines else ()

    def _book(self, id_: str) -> list[str]:
        return [self.titles[id_]] if len(self.ids) > 1 else []

    def _quoted(self, citation: Citation, *facts: str) -> str:
        text = _ITALICS.sub(r"\1", citation.text)
        start = max(0, min(text.find(citation.word) - _SENTENCE_WIDTH // 2, len(text) - _SENTENCE_WIDTH))
        words = text[start : start + _SENTENCE_WIDTH].split(" ")
        words[:1] = ["…"] if start else words[:1]
        words[-1:] = ["…"] if start + _SENTENCE_WIDTH < len(text) else words[-1:]
        chapter = [f"chapter {citation.chapter}"] if citation.chapter else []
        where = ", ".join([*self._book(citation.document), *chapter, *facts])
        return plain_text(" ".join(words)) + f" *({where})*" * bool(where)

    def _chapters(self, scenes: Sequence[ListedScene]) -> str:
        books = [
            ", ".join([*self._book(id_), numbers])
            for id_, own in groupby(scenes, attrgetter("document"))
            if (numbers := chapter_runs(scene.chapter for scene in own))
        ]
        return f", in {'; '.join(books)}" * bool(books)

    def _description(self, description: Description) -> str:
        said = [f"said by {plain_text(description.speaker or 'someone')}"] * description.spoken
        return f"**{plain_text(description.phrase)}**: {self._quoted(description.evidence[0], *said)}"

    def _tie(self, character: str, tie: ListedTie) -> str:
        words = plain_text(" ".join(seen_from(character, tie)))
        return f"**{words}**: {self._quoted(tie.evidence, plain_text(how_sure(tie.confidence, tie.basis)))}"

    def _event(self, event: ListedEvent) -> str:
        words = plain_text(f"{event.source} {PLOT_PHRASES[event.kind]} {event.target or ''}")
        sure = plain_text(how_sure(event.confidence, event.reason))
        return f"**{words}**: {self._quoted(event.evidence, sure)}"

    def _place(self, place: ListedPlace) -> str:
        facts = {
            "Also called": _names(alias for alias in place.aliases if alias != place.name),
            "Book": "".join(self._book(place.document)),
            "Mentioned in": chapter_runs(place.mentioned_in) * place.named,
            "The setting in": chapter_runs(place.chapters),
            "Who is there": _names(place.characters),
        }
        return _with_facts(f"**{plain_text(place.name)}**", facts)


def _scene(scene: ListedScene) -> str:
    facts = {
        "Place": plain_text(scene.place or ""),
        "Narrator": plain_text(scene.narrator or ""),
        "Present": _names(scene.characters),
        "Spoken of": _names(scene.mentioned),
    }
    opening = plain_text(_ITALICS.sub(r"\1", scene.opening)) + " …" * (
        scene.words > scene.opening.count(" ") + 1
    )
    return _with_facts(opening, facts)


def _with_facts(line: str, facts: dict[str, str]) -> str:
    return "\n".join([line, *(f"  - {what}: {fact}" for what, fact in facts.items() if fact)])


def _names(names: Iterable[str]) -> str:
    return ", ".join(map(plain_text, names))


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)
