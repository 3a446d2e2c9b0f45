"""An exercise, with the figure to work in and the goal to reach."""

import re
from dataclasses import replace
from functools import lru_cache

from metricviz.arrays import quietly
from metricviz.data.sample import Sample, Values, frozen
from metricviz.define.functions import Action
from metricviz.errors import Mistake, Mistakes, authors_code, place_of
from metricviz.markdown.nodes import Directive
from metricviz.page import goals
from metricviz.page.context import Context
from metricviz.page.controls import controls_of
from metricviz.page.formulas import Formulas
from metricviz.page.fragment import Fragment
from metricviz.page.panels import panels_of
from metricviz.page.payload import script_json
from metricviz.page.roles import output
from metricviz.trace import plain


@lru_cache(maxsize=1024)
def changes_of(formulas: Formulas, action: Action) -> Values:
    sample = formulas.sample
    with authors_code(place_of(action.function)), quietly():
        changes = frozen(formulas.binder.bind(action.function, action.kind)(sample.values))
        sample.check({**sample.values, **changes})
    return changes


@lru_cache(maxsize=1024)
def _copy(formulas: Formulas, name: str, start: Action | None) -> Sample:
    sample = formulas.sample
    values = {**sample.values, **(changes_of(formulas, start) if start else {})}
    state, settings = ({key: values[key] for key in part} for part in (sample.state, sample.settings))
    return replace(sample, name=name, state=state, settings=settings, original=sample)


def _own_sample(context: Context, directive: Directive, shared: Sample) -> Sample:
    name, start = re.sub(r"[^\w-]", "-", f"{shared.name}-{directive.anchor}"), directive.options["start"]
    mistakes = Mistakes()
    with mistakes.at(directive.places["start"]):
        action = context.project.catalog.action(start, shared.kind.name) if start else None
        sample = _copy(context.project.formulas(shared), name, action)
    mistakes.check()
    return sample


def _workbench(context: Context, directive: Directive) -> Fragment:
    options, places, project = directive.options, directive.places, context.project
    mistakes, solution = Mistakes(), None
    with mistakes.at(places["goal"]):
        first = goals.names_in(goals.parse(options["goal"])[0])[0]
        sample = context.sample_option(directive) or context.metric(first)[0]
        sample = _own_sample(context, directive, sample) if "start" in options else sample
        goal = goals.goal_on(project.formulas(sample), options["goal"])
        panels = panels_of(
            context, options.get("figure", first), sample, places.get("figure", places["goal"])
        )
    mistakes.check()
    if "solution" in options:
        with mistakes.at(places["solution"]):
            action = project.catalog.action(options["solution"], sample.kind.name)
            solution = script_json(plain(goals.solve(goal, action)))
        mistakes.check()
    metrics = project.formulas(sample).metrics
    outputs = [
        [output(project, sample, metrics[name]) for name in goals.names_in(term) if name in metrics]
        for term in goal.terms
    ]
    controls = controls_of(project, panels.figures, [sample], directive)
    html = project.templates.part(
        "workbench",
        sample=sample,
        key=goal.formula.key,
        terms=list(zip(goal.words, outputs, goal.formula.trace.result, strict=True)),
        solution=solution,
        controls=controls,
        **panels.layout,
    )
    return Fragment(html, goal.formula, *panels.fragments, controls)


def exercise(context: Context, directive: Directive) -> Fragment:
    for option in ("solution", "figure", "sample", "start", "only"):
        if option in directive.options and "goal" not in directive.options:
            raise Mistake(
                f'":{option}:" needs a ":goal:" in the same exercise. Add one.', directive.places[option]
            )
    workbench = _workbench(context, directive) if "goal" in directive.options else Fragment()
    return context.render("exercise", directive, workbench, workbench=workbench)
