"""Limits on nesting. At its own limit markdown-it drops the rest of the page, so ours come first."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from metricviz.markdown.parsing import line_text, warn

DEEPEST = 100


def _block_limit(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if state.level <= DEEPEST:
        return False
    outdented = (n for n in range(start + 1, end) if state.isEmpty(n) or state.sCount[n] < state.blkIndent)
    state.line = next(outdented, end)
    token = state.push("code_block", "code", 0)
    token.content = "\n".join(line_text(state, n) for n in range(start, state.line))
    warn(
        state.env,
        start,
        f"this is nested more than {DEEPEST} levels deep (a list counts as two), "
        "so it is shown as typed. Nest it less.",
    )
    return True


def _inline_limit(state: StateInline, silent: bool) -> bool:
    if state.level > DEEPEST:
        raise RecursionError
    return False


def _parse_inlines(state: StateCore) -> None:
    for token in state.tokens:
        if token.type != "inline":
            continue
        try:
            token.children = state.md.inline.parse(token.content, state.md, state.env, [])
        except RecursionError:
            token.children = [Token("text", "", 0, content=token.content)]
            warn(
                state.env,
                token.map[0] if token.map else 0,
                f"more than {DEEPEST} brackets are open at once here, so the paragraph is shown as typed. "
                "Close them, or put them in `code`.",
            )


def nesting_plugin(md: MarkdownIt) -> None:
    md.options["maxNesting"] = 2 * DEEPEST
    md.block.ruler.before("table", "block_limit", _block_limit)
    md.inline.ruler.before("text", "inline_limit", _inline_limit)
    md.core.ruler.at("inline", _parse_inlines)
