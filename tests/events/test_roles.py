import parses
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from talegraph.events import find_events
from talegraph.records.tagsets import DEPRELS


def told(source):
    """Each event as "verb role:word role:word"."""
    tokens = parses.tokens(source)
    return [
        " ".join([event.verb, *sorted(f"{role}:{tokens.words[token]}" for role, token, _ in event.arguments)])
        for event in find_events(tokens)
    ]


STORIES = {
    "every role": (
        "Yesterday/NN/obl:unmarked Nora/NNP/nsubj gladly/RB/advmod gave/VBD/root soup/NN/obj to/IN/case>Tom "
        "Tom/NNP/obl with/IN/case>Ned Ned/NNP/obl in/IN/case>town town/NN/obl/noun.location",
        ["give agent:Nora companion:Ned manner:gladly patient:soup place:town recipient:Tom time:Yesterday"],
    ),
    "a passive": (
        "Tom/NNP/nsubj:pass was/VBD/aux:pass rescued/VBN/root by/IN/case>Nora Nora/NNP/obl:agent",
        ["rescue agent:Nora patient:Tom"],
    ),
    "the passive of giving": (
        "Tom/NNP/nsubj:pass was/VBD/aux:pass given/VBN/root soup/NN/obj",
        ["give patient:soup recipient:Tom"],
    ),
    "two passives with one agent": (
        "Ned/NNP/nsubj:pass was/VBD/aux:pass chased/VBN/root and/CC/cc>caught caught/VBN/conj "
        "by/IN/case>Nora Nora/NNP/obl:agent>caught",
        ["chase agent:Nora patient:Ned", "catch agent:Nora patient:Ned"],
    ),
    "a copula": (
        "Dioxins/NNS/nsubj are/VBP/cop highly/RB/advmod toxic/JJ/root and/CC/cc>stable stable/JJ/conj",
        ["be agent:Dioxins attribute:stable attribute:toxic"],
    ),
    "a copula of place": (
        "Tom/NNP/nsubj was/VBD/cop in/IN/case bed/NN/root/noun.artifact",
        ["be agent:Tom place:bed"],
    ),
    "coordinated subjects, one of them denied": (
        "Tom/NNP/nsubj and/CC/cc>Ann Ann/NNP/conj>Tom but/CC/cc>Ned not/RB/advmod>Ned Ned/NNP/conj>Tom "
        "left/VBD/root",
        ["leave agent:Ann agent:Tom"],
    ),
    "verbs that share an object": (
        "Nora/NNP/nsubj chased/VBD/root and/CC/cc>caught caught/VBD/conj Ned/NNP/obj>caught",
        ["chase agent:Nora patient:Ned", "catch agent:Nora patient:Ned"],
    ),
    "a verb that needs no object takes none": (
        "Nora/NNP/nsubj smiled/VBD/root and/CC/cc>kissed kissed/VBD/conj Ned/NNP/obj>kissed",
        ["smile agent:Nora", "kiss agent:Nora patient:Ned"],
    ),
    "a relative pronoun": (
        "Ann/NNP/nsubj whom/WP/obj>raised Nora/NNP/nsubj>raised raised/VBD/acl:relcl>Ann sang/VBD/root",
        ["raise agent:Nora patient:Ann", "sing agent:Ann"],
    ),
    "a relative without a pronoun": (
        "The/DT/det>man man/NN/nsubj Nora/NNP/nsubj>loved loved/VBD/acl:relcl>man left/VBD/root",
        ["love agent:Nora patient:man", "leave agent:man"],
    ),
    "object control": (
        "Ann/NNP/nsubj forced/VBD/root Tom/NNP/obj to/TO/mark>free free/VB/xcomp Ned/NNP/obj>free",
        ["force agent:Ann content:free patient:Tom", "free agent:Tom patient:Ned"],
    ),
    "control by a reflexive": (
        "Ann/NNP/nsubj found/VBD/root herself/PRP/obj watched/VBN/xcomp by/IN/case>Tom Tom/NNP/obl>watched",
        ["find agent:Ann content:watched patient:herself", "watch agent:Tom patient:Ann"],
    ),
    "subject control": (
        "Ann/NNP/nsubj promised/VBD/root Tom/NNP/obj to/TO/mark>stay stay/VB/xcomp",
        ["promise agent:Ann content:stay patient:Tom", "stay agent:Ann"],
    ),
    "thanks for a deed": (
        "Ann/NNP/nsubj thanked/VBD/root Tom/NNP/obj for/IN/mark>saving saving/VBG/advcl Ned/NNP/obj>saving",
        ["thank agent:Ann oblique:saving patient:Tom", "save agent:Tom patient:Ned"],
    ),
    "a participle": (
        "Seeing/VBG/advcl Tom/NNP/obj>Seeing , Nora/NNP/nsubj ran/VBD/root",
        ["see agent:Nora patient:Tom", "run agent:Nora"],
    ),
    "a verb taken for a noun": (
        "Ann/NNP/nsubj bandages/NNS/root Tom/NNP/obj",
        ["bandage agent:Ann patient:Tom"],
    ),
}


@pytest.mark.parametrize("story", STORIES)
def test_roles(story):
    source, expected = STORIES[story]
    assert told(source) == expected


def test_a_particle_is_kept_beside_the_bare_verb():
    (event,) = find_events(parses.tokens("Maud/NNP/nsubj brought/VBD/root Colin/NNP/obj up/RP/compound:prt"))
    assert (event.verb, event.particle) == ("bring", "up")


WORDS = (
    "who/WP Tom/NNP him/PRP saw/VBD seen/VBN see/VB seeing/VBG was/VBD not/RB to/TO by/IN glad/JJ ?/. '/''"
)


@st.composite
def any_trees(draw):
    size = draw(st.integers(1, 9))
    order = draw(st.permutations(range(1, size + 1)))
    arcs = {order[0]: "root"}
    for rank, position in enumerate(order[1:], start=1):
        deprel = draw(st.sampled_from([deprel for deprel in DEPRELS if deprel != "root"]))
        arcs[position] = f"{deprel}>{draw(st.sampled_from(order[:rank]))}"
    return " ".join(f"{draw(st.sampled_from(WORDS.split()))}/{arcs[position]}" for position in sorted(arcs))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(any_trees(), min_size=1, max_size=2))
def test_however_wrong_the_parse_an_event_stays_in_its_sentence(sentences):
    tokens = parses.tokens("\n".join(sentences))
    for event in find_events(tokens):
        assert {tokens.sentence_of[argument.token] for argument in event.arguments} <= {event.sentence}


def test_a_text_without_words_has_no_events():
    assert find_events(parses.tokens("")) == ()
