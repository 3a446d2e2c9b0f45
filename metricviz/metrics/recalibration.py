"""Whether probabilities are too high or low as a whole, and too extreme or too timid, judged without bins."""

import numpy as np

from metricviz import Array, choose, metric, show
from metricviz.metrics.probability import brier
from metricviz.metrics.ranking import ONE_CLASS
from metricviz.metrics.weights import TINY, extent, mean, variance

BRANCHES_ON_DATA = True  # so the tracer rewrites its tests and loops
MOST_TURNS = 500
#: Newton's method squares its error, so a step this small leaves next to none.
SETTLED = 1e-8
#: Beyond the log-odds of any float.
FAR = 800.0


def log_odds(y_true: Array, y_prob: Array, sample_weight: Array = None) -> tuple[Array, Array]:
    """Each row's log-odds and weight. A probability of 0 or 1 has no log-odds, and both are 0 there."""
    unsure = (y_prob > 0) & (y_prob < 1)
    p = np.where(unsure, y_prob, 0.5)
    return np.log(p / (1 - p)), unsure * (1.0 if sample_weight is None else sample_weight)


def _extents(y_true: Array, x: Array, w: Array) -> tuple[tuple[Array, Array], tuple[Array, Array]]:
    """Of the negatives that count, and of the positives."""
    return extent(x, w * (1 - y_true) > 0), extent(x, w * y_true > 0)


def _shift_step(sign: Array, z: Array, w: Array) -> Array:
    """Newton's step for a constant added to the log-odds `z`. `sign` is −1 or 1, by the outcome."""
    miss = 1 / (1 + np.exp(np.minimum(sign * z, 700)))
    return np.sum(w * miss * sign) / (np.sum(w * miss * (1 - miss)) + TINY)


def fit_shift(y_true: Array, x: Array, w: Array) -> Array:
    """What to add to the log-odds for as many positives to be expected as there are. NaN for one class."""
    (_, top_negative), (_, top_positive) = _extents(y_true, x, w)
    exists = top_negative + top_positive > -np.inf
    shift, low, high = 0.0, -FAR, FAR
    for _ in range(int(MOST_TURNS * exists)):
        step = _shift_step(2 * y_true - 1, x + shift, w)
        low, high = (shift, high) if step > 0 else (low, shift)
        room = (high - low) / 2
        shift = shift + np.clip(step, -room, room)
        if abs(step) < SETTLED:
            break
    return np.where(exists, shift, np.nan)[()]


def _line_step(sign: Array, x: Array, z: Array, w: Array) -> tuple[Array, Array, Array]:
    """The loss of the log-odds `z`, and Newton's step for their intercept and their slope in `x`."""
    margin = sign * z
    losses = np.log1p(np.exp(-np.abs(margin))) - np.minimum(margin, 0)
    miss = -np.expm1(-losses)
    residual, curvature = w * miss * sign, w * miss * (1 - miss)
    centre = np.sum(curvature * x) / np.sum(curvature)
    offset = x - centre
    tilt = np.sum(residual * offset) / np.sum(curvature * offset * offset)
    return np.sum(w * losses), np.sum(residual) / np.sum(curvature) - centre * tilt, tilt


def fit_line(y_true: Array, x: Array, w: Array) -> tuple[Array, Array]:
    """The intercept and slope of the unpenalised logistic fit. NaN unless the classes overlap in `x`."""
    (low_negative, top_negative), (low_positive, top_positive) = _extents(y_true, x, w)
    exists = (low_positive < top_negative) & (low_negative < top_positive)
    intercept, slope, rise, tilt, best = 0.0, 0.0, 0.0, 0.0, np.inf
    for _ in range(int(MOST_TURNS * exists)):
        loss, next_rise, next_tilt = _line_step(2 * y_true - 1, x, intercept + rise + (slope + tilt) * x, w)
        if loss > best:  # the step goes too far
            rise, tilt = rise / 2, tilt / 2
        else:
            intercept, slope, rise, tilt = intercept + rise, slope + tilt, next_rise, next_tilt
            best = loss * (1 + 1e-10)  # with room for rounding
        if abs(rise) + abs(tilt) < SETTLED:
            break
    return np.where(exists, intercept + rise, np.nan)[()], np.where(exists, slope + tilt, np.nan)[()]


def _left_out(y_prob: Array) -> str:
    certain = np.any((y_prob == 0) | (y_prob == 1))
    return choose(certain, ["", " Probabilities of exactly 0 or 1 have no log-odds, and are left out."])


@metric(
    "O:E ratio",
    sample="probability",
    undefined="every probability is 0",
    synonyms="observed over expected",
    explain=lambda value: (
        f"There were {show(value, '2')} times as many positives as the probabilities add up to. "
        "Above 1 they are too low as a whole, and below 1 too high."
    ),
)
def oe_ratio(y_true: Array, y_prob: Array, sample_weight: Array = None) -> Array:
    expected = mean(y_prob, sample_weight)
    return mean(y_true, sample_weight) / np.where(expected > 0, expected, np.nan)


@metric(
    "Calibration intercept",
    sample="probability",
    undefined="the probabilities between 0 and 1 do not cover both classes",
    synonyms="calibration-in-the-large",
    explain=lambda value, y_prob: (
        f"The probabilities fit best with {show(value, '2')} added to their log-odds. "
        f"Above 0 they are too low as a whole, and below 0 too high.{_left_out(y_prob)}"
    ),
)
def calibration_intercept(y_true: Array, y_prob: Array, sample_weight: Array = None) -> Array:
    return fit_shift(y_true, *log_odds(y_true, y_prob, sample_weight))


@metric(
    "Calibration slope",
    sample="probability",
    undefined="the two classes’ probabilities between 0 and 1 do not overlap, or never vary",
    explain=lambda value, y_prob: (
        f"The probabilities fit best with their log-odds multiplied by {show(value, '2')}. "
        f"Below 1 they are too extreme, and above 1 too timid.{_left_out(y_prob)}"
    ),
)
def calibration_slope(y_true: Array, y_prob: Array, sample_weight: Array = None) -> Array:
    return fit_line(y_true, *log_odds(y_true, y_prob, sample_weight))[1]


@metric(
    "Scaled Brier score",
    sample="probability",
    undefined=ONE_CLASS,
    synonyms="Brier skill score, index of prediction accuracy",
    explain=lambda value: (
        f"The Brier score is {show(np.abs(value), '1%')} {choose(value < 0, ['smaller', 'larger'])} "
        "than that of always predicting the base rate."
    ),
)
def scaled_brier(y_true: Array, y_prob: Array, sample_weight: Array = None) -> Array:
    baseline = variance(y_true, sample_weight)
    return 1 - brier(y_true, y_prob, sample_weight) / np.where(baseline > 0, baseline, np.nan)
