"""The tables of directives and roles, and what the plainer directives become."""

import re
from collections.abc import Callable

from metricviz.errors import Mistake, unknown
from metricviz.markdown.nodes import BODY, Directive, Syntax
from metricviz.marks.panels import Question
from metricviz.page import blocks, citations, equations, images, references, roles, steps, terms
from metricviz.page.classes import classed, with_classes
from metricviz.page.context import Context
from metricviz.page.controls import controls_of, setting
from metricviz.page.exercises import exercise
from metricviz.page.fragment import Fragment
from metricviz.page.panels import Panels, panels_of
from metricviz.page.rows import Handler
from metricviz.page.views import views_for

_IMAGE = re.compile(r".*\.(png|jpe?g|gif|svg|webp|avif)|https?://\S+", re.IGNORECASE)


def _image(context: Context, directive: Directive) -> Fragment:
    context.idle(directive, "sample", "on an image")
    context.idle(directive, "controls", "on an image")
    return with_classes(images.picture(context, directive, "image"), directive.options.get("figclass", ""))


def _panels(context: Context, directive: Directive) -> Panels:
    if all("." in name for name in directive.argument.replace(",", " ").split()):
        context.idle(directive, "sample", "where every panel names its own sample")
    return panels_of(
        context, directive.argument, context.sample_option(directive), directive.place, views_for(directive)
    )


def figure(context: Context, directive: Directive) -> Fragment:
    if not directive.argument:
        raise Mistake('this figure names nothing to draw. Write, for example, ":::{figure} mae".')
    if _IMAGE.fullmatch(directive.argument):
        return _image(context, directive)
    context.idle(directive, "alt", "on a live figure, whose plots describe themselves")
    for option in images.PLACING:
        context.idle(directive, option, "on a live figure")
    panels = _panels(context, directive)
    width = images.length(context, directive, "width", must_be_valid=False)
    samples = panels.samples if directive.options.keys() & {"controls", "only"} else []
    buttons = controls_of(context.project, panels.figures, samples, directive)
    parts = (*panels.fragments, buttons)
    html = context.render("figure", directive, *parts, controls=buttons, width=width, **panels.layout)
    classes = [directive.options[each] for each in ("class", "figclass") if each in directive.options]
    return with_classes(html, " ".join(classes))


def controls(context: Context, directive: Directive) -> Fragment:
    if len(directive.argument.split()) != 1:
        raise Mistake('controls belong to one sample. Write, for example, ":::{controls} regression".')
    buttons = controls_of(context.project, [], [context.sample(directive.argument)])
    return Fragment(f"{buttons}{BODY}", buttons)


def quiz(context: Context, directive: Directive) -> Fragment:
    panels = _panels(context, directive)
    if len(panels.drawn) != 1 or not isinstance(panels.drawn[0], Question):
        raise Mistake("a quiz names one figure, which returns a metricviz.Question.")
    buttons = controls_of(context.project, panels.figures, panels.samples, history=False)
    return context.render("quiz", directive, *panels.fragments, buttons, controls=buttons, **panels.layout)


def solution(context: Context, directive: Directive) -> Fragment:
    if directive.argument and directive.argument not in context.labels:
        raise unknown("label", directive.argument, context.labels)
    return context.render("dropdown", directive)


def dropdown(context: Context, directive: Directive) -> Fragment:
    return context.render("dropdown", directive)


_FIGURE = Syntax(
    ("label", "name", "sample", "controls", "only", "alt", "width", "class", "figclass", *images.PLACING),
    flags=("controls",),
    ignored=("figwidth", "figname", "loading"),
)
_DROPDOWN = Syntax(
    ("label", "open"),
    titled=True,
    flags=("open",),
    ignored=("color", "icon", "chevron", "animate", "margin", "class-container", "class-title", "class-body"),
)
DIRECTIVES: dict[str, tuple[Syntax, Handler]] = {
    "figure": (_FIGURE, figure),
    "steps": (Syntax(("label",)), steps.steps),
    "step": (Syntax(("label", "show", "layer", "light", "view", "try")), steps.step),
    "formula": (Syntax(("label", "figure"), raw=True), terms.formula),
    "controls": (Syntax(), controls),
    "quiz": (Syntax(("label", "sample")), quiz),
    "exercise": (
        Syntax(("label", "goal", "solution", "figure", "sample", "start", "only"), titled=True),
        exercise,
    ),
    "solution": (Syntax(("label", "open"), flags=("open",)), solution),
    "dropdown": (_DROPDOWN, dropdown),
}
ROLES: dict[str, Callable[[Context, str], Fragment]] = {
    "value": roles.value,
    "explain": roles.explain,
    "metric": roles.metric,
    "mark": terms.mark,
    "setting": setting,
}
FAMILIES = (blocks.ROWS, citations.ROWS, equations.ROWS, references.ROWS)
DIRECTIVES |= {name: row for family in FAMILIES for name, row in family.directives.items()}
DIRECTIVES = {name: (syntax, classed(syntax, handler)) for name, (syntax, handler) in DIRECTIVES.items()}
ROLES |= {name: row for family in FAMILIES for name, row in family.roles.items()}
NODES = {node: row for family in FAMILIES for node, row in family.nodes.items()}
ENDINGS = [family.ending for family in FAMILIES if family.ending]
SYNTAX = {name: syntax for name, (syntax, _) in DIRECTIVES.items()}


def add_directive(name: str, syntax: Syntax, handler: Handler) -> None:
    """For a directive whose package lies above this one."""
    DIRECTIVES[name], SYNTAX[name] = (syntax, classed(syntax, handler)), syntax
