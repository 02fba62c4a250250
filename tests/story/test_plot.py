"""The plot: which words propose an event and with whom, what cannot both be so, and whole tales."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import tales

from talegraph import sources
from talegraph.english.story.plot_cues import CUE_WORDS
from talegraph.english.story.plot_themes import THEME_OF_KIND
from talegraph.english.story.plot_wording import PLOT_PHRASES
from talegraph.models.scorers import load_scorer
from talegraph.pipeline.recipe import Recipe
from talegraph.pipeline.stages import analyse
from talegraph.records.story.plot import PLOT_KINDS
from talegraph.story.lookup import Lookup
from talegraph.story.plot import find_plot
from talegraph.story.plot.candidates import Claim, claim_of, find_candidates
from talegraph.story.plot.cues import find_cues
from talegraph.story.plot.deciding import decide, finding_of
from talegraph.story.plot.doubts import doubtful_events
from talegraph.story.plot.evidence import Evidence, gather_evidence
from talegraph.story.plot.presence import Presence
from talegraph.story.plot.scoring import SCORERS, judge_tellings, scorer_path, weigh_claims
from talegraph.story.plot.weddings import with_weddings

EXAMPLE = Path(__file__).parents[2] / "examples" / "the-ferry-at-saltmere.txt"


def candidates(source):
    lookup = Lookup(tales.analysis(source))
    presence = Presence(lookup)
    return find_candidates(presence, find_cues(presence))


def claims(source):
    """Those whose parties the sentence itself gives."""
    return {
        c.claim for c in candidates(source) if all(p.token is not None for p in (c.source, c.target) if p)
    }


def plot_of(analysis):
    return find_plot(Lookup(analysis))


def read(text):
    (document,) = sources.load(sources.Item(Path("story.txt"), "story.txt", "", data=text.encode()))
    return analyse(document, Recipe()).analysis


def test_every_kind_has_cues_a_theme_and_wording():
    cued = {word.frame.kind for entry in CUE_WORDS.values() for words in entry.values() for word in words}
    assert cued == set(THEME_OF_KIND) == set(PLOT_PHRASES) == set(PLOT_KINDS)


@pytest.mark.parametrize(
    ("parse", "claim"),
    [
        (
            "Ben/NNP/nsubj:pass was/VBD/aux:pass killed/VBN/root by/IN/case>Dan Dan/NNP/obl:agent .",
            "kill dan ben",
        ),
        ("Ben/NNP/nsubj was/VBD/cop dead/JJ/root .", "die ben"),
        ("Ada/NNP/nmod:poss>funeral 's/POS/case>Ada funeral/NN/nsubj ended/VBD/root .", "die ada"),
        (
            "Ben/NNP/nsubj:pass and/CC/cc>Ada Ada/NNP/conj>Ben were/VBD/aux:pass married/VBN/root .",
            "marry ada ben",
        ),
        (
            "Cora/NNP/nsubj saved/VBD/root Dan/NNP/nmod:poss>life 's/POS/case>Dan life/NN/obj .",
            "rescue cora dan",
        ),
        ("Ada/NNP/nsubj ran/VBD/root away/RB/advmod with/IN/case>Dan Dan/NNP/obl .", "elope ada dan"),
        ("Ben>Ada: Will/MD/aux you=Ada/PRP/nsubj marry/VB/root me=Ben/PRP/obj ?", "propose ben ada"),
        (
            "Ada>Ben: I=Ada/PRP/nsubj will/MD/aux not/RB/advmod marry/VB/root you=Ben/PRP/obj .",
            "refuse ada ben",
        ),
    ],
)
def test_verbs_nouns_states_and_speech_acts_are_cues(parse, claim):
    kind, source, *target = claim.split()
    assert Claim(kind, source, *target or [None]) in claims(parse)


def test_a_wedding_is_neither_a_proposal_nor_a_refusal():
    assert claims(tales.acts("Ada married Ben")) == {Claim("marry", "ada", "ben")}


def test_what_befalls_a_thing_is_put_on_nobody():
    assert not candidates("Ada/NNP/nsubj sat/VBD/root .\nThe/DT/det>fire fire/NN/nsubj died/VBD/root .")


def test_an_unsaid_party_is_sought_nearby():
    found = candidates("Cora/NNP/nsubj waited/VBD/root .\nDan/NNP/nsubj proposed/VBD/root .")
    assert [(each.claim, each.target.token) for each in found] == [(Claim("propose", "dan", "cora"), None)]


def test_a_person_named_after_a_noun_is_its_party():
    parse = "Dan/NNP/nsubj killed/VBD/root a/DT/det>man man/NN/obj named/VBN/acl>man Ben/NNP/xcomp>named ."
    assert Claim("kill", "dan", "ben") in claims(parse)


def test_a_wedding_without_parties_goes_back_to_the_last_courtship():
    aside = "The/DT/det>rain rain/NN/nsubj fell/VBD/root .\n" * 50
    wedding = "The/DT/det>wedding wedding/NN/nsubj came/VBD/root ."
    (*_, last) = candidates(f"{tales.acts('Ben loved Ada')}\n{aside}{wedding}")
    assert (last.claim, last.source.place) == (Claim("marry", "ada", "ben"), "topic")


def test_a_couple_with_the_same_pronouns_can_be_guessed():
    aside = "The/DT/det>rain rain/NN/nsubj fell/VBD/root .\n" * 50
    wedding = "The/DT/det>wedding wedding/NN/nsubj came/VBD/root ."
    (*_, last) = candidates(f"{tales.acts('Cora loved Ada')}\n{aside}{wedding}")
    assert last.claim == Claim("marry", "ada", "cora")


def test_a_story_told_again_from_its_groundwork_has_the_same_plot():
    first = tales.analysis(tales.acts("Ben loved Ada", "Ada married Ben"))
    without_ada = tuple(each for each in first.cast.references if each.characters != ("ada",))
    lookup = Lookup(replace(first, cast=replace(first.cast, references=without_ada)))
    assert find_plot(lookup) != plot_of(first)
    assert find_plot(Lookup(first, lookup.groundwork)) == plot_of(first)


def test_some_cues_need_their_theme_nearby():
    body = "Ben/NNP/nmod:poss>body 's/POS/case>Ben body/NN/nsubj lay/VBD/root .\n"
    assert not claims(body)
    assert Claim("die", "ben", None) in claims(body + "The/DT/det>blood blood/NN/nsubj came/VBD/root .")


def decided(*events):
    """Each is "kind source [target]", a confidence, and the tokens of its tellings, all of them scenes."""
    (candidate,) = candidates(tales.acts("Ada married Ben"))
    findings = []
    for words, confidence, *tokens in events:
        kind, source, *target = words.split()
        sure, claim = np.full(len(tokens), 0.9), claim_of(kind, source, *target or [None])
        told = [candidate._replace(claim=claim)] * len(tokens)
        evidence = Evidence(told, np.array(tokens), sure, sure, 1 - sure)
        findings.append(finding_of(evidence, np.array([1 - confidence, 0, 0, confidence]), sure))
    return {" ".join(filter(None, each.claim)): each.token for each in decide(findings)}


def test_the_most_important_come_first_and_the_unsure_not_at_all():
    plot = decided(("hire ada ben", 0.8, 1), ("rob dan ben", 0.4, 2), ("love ben ada", 0.9, 3))
    assert list(plot) == ["love ben ada", "hire ada ben"]


def test_one_spouse_at_a_time():
    marriages = ("marry ada ben", 0.9, 10), ("marry ada dan", 0.8, 9000)
    assert list(decided(*marriages)) == ["marry ada ben"]
    assert "marry ada dan" in decided(*marriages, ("die ben", 0.9, 5000))
    assert "marry ada dan" in decided(*marriages, ("leave ben ada", 0.9, 5000))
    assert "marry ada dan" not in decided(*marriages, ("die ben", 0.9, 20_000))


def test_the_dead_do_not_act_but_may_leave_a_legacy():
    assert list(decided(("die ben", 0.8, 10), ("rescue ben ada", 0.9, 5000))) == ["rescue ben ada"]
    assert list(decided(("die ben", 0.9, 10), ("rescue ben ada", 0.8, 5000))) == ["die ben"]
    assert len(decided(("die ben", 0.9, 5000), ("rescue ben ada", 0.8, 10), ("fund ben ada", 0.8, 9000))) == 3


def test_a_victim_has_one_killer_and_dies_once():
    plot = decided(("die ben", 0.95, 1), ("kill dan ben", 0.9, 2), ("kill cora ben", 0.8, 3))
    assert list(plot) == ["kill dan ben"]


def test_a_proposal_comes_no_later_than_its_refusal():
    refusal = "refuse ada ben", 0.9, 50
    assert decided(refusal)["propose ben ada"] == 50
    assert decided(refusal, ("propose ben ada", 0.5, 40, 90))["propose ben ada"] == 40
    assert decided(refusal, ("propose ben ada", 0.9, 90))["propose ben ada"] == 50


def test_a_proposal_goes_one_way():
    plot = decided(("propose ben ada", 0.9, 1), ("propose ada ben", 0.8, 2), ("refuse ben ada", 0.8, 3))
    assert list(plot) == ["propose ben ada"]


def test_a_wedding_leads_the_love_that_it_shows():
    plot = decided(("love ben ada", 0.95, 1), ("marry ada ben", 0.8, 2), ("love dan ada", 0.9, 3))
    assert list(plot) == ["love dan ada", "marry ada ben", "love ben ada"]


def test_a_marriage_from_before_the_story_is_no_event():
    (state,) = candidates("Ben/NNP/nsubj greeted/VBD/root his=Ben/PRP$/nmod:poss>wife wife=Ada/NN/obj .")
    sure = np.array([0.9])
    evidence = Evidence([state], np.array([state.token]), sure, 1 - sure, 1 - sure)
    assert state.claim == Claim("marry", "ada", "ben")
    assert decide([finding_of(evidence, np.array([0.02, 0.6, 0.08, 0.3]), sure)]) == []
    assert decide([finding_of(evidence, np.array([0.02, 0.08, 0.6, 0.3]), sure)])


def test_an_event_is_cited_at_an_early_telling_rather_than_a_slightly_clearer_late_one():
    (candidate,) = candidates(tales.acts("Ada married Ben"))
    sure, chances = np.full(2, 0.9), np.array([0.1, 0, 0, 0.9])
    evidence = Evidence([candidate] * 2, np.array([100, 50_000]), sure, sure, 1 - sure)
    assert finding_of(evidence, chances, np.array([0.9, 1.0])).token == 100
    assert finding_of(evidence, chances, np.array([0.3, 1.0])).token == 50_000


def test_the_scorer_of_weddings_revises_only_courted_couples():
    chances = np.array([[0.5, 0, 0.1, 0.4]] * 2)
    revised = with_weddings(chances, np.array([True, False]), np.array([4.0, 4.0]))
    assert revised[0].tolist() == pytest.approx([0.18, 0, 0.16, 0.65], abs=0.01)
    assert revised[1].tolist() == chances[1].tolist()


def test_a_false_death_costs_more_than_a_false_theft():
    assert list(decided(("die ben", 0.51, 1), ("rob dan ada", 0.51, 2))) == ["rob dan ada"]


def test_a_text_without_cues_has_no_plot():
    assert plot_of(tales.analysis(tales.acts("Ada greeted Ben"))) == ()


def test_no_feature_is_a_name():
    for scorer in SCORERS:
        words = {word for name in load_scorer(scorer_path(scorer)).names for word in name.split()}
        assert not {word for word in words if word.istitle()} - {"Miss", "Mrs."}


def test_renaming_changes_nothing():
    def figures(first, second):
        sentences = f"{first} loved {second}", f"{first} greeted Cora", f"{first} married {second}"
        cast = {first: "she", second: "he", "Cora": "she"}
        lookup = Lookup(tales.analysis(tales.acts(*sentences), cast))
        presence = Presence(lookup)
        found = find_candidates(presence, find_cues(presence))
        findings = weigh_claims(presence, gather_evidence(presence, found, judge_tellings(presence, found)))
        assert findings
        return [(each.confidence, each.importance) for each in findings]

    assert np.array_equal(figures("Ada", "Zed"), figures("Zoe", "Abe"))


def test_the_example_has_its_plot():
    analysis = read(EXAMPLE.read_text("utf-8"))
    plot, text = plot_of(analysis), analysis.document.text
    sentences = {event.kind: " ".join(text[event.start : event.end].split()) for event in plot}
    assert {"hire", "rescue", "nurse", "dismiss", "love", "marry"} <= sentences.keys()
    assert "fund" not in sentences  # a fare, a stamp and a bribe that is refused
    assert sentences["marry"] == "Margaret married Edwin in October."
    assert sentences["dismiss"].startswith("Captain Strake had dismissed Edwin")  # not "would dismiss him"
    assert all((event.start, event.end) in event.tellings for event in plot)
    assert [event.importance for event in plot] == sorted((event.importance for event in plot), reverse=True)


def test_tellings_are_joined_and_fears_left_out():
    analysis = read(
        "Nadia Brandt ran the garage with Colm Hayes. Her brother Victor kept the books.\n\n"
        "Colm was late one night, and Nadia was afraid that he had died on the coast road. "
        "He came in at two with a flat tyre.\n\n"
        '"If you married Victor you would be rich," said Colm to Petra, who sold them paint.\n\n'
        "Nadia married Colm in the spring.\n\n"
        "Victor died in November. After Victor's funeral Nadia and Colm sold the garage.\n"
    )
    plot, text = plot_of(analysis), analysis.document.text
    assert {(event.kind, event.source) for event in plot} == {("marry", "nadia-brandt"), ("die", "victor")}
    (death,) = (event for event in plot if event.kind == "die")
    assert text[death.start : death.end] == "Victor died in November."
    assert len(death.tellings) == 2


def test_someone_who_goes_on_acting_did_not_die():
    def deaths(deeds):
        story = "Nadia Brandt ran the garage. Victor Hayes died in November. " + "The rain fell. " * 100
        weighed = doubtful_events(Lookup(read(story + "Victor opened the door. " * deeds)))
        return [event.source for event in weighed if event.kind == "die"]

    assert (deaths(1), deaths(10)) == (["victor-hayes"], [])


def test_doubtful_events_hold_what_the_plot_leaves_out():
    analysis = read(
        "Nadia Brandt ran the garage with Colm Hayes. Nadia was afraid that Colm had died on the road.\n\n"
        "Colm came in at two. Nadia hoped to marry Colm. In the spring Nadia married Colm.\n"
    )
    weighed = {event.kind: event for event in doubtful_events(Lookup(analysis))}
    assert "die" not in {event.kind for event in plot_of(analysis)}
    assert weighed["die"].confidence < 0.5 < weighed["marry"].confidence
    assert [analysis.reading.tokens.words[token] for token in weighed["marry"].tokens] == ["married", "marry"]
    assert doubtful_events(Lookup(tales.analysis(tales.acts("Ada greeted Ben")))) == []
