"""Proper scoring rules: a penalty for each probability, given what happened."""

import numpy as np

from metricviz import Array, metric, show
from metricviz.metrics import weights as weighted
from metricviz.metrics.regression import mean_working, share_of, squared_errors


@metric(
    "Brier score",
    sample="probability",
    style="squared",
    working=mean_working,
    explain=lambda value, y_true, sample_weight=None: (
        f"The average squared gap between probability and outcome is {show(value)}. "
        f"Always predicting the base rate would score {show(weighted.variance(y_true, sample_weight))}, "
        "and lower is better."
    ),
    share=lambda y_true, y_prob, row, sample_weight=None: share_of(
        squared_errors(y_true, y_prob), row, sample_weight
    ),
)
def brier(y_true: Array, y_prob: Array, sample_weight: Array = None) -> Array:
    if sample_weight is not None:
        return weighted.mean(squared_errors(y_true, y_prob), sample_weight)
    return np.mean(squared_errors(y_true, y_prob))


def surprise(y_true: Array, y_prob: Array) -> Array:
    """Not clipped: a certain prediction that is wrong costs infinity."""
    return 0 - np.log(np.where(y_true == 1, y_prob, 1 - y_prob))


@metric(
    "Log loss",
    sample="probability",
    working=mean_working,
    explain=lambda value: (
        f"What really happened was given a probability of {show(np.exp(-value), '1%')}, "
        "as a geometric mean over the cases."
    ),
    share=lambda y_true, y_prob, row, sample_weight=None: share_of(
        surprise(y_true, y_prob), row, sample_weight
    ),
)
def log_loss(y_true: Array, y_prob: Array, sample_weight: Array = None) -> Array:
    if sample_weight is not None:
        return weighted.mean(surprise(y_true, y_prob), sample_weight)
    return np.mean(surprise(y_true, y_prob))
