"""Marks each link to a footnote for client/extras/sidenote.js, which shows the note beside its line."""

from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import render_footnote_ref

from metricviz.markdown.parsing import with_lines


def _link(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    html = render_footnote_ref(renderer, tokens, index, options, env)
    return html.replace("<a ", '<a class="mv-sidenote-link" ', 1)


def _number(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """The same each time that a note is cited. The plugin would write [1:1] the second time."""
    return f"[{tokens[index].meta['id'] + 1}]"


def _place_inline_notes(state: StateCore) -> None:
    """The plugin moves `^[a note]` to the end without its line, which a message about it needs."""
    if not state.env.get("footnotes", {}).get("list"):
        return
    lines = {each.meta["id"]: line for each, line in with_lines(state.tokens) if each.type == "footnote_ref"}
    for token in state.tokens:
        if token.type == "footnote_open" and token.meta["id"] in lines:
            line = lines[token.meta["id"]]
            token.map = [line, line + 1]


def sidenotes_plugin(md: MarkdownIt) -> None:
    md.add_render_rule("footnote_ref", _link)
    md.add_render_rule("footnote_caption", _number)
    md.core.ruler.after("footnote_tail", "place_inline_notes", _place_inline_notes)
