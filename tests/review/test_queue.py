import json
from dataclasses import replace

import networkx as nx
import pytest
from libraries import run
from quay import redraft

import talegraph
from talegraph import Answer, Correction, TalegraphError
from talegraph.errors import StaleError
from talegraph.review.requests import LARGEST, pack, tokens_of

ALL = 10**6


def first(library, kind, current=None):
    return next(q for q in library.review(kinds=[kind], budget=ALL) if current in (None, q.current))


def cite(question, choice):
    return Answer(question.id, choice, question.passages[0].start)


def open_ids(library, **options):
    return {question.id for question in library.review(budget=ALL, **options)}


def results(library):
    book = library.analysis()
    return book.cast.characters, book.cast.quotes, book.plot, book.ties


def test_the_queue_is_in_order_and_a_budget_keeps_its_first_questions(library):
    everything, text = library.review(budget=ALL), library.text()
    assert {question.kind for question in everything} == {"alias", "tie", "plot", "speaker", "passage"}
    assert [q.worth for q in everything] == sorted((q.worth for q in everything), reverse=True)
    for question in everything:
        assert question.current in question.choices and question.choices[-1] == "unsure"
        assert question.passages and all(text[p.start : p.end] == p.text for p in question.passages)
    few = library.review(budget=1000)
    assert few == everything[: len(few)]
    assert tokens_of(few) <= 1000 < tokens_of(everything[: len(few) + 1])
    assert library.review(budget=1) == []


def test_an_event_is_confirmed_with_its_passage_or_rejected(library):
    new, old = first(library, "plot", "no"), first(library, "plot", "yes")
    before = len(library.analysis().plot)
    library.answer_review([cite(new, "Yes"), cite(old, "no")], by="tiny")
    [event] = [event for event in library.analysis().plot if event.reason == "a correction by tiny"]
    assert event.start < new.passages[0].end and new.passages[0].start < event.end
    assert len(library.analysis().plot) == before
    assert open_ids(library).isdisjoint({new.id, old.id})


def test_a_tie_a_speaker_and_an_alias_are_saved_marked_and_undone_together(library):
    tie, speaker, alias = first(library, "tie"), first(library, "speaker"), first(library, "alias", "no")
    before, size = results(library), len(library.cast())
    other = next(choice for choice in speaker.choices if choice not in (speaker.current, *alias.names))
    report = library.answer_review([cite(alias, "yes"), cite(tie, "rival"), cite(speaker, other)], by="tiny")
    assert (len(report.saved.corrections), report.dropped, report.confirming) == (3, (), ())
    assert len(library.cast()) == size - 1
    main = library.ties(*tie.names)[0]
    assert (main.kind, main.basis) == ("rival", "a correction by tiny")
    said = {q.speaker for q in library.analysis().cast.quotes if q.reason == "a correction by tiny"}
    assert said == {library.character(other).id}
    library.take_back(by="tiny")
    assert results(library) == before


def test_every_question_takes_its_current_answer_and_a_person_may_deny_what_was_never_found(library):
    questions = library.review(budget=ALL)
    report = library.answer_review([cite(each, each.current) for each in questions], by="person")
    assert report.dropped == () and len(report.confirming) == len(questions)
    assert open_ids(library).isdisjoint(each.id for each in questions)


def test_a_persons_correction_closes_a_question_and_outranks_an_answer_on_its_way(library):
    question = first(library, "tie")
    library.correct(Correction("tie", question.names, value="teacher"))
    assert question.id not in open_ids(library)
    [saved] = library.answer_review([cite(question, "enemy")], by="tiny").saved.corrections
    assert saved.lapsed == "a person’s correction says otherwise"
    assert library.ties(*question.names)[0].basis == "a correction"


def test_whoever_is_unsure_is_not_asked_again_but_others_are(library):
    question, before = first(library, "plot"), results(library)
    library.answer_review([Answer(question.id, "unsure")], by="tiny")
    assert results(library) == before
    assert question.id in open_ids(library) and question.id not in open_ids(library, by="tiny")
    assert library.corrections("tiny")[0].summary == f"unsure: {question.text}"


def test_faulty_answers_are_dropped_and_the_rest_saved(library):
    a, b, c, d = library.review(kinds=["plot"])[:4]
    answers = [Answer(a.id, "yes"), Answer(b.id, "yes", 0), cite(c, "perhaps"), Answer("p0", "yes", 5)]
    report = library.answer_review([*answers, cite(d, "no"), cite(d, "yes")], by="tiny")
    reasons = ["cites none", "cites none", "not yes, no", "no open question", "twice"]
    assert [part in why for part, (_, why) in zip(reasons, report.dropped, strict=True)] == [True] * 5
    assert [saved.correction.action for saved in library.corrections()] == ["no-plot"]


