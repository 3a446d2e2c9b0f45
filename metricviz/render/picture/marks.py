"""The still's marks in plain SVG: pixels for its percentages, and attributes for its style sheet."""

import re
from xml.etree.ElementTree import Element, fromstring

from metricviz.render import still
from metricviz.render.patterns import HATCHES, hatch_of
from metricviz.render.picture.sheet import Sheet, element, number

TILE = 12
_ACROSS = ("x", "x1", "x2", "cx", "width")
_POINT = re.compile(r"([-+.\de]+),([-+.\de]+)")


def _hatch(sheet: Sheet, color: str) -> str:
    if not (outline := HATCHES[hatch_of(color)]):
        return "none"
    path = element("path", d=outline, fill="none", **sheet.paint("stroke", color, 0.5))
    key = f"hatch-{color}-{sheet.hex(color)[1:]}"
    return sheet.define("pattern", key, path, width=TILE, height=TILE, patternUnits="userSpaceOnUse")


class _Box:
    def __init__(self, sheet: Sheet, width: float, height: float) -> None:
        self.sheet, self.width, self.height = sheet, width, height

    def _attributes(self, node: Element) -> dict[str, object]:
        plain: dict[str, object] = {}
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
        def stretched(point: re.Match[str]) -> str:
            x, y = (float(each) / still.PATH_BOX for each in point.groups())
            return f"{number(x * self.width)},{number(y * self.height)}"

        return element("path", d=_POINT.sub(stretched, path.attrib["d"]))

    def _marker(self, node: Element, group: Element) -> str:
        """Its outline is scaled up, so its line is scaled down."""
        look, outline = self._attributes(node), node[0].attrib
        radius = float(outline["transform"].removeprefix("scale(").removesuffix(")"))
        if not radius:
            return ""
        x, y = (number(float(str(look.pop(name)))) for name in "xy")
        look["stroke-width"] = f"{float(group.get('stroke-width', 0)) / radius:.3g}"
        if dashes := group.get("stroke-dasharray"):
            look["stroke-dasharray"] = " ".join(f"{float(each) / radius:.3g}" for each in dashes.split())
        return element("path", d=outline["d"], transform=f"translate({x} {y}) scale({radius:g})", **look)

    def _shape(self, node: Element, group: Element) -> str:
        if node.tag != "svg":
            return element(node.tag, **self._attributes(node))
        return "".join(map(self._path, node)) if node.get("viewBox") else self._marker(node, group)

    def group(self, group: Element) -> str:
        shapes = "".join(self._shape(node, group) for node in group)
        return element("g", shapes, **self._attributes(group)) if shapes else ""


def plain(sheet: Sheet, marks: str, width: float, height: float) -> str:
    """`marks` come from `still`. They are cut off at the edges of their box."""
    groups = "".join(map(_Box(sheet, width, height).group, fromstring(f"<g>{marks}</g>")))
    edges = element("rect", width=float(width), height=float(height))
    clip = sheet.define("clipPath", f"box-{number(width)}-{number(height)}", edges)
    return element("g", groups, clip_path=clip, stroke_linejoin="bevel")
