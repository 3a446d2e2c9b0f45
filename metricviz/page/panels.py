"""One panel of a figure: its HTML, and what the client needs to redraw it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import Markup

from metricviz.define.functions import Figure
from metricviz.errors import authors_code, place_of, unknown
from metricviz.library.formulas import Drawing, drawing, metric_program, remembered
from metricviz.library.sample import Sample
from metricviz.marks.panels import Listing, Table
from metricviz.marks.plot import Handles, Plot
from metricviz.marks.scene import only, plots_of
from metricviz.marks.shapes import Mark
from metricviz.page.stage import Stage
from metricviz.render import live

WIDE = 1.8  # a plot of this aspect or more takes two columns


@dataclass(frozen=True)
class Built:
    html: Markup
    spec: dict[str, Any]
    formulas: dict[str, str]
    columns: int  # how many it takes; 0 is a whole row


def _plot_spec(name: str, index: int, plot: Plot, drawn: Drawing) -> dict[str, Any]:
    def rule(role: str, handles: int) -> str | None:
        key = f"{role}:{index}:{handles}"
        return f"{key}:{name}" if key in drawn.rules else None

    marks = only(plot, Mark)
    return {
        "model": live.plot_model(tuple((mark.shape, mark.style) for mark in marks)),
        "marks": [{"shape": m.shape, "size": m.style.size, "part": m.part} for m in marks],
        "handles": [
            {
                "along": each.along,
                "label": each.label,
                "style": each.style,
                "grip": each.grip,
                "linked": each.rows is not None,
                "move": rule("move", h),
                "step": rule("step", h),
            }
            for h, each in enumerate(only(plot, Handles))
        ],
    }


def _build(stage: Stage, sample: Sample, figure: Figure) -> Built:
    drawn = drawing(sample, figure)
    panel, plots = drawn.panel, plots_of(drawn.panel)
    formulas = {f"{key}:{figure.name}": program.code for key, program in drawn.rules.items()}
    formulas[f"scene:{figure.name}"] = drawn.redraw.code
    specs = [_plot_spec(figure.name, index, plot, drawn) for index, plot in enumerate(plots)]
    listed = [name for group in panel.groups.values() for name in group] if isinstance(panel, Listing) else []
    metrics = {name: stage.catalog.metric(name, sample.kind.name) for name in (*figure.metrics, *listed)}
    sayings = {
        f"{role}:{name}": metric_program(sample, metrics[name], role)
        for name in listed
        for role in ("working", "explain")
        if getattr(metrics[name], role)
    }
    for cell in (cell for row in panel.rows.values() for cell in row) if isinstance(panel, Table) else ():
        if cell.edit and cell.edit not in (
            numbers := [k for k, v in sample.values.items() if not np.ndim(v)]
        ):
            raise unknown("number to edit", cell.edit, numbers)
    html = stage.templates.part(
        type(panel).__name__.lower(),
        sample=sample,
        name=figure.name,
        panel=panel,
        scene=drawn.scene,
        plots=[
            {"plot": p, "marks": only(p, Mark), "handles": s["handles"]}
            for p, s in zip(plots, specs, strict=True)
        ],
        metrics=metrics,
        outputs={name: stage.output(sample, metric) for name, metric in metrics.items()},
        sayings={key: program.result for key, program in sayings.items()},
        wide=isinstance(panel, Plot) and panel.aspect >= WIDE,
    )
    formulas |= {key: program.code for key, program in sayings.items()}
    columns = 2 if isinstance(panel, Plot) and panel.aspect >= WIDE else 1
    whole_row = isinstance(panel, Listing) and len(panel.groups) > 1
    return Built(html, {"plots": specs}, formulas, 0 if whole_row else columns)


def place_panel(stage: Stage, sample: Sample, figure: Figure) -> Built:
    with authors_code(place_of(figure.function)):
        built: Built = remembered(sample, (figure, stage.templates), lambda: _build(stage, sample, figure))
    stage.formulas[sample] |= built.formulas
    stage.panels[f"{sample.name}.{figure.name}"] = built.spec
    return built