def test_an_answer_about_an_older_text_or_from_a_stale_view_is_not_saved(library):
    question, revision = first(library, "plot"), library.revision()
    redraft(library, library.text().replace("the ", "the old ", 3))
    with pytest.raises(StaleError):
        library.answer_review([cite(question, "yes")], by="person", revision=revision)
    assert "has changed" in library.answer_review([cite(question, "yes")], by="person").dropped[0][1]
    assert library.corrections() == []


def test_requests_are_small_show_each_passage_once_and_are_read_back(library):
    questions = library.review(budget=ALL)
    requests = pack(questions)
    assert sorted(q.id for each in requests for q in each.questions) == sorted(q.id for q in questions)
    for each in requests:
        assert each.tokens <= LARGEST
        assert all(each.prompt.count(f": {passage.glossed}\n") == 1 for passage in each.passages)
    [request] = pack(library.review(kinds=["plot"])[:3])
    answers = request.read(json.dumps({"answers": [[1, "yes", 2], [2, "yes", 99], [9, "yes", 1]]}))
    report = library.answer_review(answers, by="tiny")
    [saved] = report.saved.corrections
    assert request.passages[1].start <= saved.correction.position < request.passages[1].end
    assert len(report.dropped) == 1
    for malformed in ('{"answers": [[1, "ye', "[]", '{"answers": [1]}', '{"answers": [[[], "no", 1]]}'):
        with pytest.raises(ValueError):
            request.read(malformed)


def test_a_passage_is_answered_with_statements_from_closed_lists(library):
    question = next(q for q in library.review(kinds=["passage"]) if "Daniel threatened" in q.passages[0].text)
    for faulty in "Daniel robs the Pope", "Daniel pokes Edwin Carrow", "Daniel kill", "drop Daniel":
        assert len(library.answer_review([cite(question, faulty)], by="tiny").dropped) == 1
    assert [each for each in library.corrections() if each.correction.action != "read"] == []
    said = "daniel threatens Edwin Carrow; Daniel enemy Edwin Carrow"
    assert library.answer_review([cite(question, said)], by="tiny").dropped == ()
    [event] = [each for each in library.analysis().plot if each.reason]
    assert library.text()[event.start : event.end].startswith("Daniel threatened")
    assert [tie.kind for tie in library.ties("Daniel", "Edwin")] == ["enemy"]
    assert question.id not in open_ids(library)


def test_a_models_answers_are_marked_in_the_outputs(library, tmp_path):
    answers = cite(first(library, "plot"), "yes"), cite(first(library, "tie"), "rival")
    library.answer_review(answers, by="tiny")
    outputs = [run(command, library.path).stdout for command in ("plot", "relationships")]
    for name, table in ("a.json", None), ("a.md", None), ("ties.csv", "ties"), ("plot.csv", "plot"):
        outputs.append(library.export(tmp_path / name, table=table)[0].read_text("utf-8"))
    assert [" ".join(each.split()).count("a correction by tiny") > 0 for each in outputs] == [True] * 6


def test_graphs_mark_the_ties_and_events_that_a_model_gave(library, tmp_path):
    said = "Daniel rival Edwin Carrow; Daniel threatens Edwin Carrow"
    library.answer_review([cite(first(library, "passage"), said)], by="tiny")
    for name, read in ("a.gexf", nx.read_gexf), ("a.graphml", nx.read_graphml):
        graph = read(library.export(tmp_path / name)[0])
        marked = {frozenset(pair) for *pair, model in graph.edges(data="reviewer") if model == "tiny"}
        assert marked == {frozenset(library.character(each).id for each in ("Daniel", "Edwin"))}
        daniel = graph.nodes[library.character("Daniel").id]
        assert "rival of Edwin Carrow (a correction by tiny)" in daniel["ties"]
        assert "threatens Edwin Carrow (a correction by tiny)" in daniel["plot"]


@pytest.mark.parametrize("name", "a.gexf a.graphml a.dot a.ttl a.csv a.txt a.jsonl a.conllu a.svg".split())
def test_an_export_credits_a_model_that_only_merged_two_names_until_that_is_undone(library, tmp_path, name):
    if name == "a.svg":
        pytest.importorskip("matplotlib")
    library.answer_review([cite(first(library, "alias", "no"), "yes")], by="tiny")
    shown = library.export(tmp_path / name)[0].read_text("utf-8").split("</metadata>")[-1]
    assert ", with answers by tiny" in shown
    library.take_back(by="tiny")
    assert "answers by" not in library.export(tmp_path / name)[0].read_text("utf-8")


