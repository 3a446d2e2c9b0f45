"""Errors that leave the scatter, line up by size, and level out to their mean.

`errors` has every row, and gives the numbers. `x` and `y` have only the `rows` that are drawn.
"""

from typing import Any

import numpy as np

import metricviz as mv
from metricviz import Array

from .moves import ranks
from .tray import CEILING, FLOOR, Tray, between

ROOM = CEILING - FLOOR


def _largest(losses: Array) -> tuple[Array, str]:
    """Which rows are the largest sixth, and words for how much they hold."""
    few = np.ceil(len(losses) / 6)
    among = ranks(-losses) < few
    share = mv.show(np.sum(losses * among) / np.sum(losses), "0%")
    hold = mv.choose(few > 1, ["holds", f"{mv.show(few, '0')} hold"])
    return among, mv.choose(np.sum(losses) > 0, ["no error at all", f"the largest {hold} {share}"])


def _words(tray: Tray, held: str, mean: str, what: str, scale: Array) -> list[Any]:
    level, shrunk = tray.levelled > 0.1, f"{what} shrunk to {mv.show(scale, '0%')}"
    return [
        tray.label(0, CEILING, held, ~level, color="error"),
        tray.label(0, CEILING, mean, level, color="ink", part="mean"),
        tray.label(1, FLOOR / 2, shrunk, scale < 0.995, align="end", dy=-5),
    ]


def lengths(tray: Tray, x: Array, errors: Array, rows: Array, mean: Array, **style: Any) -> list[Any]:
    """Segments from the diagonal at `x`, which come to stand side by side."""
    sizes = np.abs(errors)
    size, rising = sizes[rows], errors[rows] > 0
    scale = 1 / max(1, 2 * max(np.max(size), mean) / tray.span / ROOM)
    unit = 2 * scale / tray.span  # on screen they keep their lengths, though the scatter is squeezed to half
    across = (ranks(-size) + 0.5) / len(rows)
    top = FLOOR + between(size, mean, tray.levelled) * unit
    start = tray.carry(x, x, across, np.where(rising, FLOOR, top))
    end = tray.carry(x, x + errors[rows], across, np.where(rising, top, FLOOR))
    among, held = _largest(sizes)
    heavy = among[rows] & tray.settled & (tray.levelled <= 0.1)
    floor, level = tray.y(FLOOR), tray.y(FLOOR + mean * unit)
    return [
        mv.segments(*start, *end, rows=rows, **style),
        mv.segments(*start, *end, where=heavy, color="error", width=4),
        mv.segments(tray.low, floor, tray.high, floor, where=tray.settled, color="muted", width=1),
        mv.segments(tray.low, level, tray.high, level, where=tray.levelled > 0.1, part="mean"),
        *_words(tray, held, f"mean length {mv.show(mean)}", "lengths", scale),
    ]


def _shelves(sides: Array, each: Array) -> tuple[Array, Array]:
    """How far right and down each square starts, on shelves of `each`. The largest comes first."""
    place = np.arange(len(sides))
    first = place // each * each
    before = np.cumsum(sides) - sides
    return before - before[first], np.cumsum(sides * (place == first))[first] - sides[first]


def squares(
    tray: Tray, x: Array, y: Array, errors: Array, rows: Array, mean: Array, **style: Any
) -> list[Any]:
    """Squares from corners at `x` and `y`, which come to lie on shelves. Levelling keeps their total area."""
    order = np.argsort(-np.abs(errors[rows]), kind="stable")
    rows, x, y = rows[order], x[order], y[order]
    error, each = errors[rows], np.ceil(np.sqrt(2.5 * len(rows))).astype(int)
    sides = np.sqrt(between(error**2, mean, tray.levelled)) / tray.span
    # One scale fits them before levelling, after it and between. A height counts twice in the tray.
    most = np.maximum(np.abs(error), np.sqrt(mean)) / tray.span
    right, down = _shelves(most, each)
    scale = 1 / max(1, np.max(right + most), 2 * np.max(down + most) / ROOM)
    right, down = _shelves(sides * scale, each)
    left, top = tray.carry(x + np.minimum(error, 0), y + np.maximum(error, 0), right, CEILING - 2 * down)
    side = between(np.abs(error), sides * scale * tray.span, tray.opened)
    corners = left, top - side * (1 + tray.opened), left + side, top
    among, held = _largest(errors**2)
    level, unit = tray.levelled > 0.1, np.sqrt(mean) * scale
    ceiling = tray.y(CEILING)
    return [
        mv.boxes(*corners, rows=rows, **style),
        mv.boxes(*corners, where=among[rows] & tray.settled & ~level, color="error", fill=0.35),
        mv.boxes(tray.low, ceiling - 2 * unit, tray.low + unit, ceiling, where=level, width=2, part="mean"),
        *_words(tray, held, f"mean area {mv.show(mean)}", "sides", scale),
    ]
