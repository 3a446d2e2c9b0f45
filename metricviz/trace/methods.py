"""An array's methods and attributes, and advice on what has no rule."""

from functools import partial
from typing import Any

import numpy as np

from metricviz.trace.value import ALTERNATIVES, ATTRIBUTES, apply

METHODS = "all any argmax argmin argsort clip copy cumsum dot max mean min prod ravel round std sum take var"


def _method(name: str, array: Any) -> Any:
    return partial(apply, getattr(np, name), array)


ATTRIBUTES |= {name: partial(_method, name) for name in [*METHODS.split(), "astype"]}
ATTRIBUTES["flatten"] = lambda a: lambda: apply(np.copy, apply(np.ravel, a))
ATTRIBUTES["item"] = lambda a: lambda: a[0] if a.ndim else a
ALTERNATIVES |= {
    "nanmean": "Mask first: np.mean(x[~np.isnan(x)]).",
    "nansum": "Mask first: np.sum(x[~np.isnan(x)]).",
    "histogram": "Use np.bincount(np.searchsorted(edges, x)).",
    "digitize": 'Use np.searchsorted(edges, x, side="right").',
    "polyfit": "For a line, the slope is np.cov(x, y)[0, 1] / np.var(x, ddof=1).",
    "select": "Nest calls of np.where.",
    "piecewise": "Nest calls of np.where.",
    "vectorize": "Write the function with whole arrays and np.where.",
    "tolist": "Keep it as an array.",
}
