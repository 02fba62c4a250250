import parses
import pytest

from talegraph.events import find_events

# In each story the status is that of "help". H stands for `Tom/NNP/obj>help`, whatever the verb's form.
STORIES = {
    "asserted": [
        "Ann/NNP/nsubj helped/VBD/root H .",
        "Ann/NNP/nsubj managed/VBD/root to/TO/mark>help help/VB/xcomp H",
        "Ann/NNP/nsubj not/RB/advmod only/RB/advmod helped/VBD/root H",
        "Ned/NNP/nsubj saw/VBD/root Ann/NNP/obj help/VB/xcomp H",
        "Ned/NNP/nsubj did/VBD/aux not/RB/advmod know/VB/root Ann/NNP/nsubj>helped helped/VBD/ccomp H",
        "Ann/NNP/nsubj did/VBD/aux not/RB/advmod go/VB/root but/CC/cc>helped helped/VBD/conj H",
        "Ann/NNP/nsubj could/MD/aux not/RB/advmod resist/VB/root helping/VBG/xcomp H",
        '" Ann/NNP/nsubj>helped helped/VBD/ccomp H , " thought/VBD/root Ned/NNP/nsubj',
        "Was/VBD/cop Ann/NNP/nsubj who/WP/nsubj>helped helped/VBD/acl:relcl>Ann H there/RB/root ?",
        "In/IN/case>time no/DT/det>time time/NN/obl Ann/NNP/nsubj helped/VBD/root H",
        "As/IN/case>dream in/IN/case>dream a/DT/det>dream dream/NN/obl Ann/NNP/nsubj helped/VBD/root H",
        "Ned/NNP/nsubj dreamed/VBD/root .\nHe/PRP/nsubj woke/VBD/root .\nAnn/NNP/nsubj helped/VBD/root H",
        "Ann/NNP/nsubj helped/VBD/root H .\nIt/PRP/nsubj was/VBD/cop a/DT/det lie/NN/root",
        "Ned/NNP/nsubj dreamed/VBD/root .\nAt/IN/case>dawn dawn/NN/obl Ann/NNP/nsubj helped/VBD/root H",
    ],
    "negated": [
        "At/IN/case>time no/DT/det>time time/NN/obl did/VBD/aux Ann/NNP/nsubj help/VB/root H",
        "On/IN/case>night no/DT/det>night night/NN/obl did/VBD/aux Ann/NNP/nsubj help/VB/root H",
        "Ann/NNP/nsubj by/IN/case>means no/DT/det>means means/NNS/obl helped/VBD/root H",
        "It/PRP/expl was/VBD/cop not/RB/advmod true/JJ/root Ann/NNP/nsubj>helped helped/VBD/csubj H",
        "It/PRP/expl was/VBD/cop a/DT/det lie/NN/root Ann/NNP/nsubj>helped helped/VBD/csubj H",
        "Ann/NNP/nsubj did/VBD/aux n't/RB/advmod help/VB/root H",
        "Ann/NNP/nsubj never/RB/advmod fed/VBD/root or/CC/cc>helped helped/VBD/conj H",
        "Neither/CC/cc:preconj>Ann Ann/NNP/nsubj nor/CC/cc>Ned Ned/NNP/conj>Ann helped/VBD/root H",
        "Ann/NNP/nsubj refused/VBD/root to/TO/mark>help help/VB/xcomp H",
        "Ann/NNP/nsubj left/VBD/root without/IN/mark>helping helping/VBG/advcl H",
        "Ann/NNP/nsubj no/RB/advmod>longer longer/RBR/advmod helped/VBD/root H",
        "Ned/NNP/nsubj kept/VBD/root Ann/NNP/obj from/IN/mark>helping helping/VBG/advcl H",
        "Ann/NNP/nsubj did/VBD/aux not/RB/advmod sit/VB/root helping/VBG/advcl H",
        "Ann/NNP/nsubj didn/VBD/aux t/RB/advmod help/VB/root H",
        "Ann/NNP/nsubj denied/VBD/root she/PRP/nsubj>helped helped/VBD/ccomp H",
    ],
    "hypothetical": [
        "Ann/NNP/nsubj might/MD/aux help/VB/root H",
        "Ann/NNP/nsubj would/MD/aux come/VB/root and/CC/cc>help help/VB/conj H",
        "If/IN/mark>came Ned/NNP/nsubj>came came/VBD/advcl and/CC/cc>helped Ann/NNP/nsubj>helped "
        "helped/VBD/conj>came H all/DT/nsubj was/VBD/cop well/JJ/root",
        "Had/VBD/aux>helped Ann/NNP/nsubj>helped helped/VBN/advcl H he/PRP/nsubj would/MD/aux live/VB/root",
        "Ann/NNP/nsubj hoped/VBD/root to/TO/mark>help help/VB/xcomp H",
        "Ned/NNP/nsubj believed/VBD/root Ann/NNP/nsubj>helped helped/VBD/ccomp H",
        "Ann/NNP/nsubj was/VBD/cop too/RB/advmod proud/JJ/root to/TO/mark>help help/VB/advcl H",
        "Stay/VB/root as/RB/advmod>long long/RB/advmod as/IN/mark>help you/PRP/nsubj>help help/VBP/advcl H",
        "Perhaps/RB/advmod Ann/NNP/nsubj helped/VBD/root H",
        "help/VB/root H !",
        "Tomorrow/NN/obl:unmarked Ann/NNP/nsubj helps/VBZ/root H",
        "The/DT/det>rumour rumour/NN/nsubj that/WDT/obj>helped Ann/NNP/nsubj>helped helped/VBD/acl>rumour H "
        "spread/VBD/root",
        "In/IN/case>dream her/PRP$/nmod:poss>dream dream/NN/obl Ann/NNP/nsubj helped/VBD/root H",
        "Ned/NNP/nsubj dreamed/VBD/root .\n\nAnn/NNP/nsubj helped/VBD/root H .\nHe/PRP/nsubj woke/VBD/root",
        "Ann/NNP/nsubj helped/VBD/root H .\nIt/PRP/nsubj was/VBD/cop a/DT/det dream/NN/root",
        "The/DT/det>plan plan/NN/nsubj was/VBD/cop simple/JJ/root .\nAnn/NNP/nsubj helps/VBZ/root H",
        "They/PRP/nsubj said/VBD/root Ann/NNP/nsubj>helped helped/VBD/ccomp H .\n"
        "It/PRP/nsubj was/VBD/cop a/DT/det lie/NN/root",
    ],
    "asked": [
        "Had/VBD/aux Ann/NNP/nsubj helped/VBN/root H ?",
        '" Ann/NNP/nsubj>helped helped/VBD/ccomp H ? " cried/VBD/root Ned/NNP/nsubj .',
        "Did/VBD/aux Ned/NNP/nsubj say/VB/root Ann/NNP/nsubj>helped helped/VBD/ccomp H ?",
    ],
}


