"""Worked solutions to the essays' exercises. Each starts from the sample as the page first shows it."""

import numpy as np

import metricviz as mv
from metricviz import Array
from metricviz.samples.counts import with_prior
from metricviz.samples.probability import logit, sigmoid
from metricviz.samples.scores import draw

State = dict[str, Array]


def ranks(x: Array) -> Array:
    return np.argsort(np.argsort(x, kind="stable"), kind="stable")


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


@mv.action(sample="probability")
def slide_right(y_prob: Array) -> State:
    return {"y_prob": sigmoid(logit(y_prob) + 3)}


@mv.action(sample="probability")
def huddle_at_base_rate(y_true: Array) -> State:
    return {"y_prob": np.mean(y_true) + np.linspace(-0.002, 0.002, len(y_true))[ranks(y_true)]}


@mv.action(sample="probability")
def shrink_to_middle(y_true: Array) -> State:
    return {"y_prob": np.where(y_true == 1, 0.68, 0.32)}


@mv.action(sample="probability")
def one_confident_mistake(y_true: Array, y_prob: Array) -> State:
    worst = np.argmax(np.abs(y_prob - y_true))
    return {"y_prob": np.where(np.arange(len(y_true)) == worst, 1 - y_true, 0.02 + 0.96 * y_true)}


@mv.action(sample="counts")
def make_rare(tn: Array, fp: Array, fn: Array, tp: Array) -> State:
    return with_prior(tn, fp, fn, tp, 0.04)


@mv.action(sample="scores")
def no_separation(noise: Array, balance: Array) -> State:
    return {"size": 1000, "separation": 0, **draw(noise, 1000, balance, 0)}


@mv.action(sample="scores")
def turn_backwards() -> State:
    return {"backwards": True}


@mv.action(sample="scores")
def rare_positives(noise: Array, separation: Array) -> State:
    return {"size": 1000, "balance": 0.05, **draw(noise, 1000, 0.05, separation)}
