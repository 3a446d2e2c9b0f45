"""A sample's controls and a figure's, ready for their template."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from metricviz.define.controls import Control
from metricviz.define.functions import Figure
from metricviz.library.formulas import control_program
from metricviz.library.sample import Sample, Scope
from metricviz.page.stage import Stage


@dataclass(frozen=True)
class Placed:
    control: Control
    sample: str
    key: str  # of the value that it holds
    rule: str  # of its formula
    value: float
    scale: float


def _place(stage: Stage, sample: Sample, control: Control, kind: str, scope: Scope) -> list[Placed]:
    if control.synthetic and sample.own_data:
        return []
    program = control_program(sample, control, kind, scope)
    if control.rule and not program:
        return []
    rule = f"control:{hashlib.sha256(program.code.encode()).hexdigest()[:8]}" if program else ""
    stage.formulas[sample] |= {rule: program.code} if program else {}
    key = scope.get(control.name, control.name)
    return [Placed(control, sample.name, key, rule, float(sample.values.get(key, 0)), sample.scale(control))]


def controls_html(
    stage: Stage, figures: Iterable[tuple[Sample, Figure]], samples: Iterable[Sample], history: bool = True
) -> Markup:
    """The controls that the figures bring, then those of the samples, with undo and the link."""
    placed = []
    for sample, figure in figures:
        for _, control in sample.controls(figure):
            placed += _place(stage, sample, control, figure.kind, sample.scope(figure))
    samples = list(samples)
    for sample in samples:
        for control in sample.kind.controls:
            placed += _place(stage, sample, control, sample.kind.name, {})
    if not placed and not samples:
        return Markup()
    return stage.templates.part(
        "controls", controls=list(dict.fromkeys(placed)), history=history and bool(samples)
    )
