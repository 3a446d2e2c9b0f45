"""LaTeX between dollars or backslashed brackets, turned into MathML."""

import re
from functools import cache, partial

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

from metricviz.errors import Mistake
from metricviz.markdown.math_font import fit_to_font
from metricviz.markdown.parsing import line_place, line_text, warn, with_lines

#: For each token type, whether it is set as a display.
DISPLAYED = {"math_inline": False, "math_inline_double": True, "math_block": True}
DEEPEST_FORMULA = 1000  # math-core recurses, and a stack overflow would end the process
_BRACKETS = re.compile(r"\\\((?P<inline>.+?)\\\)|\\\[(?P<display>.+?)\\\]", re.DOTALL)
_PRICE_BEFORE_CODE = re.compile(r"\$[^$`]*`")
_PERCENT = re.compile(r"(?<!\\)%")
_PERCENTAGE = re.compile(r"\d ?%")


def _inline_rule(state: StateInline, silent: bool) -> bool:
    if _PRICE_BEFORE_CODE.match(state.src, state.pos):  # "$5, set in `$PRICE`" holds no math
        state.pending += "" if silent else "$"
        state.pos += 1
        return True
    match = _BRACKETS.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("math_inline" if match["inline"] else "math_inline_double", "math", 0).content = match[0][
            2:-2
        ]
    state.pos = match.end()
    return True


def _block_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A display whose opening stands alone on its line, so that no line of it reads as a list."""

    text = partial(line_text, state)
    closing = {"\\[": "\\]", "$$": "$$"}.get(text(start))
    if closing is None or state.is_code_block(start):
        return False
    last = next((i for i in range(start + 1, end) if not text(i) or closing in text(i)), end)
    closed = last < end and closing in text(last)
    if state.parentType == "paragraph" and silent and not closed:
        return False  # it ends a display that began inside this paragraph
    if closed and not text(last).endswith(closing):
        return False
    if silent:
        return True
    if closed:
        token = state.push("math_block", "math", 0)
        token.content = "\n".join(map(text, range(start + 1, last + 1))).removesuffix(closing)
        token.map = [start + 1, last]
    else:
        message = f'this formula is never closed. End it with "{closing}", before any empty line.'
        state.env["mistakes"].append(Mistake(message, line_place(state.env, start)))
    state.line = last + closed
    return True


def _check_percent_signs(state: StateCore) -> None:
    """A formula of several lines may hold a comment on purpose, but hardly right after a number."""
    for token, line in with_lines(state.tokens):
        doubtful = _PERCENTAGE if "\n" in token.content.strip() else _PERCENT
        if token.type in DISPLAYED and (sign := doubtful.search(token.content)):
            message = "% starts a comment in LaTeX, which hides the rest of its line. Write \\% for the sign."
            warn(state.env, line + token.content.count("\n", 0, sign.start()), message)


def math_plugin(md: MarkdownIt) -> None:
    md.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
    )
    md.inline.ruler.before("math_inline", "math_brackets", _inline_rule)
    md.block.ruler.before("math_block", "math_alone", _block_rule, {"alt": ["paragraph"]})
    md.core.ruler.push("percent_signs", _check_percent_signs)


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(fancy_error=False)


def _depth(latex: str) -> int:
    """At least as deep as the groups go, counting each command as the argument of one just before it."""
    deepest = groups = commands = 0
    for token in re.findall(r"\\[a-zA-Z]+|\\.|\S", latex):
        groups += (token in ("{", r"\left", r"\begin")) - (token in ("}", r"\right", r"\end"))
        commands = commands + 1 if token.startswith("\\") else 0
        deepest = max(deepest, groups + commands)
    return deepest


def is_latex(text: str) -> bool:
    try:
        mathml(text, display=False)
    except Mistake:
        return False
    return True


def mathml(latex: str, display: bool) -> str:
    if _depth(latex) > DEEPEST_FORMULA:
        raise Mistake(f"this formula is nested more than {DEEPEST_FORMULA} levels deep. Split it up.")
    try:
        html = _converter().convert_with_local_state(latex.strip(), displaystyle=display)
    except LatexError as error:
        cause = re.sub(r"^\d+: ", "", str(error)).rstrip(".")
        shown = " ".join(latex.split())
        raise Mistake(
            f'bad LaTeX in "{shown}": {cause}. Mend it, or write \\$ for a plain dollar sign.'
        ) from None
    html = fit_to_font(html)
    return (
        f'<span class="mv-math" tabindex="0" role="group" aria-label="Formula">{html}</span>'
        if display
        else html
    )
