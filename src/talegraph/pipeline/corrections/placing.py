"""Finding saved corrections' people and words in the texts as they are now."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace

from talegraph.records.cast import PERSON
from talegraph.records.corrections import (
    DETACHING,
    OVERRULED,
    WORDS_GONE,
    Anchor,
    Hold,
    Identity,
    Kept,
    Placed,
)
from talegraph.records.document import Document
from talegraph.store.names import plain
from talegraph.store.origins.anchors import Wording

_NO_CHAPTERS = "its chapters are no longer in the text"


def place(corrections: Sequence[Kept], documents: Sequence[Document]) -> tuple[Placed, ...]:
    """Each of them, with `lapsed` set where it cannot be applied."""
    texts = {document.id: (document, Wording(document.text)) for document in documents}
    wordings = [wording for _, wording in texts.values()]
    placed: dict[int, Placed] = {}
    for saved, hold in corrections:
        fields = asdict(replace(saved.correction, document=saved.document))
        each = _with_people(Placed(**fields, number=saved.number, source=hold.source), hold, wordings)
        if hold.anchor and saved.document in texts:
            each = _with_words(each, hold.anchor, *texts[saved.document])
        elif hold.anchor:
            each = replace(each, lapsed="its text is not in the library")
        placed[saved.number] = replace(
            each, lapsed=_lacking(hold, placed) or each.lapsed or _overruled(each, placed.values())
        )
    return tuple(placed.values())


def _with_people(correction: Placed, hold: Hold, wordings: Sequence[Wording]) -> Placed:
    def alias_now(person: Identity) -> str | None:
        written = (a for a in (person.key, *person.aliases) if any(text.has(a) for text in wordings))
        return next(written, None) if person.written else person.key

    found = {place: alias for place, person in enumerate(hold.people) if (alias := alias_now(person))}
    least = {"merge": 2, "drop": 1, "split": 1, "add": 1}.get(correction.action, len(hold.people))
    if len(found) < least:
        gone = next(person.key for place, person in enumerate(hold.people) if place not in found)
        return replace(correction, lapsed=f"the story never says {gone!r}")
    if correction.action == "add":  # whose first name may be one that the text never uses
        return correction
    names = *found.values(), *correction.names[len(hold.people) :]
    return replace(correction, names=names, aliases=tuple(hold.people[place].aliases for place in found))


def _with_words(correction: Placed, anchor: Anchor, document: Document, wording: Wording) -> Placed:
    if correction.chapters:
        chapters = wording.find_chapters(document, anchor)
        return (
            replace(correction, chapters=chapters) if chapters else replace(correction, lapsed=_NO_CHAPTERS)
        )
    if span := wording.find(anchor):
        return replace(correction, position=span[0], end=correction.end and span[1])
    return replace(correction, lapsed=WORDS_GONE)


def _lacking(hold: Hold, earlier: Mapping[int, Placed]) -> str:
    for number in hold.needs:
        if number not in earlier:
            return f"its character was made by correction {number}, which was undone"
        if earlier[number].lapsed:
            return f"its character was made by correction {number}, which does not apply"
    return ""


def _overruled(correction: Placed, earlier: Iterable[Placed]) -> str:
    """Changes to who is who act in the order made, so a model's that would undo a person's is held back.

    In all else, a person's corrections are simply applied last.
    """
    if correction.by == PERSON or correction.action not in ("merge", "drop", *DETACHING):
        return ""
    own = (each for each in earlier if each.by == PERSON and not each.lapsed)
    return OVERRULED if any(_contradicts(correction, each) for each in own) else ""


def _sides(correction: Placed) -> list[set[str]]:
    """The aliases of each of those whom it is about. Those of a split are the ones that go and that stay."""
    if correction.action in DETACHING or (correction.action, correction.value) == ("dismiss", "split"):
        taken = set(map(plain, correction.names))
        return [taken, set(map(plain, correction.source)) - taken]
    return [set(map(plain, (name, *had))) for name, had in zip(correction.names, correction.aliases)]


def _contradicts(models: Placed, persons: Placed) -> bool:
    new, old = _sides(models), _sides(persons)
    is_union = persons.action == "merge" or (persons.action, persons.value) == ("dismiss", "split")
    if models.action == "drop":
        return any(one & other for one in new for other in old)
    if models.action == "merge":
        met = {(i, j) for i, one in enumerate(new) for j, other in enumerate(old) if one & other}
        return not is_union and any(i != k and j != m for i, j in met for k, m in met)
    if is_union or persons.action in DETACHING:
        together = set[str]().union(*old) if is_union else old[0]
        return bool(new[0] & together and together - new[0])
    held_by = old if persons.action == "drop" else [set(map(plain, persons.names))]
    return any(new[0] & other for other in held_by)  # it would come to be about someone else
