"""Bokeh's markers and hatches as SVG paths, and the tables in which the page looks up a row's look."""

from typing import Any

from metricviz.marks.colours import MARKERS, PALETTE
from metricviz.marks.mark import DASHES, Mark

#: Of radius 1.
OUTLINES = {
    "circle": "M1 0A1 1 0 0 0-1 0A1 1 0 0 0 1 0Z",
    "square": "M-1-1H1V1H-1Z",
    "triangle": "M-1 .577H1L0-1.155Z",
    "diamond": "M0 1 .667 0 0-1-.667 0Z",
    "inverted_triangle": "M-1-.577H1L0 1.155Z",
    "plus": "M.375 1V.375H1V-.375H.375V-1H-.375V-.375H-1V.375H-.375V1Z",
    "star": "M0-1 .225-.309H.951L.363.118.588.809 0 .382-.588.809-.363.118-.951-.309H-.225Z",
    "x": "M-.707-.707.707.707M-.707.707.707-.707",
    "asterisk": "M0-1V1M-1 0H1M-.707-.707.707.707M-.707.707.707-.707",
    "cross": "M0-1V1M-1 0H1",
}
#: By Bokeh's name, in the order that categories take them, each on a tile of 12 pixels.
HATCHES = {
    " ": "",
    "/": "M-3 12 3 0M3 12 9 0M9 12 15 0",
    "-": "M0 6H12",
    "\\": "M-3 0 3 12M3 0 9 12M9 0 15 12",
    "o": "M9 5.5a3 3 0 0 0-6 0a3 3 0 0 0 6 0",
    "|": "M6 0V12",
    "x": "M0 0 12 12M12 0 0 12",
    "+": "M0 6H12M6 0V12",
    "v": "M0 3 6 9 12 3",
    ",": "M3 9 9 3",
}


def hatch_of(color: str) -> str:
    return list(HATCHES)[PALETTE.index(color)] if color in PALETTE else "/"


def tables_of(mark: Mark) -> dict[str, list[Any]]:
    """By the glyph's property, what each category or marker has. Colours come from the style sheet."""
    style, tables = mark.style, dict[str, list[Any]]()
    if "marker" in style.varying:
        tables["marker"] = list(MARKERS)
    if "color" in style.varying and mark.shape == "boxes" and style.hatch:
        tables["hatch_pattern"] = list(HATCHES)
    if "color" in style.varying and mark.shape == "segments" and style.dash == "solid" and not mark.barb:
        tables["line_dash"] = [DASHES[color] for color in PALETTE]
    return tables


def outlines_of(mark: Mark) -> list[str]:
    """Empty for a plain circle."""
    if "marker" in mark.style.varying:
        return [OUTLINES[name] for name in MARKERS]
    return [] if mark.style.marker == "circle" else [OUTLINES[mark.style.marker]]


def spec_of(mark: Mark) -> dict[str, Any]:
    """What the page needs to draw it."""
    spec = {"shape": mark.shape, "size": mark.style.size, "part": mark.part}
    if mark.looks or outlines_of(mark):
        spec["looks"] = {
            "varying": mark.style.varying,
            "tables": tables_of(mark),
            "outlines": outlines_of(mark),
        }
    return spec
