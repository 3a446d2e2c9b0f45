"""What each directive becomes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from metricviz.define.functions import Figure
from metricviz.errors import BuildError, Mistake, Mistakes, Place, unknown
from metricviz.library.formulas import drawing, remembered
from metricviz.library.sample import Sample
from metricviz.markdown.nodes import BODY, TITLE, Directive, Syntax
from metricviz.marks.panels import Question
from metricviz.page import goals
from metricviz.page.controls import controls_html
from metricviz.page.panels import place_panel
from metricviz.page.stage import Stage, script_json
from metricviz.trace import plain

_IMAGE = re.compile(r".*\.(png|jpe?g|gif|svg|webp|avif)|https?://\S+", re.IGNORECASE)
_WIDTH = re.compile(r"(?P<number>\d+(\.\d+)?) ?(?P<unit>px|%|r?em)?")
MOST_COLUMNS = 3


@dataclass(frozen=True)
class Context:
    stage: Stage
    link: Callable[[str, Place], str | None]
    anchors: set[str]
    mistakes: Mistakes

    def idle(self, directive: Directive, option: str, why: str) -> None:
        """Warn, if the option is given, that it does nothing here."""
        if option in directive.options:
            self.mistakes.warn(f'":{option}:" does nothing {why}. Remove it.', directive.places[option])

    def render(self, template: str, directive: Directive, **context: Any) -> str:
        return self.stage.templates.part(template, directive=directive, title=TITLE, body=BODY, **context)


def _named_sample(stage: Stage, directive: Directive) -> Sample | None:
    mistakes = Mistakes()
    with mistakes.at(directive.places.get("sample", directive.place)):
        return stage.sample(directive.options["sample"]) if "sample" in directive.options else None
    raise BuildError(mistakes)


def _figures(stage: Stage, names: str, sample: Sample | None, place: Place) -> list[tuple[Sample, Figure]]:
    """Each name reads the given sample, or one of its own (`mine.mae`), or else its stock sample."""
    mistakes, found = Mistakes(), []
    for reference in names.replace(",", " ").split():
        with mistakes.at(place):
            own, _, name = reference.rpartition(".")
            on = stage.sample(own) if own else sample or stage.sample(stage.catalog.figure(name, None).kind)
            figure = stage.catalog.figure(name, on.kind.name)
            place_panel(stage, on, figure)
            found.append((on, figure))
    mistakes.check()
    return found


def _panels(stage: Stage, figures: list[tuple[Sample, Figure]]) -> dict[str, Any]:
    built = [place_panel(stage, sample, figure) for sample, figure in figures]
    columns = sum(each.columns for each in built) or 2
    return {
        "panels": [each.html for each in built],
        "columns": 2 if columns == 4 else min(columns, MOST_COLUMNS),
        "whole_row": any(each.columns == 0 for each in built),
    }


def _width(context: Context, directive: Directive, must_be_valid: bool) -> str:
    typed = directive.options.get("width")
    if typed is None:
        return ""
    if width := _WIDTH.fullmatch(typed):
        return width["number"] + (width["unit"] or "px")
    message = f'"{typed}" is not a width. Write 400px or 60%.'
    if typed and must_be_valid:
        raise Mistake(message, directive.places["width"])
    context.mistakes.warn(message, directive.places["width"])
    return ""


def _image(context: Context, directive: Directive) -> str:
    context.idle(directive, "sample", "on an image")
    context.idle(directive, "controls", "on an image")
    width = _width(context, directive, must_be_valid=True)
    url = context.link(directive.argument, directive.place)
    return context.render("image", directive, url=url, width=width)


def _check_sample_is_read(context: Context, directive: Directive) -> None:
    if all("." in name for name in directive.argument.replace(",", " ").split()):
        context.idle(directive, "sample", "where every panel names its own sample")


def figure(context: Context, directive: Directive) -> str:
    stage = context.stage
    if not directive.argument:
        raise Mistake('this figure names nothing to draw. Write, for example, ":::{figure} mae".')
    if _IMAGE.fullmatch(directive.argument):
        return _image(context, directive)
    context.idle(directive, "alt", "on a live figure, whose plots describe themselves")
    _check_sample_is_read(context, directive)
    figures = _figures(stage, directive.argument, _named_sample(stage, directive), directive.place)
    samples = dict.fromkeys(sample for sample, _ in figures if "controls" in directive.options)
    return context.render(
        "figure",
        directive,
        controls=controls_html(stage, figures, samples),
        width=_width(context, directive, must_be_valid=False),
        **_panels(stage, figures),
    )


def controls(context: Context, directive: Directive) -> str:
    if len(directive.argument.split()) != 1:
        raise Mistake('controls belong to one sample. Write, for example, ":::{controls} regression".')
    return controls_html(context.stage, [], [context.stage.sample(directive.argument)]) + BODY


def quiz(context: Context, directive: Directive) -> str:
    stage = context.stage
    figures = _figures(stage, directive.argument, _named_sample(stage, directive), directive.place)
    if len(figures) != 1 or not isinstance(drawing(*figures[0]).panel, Question):
        raise Mistake("a quiz names one figure, which returns a metricviz.Question.")
    _check_sample_is_read(context, directive)
    buttons = controls_html(stage, figures, [figures[0][0]], history=False)
    return context.render("quiz", directive, controls=buttons, **_panels(stage, figures))


def _workbench(stage: Stage, directive: Directive) -> Markup:
    options, places, catalog = directive.options, directive.places, stage.catalog
    mistakes = Mistakes()
    with mistakes.at(places["goal"]):
        terms = goals.parse(options["goal"])
        first = goals.names_in(terms[0])[0]
        sample = _named_sample(stage, directive) or stage.sample(catalog.metric(first, None).kind)
        slot = ("goal", options["goal"])
        goal: goals.Goal = remembered(sample, slot, lambda: goals.goal_on(sample, terms, places["goal"]))
        figures = _figures(stage, options.get("figure", first), sample, places.get("figure", places["goal"]))
    mistakes.check()
    solution = None
    if "solution" in options:
        with mistakes.at(places["solution"]):
            action = catalog.action(options["solution"], sample.kind.name)
            solution = script_json(
                plain(remembered(sample, (*slot, action), lambda: goal.solved_by(sample, action)))
            )
        mistakes.check()
    key = f"goal:{directive.number}"
    stage.formulas[sample][key] = goal.program.code
    metrics = catalog.available(catalog.metrics, sample.kind.name)
    outputs = [
        [stage.output(sample, metrics[n]) for n in goals.names_in(term) if n in metrics] for term in terms
    ]
    return stage.templates.part(
        "workbench",
        sample=sample,
        key=directive.number,
        terms=list(zip(goal.words, outputs, goal.program.result, strict=True)),
        solution=solution,
        controls=controls_html(stage, figures, [sample]),
        **_panels(stage, figures),
    )


def exercise(context: Context, directive: Directive) -> str:
    for option in ("solution", "figure", "sample"):
        if option in directive.options and "goal" not in directive.options:
            raise Mistake(
                f'":{option}:" needs a ":goal:" in the same exercise. Add one.', directive.places[option]
            )
    workbench = _workbench(context.stage, directive) if "goal" in directive.options else ""
    return context.render("exercise", directive, workbench=workbench)


def solution(context: Context, directive: Directive) -> str:
    if directive.argument and directive.argument not in context.anchors:
        raise unknown("label", directive.argument, context.anchors)
    return context.render("dropdown", directive)


def dropdown(context: Context, directive: Directive) -> str:
    return context.render("dropdown", directive)


def admonition(context: Context, directive: Directive) -> str:
    return context.render("admonition", directive)


Handler = Callable[[Context, Directive], str]
DIRECTIVES: dict[str, tuple[Syntax, Handler]] = {
    "figure": (Syntax(("label", "name", "sample", "controls", "alt", "width"), flags=("controls",)), figure),
    "controls": (Syntax(), controls),
    "quiz": (Syntax(("label", "sample")), quiz),
    "exercise": (Syntax(("label", "goal", "solution", "figure", "sample"), titled=True), exercise),
    "solution": (Syntax(("label", "open"), flags=("open",)), solution),
    "dropdown": (Syntax(("label", "open"), titled=True, flags=("open",)), dropdown),
    "note": (Syntax(("label",), titled=True), admonition),
    "tip": (Syntax(("label",), titled=True), admonition),
}
SYNTAX = {name: syntax for name, (syntax, _) in DIRECTIVES.items()}
