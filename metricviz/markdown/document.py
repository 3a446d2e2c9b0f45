"""One piece of Markdown: parsed first, so that figures can be numbered, and then rendered."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from html import escape, unescape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from metricviz.errors import Mistakes, Place
from metricviz.markdown.fences import check_code_fences, directive_rule
from metricviz.markdown.math import DISPLAYED, math_plugin, mathml
from metricviz.markdown.nodes import BODY, TITLE, Directive, Heading, Host, Syntax

_RAW_URL = re.compile(
    r"""<!--.*?-->|(<(?:a|img|source|video|audio)\b[^>]*?\s(?:href|src)=)(["'])(.*?)\2""", re.DOTALL
)


def _highlight(code: str, language: str, _: str) -> str:
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        html = highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    except ClassNotFound:
        html = escape(code)
    return f'<pre class="highlight" tabindex="0"><code>{html}</code></pre>'


@cache
def _parser() -> MarkdownIt:
    md = MarkdownIt("commonmark", {"highlight": _highlight}).enable(["table", "strikethrough"])
    md.use(footnote_plugin).use(myst_role_plugin).use(math_plugin).use(anchors_plugin, max_level=6)
    md.block.ruler.before(
        "fence", "directive", directive_rule, {"alt": ["paragraph", "reference", "blockquote", "list"]}
    )
    md.core.ruler.after("block", "code_fences", check_code_fences)
    return md


def _replace(token: Token, html: str) -> None:
    token.type, token.content, token.nesting = "html_inline", html, 0


class Document:
    def __init__(
        self, text: str, start: Place, syntax: Mapping[str, Syntax], mistakes: Mistakes, inline: bool = False
    ) -> None:
        self.start, self.mistakes = start, mistakes
        self.env = {"file": start.file, "offset": start.line - 1, "syntax": syntax, "mistakes": mistakes}
        self.tokens = (_parser().parseInline if inline else _parser().parse)(text, self.env)
        self.directives: list[Directive] = [
            token.meta["directive"] for token in self.tokens if token.meta.get("directive")
        ]
        self.anchors = [str(token.attrs["id"]) for token in self.tokens if token.type == "heading_open"]
        self.headings: list[Heading] = []

    def _placed(self) -> Iterator[tuple[Token, Place]]:
        line = 0
        for block in self.tokens:
            line = block.map[0] if block.map else line
            for token in block.children if block.children is not None else [block]:
                breaks = token.content.count("\n") + token.type.endswith("break")
                yield token, Place(self.start.file, self.start.line + line)
                line += breaks

    def _raw_html(self, html: str, place: Place, host: Host) -> str:
        def rewrite(match: re.Match[str]) -> str:
            here = Place(place.file, place.line + html.count("\n", 0, match.start()))
            with self.mistakes.at(here):
                if match[1]:
                    url = host.link(unescape(match[3]), here)
                    return match[1].removesuffix("href=") if url is None else f'{match[1]}"{escape(url)}"'
            return match[0]

        return _RAW_URL.sub(rewrite, html)

    def _resolve(self, host: Host) -> None:
        """Turn everything that needs the host into plain HTML tokens."""
        open_directives: list[list[str]] = []
        for token, place in self._placed():
            with self.mistakes.at(place):
                if token.type == "directive_open":
                    open_directives.append(["", ""])
                    _replace(token, "")
                    html = host.directive(token.meta["directive"]) if token.meta["directive"] else ""
                    head, _, tail = html.partition(BODY)
                    token.content, _, middle = head.partition(TITLE)
                    open_directives[-1] = [tail + "\n", middle]
                elif token.type == "directive_body":
                    _replace(token, open_directives[-1].pop())
                elif token.type == "directive_close":
                    _replace(token, open_directives.pop()[0])
                elif token.type == "myst_role":
                    _replace(token, host.role(token.meta["name"], token.content.strip()))
                elif token.type in DISPLAYED:
                    _replace(token, mathml(token.content, DISPLAYED[token.type]))
                elif token.type in ("link_open", "image"):
                    name = "href" if token.type == "link_open" else "src"
                    url = host.link(str(token.attrs.pop(name)), place)
                    token.attrs.update({} if url is None else {name: url})
                    if name == "href" and (url or "").startswith("data:"):
                        token.attrs["download"] = ""
                elif token.type in ("html_block", "html_inline"):
                    token.content = self._raw_html(token.content, place, host)
                elif token.type in ("table_open", "table_close"):
                    opening = '<div class="mv-scroll" tabindex="0" role="group" aria-label="Table"><table>'
                    _replace(token, opening if token.nesting > 0 else "</table></div>\n")

    def render(self, host: Host, lift_title: bool = False) -> str:
        """With `lift_title`, an opening first-level heading is left out, for the theme to set."""
        md = _parser()
        self._resolve(host)
        env: Any = self.env
        for opening, inline in zip(self.tokens, self.tokens[1:], strict=False):
            if opening.type == "heading_open":
                anchor = str(opening.attrs["id"]) or f"section-{len(self.headings) + 1}"
                opening.attrs["id"] = anchor
                html = re.sub(r"</?a\b[^>]*>", "", md.renderer.render([inline], md.options, env))
                text = unescape(re.sub(r"<[^>]*>", "", html))
                self.headings.append(Heading(int(opening.tag[1]), anchor, html, text))
                link = f'<a class="mv-anchor" href="#{escape(anchor)}" aria-label="Link to this section"></a>'
                inline.children = [*(inline.children or []), Token("html_inline", "", 0, content=link)]
        self.has_title = lift_title and bool(self.tokens) and self.tokens[0].tag == "h1"
        return str(md.renderer.render(self.tokens[3 * self.has_title :], md.options, env))
