"""Whether things predicted at 70% happen 70% of the time, judged in bins."""

from typing import NamedTuple

import numpy as np

from metricviz import Array, metric, show, slider
from metricviz.metrics.regression import mean_working, share_of
from metricviz.metrics.weights import TINY

BINS = 5


class Bins(NamedTuple):
    edges: Array
    member: Array  # the bin of each case
    count: Array
    weight: Array
    predicted: Array  # the mean prediction, and 0 in an empty bin
    observed: Array  # the share of positives, likewise


def _binned(y_true: Array, y_prob: Array, edges: Array) -> Bins:
    member = np.searchsorted(edges[1:-1], y_prob)  # by value, so tied predictions share a bin
    count = np.bincount(member, minlength=len(edges) - 1)
    predicted, observed = (
        np.bincount(member, weights=column, minlength=len(count)) / np.maximum(count, 1)
        for column in (y_prob, y_true)
    )
    return Bins(edges, member, count, count / len(y_true), predicted, observed)


def _reweighed(bins: Bins, y_true: Array, y_prob: Array, weights: Array) -> Bins:
    count, predicted, observed = (
        np.bincount(bins.member, weights=column, minlength=len(bins.count))
        for column in (weights, weights * y_prob, weights * y_true)
    )
    divisor = np.maximum(count, TINY)
    return Bins(
        bins.edges, bins.member, count, count / np.sum(count), predicted / divisor, observed / divisor
    )


def equal_count_bins(y_true: Array, y_prob: Array) -> Bins:
    # Percentiles, as scikit-learn takes them: quantiles can differ in the last bit, and move a case.
    return _binned(y_true, y_prob, np.percentile(y_prob, np.linspace(0, 1, BINS + 1) * 100))


def equal_width_bins(y_true: Array, y_prob: Array, bins: Array, sample_weight: Array = None) -> Bins:
    binned = _binned(y_true, y_prob, np.linspace(0, 1, int(bins) + 1))
    return binned if sample_weight is None else _reweighed(binned, y_true, y_prob, sample_weight)


def _squared_gaps(y_true: Array, y_prob: Array) -> Array:
    bins = equal_count_bins(y_true, y_prob)
    return ((bins.predicted - bins.observed) ** 2)[bins.member]


def _calibration_working(value: Array, y_true: Array, y_prob: Array) -> str:
    """A term for each bin would not fit a phone, so only the first and the last are spelt out."""
    bins = equal_count_bins(y_true, y_prob)
    terms = bins.weight * (bins.predicted - bins.observed) ** 2
    return f"{show(terms[0])} + … + {show(terms[-1])} = {show(value)}"


@metric(
    "Calibration error",
    sample="probability",
    working=_calibration_working,
    explain=lambda value: (
        f"In {BINS} equal-count bins, predicted and observed frequencies differ by "
        f"{show(100 * np.sqrt(value), '1')} percentage points (root mean square)."
    ),
    share=lambda y_true, y_prob, row: share_of(_squared_gaps(y_true, y_prob), row),
)
def calibration_error(y_true: Array, y_prob: Array) -> Array:
    return np.mean(_squared_gaps(y_true, y_prob))  # a mean over cases weights each bin by its count


@metric(
    "ECE",
    sample="probability",
    working=mean_working,
    controls=[slider("bins", 1, 40, step=1, label="Bins")],
    explain=lambda value, bins: (
        f"In {show(bins, '0')} equal-width bins, predicted and observed frequencies differ by "
        f"{show(100 * value, '1')} percentage points on average."
    ),
)
def ece(y_true: Array, y_prob: Array, bins: Array = 10, sample_weight: Array = None) -> Array:
    binned = equal_width_bins(y_true, y_prob, bins, sample_weight)
    return np.sum(binned.weight * np.abs(binned.predicted - binned.observed))


@metric("Resolution", sample="probability")
def resolution(y_true: Array, y_prob: Array) -> Array:
    bins = equal_count_bins(y_true, y_prob)
    return np.sum(bins.weight * (bins.observed - np.mean(y_true)) ** 2)


@metric("Uncertainty", sample="probability")
def uncertainty(y_true: Array) -> Array:
    return np.var(y_true)


@metric("Within-bin remainder", sample="probability")
def within_bin(y_true: Array, y_prob: Array) -> Array:
    """The predictions' variance inside their bins, less twice their covariance with the outcome there."""
    bins = equal_count_bins(y_true, y_prob)
    spread = y_prob - bins.predicted[bins.member]
    return np.mean(spread**2 - 2 * spread * (y_true - bins.observed[bins.member]))
