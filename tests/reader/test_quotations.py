import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from talegraph.reader.quotations import continuing, find_quotations
from talegraph.reader.tokenising.words import split_words


def words_of(text):
    """A line is a paragraph."""
    return split_words(text, [line.span() for line in re.finditer(".+", text)])


def quotations(text):
    words = words_of(text)
    quoted = find_quotations(words)
    return [text[words.start[start] : words.end[end - 1]] for start, end in zip(quoted.start, quoted.end)]


@pytest.mark.parametrize(
    "marked",
    [
        '<"Row,"> said Ann, <"and don\'t stop.">',
        "<“He said ‘never’ twice,”> said Ann.",
        "<“He said “never” twice,”> said Ann.",
        "<'It's the boys' boat,'> said Ann. <'I'm goin' home.'>",
        "<‘Come in the ’ouse,’> said Ann. The Lees’ dog barked.",
        "<'Come in, 'e won't bite,'> said Ann.",
        "<'Look,'> said Ann. She called it <'mending'> and went out.",
        "<« Row »>, said Ann.\n<« No »>, said Tom.",
        "<»Row,«> said Ann.",
        "<„Row,“> said Ann.",
        "<``Row,''> said Ann.",
        '<"I meant to--"> said Tom. Ann said--<"Hush!">--and rowed.',
        '<"_Row!_"> said Ann. <"_Now_ row.">',
        'The oar was 9" short.\n<"Fetch another, said Ann.>\nTom went.\n<"Here,"> he said.',
        '<"Fetch another, said Ann.> <"And be quick.">',
        '<Row hard,"> said Ann.',
        "<— Row,> said Ann. <The tide is turning.>\n<— I am rowing.>\nThey went on — slowly — to the pier.",
        "Bring these:\n- an oar\n- a rope",
    ],
)
def test_marks_are_paired(marked):
    assert quotations(re.sub("[<>]", "", marked)) == re.findall("<(.*?)>", marked)


def test_a_speech_goes_on_across_paragraphs():
    words = words_of('"It rained.\n"Then it froze."\n"Did it?"')
    assert continuing(words, find_quotations(words)).tolist() == [False, True, False]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from([*"\"'“”‘’«»—,.\n   ", "Ann", "said", "row", "9"]), max_size=40))
def test_quotations_never_overlap_or_leave_their_paragraph(parts):
    words = words_of("Go " + "".join(parts))
    quoted = find_quotations(words)
    assert (quoted.start < quoted.end).all() and (quoted.end[:-1] <= quoted.start[1:]).all()
    first, last = (
        np.searchsorted(words.paragraph_starts, at, "right") for at in (quoted.start, quoted.end - 1)
    )
    assert (first == last).all()


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.sampled_from(['""', "“”", "''", "‘’", "«»"]), st.lists(st.sampled_from(["Row!", "It's late,", "Who?"]))
)
def test_balanced_marks_give_back_what_was_quoted(marks, sayings):
    quoted = [marks[0] + saying + marks[1] for saying in sayings]
    assert quotations("Ann spoke. " + " said Ann. ".join(quoted)) == quoted
