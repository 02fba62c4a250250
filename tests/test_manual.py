"""The pages on commands, the Python API, the methods and the library file say what the product does.

Run this file as a script to write docs/commands.md from the real help.
"""

import re
from collections import Counter
from pathlib import Path

import typer.main
from libraries import HARBOUR, library_of

import talegraph
from talegraph.cli import create_app

DOCS = Path(__file__).parent.parent / "docs"
INTRODUCTION = """# Commands

This page is made from the commands' own help by `python tests/test_manual.py`.

A character is found by any alias, in any case. A document is found by its id, title or file name. Results go
to standard output; progress and errors go to standard error. The exit status is 0 on success, 1 after an
error, 2 for a wrong option and 130 after Ctrl-C.
"""


def commands():
    return typer.main.get_command(create_app()).commands


def describe(parameter):
    """A parameter's row. Typer's own layout changes from release to release, so it is not used."""
    if parameter.param_type_name == "argument":
        name = (parameter.metavar or parameter.name.upper()).strip("[].") + "..." * (parameter.nargs == -1)
        name = name if parameter.required else f"[{name}]"
    else:
        name = ", ".join(sorted(parameter.opts, key=len) + parameter.secondary_opts)
        name += "" if parameter.is_flag else f" {parameter.metavar or parameter.name.upper()}"
    assert parameter.help, f"{name} has no help"
    return name, parameter.help + (f" Default: {parameter.default}." if parameter.default else "")


def commands_page():
    def table(rows):
        cells = ("| `{}` | {} |".format(*(cell.replace("|", r"\|") for cell in row)) for row in rows)
        return ["\n| Argument or option | Meaning |", "|---|---|", *cells] if rows else []

    uses = Counter(describe(parameter) for command in commands().values() for parameter in command.params)
    shared = [row for row, count in uses.items() if count > 2 and row[0].startswith(("-", "LIBRARY"))]
    lines = [INTRODUCTION, "| Command | What it does |", "|---|---|"]
    lines += [f"| [`{name}`](#{name}) | {c.help.splitlines()[0]} |" for name, c in commands().items()]
    lines += ["\n## Shared options\n\nEach command's usage line has those that it takes.", *table(shared)]
    for name, command in commands().items():
        rows = [describe(parameter) for parameter in command.params]
        usage = [row[0] for row in rows if not row[0].startswith("-")]
        usage += [f"[{row[0].split()[0].rstrip(',')}]" for row in rows if row in shared and row[0][0] == "-"]
        lines += [
            f"\n## {name}\n",
            f"    talegraph {name} {' '.join(usage)}\n",
            command.help.replace("\b\n", ""),
        ]
        lines += table([row for row in rows if row not in shared])
    return "\n".join(lines) + "\n"


def test_the_page_on_commands_is_current():
    assert (DOCS / "commands.md").read_text("utf-8") == commands_page(), "run python tests/test_manual.py"


def test_every_public_method_is_in_the_manual():
    page = (DOCS / "python.md").read_text("utf-8")
    assert [
        name for name in dir(talegraph.Library) if name[0] != "_" and not re.search(rf"[.`]{name}\b", page)
    ] == []


def test_the_modules_that_the_methods_name_exist():
    modules = re.findall(r"`(\w+/(?:\w+\.py)?)`", (DOCS / "methods.md").read_text("utf-8"))
    package = Path(talegraph.__file__).parent
    assert modules and [name for name in modules if not (package / name).exists()] == []


def test_the_scripts_that_the_manual_names_exist():
    pages = " ".join(page.read_text("utf-8") for page in DOCS.rglob("*.md"))
    files = re.findall(r"\b((?:benchmarks|training|scripts)/[\w/]+)\.py", pages)
    modules = re.findall(r"python -m ((?:benchmarks|training)\.[\w.]+)", pages)
    paths = [DOCS.parent / name.replace(".", "/") for name in files + modules]
    assert files and modules
    assert [p for p in paths if not p.with_suffix(".py").exists() and not (p / "__main__.py").exists()] == []


def test_the_sql_examples_run(tmp_path, example):
    store = library_of(tmp_path, {"harbour.txt": HARBOUR}).store
    queries = re.findall(r"```sql\n(.*?)```", (DOCS / "library-file.md").read_text("utf-8"), re.DOTALL)
    plot, ties = map(talegraph.build(example, tmp_path / "ferry.tale", page=False).store.rows, queries[:2])
    assert [(row[0], row[-1]) for row in plot if row[2] == "marry"] == [
        (4, "Margaret married Edwin in October.")
    ]
    assert {"brother", "sister"} & {row[1] for row in ties if "Daniel" in row}
    mentions, speech, deeds, edges, speakers = map(store.rows, queries[2:])
    assert mentions[0] == ("harbour.txt", HARBOUR.index("Anna Reed"), "Anna Reed")
    assert sorted(speech) == [("Anna Reed", "Tom Baker", 1), ("Tom Baker", "Anna Reed", 1)]
    assert [deed[0] for deed in deeds] == ["help", "kiss", "help"] and deeds[1][1:] == (
        2,
        "Clara kissed Tom.",
    )
    assert (edges[0][0], speakers[0][0]) == ("Anna Reed", "Anna Reed")


if __name__ == "__main__":
    (DOCS / "commands.md").write_text(commands_page(), "utf-8")
