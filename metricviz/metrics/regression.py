"""How far predictions fall from the truth."""

import numpy as np

from metricviz import Array, choose, metric, show, slider


def absolute_errors(y_true: Array, y_pred: Array) -> Array:
    return np.abs(y_pred - y_true)


def squared_errors(y_true: Array, y_pred: Array) -> Array:
    return (y_pred - y_true) ** 2


def share_of(losses: Array, row: Array) -> Array:
    return losses[int(row)] / np.sum(losses)


def mean_working(value: Array, y_true: Array) -> str:
    """For any metric that is a mean over the rows."""
    return f"{show(value * len(y_true))} / {show(len(y_true), '0')} = {show(value)}"


@metric(
    "MAE",
    sample="regression",
    working=mean_working,
    explain=lambda value: f"On average, a prediction misses by {show(value)}, in the outcome's own units.",
    share=lambda y_true, y_pred, row: share_of(absolute_errors(y_true, y_pred), row),
)
def mae(y_true: Array, y_pred: Array) -> Array:
    return np.mean(absolute_errors(y_true, y_pred))


@metric(
    "MSE",
    sample="regression",
    style="squared",
    working=mean_working,
    explain=lambda value: f"The squares on the errors have an average area of {show(value, 'squared')}.",
    share=lambda y_true, y_pred, row: share_of(squared_errors(y_true, y_pred), row),
)
def mse(y_true: Array, y_pred: Array) -> Array:
    return np.mean(squared_errors(y_true, y_pred))


@metric(
    "RMSE",
    sample="regression",
    working=lambda value, y_true, y_pred: f"√{show(mse(y_true, y_pred))} = {show(value)}",
    explain=lambda value: (
        f"The average square has a side of {show(value)}; large misses count for more here."
    ),
)
def rmse(y_true: Array, y_pred: Array) -> Array:
    return np.sqrt(mse(y_true, y_pred))


@metric(
    "R²",
    sample="regression",
    working=lambda value, y_true, y_pred: (
        f"1 − {show(mse(y_true, y_pred))} / {show(np.var(y_true))} = {show(value)}"
    ),
    undefined="every true value is the same",
    explain=lambda value: (
        f"The squared error is {show(np.abs(value), '1%')} {choose(value < 0, ['smaller', 'larger'])} "
        "than that of always predicting the mean."
    ),
)
def r2(y_true: Array, y_pred: Array) -> Array:
    baseline = np.where(np.ptp(y_true) > 0, mse(y_true, np.mean(y_true)), np.nan)
    return 1 - mse(y_true, y_pred) / baseline


@metric(
    "Median absolute error",
    sample="regression",
    working=lambda value, y_true: f"the middle of {show(len(y_true), '0')} = {show(value)}",
    explain=lambda value: f"At least half of the predictions miss by {show(value)} or less.",
)
def median_absolute_error(y_true: Array, y_pred: Array) -> Array:
    return np.median(absolute_errors(y_true, y_pred))


@metric(
    "Huber loss",
    sample="regression",
    working=mean_working,
    controls=[slider("delta", 0.05, 3, step=0.05, label="Huber’s δ", scale="unit")],
)
def huber(y_true: Array, y_pred: Array, delta: Array = 1.0) -> Array:
    error = absolute_errors(y_true, y_pred)
    width = np.minimum(error, delta)
    return np.mean(width * (error - width / 2))


def pinball_losses(y_true: Array, y_pred: Array, quantile: Array) -> Array:
    return np.where(y_pred < y_true, quantile, 1 - quantile) * absolute_errors(y_true, y_pred)


@metric(
    "Pinball loss",
    sample="regression",
    working=mean_working,
    controls=[slider("quantile", 0.05, 0.95, step=0.05, label="Quantile τ", style="2")],
)
def pinball(y_true: Array, y_pred: Array, quantile: Array = 0.8) -> Array:
    return np.mean(pinball_losses(y_true, y_pred, quantile))
