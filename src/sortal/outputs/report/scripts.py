"""Joins a page's JavaScript modules into one script, since one file can import nothing.

Each module runs once, in a scope of its own, after those that it imports. They may use
`import { a, b } from "./file.js";` and `export` before `const`, `function` or `class`.
"""

import posixpath
import re
from collections.abc import Callable
from graphlib import TopologicalSorter

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function) (\w+))", re.MULTILINE)


def joined_modules(entry: str, read: Callable[[str], str]) -> str:
    """`read` gives the text of a module, by its path."""
    bodies: dict[str, str] = {}
    order = TopologicalSorter[str]()

    def add(path: str) -> None:
        def link(found: re.Match[str]) -> str:
            needed = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
            order.add(path, needed)
            if needed not in bodies:
                add(needed)
            return f'const {found[1]} = modules["{needed}"];'

        bodies[path] = source = read(path)
        exported = ", ".join(_EXPORT.findall(source))
        bodies[path] = f"{_IMPORT.sub(link, _EXPORT.sub('', source))}return {{ {exported} }};"

    add(entry)
    wrapped = (
        f'modules["{path}"] = await (async () => {{\n{bodies[path]}\n}})();\n'
        for path in order.static_order()
    )
    return "\n".join(["const modules = {};", *wrapped])
