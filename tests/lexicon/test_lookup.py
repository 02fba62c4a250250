import pytest

from talegraph.errors import UnknownNameError
from talegraph.lexicon.lookup import find_character
from talegraph.records.cast import Character

CAST = [
    Character("renee-imrie", "Renée Imrie", ("Renée Imrie", "Dr. Imrie"), narrator=True),
    Character("miller", "the Miller", ("the Miller", "Hugh Imrie")),
]


@pytest.mark.parametrize("name", ["renee imrie", "Doctor Imrie", "RENÉE", "narrator", "renee-imrie"])
def test_any_spelling_finds_the_character(name):
    assert find_character(CAST, name).id == "renee-imrie"


@pytest.mark.parametrize("name", ["Miler", "Imrie"])
def test_an_unknown_or_shared_name_gets_suggestions(name):
    with pytest.raises(UnknownNameError, match=r"did you mean.*the Miller"):
        find_character(CAST, name)
