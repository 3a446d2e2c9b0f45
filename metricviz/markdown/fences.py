"""Directives, in MyST's spelling: a fence of colons or backticks, then {name}."""

import re
from collections.abc import Iterable
from functools import partial

from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore

from metricviz.errors import Mistake, Mistakes, Place, unknown
from metricviz.markdown.nodes import OFF, ON, Directive, Syntax
from metricviz.markdown.parsing import line_place, line_text

OPENING = re.compile(r"(?P<fence>:{3,}|`{3,}|~{3,})\s*\{\s*(?P<name>[\w:-]+)\s*\}\s*(?P<argument>.*)")
CODE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}")
OPTION = re.compile(r":([\w-]+):\s*(.*)")


def closes(line: str, fence: str) -> bool:
    return len(line) >= len(fence) and not line.strip(fence[0])


def find_end(fence: str, lines: Iterable[str]) -> tuple[int, bool]:
    """How many of the following (stripped) lines are inside, and whether a closing fence comes next."""
    inside, code = 0, ""
    for line in lines:
        opening = OPENING.match(line)
        if closes(line, fence) and not (code and closes(line, code) and code[0] != fence[0]):
            if not code or code[0] == fence[0]:
                return inside, True
        elif code:
            code = "" if closes(line, code) else code
        elif opening and opening["fence"].startswith(fence):
            break
        elif start := CODE.match(line):
            code = start[0]
        inside += 1
    return inside, False


def unclosed(fence: str, name: str, place: Place) -> Mistake:
    return Mistake(
        f'the {{{name}}} directive is never closed. End it with a line "{fence}". '
        "If it holds another directive, give it a longer fence than that one.",
        place,
    )


def _add_option(
    directive: Directive, name: str, value: str, syntax: Syntax | None, place: Place, mistakes: Mistakes
) -> None:
    if syntax and name not in syntax.options:
        raise unknown("option", name, syntax.options)
    if name in directive.places:
        raise Mistake(f'the option "{name}" is given twice. Keep one.')
    directive.places[name] = place
    if syntax and name in syntax.flags:
        word = value.strip("\"'").lower()
        if word in OFF:
            return
        if word not in ON:
            mistakes.warn(f'":{name}:" is on or off, and "{value}" counts as on. Write true or false.', place)
    directive.options[name] = value


def _parse_body(state: StateBlock, start: int, end: int) -> None:
    """In a list or a quote, markdown-it stops at a line that is not indented. The fences hold it too."""
    line_max, indent = state.lineMax, state.blkIndent
    state.lineMax = end
    while start < end:
        state.md.block.tokenize(state, start, end)
        start = state.line
        if start < end:
            state.blkIndent = state.sCount[start] = max(state.sCount[start], 0)
    state.lineMax, state.blkIndent = line_max, indent


def directive_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text, place = partial(line_text, state), partial(line_place, state.env)
    if state.is_code_block(start):
        return False
    opening, mistakes = OPENING.match(text(start)), state.env["mistakes"]
    if not opening and not text(start).startswith(":::"):
        return False
    if silent:
        return True
    state.line = start + 1
    if not opening:
        stray = "this fence closes nothing. Remove it, or make the outer fence longer than the inner one."
        malformed = 'a directive\'s name goes in braces, as in ":::{note}".'
        if not (state.env.get("unbalanced") and closes(text(start), ":::")):
            mistakes.append(Mistake(stray if closes(text(start), ":::") else malformed, place(start)))
        state.env["unbalanced"] = True
        return True

    inside, closed = find_end(opening["fence"], map(text, range(start + 1, end)))
    last = start + 1 + inside
    directive = Directive(opening["name"], opening["argument"], place(start))
    syntax = state.env["syntax"].get(directive.name)
    if not closed:
        mistakes.append(unclosed(opening["fence"], directive.name, place(start)))
        state.env["unbalanced"] = True
    if syntax is None:
        mistakes.append(
            Mistake(unknown("directive", directive.name, state.env["syntax"]).message, place(start))
        )

    body = start + 1
    while body < last and (option := OPTION.fullmatch(text(body))):
        with mistakes.at(place(body)):
            _add_option(directive, option[1], option[2], syntax, place(body), mistakes)
        body += 1
    directive.has_body = any(map(text, range(body, last)))

    state.push("directive_open", "", 1).meta = {"directive": directive if syntax else None}
    if (syntax or Syntax()).titled:
        title = state.push("inline", "", 0)
        title.content, title.map, title.children = directive.argument, [start, start + 1], []
    state.push("directive_body", "", 0)
    directive.parent = state.env.get("inside")
    directive.siblings.append(directive)
    if syntax and syntax.raw:
        directive.text = state.getLines(body, last, state.sCount[start], False)
    else:
        state.env["inside"] = directive
        _parse_body(state, body, last)
        state.env["inside"] = directive.parent
    state.push("directive_close", "", -1)
    state.line = last + closed
    return True


def check_code_fences(state: StateCore) -> None:
    """CommonMark lets an unclosed fence swallow the rest of the page. Nobody means that."""
    for token in state.tokens:
        if (
            token.type == "fence"
            and token.map
            and token.map[1] - token.map[0]
            < token.content.removesuffix("\n").count("\n") + bool(token.content) + 2
        ):
            place = line_place(state.env, token.map[0])
            message = f'this code block is never closed. End it with a line "{token.markup}".'
            state.env["mistakes"].append(Mistake(message, place))
