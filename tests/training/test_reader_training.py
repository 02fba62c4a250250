import subprocess
import sys

import pytest

from talegraph.reader import read
from talegraph.reader.network import SHIPPED_MODEL, Network
from talegraph.sources.formats.plain import parse_text
from training.reader import corpora, evaluate
from training.reader.label import label


def test_coreference_scores_match_a_case_worked_by_hand():
    tallies = evaluate.Tally(), evaluate.Tally(), evaluate.Tally()
    evaluate.score_clusters([set("ab"), set("cd")], [set("abc"), set("d")], *tallies)
    assert [round(tally.f1, 1) for tally in tallies] == [50.0, 70.6, 73.3]


def test_the_shipped_reader_reaches_its_floors(shared, request):
    folders = {"--litbank": "litbank/dev", "--ewt": "ud-ewt", "--semcor": "semcor"}
    options = [part for option, name in folders.items() for part in (option, shared / "data" / name)]
    command = [sys.executable, "-m", "training.reader.evaluate", *options]
    done = subprocess.run(command, cwd=request.config.rootpath, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.filterwarnings("ignore")
def test_a_new_encoder_learns_a_story_that_a_teacher_labelled(tmp_path):
    pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    from training.reader.export import export
    from training.reader.train import parse_options, train

    story = 'Nora rowed her brother home.\n\n"You are late," she said.'
    (tmp_path / "story.txt").write_text(story)
    label([tmp_path / "story.txt"], tmp_path / "silver" / "story.jsonl.xz", SHIPPED_MODEL, SHIPPED_MODEL)
    (lesson,) = corpora.read_silver(tmp_path / "silver")
    config = transformers.BertConfig(
        hidden_size=32, num_hidden_layers=2, num_attention_heads=2, intermediate_size=32
    )
    transformers.BertModel(config).save_pretrained(tmp_path / "blank")
    options = [
        "--encoder",
        tmp_path / "blank",
        "--silver",
        tmp_path / "silver",
        "--steps",
        120,
        "--rate",
        0.01,
    ]
    train(parse_options([str(part) for part in [tmp_path / "checkpoint", *options]]))
    export(tmp_path / "checkpoint", tmp_path / "model")

    pupil = read(parse_text(story), network=Network(tmp_path / "model"))
    assert pupil.tokens.upos.tolist() == lesson.tokens["upos"].tolist()
    assert pupil.tokens.heads == lesson.tokens["head"].tolist()
    assert pupil.mentions.start_token.tolist() == lesson.mentions[:, 0].tolist()
