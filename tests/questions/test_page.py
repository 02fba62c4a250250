"""The examples of docs/questions.md print what the page shows."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

from libraries import run

PAGE = Path(__file__).parents[2] / "docs" / "questions.md"


def test_the_examples_run(tmp_path, monkeypatch, example):
    shutil.copytree(example.parent, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```console\n\$ talegraph (.*?)\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    assert examples
    for command, shown in examples:
        result = run(*shlex.split(command))
        assert result.exit_code == 0 and result.stdout.startswith(shown)
    outcome = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed
