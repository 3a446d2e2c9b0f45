"""Sums over rows that may have weights. With None, each is the plain numpy call, and traces as that.

A page lists the numpy of a metric and of the functions that it calls by a bare name. Metrics call these
through the module, so that the listing stays about the metric.
"""

import numpy as np

from metricviz import Array, show

#: A floor for a total that may be 0 and is divided by. Weights can add up to far less than 1.
TINY = 1e-300


def weighed(values: Array, weights: Array) -> Array:
    """A row of no weight adds nothing, even if its value is infinite."""
    return values if weights is None else np.where(weights > 0, values, 0) * weights


def total_weight(column: Array, weights: Array) -> Array:
    return len(column) if weights is None else np.sum(weights)


def show_count(count: Array, weights: Array) -> str:
    """A sum of weights need not be whole."""
    return show(count, "0") if weights is None else show(count)


def mean(values: Array, weights: Array) -> Array:
    return np.mean(values) if weights is None else np.sum(weighed(values, weights)) / np.sum(weights)


def variance(values: Array, weights: Array) -> Array:
    return np.var(values) if weights is None else mean((values - mean(values, weights)) ** 2, weights)


def extent(values: Array, rows: Array) -> tuple[Array, Array]:
    """The least and the greatest value in those rows. Of no rows, ∞ and −∞."""
    return np.min(np.where(rows, values, np.inf)), np.max(np.where(rows, values, -np.inf))


def varies(values: Array, weights: Array) -> Array:
    if weights is None:
        return np.ptp(values) > 0
    least, greatest = extent(values, weights > 0)
    return greatest > least


def median(values: Array, weights: Array) -> Array:
    """Where half of the weight lies on each side of a gap, the middle of that gap."""
    if weights is None:
        return np.median(values)
    order = np.argsort(values, kind="stable")
    running = np.cumsum(weights[order])
    past_half = running - running[-1] / 2
    rounding = np.minimum(np.finfo(float).eps, 1e-9 * running[-1])  # scikit-learn's, unless that is much
    first = np.searchsorted(past_half, 0)
    last = np.minimum(np.searchsorted(past_half, rounding, side="right"), len(order) - 1)
    return np.where(running[-1] > 0, (values[order[first]] + values[order[last]]) / 2, np.nan)[()]


def class_pairs(y_true: Array, y_score: Array, weights: Array) -> tuple[Array, Array, Array]:
    """The concordant, discordant and tied pairs. Each counts for the product of its two weights."""
    level = np.unique(y_score, return_inverse=True)[1]
    positive = np.bincount(level, weights=weights * (y_true == 1))
    negative = np.bincount(level, weights=weights * (y_true == 0))
    concordant = np.sum(positive[1:] * np.cumsum(negative)[:-1])
    discordant = np.sum(negative[1:] * np.cumsum(positive)[:-1])
    return concordant, discordant, np.sum(positive * negative)


def split_at(scores: Array, thresholds: Array, sample_weight: Array = None) -> tuple[Array, Array]:
    """How many scores lie below each threshold, and how many at or above it.

    The scores are sorted once, so a new threshold costs only a search. Each side is summed from its own
    end, so that an empty one is exactly 0.
    """
    if sample_weight is None:
        below = np.searchsorted(np.sort(scores), thresholds)
        return below, len(scores) - below
    order = np.argsort(scores, kind="stable")
    weights = sample_weight[order]
    lowest, highest = np.append(0.0, np.cumsum(weights)), np.append(0.0, np.cumsum(weights[::-1]))
    below = np.searchsorted(scores[order], thresholds)
    return lowest[below], highest[len(scores) - below]


def split_class(
    y_true: Array, y_score: Array, label: int, thresholds: Array, sample_weight: Array = None
) -> tuple[Array, Array]:
    rows = y_true == label
    if sample_weight is not None:
        return split_at(y_score[rows], thresholds, sample_weight[rows])
    return split_at(y_score[rows], thresholds)
