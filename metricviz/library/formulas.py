"""Traces definitions against one sample, once each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from metricviz.define.controls import Control, Rule
from metricviz.define.functions import Figure, Metric
from metricviz.errors import Mistake, authors_code, place_of
from metricviz.library.sample import Sample, Scope, Values, frozen
from metricviz.marks.plot import Handles
from metricviz.marks.scene import Panel, Scene, only, plots_of, scene
from metricviz.text import choose
from metricviz.trace import Program, plain, quietly, trace

#: What the page passes to rules beside the sample's values, with examples to trace them on.
EXTRAS = {"row": 0, "to_x": 0.5, "to_y": 0.5, "by": 1, "seed": 1, "progress": 0.5}


def remembered(sample: Sample, key: Any, make: Callable[[], Any]) -> Any:
    if key not in sample.cache:
        sample.cache[key] = make()
    return sample.cache[key]


def value_of(sample: Sample, metric: Metric) -> Callable[[Values], Any]:
    return sample.bind(metric.function, metric.kind, sample.scope(metric))


def metric_program(sample: Sample, metric: Metric, role: str = "function") -> Program:
    """`role` is the field of the metric to trace: its function, `explain`, `working` or `share`."""

    def make() -> Program:
        function = getattr(metric, role)
        value, bound = value_of(sample, metric), sample.bind(function, metric.kind, sample.scope(metric))

        def words(values: Values) -> str:
            now = value(values)
            text: str = bound({**values, "value": now})
            if not isinstance(text, str):
                raise Mistake(
                    f"{role}= must return text, such as an f-string with metricviz.show(value) in it."
                )
            if metric.parts or role == "working":  # a fraction can still show its empty parts
                return text
            return choose(np.isnan(now), [text, f"{metric.title} is undefined: {metric.undefined}."])

        if role in ("explain", "working"):
            return trace(words, sample.values, place_of(function))
        program = trace(
            bound, sample.values | frozen({"row": 0} if role == "share" else {}), place_of(function)
        )
        if np.ndim(program.result) or np.asarray(program.result).dtype.kind not in "fiub":
            raise Mistake(
                f'the metric "{metric.name}" must return one number. End it with, say, np.mean(...).',
                place_of(function),
            )
        return program

    program: Program = remembered(sample, (metric, role), make)
    return program


def rule_program(sample: Sample, rule: Rule, kind: str, scope: Scope, **extras: Any) -> Program | None:
    """None for a rule of another kind that would change what this sample only derives."""
    bound = sample.bind(rule, kind, scope)

    def changes(values: Values) -> Any:
        result = bound(values)
        if not isinstance(result, Mapping):
            raise Mistake('a rule must return the values to change, such as {"y": new_y}.')
        return {scope.get(name, name): value for name, value in result.items()}

    program = trace(changes, sample.values | frozen(extras), place_of(rule))
    if kind != sample.kind.name and not set(program.result) <= set(sample.values):
        return None
    with authors_code(place_of(rule)):
        sample.check(sample.values | frozen(program.result), limits=False)
    return program


def control_program(sample: Sample, control: Control, kind: str, scope: Scope) -> Program | None:
    rule = control.rule
    if rule is None:
        return None
    extras = {"button": ["seed"], "animation": ["progress"]}.get(control.type, [])
    given = {name: EXTRAS[name] for name in extras}
    if control.type == "choice":  # the sample may start on none of the options
        given[scope.get(control.name, control.name)] = 0
    program: Program | None = remembered(
        sample, (control, *scope.items()), lambda: rule_program(sample, rule, kind, scope, **given)
    )
    return program


@dataclass(frozen=True)
class Drawing:
    """A figure on a sample: its panel as numpy draws it now, and the code that redraws and drags it."""

    panel: Panel
    scene: Scene
    redraw: Program
    rules: dict[str, Program]  # "move:<plot>:<handles>" and "step:<plot>:<handles>"


def drawing(sample: Sample, figure: Figure) -> Drawing:
    def make() -> Drawing:
        scope = sample.scope(figure)
        draw = sample.bind(figure.function, figure.kind, scope)
        redraw = trace(lambda values: scene(draw(values)), sample.values, place_of(figure.function))
        with quietly():
            panel = draw(sample.values)
        now = plain(redraw.result)
        rules = {}
        for p, plot in enumerate(plots_of(panel)):
            for h, handles in enumerate(only(plot, Handles)):
                first = {name: (column or [0])[0] for name, column in now["plots"][p]["handles"][h].items()}
                move = {"row": first["row"], **{f"to_{axis}": first[axis] for axis in handles.along}}
                for role, rule, extras in (
                    ("move", handles.move, move),
                    ("step", handles.step, {"row": first["row"], "by": 1}),
                ):
                    if rule and (program := rule_program(sample, rule, figure.kind, scope, **extras)):
                        rules[f"{role}:{p}:{h}"] = program
        return Drawing(panel, now, redraw, rules)

    found: Drawing = remembered(sample, figure, make)
    return found
