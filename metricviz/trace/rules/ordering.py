"""Sorting, and the statistics that come of it. Every sort is stable, and a partition is a whole sort."""

from functools import partial
from typing import Any

import numpy as np

from metricviz import arrays
from metricviz.arrays import example, is_traced
from metricviz.trace.rules.core import Rule, along, cast, lengths, ndim, ravel, reshaped, rule, traced
from metricviz.trace.rules.reductions import reducing, reduction
from metricviz.trace.rules.shapes import moved
from metricviz.trace.tape import refuse
from metricviz.trace.value import label, record, shape_of

#: For each method of np.quantile, the position of quantile q among n sorted values.
POSITIONS: dict[str, Rule] = {
    "linear": lambda n, q: (n - 1) * q,
    "lower": lambda n, q: np.floor((n - 1) * q),
    "higher": lambda n, q: np.ceil((n - 1) * q),
    "nearest": lambda n, q: np.rint((n - 1) * q),
    "midpoint": lambda n, q: (np.floor((n - 1) * q) + np.ceil((n - 1) * q)) / 2,
    "inverted_cdf": lambda n, q: np.ceil(n * q - 1),
    "averaged_inverted_cdf": lambda n, q: (np.ceil(n * q - 1) + np.floor(n * q)) / 2,
    "interpolated_inverted_cdf": lambda n, q: n * q - 1,
    "hazen": lambda n, q: n * q - 0.5,
    "weibull": lambda n, q: (n + 1) * q - 1,
    "median_unbiased": lambda n, q: (n + 1 / 3) * q - 2 / 3,
    "normal_unbiased": lambda n, q: (n + 1 / 4) * q - 5 / 8,
}


@rule(np.sort)
def sort(a: Any, axis: Any = -1, kind: Any = None, *, stable: Any = None) -> Any:
    return along("sort", np.sort, a, axis)


@rule(np.argsort)
def argsort(a: Any, axis: Any = -1, kind: Any = None, *, stable: Any = None) -> Any:
    return along("lexsort", partial(np.argsort, kind="stable"), a, axis)


@rule(np.lexsort)
def _lexsort(keys: Any) -> Any:
    return record("lexsort", np.lexsort(example(keys)), *reversed(list(keys)), shape=shape_of(keys[0]))


@rule(arrays.inversions)
def _inversions(x: Any) -> Any:
    return record("inversions", arrays.inversions(example(x)), argsort(x))


@rule(np.searchsorted)
def searchsorted(a: Any, v: Any, side: Any = "left") -> Any:
    result = np.searchsorted(example(a), example(v), side)
    return record("searchsorted", result, a, v, side == "right", shape=shape_of(v))


def _quantile(a: Any, axis: Any, q: Any, method: str, skip_nan: bool) -> Any:
    if method not in POSITIONS:
        refuse(f"The quantile method {method!r}", f"Use one of: {', '.join(POSITIONS)}.")
    if axis is None and method == "linear":
        a = a[~np.isnan(a)] if skip_nan else a
        result = (
            np.quantile(example(a), example(q)) if np.size(example(a)) else np.nan * np.ones_like(example(q))
        )
        return record("quantile", result, sort(a, None), q, shape=shape_of(q))
    ordered = sort(a, None) if axis is None else moved(sort(a, axis), axis, 0)
    n = np.sum(~np.isnan(ordered), axis=0) if skip_nan else lengths(ordered)[0]
    shares = reshaped(q, [np.size(traced(q)), *[1] * (ndim(ordered) - 1)])
    position = np.clip(POSITIONS[method](n, shares), 0, np.maximum(n - 1, 0))
    low, high = (np.take_along_axis(ordered, cast(end(position), int), 0) for end in (np.floor, np.ceil))
    result = low + (high - low) * (position % 1)
    result = result if skip_nan else np.where(np.isnan(ordered[-1:]), np.nan, result)
    return reshaped(result, lengths(q) + lengths(ordered)[1:])


def _quantiles(function: Any, whole: int, skip_nan: bool) -> None:
    reduce = reducing(label(function), _quantile)

    @rule(function)
    def each(a: Any, q: Any, axis: Any = None, *, method: str = "linear", keepdims: bool = False) -> Any:
        q = q if whole == 1 else (traced(q) if is_traced(q) else np.array(q)) / whole
        return reduce(a, axis, keepdims=keepdims, q=q, method=method, skip_nan=skip_nan)


_quantiles(np.quantile, 1, skip_nan=False)
_quantiles(np.percentile, 100, skip_nan=False)
_quantiles(np.nanquantile, 1, skip_nan=True)
_quantiles(np.nanpercentile, 100, skip_nan=True)
reduction(np.median)(
    lambda a, axis: along("median", np.median, sort(ravel(a) if axis is None else a, axis), axis)
)
reduction(np.nanmedian)(lambda a, axis: _quantile(a, axis, 0.5, "linear", skip_nan=True))
rule(np.partition)(lambda a, kth, axis=-1: sort(a, axis))
rule(np.argpartition)(lambda a, kth, axis=-1: argsort(a, axis))
