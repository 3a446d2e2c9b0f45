"""How far predictions fall from the truth."""

import numpy as np

from metricviz import Array, choose, metric, show, slider
from metricviz.metrics import weights as weighted
from metricviz.metrics.weights import show_count


def absolute_errors(y_true: Array, y_pred: Array) -> Array:
    return np.abs(y_pred - y_true)


def squared_errors(y_true: Array, y_pred: Array) -> Array:
    return (y_pred - y_true) ** 2


def share_of(losses: Array, row: Array, sample_weight: Array = None) -> Array:
    counted = weighted.weighed(losses, sample_weight)
    return counted[int(row)] / np.sum(counted)


def mean_working(value: Array, y_true: Array, sample_weight: Array = None) -> str:
    """For any metric that is a mean over the rows."""
    total = weighted.total_weight(y_true, sample_weight)
    return f"{show(value * total)} / {show_count(total, sample_weight)} = {show(value)}"


@metric(
    "MAE",
    sample="regression",
    working=mean_working,
    explain=lambda value: f"On average, a prediction misses by {show(value)}, in the outcome's own units.",
    share=lambda y_true, y_pred, row, sample_weight=None: share_of(
        absolute_errors(y_true, y_pred), row, sample_weight
    ),
)
def mae(y_true: Array, y_pred: Array, sample_weight: Array = None) -> Array:
    if sample_weight is not None:
        return weighted.mean(absolute_errors(y_true, y_pred), sample_weight)
    return np.mean(absolute_errors(y_true, y_pred))


@metric(
    "MSE",
    sample="regression",
    style="squared",
    working=mean_working,
    explain=lambda value: f"The squares on the errors have an average area of {show(value, 'squared')}.",
    share=lambda y_true, y_pred, row, sample_weight=None: share_of(
        squared_errors(y_true, y_pred), row, sample_weight
    ),
)
def mse(y_true: Array, y_pred: Array, sample_weight: Array = None) -> Array:
    if sample_weight is not None:
        return weighted.mean(squared_errors(y_true, y_pred), sample_weight)
    return np.mean(squared_errors(y_true, y_pred))


@metric(
    "RMSE",
    sample="regression",
    working=lambda value, y_true, y_pred, sample_weight=None: (
        f"√{show(mse(y_true, y_pred, sample_weight))} = {show(value)}"
    ),
    explain=lambda value: (
        f"The average square has a side of {show(value)}; large misses count for more here."
    ),
)
def rmse(y_true: Array, y_pred: Array, sample_weight: Array = None) -> Array:
    return np.sqrt(mse(y_true, y_pred, sample_weight))


@metric(
    "R²",
    sample="regression",
    working=lambda value, y_true, y_pred, sample_weight=None: (
        f"1 − {show(mse(y_true, y_pred, sample_weight))} / "
        f"{show(weighted.variance(y_true, sample_weight))} = {show(value)}"
    ),
    undefined="every true value is the same",
    explain=lambda value: (
        f"The squared error is {show(np.abs(value), '1%')} {choose(value < 0, ['smaller', 'larger'])} "
        "than that of always predicting the mean."
    ),
)
def r2(y_true: Array, y_pred: Array, sample_weight: Array = None) -> Array:
    of_mean = mse(y_true, weighted.mean(y_true, sample_weight), sample_weight)
    baseline = np.where(weighted.varies(y_true, sample_weight), of_mean, np.nan)
    return 1 - mse(y_true, y_pred, sample_weight) / baseline


@metric(
    "Median absolute error",
    sample="regression",
    working=lambda value, y_true: f"the middle of {show(len(y_true), '0')} = {show(value)}",
    explain=lambda value: f"At least half of the predictions miss by {show(value)} or less.",
)
def median_absolute_error(y_true: Array, y_pred: Array, sample_weight: Array = None) -> Array:
    if sample_weight is not None:
        return weighted.median(absolute_errors(y_true, y_pred), sample_weight)
    return np.median(absolute_errors(y_true, y_pred))


@metric(
    "Huber loss",
    sample="regression",
    working=mean_working,
    controls=[slider("delta", 0.05, 3, step=0.05, label="Huber’s δ", scale="unit")],
)
def huber(y_true: Array, y_pred: Array, delta: Array = 1.0, sample_weight: Array = None) -> Array:
    error = absolute_errors(y_true, y_pred)
    width = np.minimum(error, delta)
    return weighted.mean(width * (error - width / 2), sample_weight)


def pinball_losses(y_true: Array, y_pred: Array, quantile: Array) -> Array:
    return np.where(y_pred < y_true, quantile, 1 - quantile) * absolute_errors(y_true, y_pred)


@metric(
    "Pinball loss",
    sample="regression",
    working=mean_working,
    controls=[slider("quantile", 0.05, 0.95, step=0.05, label="Quantile τ", style="2")],
)
def pinball(y_true: Array, y_pred: Array, quantile: Array = 0.8, sample_weight: Array = None) -> Array:
    if sample_weight is not None:
        return weighted.mean(pinball_losses(y_true, y_pred, quantile), sample_weight)
    return np.mean(pinball_losses(y_true, y_pred, quantile))
