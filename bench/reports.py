"""A report's cost as its rows grow: the command, and a drag of its threshold."""

import functools
from pathlib import Path

import numpy as np

from bench.building import cost
from bench.common import medians, ratio
from bench.reading import reader_of

SIZES = (1000, 100_000, 1_000_000)


def _predictions(path: Path, rows: int) -> Path:
    rng = np.random.default_rng(0)
    risk = 1 / (1 + np.exp(-rng.normal(-1, 1.5, rows)))
    table = np.column_stack([rng.random(rows) < risk, risk])
    np.savetxt(path, table, fmt=["%d", "%.8f"], delimiter=",", header="y_true,y_prob", comments="")
    return path


def run(root: Path) -> None:
    files = {rows: _predictions(root / f"report{rows}.csv", rows) for rows in SIZES}
    rounds = [
        [cost("metricviz", "report", file, "-o", file.with_suffix(".html")) for file in files.values()]
        for _ in range(3)
    ]
    small, large, huge = np.median(rounds, axis=0)
    ratio("report, 100,000 rows against 1,000: time", large[0], small[0], 2, "s")
    ratio("report, 1,000,000 rows against 100,000: time", huge[0], large[0], 11, "s")
    ratio("report, 1,000,000 rows against 100,000: memory", huge[1], large[1], 11, "MB")
    with reader_of(root) as reader:
        step, heap = (functools.partial(reader.drag_step, trio="#threshold"), reader.heap)
        slow, quick = medians(3, lambda: step("report1000000.html"), lambda: step("report1000.html"))
        ratio("report, 1,000,000 rows against 1,000: threshold step", slow, quick, 5, "ms")
        most, fewer = heap("report1000000.html"), heap("report100000.html")
        ratio("report, 1,000,000 rows against 100,000: page memory", most, fewer, 11, "MB")
