"""Random corrections, undos and edits. The test knows each paragraph by a number of its own."""

import lzma
import os
import random
import re
import shutil
from contextlib import suppress
from itertools import accumulate, count

import pytest
from libraries import HARBOUR, contents
from quay import QUAY, curled, quote_at, redraft, rewrapped

import talegraph
from talegraph import Correction, TalegraphError, reader
from talegraph.errors import DependentsError
from talegraph.pipeline.corrections.recalling import Recaller
from talegraph.records.corrections import afresh

SEEDS = int(os.environ.get("TALEGRAPH_SEEDS", 2))
WORD = re.compile(r"[^\W_]+")
ALIASES = ["Anna", "Anna Reed", "Miss Reed", "Tom", "Tom Baker", "Peter", "Clara"]
EXTRAS = ['"Yes."', '"It will come when the tide turns," said Peter.', "The wind rose, and he shivered."]


class Draft:
    """Paragraphs that keep their numbers, and words that keep their places in them."""

    def __init__(self, text):
        self.numbers = count()
        self.paragraphs = [(next(self.numbers), each) for each in re.split(r"\n\s*\n", text.strip())]

    @property
    def text(self):
        return "\n\n".join(text for _, text in self.paragraphs) + "\n"

    def word_at(self, position):
        """The paragraph's number, and how many of its words end at or before a position."""
        starts = accumulate((len(text) + 2 for _, text in self.paragraphs), initial=0)
        for (number, text), start in zip(self.paragraphs, starts):
            if start <= position < start + len(text):
                return number, sum(word.end() <= position - start for word in WORD.finditer(text))
        return None

    def restyle(self, style):
        self.paragraphs = [(number, style(text).rstrip("\n")) for number, text in self.paragraphs]

    def edit(self, chance):
        place = chance.choice([n for n, (_, text) in enumerate(self.paragraphs) if "Chapter" not in text])
        number, text = self.paragraphs[place]
        match chance.randrange(5):
            case 0:
                self.paragraphs.insert(place, (next(self.numbers), chance.choice(EXTRAS)))
            case 1:
                del self.paragraphs[place]
            case 2:
                self.paragraphs[place] = number, f"{text} A gull cried overhead."
            case 3:
                self.restyle(lambda text: rewrapped(text, chance.choice([60, 72])))
            case 4:
                self.restyle(curled)


def any_correction(chance, library, step):
    analysis = library.analysis("quay.txt")
    tokens, (one, other) = analysis.reading.tokens, chance.sample(ALIASES, 2)
    quote, reference, event = map(
        chance.choice, (analysis.cast.quotes, analysis.cast.references, analysis.events)
    )
    spoken, said = int(tokens.start[quote.start_token]), int(tokens.start[event.token])
    return chance.choice(
        [
            Correction("merge", (one, other)),
            Correction("split", (one,)),
            Correction("drop", (one,)),
            Correction("rename", (one, f"Person {step}")),
            Correction("pronouns", (one,), value="they"),
            Correction("speaker", (one,), spoken),
            Correction("speaker", (), spoken),
            Correction("addressee", (one,), spoken),
            Correction("mention", (one,), int(tokens.start[reference.head_token])),
            Correction("tie", (one, other), value=chance.choice(["cousin", "master"])),
            Correction("plot", (one, other), said, value="rescue"),
            Correction("edge", (one, other), said, value="greet"),
        ]
    )


