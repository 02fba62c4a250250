"""The cast's rules of grammar, from written parses."""

import parses
import pytest
from casts import written

from talegraph.cast.aliases.statements import marriages, stated_aliases
from talegraph.cast.narrators.sections import greeting, signature
from talegraph.cast.quotations.tags import find_tag, is_vocative

NO = '" No/UH/ccomp'

TAGS = {
    "inverted": (f'{NO} , " said/VBD/root old/JJ/amod>Tom Tom/NNP/nsubj .', "Tom", None),
    "after": (f'{NO} ! " Tom/NNP/nsubj shouted/VBD/root .', "Tom", None),
    "before": (f'Tom/NNP/nsubj turned/VBD/root and/CC/cc>said said/VBD/conj , {NO} . "', "Tom", None),
    "in the paragraph above": ('Tom/NNP/nsubj said/VBD/root :\n\n" No/UH/root . "', "Tom", None),
    "a voice's owner": (
        f"{NO} , \" was/VBD/root Tom/NNP/nmod:poss>reply 's/POS/case>Tom reply/NN/nsubj .",
        "Tom",
        None,
    ),
    "a passive's agent": (
        f'Ida/NNP/nsubj:pass was/VBD/aux:pass told/VBN/root by/IN/case>Tom Tom/NNP/obl:agent , {NO} . "',
        "Tom",
        None,
    ),
    "with a hearer": (f'{NO} , " said/VBD/root Tom/NNP/nsubj to/IN/case>Ida Ida/NNP/obl .', "Tom", "Ida"),
    "with an object": (f'{NO} , " Tom/NNP/nsubj told/VBD/root Ida/NNP/obj .', "Tom", "Ida"),
    "with a bystander": (f'{NO} , " said/VBD/root Tom/NNP/nsubj beside/IN/case>Ida Ida/NNP/obl', "Tom", None),
    "an action after a stop": ('" No/UH/root . "\nTom/NNP/nsubj left/VBD/root .', None, None),
    "an action before": ('Tom/NNP/nsubj left/VBD/root .\n" No/UH/root . "', None, None),
    "the next paragraph": ('" No/UH/root ! "\n\nTom/NNP/nsubj shouted/VBD/root .', None, None),
}


@pytest.mark.parametrize(("source", "speaker", "hearer"), TAGS.values(), ids=TAGS)
def test_speech_tags(source, speaker, hearer):
    tokens = parses.tokens(source)
    start, last = (token for token, word in enumerate(tokens.words) if word == '"')
    found = find_tag(tokens, start, last + 1, 0, len(tokens))
    assert [None if token is None else tokens.words[token] for token in found] == [speaker, hearer]


@pytest.mark.parametrize(
    ("source", "addressed"),
    [
        ("Come/VB/root , Ida/NNP/obj .", True),
        ("Come/VB/root , my/PRP$/nmod:poss>Ida poor/JJ/amod>Ida Ida/NNP/obj .", True),
        ("Call/VB/root Ida/NNP/obj .", False),
        ('" Poor/JJ/amod Ida/NNP/root ! "', False),
        ('" Ida/NNP/root ? "', False),
        ("Bring/VB/root Tom/NNP/obj , Ida/NNP/conj>Tom , and/CC/cc>Ned Ned/NNP/conj>Tom", False),
    ],
)
def test_words_of_address(source, addressed):
    tokens = parses.tokens(source)
    name = tokens.words.index("Ida")
    assert is_vocative(tokens, name, name + 1, name) == addressed


def _spelt(book, statements):
    return [
        (kind, book.mentions[one].spelling, book.mentions[other].spelling) for kind, one, other in statements
    ]


@pytest.mark.parametrize(
    ("middle", "stated"),
    [
        ("known/VBN/acl>Marsh as/IN/case>Badger Badger/NNP/obl>known", True),
        ("alias/IN/case>Badger Badger/NNP/appos>Marsh", True),
        ("who/WP/nsubj>fed fed/VBD/acl:relcl>Marsh Badger/NNP/obj>fed", False),
        ("known/VBN/acl>Marsh as/IN/case>son Badger/NNP/nmod:poss>son 's/POS/case>Badger son/NN/obl", False),
    ],
)
def test_another_name_is_stated(middle, stated):
    book = written(f"Marsh/NNP/nsubj , {middle} , slept/VBD/root .")
    assert _spelt(book, stated_aliases(book)) == [("stated", "Marsh", "Badger")] * stated


@pytest.mark.parametrize(
    "source",
    [
        "Ida/NNP/nsubj married/VBD/root Hugh/NNP/obj .",
        "Ida/NNP/nsubj:pass was/VBD/aux:pass married/VBN/root to/IN/case>Hugh Hugh/NNP/obl .",
        "Ida/NNP/nmod:poss>husband 's/POS/case>Ida husband/NN/nsubj , Hugh/NNP/appos>husband , left/VBD/root",
    ],
)
def test_a_marriage_is_stated(source):
    book = written(source)
    assert _spelt(book, marriages(book)) == [("married", "Ida", "Hugh")]


@pytest.mark.parametrize(
    ("source", "greets", "signs"),
    [
        ("Dear/JJ/amod Ida/NNP/root ,", True, False),
        ("Yours/PRP/root ever/RB/advmod , Ida/NNP/appos .", False, True),
        ("We/PRP/nsubj thanked/VBD/root Ida/NNP/obj .", False, False),
    ],
)
def test_a_letters_greeting_and_signature(source, greets, signs):
    book = written(source)
    paragraph = book, 0, len(book.prose.tokens)
    assert (bool(greeting(*paragraph)), bool(signature(*paragraph, in_letter=False))) == (greets, signs)
