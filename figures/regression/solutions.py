"""Worked solutions. Each starts from the sample as its exercise first shows it."""

import numpy as np

import metricviz as mv
from metricviz import Array

from ..common.moves import ranks

State = dict[str, Array]


@mv.action(sample="regression")
def pull_out(y_true: Array, high: Array) -> State:
    return {"y_pred": np.where(y_true == y_true.max(), high, y_true)}


@mv.action(sample="regression")
def nudge_past(y_true: Array) -> State:
    order = np.argsort(y_true)
    closest = np.argmin(np.diff(y_true[order]))
    y_pred = y_true.copy()
    y_pred[order[closest]] = y_true[order[closest + 1]] + 0.05
    return {"y_pred": y_pred}


@mv.action(sample="regression")
def shift_and_squeeze(y_true: Array, high: Array) -> State:
    return {"y_pred": high - 0.25 * (y_true.max() - y_true)}


@mv.action(sample="regression")
def flatten_middle(y_true: Array) -> State:
    """The largest block of neighbours that can be flattened and reversed with MAE under 0.3."""
    rank, n = ranks(y_true), len(y_true)
    for size in range(n, 1, -1):
        for start in range(n - size + 1):
            block = (rank >= start) & (rank < start + size)
            middle = np.median(y_true[block])
            y_pred = np.where(block, middle - 0.02 * (y_true - middle), y_true)
            if np.mean(np.abs(y_pred - y_true)) < 0.3:
                return {"y_pred": y_pred}
    return {"y_pred": y_true}


@mv.action(sample="regression")
def shift_up(y_pred: Array) -> State:
    return {"y_pred": y_pred + 1}
