"""Formulas, numbered equations, and the links to them."""

from collections.abc import Callable, Mapping
from html import escape
from urllib.parse import quote

from metricviz.errors import Mistake, Place, unknown
from metricviz.markdown.math import EquationReference, Math
from metricviz.markdown.mathml import reading, typeset
from metricviz.markdown.nodes import Directive, Syntax
from metricviz.page.context import Context
from metricviz.page.fragment import Fragment
from metricviz.page.numbering import Numbering
from metricviz.page.rows import Rows


def equation_labels(context: Context) -> Mapping[str, str]:
    """Each numbered equation's label, which is its anchor, and its number without parentheses."""
    return {label: row.number for label, row in context.of(Numbering).labelled.items() if row.number}


def _link(context: Context, label: str) -> str:
    row = context.of(Numbering).labelled.get(label)
    if row is None:
        raise unknown("equation", label, equation_labels(context))
    if not row.number:
        raise Mistake(
            f'the equation "{label}" has no number to refer to. Let it have one, or give it a \\tag.'
        )
    return f'<a href="#{quote(label, safe=":")}">{escape(row.shown)}</a>'


def _link_or(instead: str, context: Context, label: str, place: Place) -> str:
    try:
        return _link(context, label)
    except Mistake as mistake:
        context.mistakes.warn(mistake.message, place)
        return escape(instead)


def formula_html(context: Context, key: object, display: bool, edit: Callable[[str], str] = str) -> str:
    """Of one of the page's formulas. `edit` sees its LaTeX once the macros are expanded."""
    formula = context.of(Numbering).formulas[key]
    if formula.mistake:
        raise formula.mistake
    if not formula.latex.strip():
        return ""

    def link(label: str) -> str:
        return _link_or("(??)", context, label, formula.place_of(label))

    with reading(formula.typed):
        return typeset(edit(formula.latex), display, formula.rows, link)


def _math(context: Context, node: Math) -> Fragment:
    try:
        return Fragment(formula_html(context, node, node.display))
    except Mistake as mistake:
        if not node.undelimited:
            raise
        cause = mistake.message.partition(" Mend it")[0]
        context.mistakes.warn(f"{cause} Until it is mended, it is shown as typed.", context.place)
        rows = context.of(Numbering).formulas[node].rows
        anchors = "".join(f'<span id="{escape(label)}"></span>' for row in rows for label in row.labels)
        return Fragment(f'{anchors}<code class="mv-equation-source">{escape(node.latex.strip())}</code>')


def _reference(context: Context, node: EquationReference) -> Fragment:
    return Fragment(_link_or(node.typed, context, node.label, context.place))


def math_directive(context: Context, directive: Directive) -> Fragment:
    if not (directive.argument or directive.text.strip()):
        raise Mistake("this {math} holds no formula. Write its LaTeX on the lines inside.")
    return Fragment(formula_html(context, directive, display=True))


def math_role(context: Context, content: str) -> Fragment:
    return Fragment(formula_html(context, (content, context.place), display=False))


def eq(context: Context, content: str) -> Fragment:
    return Fragment(_link(context, content))


_MATH = Syntax(("label", "name", "nowrap", "enumerated"), flags=("nowrap", "enumerated"), raw=True)
ROWS = Rows(
    directives={"math": (_MATH, math_directive)},
    roles={"math": math_role, "eq": eq, "math:numref": eq},
    nodes={Math: _math, EquationReference: _reference},
)
