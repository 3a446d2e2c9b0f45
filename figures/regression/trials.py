"""States that the essay on choosing a metric offers to try."""

import numpy as np

import metricviz as mv
from metricviz import Array

from ..common.moves import put


@mv.action(sample="regression")
def worsen_the_worst(y_true: Array, y_pred: Array, low: Array, high: Array) -> dict[str, Array]:
    worst = np.argmax(np.abs(y_pred - y_true))
    return {"y_pred": put(y_pred, worst, low if y_pred[worst] < y_true[worst] else high)}
