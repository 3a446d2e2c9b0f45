"""Marks with a shape for each row."""

from typing import Unpack

from metricviz.arrays import Array
from metricviz.marks.checks import check_columns, given
from metricviz.marks.colours import COLORS
from metricviz.marks.mark import Mark, Options, mark_of

__all__ = ["COLORS", "Mark", "Options", "boxes", "dots", "segments", "squares"]


def dots(x: Array, y: Array, *, size: Array = 8, marker: Array = None, **options: Unpack[Options]) -> Mark:
    return mark_of("dots", {"x": x, "y": y}, options, size=size, fill=1, **given(marker=marker))


def segments(x: Array, y: Array, x2: Array, y2: Array, **options: Unpack[Options]) -> Mark:
    return mark_of("segments", {"x": x, "y": y, "x2": x2, "y2": y2}, options)


def boxes(x: Array, y: Array, x2: Array, y2: Array, **options: Unpack[Options]) -> Mark:
    """Rectangles, each between two opposite corners."""
    return mark_of("boxes", {"x": x, "y": y, "x2": x2, "y2": y2}, options, width=1, fill=0.15)


def squares(x: Array, y: Array, side: Array, **options: Unpack[Options]) -> Mark:
    """From a corner, up and to the right; a negative side goes down and to the left."""
    check_columns({"x": x, "y": y, "side": side})
    return boxes(x, y, x + side, y + side, **options)
