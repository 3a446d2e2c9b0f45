"""A plot: two axes, marks, and handles to drag."""

import inspect
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from metricviz.arrays import Array
from metricviz.define.controls import Rule
from metricviz.errors import Mistake
from metricviz.marks.shapes import Label, Mark


@dataclass(frozen=True)
class Axis:
    title: str
    low: Array
    high: Array
    _: KW_ONLY
    ticks: Array = None  # round numbers, unless given
    names: Sequence[str] | None = None  # words for the given ticks
    style: str = "short"


@dataclass(frozen=True)
class Handles:
    x: Array
    y: Array
    move: Rule
    along: str
    label: str
    rows: Array
    value: Array
    style: str
    step: Rule | None
    grip: bool
    reach: tuple[Array, Array] | None
    add: Rule | None = None
    remove: Rule | None = None


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis
    marks: Sequence[Mark | Label | Handles]
    _: KW_ONLY
    title: str = ""
    description: str = ""  # for readers who cannot see it
    note: str = ""
    aspect: float = 1  # width over height


def handles(
    x: Array,
    y: Array,
    move: Rule,
    *,
    label: str = "Point",
    rows: Array = None,
    value: Array = None,
    style: str = "auto",
    step: Rule | None = None,
    grip: bool = False,
    reach: tuple[Array, Array] | None = None,
    add: Rule | None = None,
    remove: Rule | None = None,
) -> Handles:
    """Things to drag. `move` takes `to_x`, `to_y` or both, which says how they move, and may take `row`.

    `step` takes `by` and replaces the arrow keys' usual small move. `grip` draws a knob, and `reach`
    makes it a divider that a mouse can take anywhere between two ends. `value` is what it announces.
    `add` takes `to_x` and `to_y` and makes a new point there; `remove` takes `row`.
    """
    along = "".join(axis for axis in "xy" if f"to_{axis}" in inspect.signature(move).parameters)
    if not along:
        raise Mistake("the rule that moves a handle must take to_x, to_y or both. Add one to its parameters.")
    return Handles(x, y, move, along, label, rows, value, style, step, grip, reach, add, remove)
