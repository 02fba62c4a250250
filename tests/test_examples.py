"""Each page's examples run in order, in a folder with the example story and its library."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from libraries import run

import talegraph
from talegraph.models import sbert

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def examples_in(page):
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, shown = example.partition("\n")
            yield shlex.split(command, comments=True), shown


@pytest.fixture(scope="module")
def ferry(tmp_path_factory, example):
    return talegraph.build(example, tmp_path_factory.mktemp("ferry") / "ferry.tale").path


@pytest.fixture
def desk(ferry, example, tmp_path, monkeypatch):
    shutil.copytree(example.parent, tmp_path / "examples")
    shutil.copy(ferry, tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(examples_in(page))], ids=lambda page: page.name
)
def test_console_examples_run_and_print_what_is_shown(page, desk):
    for (program, *arguments), shown in examples_in(page):
        assert program == "talegraph"
        if {"paper", "--groups"} & set(arguments) and sbert.cached_copy(sbert.REPOSITORY) is None:
            continue
        result = run(*arguments)
        assert result.exit_code == 0, (arguments, result.stderr)
        assert not shown or doctest.OutputChecker().check_output(shown, result.stdout, FLAGS), result.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


@pytest.mark.parametrize("page", [p for p in PAGES if ">>> " in p.read_text("utf-8")], ids=lambda p: p.name)
def test_python_examples_run_and_give_what_is_shown(page, desk):
    outcome = doctest.testfile(str(page), module_relative=False, optionflags=FLAGS, encoding="utf-8")
    assert outcome.attempted and not outcome.failed