@pytest.mark.parametrize(("status", "story"), [(key, story) for key in STORIES for story in STORIES[key]])
def test_status(status, story):
    verb = next(word for word in story.split() if word.startswith("help")).split("/")[0]
    words = [f"Tom/NNP/obj>{verb}" if word == "H" else word for word in story.split(" ")]
    events = find_events(parses.tokens(" ".join(words)))
    assert [event.status for event in events if event.verb == "help"] == [status]


def test_the_tag_of_a_question_is_no_question():
    story = 'Ned/NNP/nsubj asked/VBD/root , " Who/WP/nsubj>left left/VBD/ccomp ? "'
    assert [event.status for event in find_events(parses.tokens(story))] == ["asserted", "asked"]


@pytest.mark.parametrize(("preposition", "status"), [("after", "asserted"), ("before", "hypothetical")])
def test_a_marriage_is_a_fact_only_when_it_is_looked_back_on(preposition, status):
    story = (
        f"Ann/NNP/nsubj left/VBD/root {preposition}/IN/case>marriage her/PRP$/nmod:poss>marriage "
        "marriage/NN/obl to/IN/case>Tom Tom/NNP/nmod>marriage"
    )
    assert [event.status for event in find_events(parses.tokens(story)) if event.verb == "marry"] == [status]
