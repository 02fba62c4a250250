import shutil

import pytest
from libraries import HARBOUR, MILL, library_of, run

from talegraph.errors import MissingPartError
from talegraph.pipeline import versions
from talegraph.reader.network import SHIPPED_MODEL


def test_the_digest_changes_with_any_weights_and_with_nothing_else(tmp_path):
    (tmp_path / "cast").mkdir()
    digests = []
    for name in ("encoder.onnx", "cast/speakers.scorer.json", "cast/speakers.py"):
        for content in ("1", "2"):
            (tmp_path / name).write_text(content)
            digests.append(versions.weights_digest.__wrapped__(tmp_path, tmp_path))
    assert len(set(digests[:4])) == 4 and len(set(digests[3:])) == 1


def test_a_later_version_redoes_every_document_once_and_only_in_a_build(tmp_path, monkeypatch):
    library = library_of(tmp_path, {"a.txt": HARBOUR, "b.txt": MILL})
    before = library.versions("a.txt")
    (tmp_path / "texts/b.txt").unlink()
    monkeypatch.setattr(versions, "__version__", "9.0")
    library.rename("Martha", "Matty")
    assert library.analysis("a.txt").versions == before
    assert library.versions("b.txt").talegraph == f"{before.talegraph}, revised by 9.0"
    report = library_of(tmp_path, {}).report
    assert (report.read, report.redone) == ([], ["a.txt", "b.txt"])
    assert library.versions("b.txt").talegraph == "9.0" and library.character("Martha").name == "Matty"
    assert library_of(tmp_path, {}).report.redone == []


def test_another_reader_is_used_recorded_and_remembered(tmp_path):
    library = library_of(tmp_path, {"a.txt": HARBOUR})
    shipped, tags = library.versions(), library.analysis().reading.tokens.tags
    folder = shutil.copytree(SHIPPED_MODEL, tmp_path / "ysoldes reader")
    pieces = (folder / "vocab.txt").read_text("utf-8").splitlines()
    (folder / "vocab.txt").write_text("\n".join(pieces[:1000] + pieces[:999:-1]) + "\n", "utf-8")
    assert "Redid 1 document" in run("build", library.path, "--reader", folder).stdout
    assert library.versions() != shipped and library.analysis().reading.tokens.tags != tags
    assert library_of(tmp_path, {}).report.redone == []
    assert b"ysolde" not in library.path.read_bytes()
    shutil.rmtree(folder)
    with pytest.raises(MissingPartError, match="another reader"):
        library_of(tmp_path, {})
    with pytest.raises(MissingPartError, match=r"no encoder\.onnx"):
        library_of(tmp_path, {}, reader=folder)
    assert library_of(tmp_path, {}, reader="default").versions() == shipped
