"""What acting on the predictions is worth, once mistakes have prices."""

import numpy as np

from metricviz import Array, metric, show, slider


@metric(
    "Cost per case",
    sample="counts",
    controls=[slider("miss_cost", 0.25, 20, step=0.25, label="False alarms that one miss is worth")],
    undefined="the table is empty",
    parts=(("fp", "fn"), ("tn", "fp", "fn", "tp")),
)
def expected_cost(tn: Array, fp: Array, fn: Array, tp: Array, miss_cost: Array = 1.5) -> Array:
    return (fp + miss_cost * fn) / (tn + fp + fn + tp)


def benefits(y_true: Array, y_prob: Array, thresholds: Array) -> Array:
    tp, fp = (
        len(cases) - np.searchsorted(np.sort(cases), thresholds)
        for cases in (y_prob[y_true == 1], y_prob[y_true == 0])
    )
    return (tp - fp * thresholds / (1 - thresholds)) / len(y_true)


@metric(
    "Net benefit",
    sample="probability",
    undefined="the threshold is not below 1, or is negative",
    explain=lambda value, threshold: (
        f"Acting at a risk of {show(threshold, '0%')} or more is worth {show(100 * value, '1')} true "
        "positives per 100 cases, after paying for the false alarms."
    ),
)
def net_benefit(y_true: Array, y_prob: Array, threshold: Array) -> Array:
    return np.where((threshold >= 0) & (threshold < 1), benefits(y_true, y_prob, threshold), np.nan)[()]
