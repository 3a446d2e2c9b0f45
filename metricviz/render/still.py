"""The still picture. Positions are percentages of the plot's box, so text and dots never scale.

`client/draw/still.js` writes the same elements once the reader has changed the sample.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from itertools import groupby
from typing import Any

from metricviz.marks.colours import FAINTEST, MARKERS, PALETTE, Categories, Shades
from metricviz.marks.labels import Label
from metricviz.marks.mark import DASHES, PATHS, Mark
from metricviz.marks.plot import Plot
from metricviz.marks.scene import Scene, only
from metricviz.render.patterns import HATCHES, hatch_of, outlines_of, tables_of
from metricviz.text import show

PATH_BOX = 400  # a path cannot use percentages; near a plot's size, so hatching keeps its spacing
TOP = 15  # percent of the height
FEW = 3  # more names than this on an axis cannot each lie along it
LETTER = 7  # pixels, about
LONGEST = 14  # letters of a name that get room beside a plot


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


def _look(mark: Mark, row: dict[str, float], hatch: bool) -> str:
    """The attributes that one row has for itself."""
    look = ""
    if "color" in row:
        category = int(row["color"])
        look += f' fill="url(#mv-hatch-c{category}) none"' if hatch else f' class="mv-c{category}"'
        if dashes := tables_of(mark).get("line_dash"):
            look += f' stroke-dasharray="{" ".join(map(str, dashes[category]))}"'
    for name, attribute in (("opacity", "stroke-opacity"), ("fill", "fill-opacity")):
        if name in row and not hatch:
            look += f' {attribute}="{round(row[name], 3):g}"'
    return look


def _element(mark: Mark, point: list[float], row: dict[str, float], hatch: bool = False) -> str:
    x, y, x2, y2 = (*point, 0, 0)[:4]
    look, radius = _look(mark, row, hatch), round(row.get("size", mark.style.size) / 2, 2)
    if outlines := outlines_of(mark):
        path = f'<path d="{outlines[int(row.get("marker", 0))]}" transform="scale({radius:g})"/>'
        return f'<svg x="{percent(x)}" y="{percent(y)}"{look}>{path}</svg>'
    if mark.shape == "dots":
        return f'<circle cx="{percent(x)}" cy="{percent(y)}" r="{radius:g}"{look}/>'
    if mark.shape == "segments":
        return f'<line x1="{percent(x)}" y1="{percent(y)}" x2="{percent(x2)}" y2="{percent(y2)}"{look}/>'
    corner = f'x="{percent(min(x, x2))}" y="{percent(min(y, y2))}"'
    return f'<rect {corner} width="{percent(abs(x2 - x))}" height="{percent(abs(y2 - y))}"{look}/>'


def painted(mark: Mark, elements: str, index: int = -1, hatched: str = "") -> str:
    style = mark.style
    tie = f' data-mark="{index}"' if index >= 0 else ""
    dash = f' stroke-dasharray="{" ".join(map(str, DASHES[style.dash]))}"' if DASHES[style.dash] else ""
    hatch = f'<g{tie} class="mv-hatch" fill="url(#mv-hatch-{style.color}) none">{hatched or elements}</g>'
    return (
        f'<g{tie} class="mv-mark mv-{style.color}" stroke-width="{style.width:g}"'
        f' stroke-opacity="{style.opacity:g}" fill-opacity="{style.fill:g}"{dash}>{elements}</g>'
        f"{hatch if style.hatch else ''}"
    )


def _mark(mark: Mark, scene: Scene, index: int) -> str:
    columns = scene["marks"][index]
    scaled = [
        [(across if name[0] == "x" else down)(scene, v) for v in columns[name]] for name in mark.channels
    ]
    points = [list(point) for point in zip(*scaled, strict=True)]
    if mark.shape in PATHS:
        return painted(mark, _paths(points, mark.shape == "area"), index)
    rows = [
        (at, {name: columns[name][i] for name in mark.looks}) for i, at in enumerate(points) if drawable(*at)
    ]
    elements = "".join(_element(mark, *row) for row in rows)
    hatched = "".join(_element(mark, *row, hatch=True) for row in rows) if mark.style.hatch else ""
    return painted(mark, elements, index, hatched)


def marks(plot: Plot, scene: Scene) -> str:
    return "".join(_mark(mark, scene, index) for index, mark in enumerate(only(plot, Mark)))


def swatch(mark: Mark) -> str:
    point = {"dots": [50.0, 50], "segments": [0.0, 50, 100, 50]}.get(mark.shape, [20.0, 10, 80, 90])
    line = '<line x1="0" y1="50%" x2="100%" y2="50%"/>'
    return painted(
        mark, line if mark.shape == "curve" else _element(mark, point, {"size": mark.style.size or 8})
    )


def _category(mark: Mark, position: int) -> Mark:
    """As it would be if all of its rows were of one category."""
    color, style = PALETTE[position % len(PALETTE)], mark.style
    follows = "marker" in mark.looks and mark.looks["marker"] is mark.looks["color"]
    marker = MARKERS[position % len(MARKERS)] if follows else style.marker
    dash = color if "line_dash" in tables_of(mark) else style.dash
    return replace(mark, style=replace(style, color=color, marker=marker, dash=dash, varying=()), looks={})


def legend(marks: list[Mark], scene: Scene) -> list[dict[str, Any]]:
    """Its entries. Marks of the same categories, or on the same scale, share theirs."""
    entries: list[dict[str, Any]] = []
    shared: dict[Any, dict[str, Any]] = {}

    def add(mark: Mark, text: str, same: Any, **entry: Any) -> None:
        if same in shared:
            shared[same]["swatch"] += entry["swatch"]
        else:
            shared[same] = {"text": text, "part": mark.part, "long": False, "scale": False, **entry}
            entries.append(shared[same])

    for index, mark in enumerate(marks):
        text, key = f"legend{index}", mark.key
        named = [(text, mark)] if mark.legend else []
        if isinstance(key, Categories):
            named += [(f"{text}-{i}", _category(mark, i)) for i in range(len(key.names))]
        for name, each in named:
            category = each.style.color in PALETTE
            same = (each.style.color, scene["texts"][name]) if category else name
            add(each, name, same, swatch=swatch(each), long=category and each.shape != "dots")
        if isinstance(key, Shades):
            scale = (key.color, key.title, float(key.low), float(key.high))
            add(mark, text, scale, swatch="", scale=True, color=key.color, faintest=FAINTEST)
    return entries


def hatches() -> str:
    """Those of the categories."""
    return "".join(
        f'<pattern id="mv-hatch-{color}" class="mv-{color}" width="12" height="12"'
        f' patternUnits="userSpaceOnUse"><path d="{HATCHES[hatch_of(color)]}"'
        ' fill="none" stroke="currentColor" stroke-opacity=".5"/></pattern>'
        for color in PALETTE
    )


def gutters(scene: Scene) -> dict[str, int]:
    """The pixels that an axis's names need, where they are too many to lie along it."""
    x, y = ([len(name) for name in scene[axis]["names"] or ()] for axis in "xy")
    room = {}
    if len(y) > FEW and max(y) > FEW:
        room["left"] = LETTER * min(max(y), LONGEST) + 6
    if len(x) > FEW and len(x) * max(x) * LETTER > 250:
        room["below"] = round(0.7 * LETTER * min(max(x), LONGEST))
    return room


