import re
import shlex
import shutil
from pathlib import Path

from libraries import run

import talegraph

PAGE = Path(__file__).parents[2] / "docs" / "cast.md"


def test_the_commands_in_the_manual_run(tmp_path, monkeypatch, example):
    shutil.copytree(example.parent, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for command in re.findall(r"^    talegraph (.+)$", PAGE.read_text("utf-8"), re.MULTILINE):
        result = run(*shlex.split(command))
        assert result.exit_code == 0, f"{command}: {result.stderr}"
    names = {member.name for member in talegraph.open("ferry.tale").cast()}
    assert {"Daniel Holloway", "the usher"} <= names
    assert "Dr. Amory" not in names
