"""A sample's controls and a figure's, ready for their template."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from metricviz.data.sample import Sample
from metricviz.define.controls import Control
from metricviz.define.functions import Figure
from metricviz.page.formulas import Formula
from metricviz.page.fragment import Fragment
from metricviz.page.project import Project


@dataclass(frozen=True)
class Placed:
    control: Control
    sample: str
    key: str  # of the value that it holds
    rule: str  # the key of its formula
    value: float
    scale: float
    formula: Formula | None = field(compare=False)


def _placed(project: Project, sample: Sample, figure: Figure | None) -> Iterator[Placed]:
    formulas, catalog = project.formulas(sample), project.catalog
    scope = formulas.binder.scope(figure) if figure else {}
    for control in [each for _, each in catalog.controls(figure)] if figure else sample.kind.controls:
        if control.synthetic and sample.own_data:
            continue
        formula, key = formulas.control(control, figure), scope.get(control.name, control.name)
        if formula or not control.rule:
            value, scale = sample.values.get(key, 0), catalog.scale(control, sample.kind.name, sample.values)
            yield Placed(
                control, sample.name, key, formula.key if formula else "", float(value), scale, formula
            )


def controls_of(
    project: Project, figures: Iterable[tuple[Sample, Figure]], samples: list[Sample], history: bool = True
) -> Fragment:
    """The controls that the figures bring, then those of the samples, with undo and the link."""
    owners: list[tuple[Sample, Figure | None]] = [*figures, *((sample, None) for sample in samples)]
    placed = list(dict.fromkeys(each for owner in owners for each in _placed(project, *owner)))
    if not placed and not samples:
        return Fragment()
    html = project.templates.part("controls", controls=placed, history=history and bool(samples))
    return Fragment(html, *samples, *(each.formula for each in placed if each.formula))
