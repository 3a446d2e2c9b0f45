"""A panel's changing parts, as nested dicts and lists. Traced, this is what the page recomputes."""

from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np

from metricviz.arrays import Array
from metricviz.errors import Mistake
from metricviz.marks.panels import Listing, Question, Table
from metricviz.marks.plot import Axis, Handles, Plot
from metricviz.marks.shapes import Label, Mark

Panel: TypeAlias = Plot | Table | Listing | Question
Scene: TypeAlias = dict[str, Any]
T = TypeVar("T")

#: The share of a plot's box, on each side, beyond the ends of the axes: room for a dot on the edge.
BLEED = 0.03


def only(plot: Plot, family: type[T]) -> list[T]:
    return [mark for mark in plot.marks if isinstance(mark, family)]


def plots_of(panel: Panel) -> Sequence[Plot]:
    return [panel] if isinstance(panel, Plot) else panel.reveal if isinstance(panel, Question) else []


def round_ticks(low: Array, high: Array) -> Array:
    rough = (high - low) / 5
    power = 10.0 ** np.floor(np.log10(rough))
    step = power * np.take([1, 2, 5, 10], np.searchsorted([1.41, 3.17, 7.08], rough / power))
    ticks = (np.ceil(low / step - 1e-9) + np.arange(9)) * step
    return ticks[ticks <= high + 1e-9 * step]


def _axis(axis: Axis) -> Scene:
    margin = (axis.high - axis.low) * BLEED / (1 - 2 * BLEED)
    return {
        "low": axis.low,
        "high": axis.high,
        "start": axis.low - margin,
        "end": axis.high + margin,
        "ticks": round_ticks(axis.low, axis.high) if axis.ticks is None else np.asarray(axis.ticks, float),
        "names": None if axis.names is None else list(axis.names),
        "style": axis.style,
    }


def _columns(channels: dict[str, Array], where: Array = None) -> Scene:
    given = [*channels.values(), np.ones(1) if where is None else where]
    *columns, keep = np.broadcast_arrays(*[np.ravel(np.asarray(each, float)) for each in given])
    columns = columns if where is None else [column[keep != 0] for column in columns]
    return dict(zip(channels, columns, strict=True))


def _mark(mark: Mark) -> Scene:
    rows = () if mark.rows is None else mark.rows if isinstance(mark.rows, tuple) else (mark.rows,)
    return _columns({**mark.channels, **dict(zip(("row", "row2"), rows, strict=False))}, mark.where)


def _handles(handles: Handles) -> Scene:
    position = handles.y if handles.along == "y" else handles.x
    channels = {"x": handles.x, "y": handles.y, "value": position if handles.value is None else handles.value}
    if handles.reach is not None:
        channels |= {"from": handles.reach[0], "to": handles.reach[1]}
    columns = _columns(channels)
    rows = np.arange(len(columns["x"])) if handles.rows is None else handles.rows
    return {**columns, "row": np.ravel(np.asarray(rows, float))}


def _plot(plot: Plot) -> Scene:
    for mark in plot.marks:
        if not isinstance(mark, Mark | Label | Handles):
            raise Mistake(f"a plot's marks include a {type(mark).__name__}. Spread a list with *marks.")
    marks = only(plot, Mark)
    return {
        "x": _axis(plot.x),
        "y": _axis(plot.y),
        "marks": [_mark(mark) for mark in marks],
        "labels": [{"x": each.x, "y": each.y, "text": each.text} for each in only(plot, Label)],
        "handles": [_handles(each) for each in only(plot, Handles)],
        "texts": {
            "title": plot.title,
            "x": plot.x.title,
            "y": plot.y.title,
            "note": plot.note,
            **{f"legend{i}": mark.legend for i, mark in enumerate(marks) if mark.legend},
        },
    }


def scene(panel: Panel) -> Scene:
    if not isinstance(panel, Panel):
        raise Mistake(
            f"a figure returned a {type(panel).__name__}. "
            'Return a metricviz.Plot, or take "source" and return a Bokeh figure.'
        )
    result: Scene = {"plots": [_plot(plot) for plot in plots_of(panel)], "texts": {}, "hidden": {}}
    if not isinstance(panel, Plot):
        result["texts"]["title"] = panel.title
    if isinstance(panel, Table):
        for i, cells in enumerate(panel.rows.values()):
            result["texts"] |= {f"cell{i}-{j}": cell.text for j, cell in enumerate(cells) if not cell.edit}
    elif isinstance(panel, Listing):
        result["hidden"] = dict(panel.hidden)
    elif isinstance(panel, Question):
        choices = {f"choice{i}": choice for i, choice in enumerate(panel.choices)}
        result["texts"] |= {"prompt": panel.prompt, "explanation": panel.explanation, **choices}
        result["answer"] = panel.answer
    return result
