"""Marks. Each coordinate is a number or an array, in the units of the plot's axes.

Options that mean the same everywhere: `where` masks rows out; `rows` ties each drawn row to an
observation (or, as a pair of arrays, to two), so that it lights up with it; `part` ties the whole
mark to a metric's `parts`; `legend` gives it a line in the legend.
"""

from dataclasses import dataclass
from typing import Any, TypedDict, Unpack

from metricviz.arrays import Array
from metricviz.errors import Mistake, unknown

#: Each is a CSS variable, --mv-<name>, with one meaning across a site.
COLORS = ("ink", "muted", "error", "good", "model", "paper")
DASHES = {"solid": [], "dashed": [6, 4], "dotted": [2, 4]}


class Options(TypedDict, total=False):
    color: str
    width: float
    dash: str
    opacity: float
    fill: float
    hatch: bool
    where: Array
    rows: Array
    part: str
    legend: str


@dataclass(frozen=True)
class Style:
    color: str = "ink"
    width: float = 1.5  # of the line, in pixels
    dash: str = "solid"
    opacity: float = 1  # of the line
    fill: float = 0  # the opacity of the inside
    hatch: bool = False
    size: float = 0  # of a dot, in pixels


@dataclass(frozen=True)
class Mark:
    shape: str
    channels: dict[str, Array]
    style: Style
    where: Array = None
    rows: Array = None
    part: str = ""
    legend: str = ""


@dataclass(frozen=True)
class Label:
    x: Array
    y: Array
    text: str
    color: str
    align: str
    dx: float
    dy: float
    part: str


def _check(what: str, name: str, known: Any) -> None:
    if name not in known:
        raise unknown(what, name, known)


def _mark(shape: str, channels: dict[str, Array], options: Options, **defaults: Any) -> Mark:
    for name in options:
        _check("option", name, Options.__annotations__)
    given: dict[str, Any] = {**defaults, **options}
    ties = {name: given.pop(name) for name in ("where", "rows", "part", "legend") if name in given}
    style = Style(**given)
    _check("color", style.color, COLORS)
    _check("dash", style.dash, DASHES)
    if not all(isinstance(each, str | int | float) for each in given.values()):
        raise Mistake("a mark's style cannot depend on data. Draw two marks, each with its own where=.")
    return Mark(shape, channels, style, **ties)


def dots(x: Array, y: Array, *, size: float = 8, **options: Unpack[Options]) -> Mark:
    return _mark("dots", {"x": x, "y": y}, options, size=size, fill=1)


def segments(x: Array, y: Array, x2: Array, y2: Array, **options: Unpack[Options]) -> Mark:
    return _mark("segments", {"x": x, "y": y, "x2": x2, "y2": y2}, options)


def boxes(x: Array, y: Array, x2: Array, y2: Array, **options: Unpack[Options]) -> Mark:
    """Rectangles, each between two opposite corners."""
    return _mark("boxes", {"x": x, "y": y, "x2": x2, "y2": y2}, options, width=1, fill=0.15)


def squares(x: Array, y: Array, side: Array, **options: Unpack[Options]) -> Mark:
    """From a corner, up and to the right; a negative side goes down and to the left."""
    return boxes(x, y, x + side, y + side, **options)


def curve(x: Array, y: Array, **options: Unpack[Options]) -> Mark:
    return _mark("curve", {"x": x, "y": y}, options, width=2)


def area(x: Array, y: Array, **options: Unpack[Options]) -> Mark:
    """The inside of a polygon, or of several with a NaN between each and the next."""
    return _mark("area", {"x": x, "y": y}, options, width=0, fill=0.15)


def label(
    x: Array,
    y: Array,
    text: str,
    *,
    color: str = "muted",
    align: str = "middle",
    dx: float = 0,
    dy: float = 0,
    part: str = "",
) -> Label:
    """Words at a point, moved by dx and dy pixels (right and down)."""
    _check("color", color, COLORS)
    _check("align", align, ("start", "middle", "end"))
    return Label(x, y, text, color, align, dx, dy, part)
