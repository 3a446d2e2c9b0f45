"""The four cells of a confusion matrix."""

import numpy as np

import metricviz as mv
from metricviz import Array
from metricviz.metrics import STORIES, fpr, tpr

CELLS = ("tn", "fp", "fn", "tp")
PRESETS = STORIES[:-1]  # the last has plain words, and no counts
FIRST = 1  # the strep test
LARGEST = 1_000_000_000


def preset(story: Array) -> dict[str, Array]:
    return {cell: np.take([each.counts[i] for each in PRESETS], int(story)) for i, cell in enumerate(CELLS)}


def from_rates(negatives: Array, positives: Array, false_rate: Array, true_rate: Array) -> dict[str, Array]:
    fp, tp = np.round(negatives * false_rate), np.round(positives * true_rate)
    return {"tn": negatives - fp, "fp": fp, "fn": positives - tp, "tp": tp}


def with_prior(tn: Array, fp: Array, fn: Array, tp: Array, prior: Array) -> dict[str, Array]:
    """The same total, TPR and FPR, as nearly as whole cases allow. Neither row is emptied."""
    total = tn + fp + fn + tp
    positives = np.clip(np.round(total * prior), np.minimum(total, 1), np.maximum(total - 1, 0))
    rates = (np.nan_to_num(rate(tn, fp, fn, tp), nan=0.5) for rate in (fpr, tpr))
    return from_rates(total - positives, positives, *rates)


@mv.sample(
    settings={"story": FIRST},
    limits={
        **dict.fromkeys(CELLS, mv.Limits(0, LARGEST, whole=True)),
        "story": mv.Limits(0, len(STORIES) - 1, whole=True),
    },
    names={"negative": "0", "positive": "1"},
    fit=lambda: {"story": len(PRESETS)},
    controls=[mv.choice("story", "Preset", [each.title for each in PRESETS], then=preset), mv.reset()],
)
def counts() -> dict[str, Array]:
    return preset(FIRST)
