"""The commands that correct or reject one finding. Each kind of finding has a form, which the help lists."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from typer import Argument, BadParameter, Option

import talegraph
from talegraph.cli.changes import print_saved
from talegraph.cli.options import DocumentName, LibraryPath, chapter_range
from talegraph.library import Library
from talegraph.records.cast import Correction
from talegraph.records.corrections import ACTIONS

# The words that follow each kind. [One] may be left out, and several may stand for one...
_FIXES = {
    "speaker": "WORDS NAME",
    "addressee": "WORDS NAME...",
    "speech": "WORDS [NAME]",
    "mention": "WORDS NAME...",
    "pronouns": "NAME PRONOUN",
    "narrator": "NAME",
    "tie": "NAME ROLE NAME",
    "plot": "NAME KIND [NAME]",
    "edge": "NAME VERB NAME",
    "scene": "WORDS",
    "present": "WORDS NAME...",
    "setting": "WORDS PLACE",
    "place": "PLACE PLACE",
    "split-place": "PLACE",
}
_REJECTIONS = dict.fromkeys(["speaker", "addressee", "speech", "mention", "scene", "setting"], "WORDS") | {
    "present": "WORDS NAME...",
    "place": "PLACE",
    "tie": "NAME [ROLE] NAME",
    "plot": "NAME KIND [NAME]",
    "edge": "NAME [VERB] NAME",
    "doubt": "NAME [NAME]",
}

What = Annotated[str, Argument(metavar="WHAT", help="The kind of finding.")]
Words = Annotated[list[str], Argument(metavar="WORD...", help="As its form above has them.")]
At = Annotated[str | None, Option("--at", metavar="WORDS", help="Words of the sentence that tells it.")]


def fix(
    path: LibraryPath,
    what: What,
    words: Words,
    at: At = None,
    also: Annotated[bool, Option("--also", help="Add a tie, and keep the pair's others.")] = False,
    chapters: Annotated[
        str | None,
        Option(metavar="RANGE", help="Those that a narrator tells: 5, 3-7 or 30-. By default, all."),
    ] = None,
    document: DocumentName = None,
) -> None:
    """Set a mention, tie, plot event, edge, scene or other finding.

    \b
        mention WORDS NAME...     "and [she] smiled" Ada
        addressee WORDS NAME...   "Is it far" Ben
        speech WORDS [NAME]       "Go home at once" Ben
        pronouns NAME PRONOUN     Ada they
        narrator NAME             Ada --chapters 3-7
        tie NAME ROLE NAME        Ada mother Ben
        plot NAME KIND [NAME]     Ada rescue Ben --at "pulled him out"
        edge NAME VERB NAME       Ada "smile at" Ben --at "she smiled"
        scene WORDS               "The next morning"
        present WORDS NAME...     "The next morning" Ben
        setting WORDS PLACE       "The next morning" "the mill"
        place PLACE PLACE         "the Hall" "Thornby Hall"
        split-place PLACE         "the Hall"

    WORDS stand once in the book, or are @ and a position. Brackets pick some of them.
    """
    library, correction = talegraph.open(path), _parsed(what, words, _FIXES)
    if also and what != "tie":
        raise BadParameter("only a tie can be added to others", param_hint="--also")
    if span := chapter_range(chapters):
        last = len(library.chapters(document)) if (chapters or "").strip()[-1] in "-–" else span[1]
        correction = replace(correction, chapters=(span[0], max(span[0], last)))
    _save(library, replace(correction, action="add-tie") if also else correction, words, at, document)


def reject(path: LibraryPath, what: What, words: Words, at: At = None, document: DocumentName = None) -> None:
    """Take out a wrong finding, or dismiss a doubt.

    \b
        speaker WORDS             the speaker is unknown
        addressee WORDS           it is said to nobody known
        speech WORDS              it is not speech
        mention WORDS             it means nobody
        tie NAME [ROLE] NAME      that tie, or all of theirs
        plot NAME KIND [NAME]     it does not happen
        edge NAME [VERB] NAME     the sentence --at does not say so
        scene WORDS               no scene starts with this paragraph
        present WORDS NAME...     they are not in this scene
        setting WORDS             this scene's place is unknown
        place PLACE               it is not a place
        doubt NAME [NAME]         do not split the one, or do not merge the two
    """
    correction = _parsed(what, words, _REJECTIONS)
    if what == "doubt":
        correction = replace(correction, action="dismiss", value="merge" if words[1:] else "split")
    elif f"no-{what}" in ACTIONS:
        correction = replace(correction, action=f"no-{what}")
    _save(talegraph.open(path), correction, words, at, document)


def _parsed(what: str, words: Sequence[str], forms: dict[str, str]) -> Correction:
    """As yet without its place in the text."""
    if what not in forms:
        raise BadParameter(f"{what!r} is none of {', '.join(forms)}", param_hint="WHAT")
    slots = forms[what].split()
    if len(words) < len(slots):
        slots = [slot for slot in slots if not slot.startswith("[")]
    if slots[-1].endswith("..."):
        slots += slots[-1:] * (len(words) - len(slots))
    if len(words) != len(slots):
        raise BadParameter(
            f'{what} takes {forms[what]}; put several words in quotation marks, as in "Mr. Reed"'
        )
    given = [("NAME" in slot or slot == "PLACE", word) for slot, word in zip(slots, words) if slot != "WORDS"]
    value = next((word for is_name, word in given if not is_name), "")
    return Correction(what, tuple(word for is_name, word in given if is_name), value=value)


def _save(
    library: Library, correction: Correction, words: Sequence[str], at: str | None, document: str | None
) -> None:
    takes = ACTIONS[correction.action]
    by_words = _FIXES.get(correction.action.removeprefix("no-"), "").startswith("WORDS")
    if at is not None and (by_words or not takes.place):
        raise BadParameter("this kind of correction cites no sentence", param_hint="--at")
    if at is None and takes.place and not (by_words or takes.optional):
        raise BadParameter("an edge needs some words of its sentence", param_hint="--at")
    if (place := words[0] if by_words else at) is not None:
        correction = placed(library, correction, place, document)
    print_saved(library.correct(correction, document=document))


def placed(library: Library, correction: Correction, words: str, document: str | None) -> Correction:
    """At some words, or at @ and a position or a span."""
    place = ACTIONS[correction.action].place
    if match := re.fullmatch(r"@([0-9]{1,12})(?:-([0-9]{1,12}))?", words):
        start, end = int(match[1]), int(match[2]) if match[2] else None
    elif place == "quotation":
        (document, start), end = library.find_quotation(words, document), None
    else:
        document, start, end = library.find_words(words, document)
    return replace(correction, position=start, end=end if place == "span" else None, document=document)


COMMANDS = [fix, reject]
