"""Rich Text Format.

striprtf gives the words but not their formatting, which is what tells a deleted word or a footnote from the
story. So each change of formatting is first written into the text, as a mark that comes through with it.
"""

import re
from collections.abc import Iterator

from lxml import etree
from striprtf.striprtf import rtf_to_text

from talegraph.sources.formats.markup.assembly import assemble
from talegraph.sources.formats.markup.office.styles import Style, paragraph_role, run_role
from talegraph.sources.formats.markup.runs import LINE_BREAK
from talegraph.sources.formats.markup.walking import BLOCK, Element, Role, check_tags, left_out, walk
from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import COMMENTS, NOTES, Manuscript

SWITCHES = ("i", "v", "deleted", "strike", "striked")
APART = {"footnote": NOTES, "annotation": COMMENTS}
# The library would make a paragraph of a line, a bar of a cell, and text of a link's address.
RESPELLED = {"line": LINE_BREAK, "cell": r"\par ", "nestcell": r"\par ", "fldinst": r"\fldinst "}

_MARK = "\ufdd0"  # not a character, so no text has it
_WORDS = "|".join([*SWITCHES, *APART, *RESPELLED, "plain", "pard", "outlinelevel"])
_CONTROL = re.compile(rf"\\[\\{{}}]|[{{}}]|(?:\\\*(?=\\(?:{'|'.join(APART)})))?\\({_WORDS})(?![a-z])(\d*) ?")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def read(data: bytes, encoding: str | None) -> Manuscript:
    if b"{\\rtf" not in data[:100]:
        raise Refusal("it is not RTF")
    check_tags(data.count(b"\\par") + data.count(b"{"))
    source = "".join(_with_marks(data.decode("cp1252", "replace")))
    try:
        text = rtf_to_text(source, encoding or "cp1252", "replace")  # type: ignore[no-untyped-call]
    except (LookupError, TypeError, ValueError) as error:
        raise Refusal(f"the RTF is damaged ({error})") from error
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # RTF has characters in halves
    return assemble(walk(_tree(_UNPRINTABLE.sub("", text)), _role))


def _with_marks(source: str) -> Iterator[str]:
    """A mark lists the control words that are in force from there on."""
    groups: list[frozenset[str]] = []
    state, end = frozenset[str](), 0
    for control in _CONTROL.finditer(source):
        before, word, number = state, control[1], control[2]
        if control[0] == "{":
            groups.append(state)
        elif control[0] == "}":
            state = groups.pop() if groups else state
        elif word in SWITCHES or word in APART:
            state = state - {word} if number == "0" else state | {word}
        elif word == "plain":
            state = state.difference(SWITCHES)
        elif word in ("pard", "outlinelevel"):
            state = frozenset(name for name in state if not name.isdigit()) | ({number} - {""})
        yield source[end : control.start()]
        yield RESPELLED.get(
            word, r"\plain " if word else control[0]
        )  # which ends the word before, and says nothing
        if state != before:
            yield _MARK + ",".join(sorted(state)) + _MARK
        end = control.end()
    yield source[end:]


def _tree(text: str) -> Element:
    root = etree.Element("body")
    paragraph = etree.SubElement(root, "p")
    parts = ["", *text.split(_MARK)]
    for state, words in zip(parts[::2], parts[1::2]):
        is_apart = bool(APART.keys() & state.split(","))
        for index, line in enumerate([words] if is_apart else words.split("\n")):
            if index:
                paragraph = etree.SubElement(root, "p")
            if line:
                etree.SubElement(paragraph, "span", state=state).text = line
    return root


def _role(element: Element) -> Role:
    if element.tag == "body" or (element.tag == "p" and not len(element)):
        return BLOCK
    state = set((element if element.tag == "span" else element[0]).get("state").split(","))
    if element.tag == "p":
        return paragraph_role(
            Style(rank=next(((int(name) + 1) % 10 for name in state if name.isdecimal()), 0))
        )
    if apart := state & APART.keys():
        return left_out(APART[min(apart)])
    return run_role(Style(is_italic="i" in state, is_hidden=bool(state & set(SWITCHES) - {"i"})))
