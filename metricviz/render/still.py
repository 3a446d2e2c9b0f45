"""The still picture. Positions are percentages of the plot's box, so text and dots never scale.

`client/still.js` writes the same elements once the reader has changed the sample.
"""

import math
from html import escape
from itertools import groupby

from metricviz.marks.plot import Plot
from metricviz.marks.scene import Scene, only
from metricviz.marks.shapes import DASHES, Label, Mark
from metricviz.text import show

PATH_BOX = 400  # a path cannot use percentages; near a plot's size, so hatching keeps its spacing
TOP = 15  # percent of the height


def across(plot: Scene, x: float) -> float:
    return float(100 * (x - plot["x"]["start"]) / (plot["x"]["end"] - plot["x"]["start"]))


def down(plot: Scene, y: float) -> float:
    return float(100 * (plot["y"]["end"] - y) / (plot["y"]["end"] - plot["y"]["start"]))


def drawable(*coordinates: float) -> bool:
    return all(map(math.isfinite, coordinates))


def percent(value: float) -> str:
    return f"{round(value, 2):g}%"


def _paths(points: list[list[float]], closed: bool) -> str:
    """One for each run of points between gaps."""
    runs = (run for whole, run in groupby(points, lambda point: drawable(*point)) if whole)
    steps = ("L".join(",".join(f"{round(v * PATH_BOX / 100, 1):g}" for v in p) for p in run) for run in runs)
    paths = "".join(f'<path d="M{each}{"Z" * closed}"/>' for each in steps)
    return f'<svg viewBox="0 0 {PATH_BOX} {PATH_BOX}" preserveAspectRatio="none">{paths}</svg>'


def _element(mark: Mark, point: list[float]) -> str:
    x, y, x2, y2 = (*point, 0, 0)[:4]
    if mark.shape == "dots":
        return f'<circle cx="{percent(x)}" cy="{percent(y)}" r="{mark.style.size / 2:g}"/>'
    if mark.shape == "segments":
        return f'<line x1="{percent(x)}" y1="{percent(y)}" x2="{percent(x2)}" y2="{percent(y2)}"/>'
    corner = f'x="{percent(min(x, x2))}" y="{percent(min(y, y2))}"'
    return f'<rect {corner} width="{percent(abs(x2 - x))}" height="{percent(abs(y2 - y))}"/>'


def painted(mark: Mark, elements: str, index: int = -1) -> str:
    style = mark.style
    tie = f' data-mark="{index}"' if index >= 0 else ""
    dash = f' stroke-dasharray="{" ".join(map(str, DASHES[style.dash]))}"' if style.dash != "solid" else ""
    hatch = (
        f'<g{tie} class="mv-hatch" fill="url(#mv-hatch-{style.color})">{elements}</g>' if style.hatch else ""
    )
    return (
        f'<g{tie} class="mv-mark mv-{style.color}" stroke-width="{style.width:g}"'
        f' stroke-opacity="{style.opacity:g}" fill-opacity="{style.fill:g}"{dash}>{elements}</g>{hatch}'
    )


def marks(plot: Plot, scene: Scene) -> str:
    groups = []
    for index, (mark, columns) in enumerate(zip(only(plot, Mark), scene["marks"], strict=True)):
        scaled = [
            [(across if name[0] == "x" else down)(scene, v) for v in columns[name]] for name in mark.channels
        ]
        points = [list(point) for point in zip(*scaled, strict=True)]
        if mark.shape in ("curve", "area"):
            elements = _paths(points, mark.shape == "area")
        else:
            elements = "".join(_element(mark, point) for point in points if drawable(*point))
        groups.append(painted(mark, elements, index))
    return "".join(groups)


def swatch(mark: Mark) -> str:
    point = {"dots": [50.0, 50], "segments": [0.0, 50, 100, 50]}.get(mark.shape, [20.0, 10, 80, 90])
    line = '<line x1="0" y1="50%" x2="100%" y2="50%"/>'
    return painted(mark, line if mark.shape == "curve" else _element(mark, point))


def _upright(words: str, y: float) -> str:
    """Near the top, a name hangs from the plot's edge, clear of the axis title."""
    at, anchor = (2, "end") if y < TOP else (y, "middle")
    text = f'<text class="mv-upright" dy="-6" text-anchor="{anchor}">{words}</text>'
    return f'<svg y="{percent(at)}">{text}</svg>'


def axes(scene: Scene) -> str:
    parts = []
    for name in "xy":
        axis = scene[name]
        for i, tick in enumerate(axis["ticks"]):
            words = axis["names"][i] if axis["names"] else show(tick, axis["style"])
            if name == "x":
                x = percent(across(scene, tick))
                line = f'<line x1="{x}" x2="{x}" y1="0" y2="100%"/>'
                text = f'<text x="{x}" y="100%" dy="1em" text-anchor="middle">{escape(words)}</text>'
            else:
                y = percent(down(scene, tick))
                line = f'<line x1="0" x2="100%" y1="{y}" y2="{y}"/>'
                text = f'<text y="{y}" dx="-4" dy=".35em" text-anchor="end">{escape(words)}</text>'
                if axis["names"] and len(words) > 3:
                    text = _upright(escape(words), down(scene, tick))
            parts.append(text if axis["names"] else line + text)
    return "".join(parts)


def labels(plot: Plot, scene: Scene) -> str:
    parts = []
    for label, now in zip(only(plot, Label), scene["labels"], strict=True):
        x, y = across(scene, now["x"]), down(scene, now["y"])
        place = f'x="{percent(x)}" y="{percent(y)}"' if math.isfinite(x + y) else 'display="none"'
        part = f' data-part="{escape(label.part)}"' if label.part else ""
        parts.append(
            f'<text class="mv-{label.color}" {place} dx="{label.dx:g}" dy="{label.dy:g}" '
            f'text-anchor="{label.align}"{part}>{escape(now["text"])}</text>'
        )
    return "".join(parts)
