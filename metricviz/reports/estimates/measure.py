"""A metric as a report gives it: with its interval, and beside a model that has no skill."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from metricviz.arrays import Array
from metricviz.reports.cases import Series


class Estimate(NamedTuple):
    """With its 95% interval, whose ends are NaN where the data allow none."""

    value: Array
    low: Array
    high: Array


@dataclass(frozen=True)
class Measure:
    name: str  # the stock metric's
    title: str
    estimate: Callable[[Series], Estimate]
    method: str  # of its interval, in a word or three
    difference: Callable[[Series, Series], Estimate]  # the first less the second, on the same rows
    paired_method: str
    no_skill: Callable[[Series], Array]
    better: int  # 1 if higher is better, -1 if lower, 0 if neither
    style: str = "auto"