def check_effect(library, correction):
    action, names, position = correction.action, correction.names, correction.position
    if action in ("merge", "split", "drop"):
        return  # what they do shows in the others, and in the comparison after an undo
    cast = {alias for member in library.cast() for alias in member.aliases}
    if not cast.issuperset(set(names) & set(ALIASES)):
        return  # an edit has removed the alias that was typed, and they go by another
    ids = tuple(library.character(name).id for name in names)
    if action == "speaker":
        assert quote_at(library, position).speaker == next(iter(ids), None)
    elif action == "addressee":
        assert quote_at(library, position).addressees == ids
    elif action == "mention":
        assert ids in [r.characters for r in library.analysis().cast.references if r.reason == "a correction"]
    elif action == "rename":
        assert library.character(names[0]).name == names[1]
    elif action == "pronouns":
        assert library.character(names[0]).pronouns == "they"
    elif action == "tie":
        assert correction.value in {tie.kind for tie in library.ties(*names)}
    elif action == "plot":
        assert ids in {(e.source_id, e.target_id) for e in library.plot() if e.kind == "rescue"}
    else:
        assert ids in {(e.source_id, e.target_id) for e in library.edges(verbs=["greet"])}


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_correction_applies_to_its_own_words_or_is_marked(library, tmp_path, seed):
    chance, draft, meant = random.Random(seed), Draft(QUAY), {}
    (tmp_path / "clean").mkdir()
    clean = talegraph.open(shutil.copy(library.path, tmp_path / "clean"))
    undone = 0
    for step in range(24):
        roll, saved = chance.random(), library.corrections()
        if roll < 0.2:
            draft.edit(chance)
            for each in library, clean:
                redraft(each, draft.text)
        elif saved and (roll < 0.35 or step == 23):
            number, before = chance.choice(saved).number, contents(library.path)
            try:
                library.undo(number)
            except DependentsError:
                assert (contents(library.path), library.corrections()) == (before, saved)
                library.undo(number, dependents=chance.choice(["undo", "keep"]))
            check_equals_the_rest_alone(library, clean, tmp_path)
            undone += 1
        else:
            try:
                [new] = library.correct(any_correction(chance, library, step)).corrections
            except TalegraphError:
                assert library.corrections() == saved
            else:
                meant[new.number] = new.correction.position and draft.word_at(new.correction.position)
        for each in library.corrections():
            if not each.lapsed:
                position = each.correction.position
                assert (position and draft.word_at(position)) == meant[each.number]
                check_effect(library, each.correction)
    assert undone and len(meant) > 3


def check_equals_the_rest_alone(library, clean, tmp_path):
    """Those that a later one replaces, or whose people it drops, acted in their turn and so are given too."""
    fresh = talegraph.open(shutil.copy(clean.path, tmp_path / "fresh.tale"))
    refused = ()
    for saved in library.corrections():
        if not re.match("its words are no|its character was|the story never", saved.lapsed):
            refused += fresh.correct(saved.correction, skip_faulty=True).refused * (not saved.lapsed)
    if refused:  # it could not be typed now, as a split of someone's only alias; so build with them as saved
        shutil.copy(library.path, fresh.path)
        talegraph.build(tmp_path / "quay.txt", fresh.path, reread=True, workers=1, page=False)
    assert contents(fresh.path)["quay.txt"][1:] == contents(library.path)["quay.txt"][1:]


def any_other_correction(chance, library):
    """Of the kinds that `any_correction` lacks, mostly about what was found."""
    book, (one, other) = library.analysis("quay.txt"), chance.sample(ALIASES, 2)
    starts, tie, edge = book.reading.tokens.start, chance.choice(book.ties), chance.choice(book.relations)
    spoken, said = int(starts[chance.choice(book.cast.quotes).start_token]), edge.start
    return chance.choice(
        [
            Correction("merge", (one, other), value="The Two"),
            Correction("add", ("the boat",)),
            Correction("narrator", (one,)),
            Correction("no-speech", (), spoken),
            Correction("speech", (one,), edge.start, end=edge.end),
            Correction("mention", (), int(starts[chance.choice(book.cast.references).head_token])),
            Correction("no-tie", (tie.source, tie.target)),
            Correction("no-edge", (edge.source, edge.target), said),
            Correction("plot", (one, other), said, value=chance.choice(["marry", "kill"])),
            Correction("scene", (), said),
            Correction("present", (one,), said),
            Correction("setting", ("The Inn",), said),
            Correction("unsure", ("a question",), value="tie"),
        ]
    )


