"""Joins the client's modules into one classic script, as a page on disk cannot load modules."""

import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "client"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+)\.js";\n', re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(r"^ *(/\*\*(?:[^*]|\*(?!/))*\*/\n|//.*\n)|^ +|^export ", re.MULTILINE)


@cache
def bundle(entry: str = "main") -> str:
    """The modules share one scope, so their top-level names must differ; a test checks that they do."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in modules:
            source = (FOLDER / f"{name}.js").read_text(encoding="utf-8")
            for imported in _IMPORT.findall(source):
                add(imported)
            modules[name] = _COMMENT_OR_INDENT.sub("", _IMPORT.sub("", source))

    add(entry)
    return f'(() => {{\n"use strict";\n{"".join(modules.values())}}})();\n'
