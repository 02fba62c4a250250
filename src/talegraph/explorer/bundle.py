"""The files in web/ as one script and one style sheet, so that the page needs neither Node nor a server.

Browsers load no modules from disk, so each module becomes a function that returns its exports. Only named
imports and exported declarations are understood, and modules may not import each other in a circle.
"""

import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from posixpath import dirname, join, normpath

WEB = Path(__file__).parent / "web"
_STYLES = ("theme", "elements", "page", "graph", "charts", "text", "findings", "story", "print")
# Each begins a line. To start the patterns with the word, and not with "^", makes them far quicker.
_IMPORT = re.compile(r'import (?<![^\n]import )(\{[^}]*\}) from "(.+)";')
_EXPORT = re.compile(r"export (?<![^\n]export )((?:async function|function|class|const) (\w+))")


@cache
def style() -> str:
    return "".join((WEB / "styles" / f"{name}.css").read_text("utf-8") for name in _STYLES)


@cache
def script() -> str:
    sources = {
        path.relative_to(WEB).as_posix(): path.read_text("utf-8") for path in sorted(WEB.rglob("*.js"))
    }
    needs = {
        name: [_beside(name, path) for _, path in _IMPORT.findall(code)] for name, code in sources.items()
    }
    modules = (_as_function(name, sources[name]) for name in TopologicalSorter(needs).static_order())
    return "const modules = {};\n" + "".join(modules)


def _beside(module: str, path: str) -> str:
    return normpath(join(dirname(module), path))


def _as_function(name: str, code: str) -> str:
    def import_(match: re.Match[str]) -> str:
        return f'const {match[1].replace(" as ", ": ")} = modules["{_beside(name, match[2])}"];'

    exports = ", ".join(export for _, export in _EXPORT.findall(code))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(import_, code))
    return f'modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'
