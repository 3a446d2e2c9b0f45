"""What acting on the predictions is worth, once mistakes have prices."""

import numpy as np

from metricviz import Array, metric, show, slider
from metricviz.metrics import weights as weighted
from metricviz.metrics.weights import split_class


@metric(
    "Cost per case",
    sample="counts",
    controls=[slider("miss_cost", 0.25, 20, step=0.25, label="False alarms that one miss is worth")],
    undefined="the table is empty",
    parts=(("fp", "fn"), ("tn", "fp", "fn", "tp")),
)
def expected_cost(tn: Array, fp: Array, fn: Array, tp: Array, miss_cost: Array = 1.5) -> Array:
    return (fp + miss_cost * fn) / (tn + fp + fn + tp)


def benefits(y_true: Array, y_prob: Array, thresholds: Array, sample_weight: Array = None) -> Array:
    _, tp = split_class(y_true, y_prob, 1, thresholds, sample_weight)
    _, fp = split_class(y_true, y_prob, 0, thresholds, sample_weight)
    return (tp - fp * thresholds / (1 - thresholds)) / weighted.total_weight(y_true, sample_weight)


@metric(
    "Net benefit",
    sample="probability",
    undefined="the threshold is not below 1, or is negative",
    explain=lambda value, threshold: (
        f"Acting at a risk of {show(threshold, '0%')} or more is worth {show(100 * value, '1')} true "
        "positives per 100 cases, after paying for the false alarms."
    ),
)
def net_benefit(y_true: Array, y_prob: Array, threshold: Array, sample_weight: Array = None) -> Array:
    benefit = benefits(y_true, y_prob, threshold, sample_weight)
    return np.where((threshold >= 0) & (threshold < 1), benefit, np.nan)[()]
