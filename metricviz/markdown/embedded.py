"""Finds directives and roles in a page that another Markdown renders, and leaves the rest alone.

This is a scan of lines, as markdown-it would read the indented body of an admonition as code.
"""

import difflib
import re
import textwrap
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from metricviz.markdown.fences import CODE, OPENING, closes, find_end

#: A near miss of one of these is a typo. A name that is like another of ours may be the host's own.
_GUESSED = (
    *("figure", "steps", "step", "formula", "controls", "quiz", "exercise", "solution", "report"),
    *("dropdown", "note", "tip"),
)
_CONTAINER = re.compile(r"(!!!|\?\?\?\+?|===|[-*+:]|\d+[.)]|\[\^.*\]:)\s")
_INLINE = re.compile(
    r"\\.|<!--.*?-->|(?:\{(?P<role>[\w:-]+)\})?(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`)", re.DOTALL
)


@dataclass(frozen=True)
class Piece:
    kind: str  # "other", "directive" or "role"
    text: str
    line: int  # from 0
    indent: str = ""


def _prose(text: str, line: int, roles: Collection[str]) -> Iterator[Piece]:
    done = 0
    for match in _INLINE.finditer(text):
        if match["role"] in roles:
            yield Piece("other", text[done : match.start()], line)
            yield Piece("role", match[0], line + text.count("\n", 0, match.start()))
            done = match.end()
    yield Piece("other", text[done:], line)


def _is_ours(name: str, directives: Collection[str]) -> bool:
    return name in directives or bool(difflib.get_close_matches(name, _GUESSED, 1, 0.8))


def scan(text: str, directives: Collection[str], roles: Collection[str]) -> Iterator[Piece]:
    lines = re.findall(r".*\n|.+", text)
    bodies = [0]  # the indents at which prose may stand here
    i = 0
    while i < len(lines):
        line = lines[i].strip()
        indent = lines[i][: len(lines[i]) - len(lines[i].lstrip())]
        depth = len(indent.expandtabs(4))
        while line and depth < bodies[-1] - 2:
            bodies.pop()
        rest = (lines[j].strip() for j in range(i + 1, len(lines)))
        opening, count = OPENING.match(line), 1
        if not line or depth >= bodies[-1] + 4:
            yield Piece("other", lines[i], i)
        elif opening and _is_ours(opening["name"], directives):
            count += sum(find_end(opening["fence"], rest))
            yield Piece("directive", textwrap.dedent("".join(lines[i : i + count])), i, indent)
        elif (code := CODE.match(line)) or (line.startswith("<!--") and "-->" not in line):
            ends = (closes(each, code[0]) if code else "-->" in each for each in rest)
            count += next((n for n, ended in enumerate(ends, 1) if ended), len(lines))
            yield Piece("other", "".join(lines[i : i + count]), i)
        else:
            bodies += [bodies[-1] + 4] if _CONTAINER.match(line) else []
            yield from _prose(lines[i], i, roles)
        i += count