def test_a_request_takes_statements_about_any_of_its_passages(library):
    questions = library.review(kinds=["passage", "plot"], budget=ALL)
    [request] = pack(questions, ALL)
    assert len(request.passages) < len({passage for each in questions for passage in each.passages})
    cited = next(n for n, passage in enumerate(request.passages, 1) if "examined" in passage.text)
    told = [["Dr. Amory", "adviser", "Edwin Carrow", cited], ["Susan", "die", "", 0], ["X", "die", "", 1]]
    report = library.answer_review(request.read(json.dumps({"answers": [], "told": told})), by="tiny")
    assert len(report.dropped) == 2
    assert [(t.kind, t.basis) for t in library.ties("Amory", "Edwin")] == [
        ("adviser", "a correction by tiny")
    ]
    assert library.review(kinds=["passage"]) == []


def test_a_series_is_asked_each_question_once(tmp_path):
    for name in "one", "two":
        text = f"Anna Reed loved Tom Baker, her cousin. Tom Baker kissed Anna Reed in book {name}.\n"
        (tmp_path / f"{name}.txt").write_text(text)
    library = talegraph.build(tmp_path, tmp_path / "all.tale", series=True, workers=1, page=False)
    [question] = library.review(kinds=["tie"])
    talegraph.open(library.path).answer_review([cite(question, "rival")], by="tiny")
    assert {tie.kind for tie in library.ties()} == {"rival"} and library.review(kinds=["tie"]) == []


def test_a_file_is_filled_in_and_given_back_once(library, tmp_path):
    path = tmp_path / "questions.jsonl"
    assert run("review", library.path, "-o", path, "--kind", "plot", "-n", "3").exit_code == 0
    lines = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    assert "no answers" in run("review", library.path, "--answers", path, "--by", "tiny").stderr
    lines[1] |= {"answer": True, "passage": lines[1]["passages"][0]["start"]}
    path.write_text("\r\n".join(["```json", *map(json.dumps, lines), "```"]), "utf-8-sig")
    assert "has answers" in run("review", library.path, "-o", path).stderr
    assert "--by" in run("review", library.path, "--answers", path).stderr
    assert "Saved 1 answer" in run("review", library.path, "--answers", path, "--by", "tiny").stdout
    assert "Saved nothing" in run("review", library.path, "--answers", path, "--by", "tiny").stdout
    assert [f"{saved.summary}?" for saved in library.corrections("tiny")] == [lines[1]["question"]]


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ('{"id": "p2", "answer": "yes"', "line 2 is not JSON"),
        ('{"answer": "yes"}', "line 2 lacks"),
        ('{"id": "p2", "answer": "yes", "passage": "the first"}', "line 2: 'passage'"),
        ('{"id": "p1", "answer": "no"}', "line 2 repeats line 1"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(library, tmp_path, second, message):
    (tmp_path / "a.jsonl").write_text('{"id": "p1", "answer": "yes", "passage": 4}\n' + second)
    with pytest.raises(TalegraphError, match=message):
        library.read_answers(tmp_path / "a.jsonl")


def test_a_pairs_answer_stays_its_main_tie_when_passages_tell_others(library):
    tie, (one, two) = first(library, "tie"), library.review(kinds=["passage"])[:2]
    a, b = tie.names
    library.answer_review([cite(tie, "cousin"), cite(one, f"{a} guardian {b}")], by="tiny")
    library.answer_review([cite(two, f"{a} teacher {b}")], by="tiny")
    main, *others = (each.kind for each in library.ties(a, b))
    assert main == "cousin" and {"guardian", "teacher"} <= set(others)


def test_statements_merge_characters_and_move_their_names(library):
    question, before = first(library, "passage"), results(library)
    assert "Maggie" in question.people["Margaret Holloway"]
    said = "Maggie is Susan; Daniel is Edwin Carrow; Maggie friend Margaret Holloway"
    assert library.answer_review([cite(question, said)], by="tiny").dropped == ()
    assert library.character("Maggie") == library.character("Susan") != library.character("Margaret")
    assert library.character("Daniel") == library.character("Edwin")
    assert library.ties("Susan", "Margaret")[0].kind == "friend"
    library.take_back(by="tiny")
    assert results(library) == before


def test_two_who_are_given_a_tie_are_not_merged(library):
    said = "Daniel is Edwin Carrow; Daniel enemy Edwin Carrow; Maggie is someone else"
    [(_, why)] = library.answer_review([cite(first(library, "passage"), said)], by="tiny").dropped
    assert "give these two a tie" in why and library.character("Daniel") != library.character("Edwin")
    assert library.character("Maggie").aliases == ("Maggie",)


def test_statements_may_name_those_whom_only_an_alias_question_is_about(library):
    alias, passage = first(library, "alias", "no"), first(library, "passage")
    [request] = pack([alias, replace(passage, people={"Susan": ()})], ALL)
    assert set(request.people) == {"Susan", *alias.names}


def test_a_short_answer_says_that_a_model_had_a_part(library):
    library.answer_review([cite(first(library, "passage"), "Daniel kill Edwin Carrow")], by="tiny")
    reply = library.ask("Who killed Edwin?")
    assert "Daniel" in reply.answer and reply.warnings == ("the answer may rest on corrections by tiny",)