def ends(axis: Scene) -> list[float]:
    """The least and the greatest value on it."""
    log = "logOf" in axis and not axis.get("linear")
    return sorted(10**end if log else end for end in (axis["low"], axis["high"]))


def _upright(words: str, y: float, few: bool) -> str:
    """Near the top, a name hangs from the plot's edge, clear of the axis title."""
    at, anchor = (2, "end") if y < TOP and few else (y, "middle")
    text = f'<text class="mv-upright" dy="-6" text-anchor="{anchor}">{words}</text>'
    return f'<svg y="{percent(at)}">{text}</svg>'


def ticks(scene: Scene, name: str) -> list[tuple[float, str]]:
    """Where each of an axis's ticks lies, and its words."""
    axis, place = scene[name], across if name == "x" else down
    values, names = axis.get("logOf", axis["ticks"]), axis["names"]
    return [
        (place(scene, tick), names[i] if names else show(values[i], axis["style"]))
        for i, tick in enumerate(axis["ticks"])
        if drawable(tick)
    ]


def axes(scene: Scene) -> str:
    parts = []
    for name in "xy":
        names = scene[name]["names"]
        for place, words in ticks(scene, name):
            at = percent(place)
            if name == "x":
                line = f'<line x1="{at}" x2="{at}" y1="0" y2="100%"/>'
                text = f'<text x="{at}" y="100%" dy="1em" text-anchor="middle">{escape(words)}</text>'
            else:
                line = f'<line x1="0" x2="100%" y1="{at}" y2="{at}"/>'
                text = f'<text y="{at}" dx="-4" dy=".35em" text-anchor="end">{escape(words)}</text>'
                if names and len(words) > 3:
                    text = _upright(escape(words), place, len(names) <= FEW)
            parts.append(text if names else line + text)
    return "".join(parts)


def label_rows(scene: Scene, label: Scene) -> Iterator[tuple[float, float, str, str]]:
    """The place and the words of each row that shows, and its colour if it has one of its own."""
    rows, names = label["rows"], label["names"]
    for i, value in enumerate(rows["value"]):
        x, y = across(scene, rows["x"][i]), down(scene, rows["y"][i])
        if drawable(x, y) and not math.isnan(value):
            words = names[int(value)] if names else show(value, label["style"])
            yield x, y, words, f"c{rows['color'][i]:g}" if "color" in rows else ""


def _texts(scene: Scene, label: Scene) -> str:
    texts = []
    for x, y, words, color in label_rows(scene, label):
        look = f' class="mv-{color}"' if color else ""
        texts.append(f'<text x="{percent(x)}" y="{percent(y)}"{look}>{escape(words)}</text>')
    return "".join(texts)


def labels(plot: Plot, scene: Scene) -> str:
    parts = []
    for label, now in zip(only(plot, Label), scene["labels"], strict=True):
        part = f' data-part="{escape(label.part)}"' if label.part else ""
        if "rows" in now:
            parts.append(
                f'<g class="mv-{label.color}{"" if label.halo else " mv-inset"}" text-anchor="{label.align}" '
                f'transform="translate({label.dx:g} {label.dy:g})"{part}>{_texts(scene, now)}</g>'
            )
            continue
        x, y = across(scene, now["x"]), down(scene, now["y"])
        place = f'x="{percent(x)}" y="{percent(y)}"' if math.isfinite(x + y) else 'display="none"'
        parts.append(
            f'<text class="mv-{label.color}" {place} dx="{label.dx:g}" dy="{label.dy:g}" '
            f'text-anchor="{label.align}"{part}>{escape(now["text"])}</text>'
        )
    return "".join(parts)
