"""Metrics of any number of classes. `y_true` and `y_pred` hold positions in a list of class names."""

from typing import NamedTuple

import numpy as np

from metricviz import Array, metric, show
from metricviz.metrics import weights as weighted
from metricviz.metrics.weights import TINY, show_count


class ClassTotals(NamedTuple):
    """For each class: the confusion matrix's diagonal cell, its row's total and its column's total."""

    right: Array
    actual: Array
    predicted: Array


def class_totals(y_true: Array, y_pred: Array, classes: int = 0, sample_weight: Array = None) -> ClassTotals:
    """Of at least `classes` classes, and of as many as occur."""
    truth, said = np.asarray(y_true).astype(int), np.asarray(y_pred).astype(int)
    size = np.maximum(np.max(np.maximum(truth, said)) + 1, classes)
    return ClassTotals(
        np.bincount(truth, weights=weighted.weighed(1.0 * (truth == said), sample_weight), minlength=size),
        1.0 * np.bincount(truth, weights=sample_weight, minlength=size),
        1.0 * np.bincount(said, weights=sample_weight, minlength=size),
    )


def class_f1(totals: ClassTotals) -> Array:
    """Each class's F1 against the rest. It is 0 for a class that never occurs, which no mean weighs."""
    return 2 * totals.right / np.maximum(totals.actual + totals.predicted, TINY)


def f1_weights(totals: ClassTotals) -> dict[str, Array]:
    """What each class counts for in the macro, the weighted and the micro F1."""
    mentions = totals.actual + totals.predicted
    return {"macro": 1.0 * (mentions > 0), "weighted": totals.actual, "micro": mentions}


def _mean_f1(y_true: Array, y_pred: Array, average: str, sample_weight: Array = None) -> Array:
    totals = class_totals(y_true, y_pred, sample_weight=sample_weight)
    # As in scikit-learn, the macro mean counts a class even if all of its rows have no weight.
    weights = f1_weights(class_totals(y_true, y_pred) if average == "macro" else totals)[average]
    return np.sum(class_f1(totals) * weights) / np.sum(weights)


def chance_agreement(first: Array, second: Array) -> Array:
    """How often two independent draws agree, given each one's count of every class."""
    return np.sum(first * second) / (np.sum(first) * np.sum(second))


def mcc_room(totals: ClassTotals) -> Array:
    """The MCC's denominator: the geometric mean of how often two truths, and two predictions, differ."""
    actual, predicted = totals.actual, totals.predicted
    return np.sqrt((1 - chance_agreement(actual, actual)) * (1 - chance_agreement(predicted, predicted)))


def _chance(y_true: Array, y_pred: Array, sample_weight: Array = None) -> Array:
    totals = class_totals(y_true, y_pred, sample_weight=sample_weight)
    return chance_agreement(totals.actual, totals.predicted)


def _right(y_true: Array, y_pred: Array, sample_weight: Array = None) -> str:
    return show_count(np.sum(weighted.weighed(y_true == y_pred, sample_weight)), sample_weight)


def _all(y_true: Array, sample_weight: Array) -> str:
    return show_count(weighted.total_weight(y_true, sample_weight), sample_weight)


def _gain(y_true: Array, y_pred: Array, sample_weight: Array = None) -> str:
    right, chance = accuracy(y_true, y_pred, sample_weight), _chance(y_true, y_pred, sample_weight)
    return f"({show(right, '3')} − {show(chance, '3')})"


@metric(
    "Accuracy",
    sample="classes",
    parts=(("right",), ("right", "wrong")),
    working=lambda y_true, y_pred, sample_weight=None: (
        f"right / total = {_right(y_true, y_pred, sample_weight)} / {_all(y_true, sample_weight)}"
    ),
    explain=lambda y_true, y_pred, value, sample_weight=None: (
        f"The right class was named for {_right(y_true, y_pred, sample_weight)} "
        f"of {_all(y_true, sample_weight)}: {show(value, '1%')}."
    ),
)
def accuracy(y_true: Array, y_pred: Array, sample_weight: Array = None) -> Array:
    if sample_weight is not None:
        return weighted.mean(y_true == y_pred, sample_weight)
    return np.mean(y_true == y_pred)


@metric(
    "Balanced accuracy",
    sample="classes",
    synonyms="mean recall",
    explain=lambda value: f"The average class has {show(value, '1%')} of its cases named correctly.",
)
def balanced_accuracy(y_true: Array, y_pred: Array, sample_weight: Array = None) -> Array:
    totals = class_totals(y_true, y_pred, sample_weight=sample_weight)
    occurs = totals.actual > 0
    return np.mean(totals.right[occurs] / totals.actual[occurs])


@metric(
    "Macro F1",
    sample="classes",
    explain=lambda value: f"With every class counted equally, however rare, the mean F1 is {show(value)}.",
)
def macro_f1(y_true: Array, y_pred: Array, sample_weight: Array = None) -> Array:
    return _mean_f1(y_true, y_pred, "macro", sample_weight)


@metric(
    "Weighted F1",
    sample="classes",
    explain=lambda value: f"With each class counted by its true cases, the mean F1 is {show(value)}.",
)
def weighted_f1(y_true: Array, y_pred: Array, sample_weight: Array = None) -> Array:
    return _mean_f1(y_true, y_pred, "weighted", sample_weight)


@metric(
    "Micro F1",
    sample="classes",
    explain=lambda value: f"With all the classes’ counts pooled, F1 is {show(value)}, which is the accuracy.",
)
def micro_f1(y_true: Array, y_pred: Array, sample_weight: Array = None) -> Array:
    return _mean_f1(y_true, y_pred, "micro", sample_weight)


@metric(
    "Cohen’s κ",
    sample="classes",
    undefined="every truth and every prediction is the same class",
    synonyms="kappa",
    parts=(("gain",), ("gain", "room")),
    working=lambda y_true, y_pred, sample_weight=None: (
        f"{_gain(y_true, y_pred, sample_weight)} / (1 − {show(_chance(y_true, y_pred, sample_weight), '3')})"
    ),
    explain=lambda y_true, y_pred, sample_weight=None: (
        f"The predictions are right {show(accuracy(y_true, y_pred, sample_weight), '1%')} of the time. "
        f"Shuffled, they would average {show(_chance(y_true, y_pred, sample_weight), '1%')}."
    ),
)
def kappa(y_true: Array, y_pred: Array, sample_weight: Array = None) -> Array:
    chance = _chance(y_true, y_pred, sample_weight)
    return (accuracy(y_true, y_pred, sample_weight) - chance) / (1 - chance)


@metric(
    "MCC",
    sample="classes",
    synonyms="Matthews correlation",
    parts=(("gain",), ("gain", "room")),
    explain=lambda value: (
        f"The correlation between truth and prediction is {show(value, '2')}. "
        "Guessing gives 0, and no mistakes gives 1."
    ),
)
def mcc(y_true: Array, y_pred: Array, sample_weight: Array = None) -> Array:
    room = mcc_room(class_totals(y_true, y_pred, sample_weight=sample_weight))
    gain = accuracy(y_true, y_pred, sample_weight) - _chance(y_true, y_pred, sample_weight)
    if sample_weight is not None:
        gain = gain * (room > 0)  # sums of weights leave a remainder
    return gain / np.where(room > 0, room, 1)  # with no room there is no gain: 0, as in scikit-learn
