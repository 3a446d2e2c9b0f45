"""An exercise, with the figure to work in and the goal to reach."""

from metricviz.errors import Mistake, Mistakes
from metricviz.markdown.nodes import Directive
from metricviz.page import goals
from metricviz.page.context import Context
from metricviz.page.controls import controls_of
from metricviz.page.fragment import Fragment
from metricviz.page.panels import panels_of
from metricviz.page.payload import script_json
from metricviz.page.roles import output
from metricviz.trace import plain


def _workbench(context: Context, directive: Directive) -> Fragment:
    options, places, project = directive.options, directive.places, context.project
    mistakes, solution = Mistakes(), None
    with mistakes.at(places["goal"]):
        first = goals.names_in(goals.parse(options["goal"])[0])[0]
        sample = context.sample_option(directive) or context.metric(first)[0]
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
    controls = controls_of(project, panels.figures, [sample])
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
    for option in ("solution", "figure", "sample"):
        if option in directive.options and "goal" not in directive.options:
            raise Mistake(
                f'":{option}:" needs a ":goal:" in the same exercise. Add one.', directive.places[option]
            )
    workbench = _workbench(context, directive) if "goal" in directive.options else Fragment()
    return context.render("exercise", directive, workbench, workbench=workbench)