@pytest.mark.parametrize("seed", range(SEEDS))
def test_redoing_only_what_is_touched_gives_what_a_fresh_build_does(library, tmp_path, monkeypatch, seed):
    """Whether the stages' results are in memory, in the library, partly lost, or not there at all."""
    chance, made = random.Random(seed), set()
    if seed % 2:
        (tmp_path / "harbour.txt").write_text(HARBOUR, encoding="utf-8")
        library = talegraph.build(tmp_path / "harbour.txt", library.path, series=True, workers=1, page=False)
    readings = {book.document.id: book.reading for book in library.analyses()}
    monkeypatch.setattr(reader, "read", lambda document, **_: readings[document.id])
    texts = [tmp_path / id_ for id_ in readings]
    for step in range(20):
        if chance.random() < 0.3:
            library = talegraph.open(library.path)
            with library.store.writing() as db:
                db.execute("DELETE FROM derived WHERE rowid % 7 = ?", [chance.randrange(14)])
        with suppress(TalegraphError):
            if (saved := library.corrections()) and chance.random() < 0.25:
                library.undo(chance.choice(saved).number, dependents="keep")
            else:
                new = any_correction(chance, library, step), any_other_correction(chance, library)
                report = library.correct(chance.choice(new), document="quay.txt")
                made.add(report.corrections[0].correction.action)
        copy = shutil.copy(library.path, tmp_path / "fresh.tale")
        with monkeypatch.context() as patch:
            patch.setattr(Recaller, "__call__", staticmethod(afresh))
            patch.setattr(Recaller, "save", lambda _: None)
            fresh = talegraph.build(texts, copy, reread=True, workers=1, page=False)
        assert contents(library.path) == contents(fresh.path)
        assert library.corrections() == fresh.corrections()
        assert library.relationships() == fresh.relationships()
        assert library.compare() == fresh.compare()
    assert len(made) > 5


def test_fifty_corrections_outlive_a_revision_of_a_real_novel(shared, tmp_path):
    novel = shared / "data" / "novels" / "32032_second_variety.txt.xz"
    outlive_a_revision(lzma.decompress(novel.read_bytes()).decode(), tmp_path)


def outlive_a_revision(text, folder, seed=0):
    chance, draft = random.Random(seed), Draft(text.replace("\r", "").translate(str.maketrans("“”’", '""\'')))
    (folder / "novel.txt").write_text(draft.text, encoding="utf-8")
    library = talegraph.build(folder / "novel.txt", folder / "novel.tale", page=False)
    analysis, leads = library.analysis(), [member.name for member in library.cast()[:4]]
    starts, cast = analysis.reading.tokens.start.tolist(), analysis.cast
    pronouns = [each for each in cast.references if each.form == "pronoun"]
    quotes, edges = chance.sample(cast.quotes, 25), chance.sample(analysis.relations, 10)
    corrections = [
        *(Correction("speaker", (chance.choice(leads),), starts[q.start_token]) for q in quotes[:20]),
        *(Correction("addressee", (chance.choice(leads),), starts[q.start_token]) for q in quotes[20:]),
        *(
            Correction("mention", (chance.choice(leads),), starts[r.head_token])
            for r in chance.sample(pronouns, 12)
        ),
        *(
            Correction("no-edge", (r.source, r.target), starts[analysis.events[r.event].token])
            for r in edges[:8]
        ),
        Correction("plot", tuple(leads[:2]), edges[8].start, value="rob"),
        Correction("tie", tuple(leads[1:3]), edges[9].start, value="cousin"),
        Correction("rename", (leads[0], "The Lead")),
        Correction("pronouns", (leads[3],), value="they"),
        Correction("narrator", (leads[0],)),
    ]
    saved = library.correct(*corrections).corrections
    meant = {s.number: draft.word_at(s.correction.position) for s in saved if s.correction.position}
    assert (len(saved), [each for each in saved if each.lapsed]) == (50, [])

    story = [n for n, (_, text) in enumerate(draft.paragraphs) if text.rstrip('"').endswith((".", "?", "!"))]
    shifts, gone = {}, set()
    for place in sorted(chance.sample(story, len(draft.paragraphs) // 10), reverse=True):
        number, text = draft.paragraphs[place]
        opened, closed = (number, f"A long time passed. {text}"), (number, f"{text} Then all was still.")
        edited = chance.choice([[], [opened], [closed], [(-1, '"Yes."'), (number, text)]])
        draft.paragraphs[place : place + 1] = edited
        shifts[number] = 4 * (edited == [opened])
        gone |= set() if edited else {number}
    draft.restyle(lambda text: curled(rewrapped(text, 57)))
    report = redraft(library, draft.text)

    lost = {number for number, (paragraph, _) in meant.items() if paragraph in gone}
    assert {(each.number, each.lapsed) for each in report.lapsed} == {
        (number, "its words are no longer in the text") for number in lost
    }
    for each in library.corrections():
        if each.number in meant.keys() - lost:
            paragraph, word = meant[each.number]
            assert draft.word_at(each.correction.position) == (paragraph, word + shifts.get(paragraph, 0))
    return len(lost)
