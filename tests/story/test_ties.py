import pytest
import tales

from talegraph.story.ties.deciding import find_ties

CROWD = tales.CAST | {f"Guest{n}": "he" for n in range(20)}


def ties(source, **options):
    found = find_ties(tales.books(source, **options))
    return {(tie.source, tie.role, tie.target) for pair in found.values() for tie in pair}


def is_a(person, owner, role, status="", ending=""):
    owners = f"{owner}/NNP/nmod:poss 's/POS/case>{owner}"
    return f"{person}/NNP/nsubj was/VBD/cop {status} {owners} {role}/NN/root {ending} .\n"


@pytest.mark.parametrize(
    "source",
    [
        "Ada/NNP/nsubj met/VBD/root her=Ada/PRP$/nmod:poss>brother brother/NN/obj Ben/NNP/appos>brother .",
        "Ada/NNP/nsubj met/VBD/root her=Ada/PRP$/nmod:poss>Ben brother/NN/nmod:desc>Ben Ben/NNP/obj .",
        "Ben/NNP/nsubj , Ada/NNP/nmod:poss>brother 's/POS/case>Ada brother/NN/appos>Ben , left/VBD/root .",
        "Ben/NNP/nsubj was/VBD/cop the/DT/det brother/NN/root of/IN/case>Ada Ada/NNP/nmod .",
        is_a("Ben", "Ada", "brother"),
    ],
)
def test_a_stated_brother(source):
    [[tie]] = find_ties(tales.books(source, cast=CROWD)).values()
    assert (tie.source, tie.role, tie.target, tie.converse) == ("ben", "brother", "ada", "sister")
    assert (tie.kind, tie.category, tie.basis) == ("sibling", "family", "stated")
    assert "brother" in tie.evidence[0].text


@pytest.mark.parametrize(
    "source",
    [
        is_a("Ben", "Ada", "brother", "not/RB/advmod"),
        is_a("Ben", "Ada", "sister"),
        "Ben/NNP/nsubj was/VBD/cop like/IN/case a/DT/det brother/NN/root to/IN/case>Ada Ada/NNP/nmod .",
        "Ada/NNP/nsubj would/MD/aux marry/VB/root Ben/NNP/obj .",
    ],
)
def test_what_is_denied_compared_or_supposed_is_no_tie(source):
    assert ties(source) == set()


def test_in_laws_servants_and_marriage():
    in_law = is_a("Ben", "Ada", "brother", ending="-/HYPH/punct in/IN/case>law -/HYPH/punct law/NN/nmod")
    assert ties(in_law) == {("ben", "brother-in-law", "ada")}
    assert ties(is_a("Cora", "Ada", "maid")) == {("cora", "maid", "ada")}
    assert ties(tales.acts("Ada married Ben")) == {("ada", "wife", "ben")}


def test_a_child_calls_her_mother_mamma():
    call = "Ada>Cora: Look/VB/root , mamma/NN/vocative !\n"
    assert ties(call * 2, cast=CROWD) == {("cora", "mother", "ada")}


def test_one_guess_at_who_her_uncle_is_does_not_make_him_so():
    guess = "Her=Ada/PRP$/nmod:poss>uncle uncle=Ben/NN/nsubj left/VBD/root ."
    assert ties(guess, cast=CROWD) == set()


def test_nobody_has_two_mothers():
    source = is_a("Ada", "Ben", "mother") * 2 + is_a("Cora", "Ben", "mother")
    assert ties(source) == {("ada", "mother", "ben")}


def test_generations_stay_in_order():
    source = (is_a("Ada", "Ben", "mother") + is_a("Ben", "Cora", "father")) * 2 + is_a(
        "Cora", "Ada", "sister"
    )
    assert ("cora", "sister", "ada") not in ties(source, cast=CROWD)


def test_children_of_one_mother_and_one_name_are_siblings():
    source = is_a("Cora", "Ada", "mother") + is_a("Cora", "Ben", "mother")
    found = find_ties(tales.books(source, cast=CROWD, names={"Ada": "Ada Reed", "Ben": "Ben Reed"}))
    [tie] = found["ada", "ben"]
    assert (tie.role, tie.converse, tie.basis) == ("sister", "brother", "inferred")
    assert len(tie.evidence) == 2


def test_names_suggest_a_couple_or_relatives_only_among_those_who_meet():
    names = {"Ada": "Mrs. Reed", "Ben": "Mr. Reed", "Cora": "Cora Vale", "Dan": "Dan Vale"}
    assert ties(tales.acts("Ada saw Ben", "Cora saw Ben"), cast=CROWD, names=names) == {
        ("ada", "wife", "ben")
    }
    assert ties(tales.acts("Cora saw Dan"), cast=CROWD, names=names) == {("cora", "relative", "dan")}


def test_a_wife_is_not_the_daughter_of_the_man_whose_name_she_took():
    call = "Ada>Ben: Come/VB/root , papa/NN/vocative !\n" * 2
    call += "Her=Ada/PRP$/nmod:poss>father father/NN/nsubj left/VBD/root .\n"
    assert ties(call, cast=CROWD, names={"Ada": "Mrs. Reed", "Ben": "Mr. Reed"}) == {("ada", "wife", "ben")}
    assert ties(call, cast=CROWD, names={"Ada": "Ada Reed", "Ben": "Mr. Reed"}) == {("ben", "father", "ada")}


def test_a_neighbour_may_be_called_uncle():
    assert ties("Ada>Ben: Look/VB/root , uncle/NN/vocative !\n" * 3, cast=CROWD) == set()
