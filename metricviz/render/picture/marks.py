"""The still's marks in plain SVG: pixels for its percentages, and attributes for its style sheet."""

import re
from itertools import pairwise, product
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from metricviz.render import still
from metricviz.render.patterns import HATCHES, hatch_of
from metricviz.render.picture.sheet import Sheet, element, number

TILE = 12
FAR = 10_000.0  # pixels. resvg leaves out a whole group that reaches very much further.
Point = tuple[float, float]
_ACROSS = ("x", "x1", "x2", "cx", "width")
_POINT = re.compile(r"([-+.\de]+),([-+.\de]+)")


def _held(value: float) -> float:
    return min(max(value, -FAR), FAR)


def _near(points: list[Point]) -> list[Point]:
    """The same line within FAR of the origin. What lies further out runs along that edge instead."""
    near = points[:1]
    for start, end in pairwise(points):
        crossings = []
        for axis, edge in product((0, 1), (-FAR, FAR)) if max(map(abs, start + end)) > FAR else ():
            if min(start[axis], end[axis]) < edge < max(start[axis], end[axis]):
                share = (edge - start[axis]) / (end[axis] - start[axis])
                other = start[1 - axis] + share * (end[1 - axis] - start[1 - axis])
                crossings.append((share, (other, edge) if axis else (edge, other)))
        near += [point for _, point in sorted(crossings)] + [end]
    return [(_held(x), _held(y)) for x, y in near]


def _outline(points: list[Point], closed: bool = False) -> str:
    near = _near(points + points[:1] * closed)
    return "M" + "L".join(f"{number(x)},{number(y)}" for x, y in near) + "Z" * closed


def _hatch(sheet: Sheet, color: str) -> str:
    if not (outline := HATCHES[hatch_of(color)]):
        return "none"
    path = element("path", d=outline, fill="none", **sheet.paint("stroke", color, 0.5))
    key = f"hatch-{color}-{sheet.hex(color)[1:]}"
    return sheet.define("pattern", key, path, width=TILE, height=TILE, patternUnits="userSpaceOnUse")


class _Box:
    def __init__(self, sheet: Sheet, width: float, height: float) -> None:
        self.sheet, self.width, self.height = sheet, width, height

    def _attributes(self, node: Element) -> dict[str, Any]:
        plain: dict[str, Any] = {}
        for name, value in node.items():
            if name == "class":
                color = value.split()[-1].removeprefix("mv-")
                if color != "hatch":
                    plain |= dict.fromkeys(("fill", "stroke"), self.sheet.hex(color))
            elif name == "fill":
                plain[name] = _hatch(self.sheet, value.removeprefix("url(#mv-hatch-").partition(")")[0])
            elif value.endswith("%"):
                plain[name] = float(value[:-1]) / 100 * (self.width if name in _ACROSS else self.height)
            elif name != "data-mark":
                plain[name] = value
        return plain

    def _path(self, path: Element) -> str:
        steps, (across, down) = path.attrib["d"], (self.width / still.PATH_BOX, self.height / still.PATH_BOX)
        points = [(float(x) * across, float(y) * down) for x, y in _POINT.findall(steps)]
        return element("path", d=_outline(points, closed=steps.endswith("Z")))

    def _marker(self, node: Element, group: Element) -> str:
        """Its outline is scaled up, so its line is scaled down."""
        look, outline = self._attributes(node), node[0].attrib
        radius = float(outline["transform"].removeprefix("scale(").removesuffix(")"))
        if not radius:
            return ""
        x, y = (number(_held(look.pop(name))) for name in "xy")
        look["stroke-width"] = f"{float(group.get('stroke-width', 0)) / radius:.3g}"
        if dashes := group.get("stroke-dasharray"):
            look["stroke-dasharray"] = " ".join(f"{float(each) / radius:.3g}" for each in dashes.split())
        return element("path", d=outline["d"], transform=f"translate({x} {y}) scale({radius:g})", **look)

    def _shape(self, node: Element, group: Element) -> str:
        if node.tag == "svg":
            return "".join(map(self._path, node)) if node.get("viewBox") else self._marker(node, group)
        look = self._attributes(node)
        if node.tag == "line":
            ends = [(float(look.pop(f"x{end}")), float(look.pop(f"y{end}"))) for end in "12"]
            return element("path", d=_outline(ends), **look)
        if node.tag == "circle":
            return element("circle", **look | {name: _held(look[name]) for name in ("cx", "cy")})
        for start, length in (("x", "width"), ("y", "height")):
            look[start], end = _held(look[start]), _held(look[start] + look[length])
            look[length] = end - look[start]
        return element("rect", **look)

    def group(self, group: Element) -> str:
        shapes = "".join(self._shape(node, group) for node in group)
        return element("g", shapes, **self._attributes(group)) if shapes else ""


def plain(sheet: Sheet, marks: str, width: float, height: float) -> str:
    """`marks` come from `still`. They are cut off at the edges of their box."""
    groups = "".join(map(_Box(sheet, width, height).group, fromstring(f"<g>{marks}</g>")))
    edges = element("rect", width=float(width), height=float(height))
    clip = sheet.define("clipPath", f"box-{number(width)}-{number(height)}", edges)
    return element("g", groups, clip_path=clip, stroke_linejoin="bevel")
