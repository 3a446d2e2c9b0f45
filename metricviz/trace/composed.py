"""Operations that are written with the ones in `rules`."""

from typing import Any

import numpy as np

from metricviz.trace.graph import common_shape
from metricviz.trace.indexing import index
from metricviz.trace.rules import arange, astype, broadcast, concatenate, flat, kind_of, rule
from metricviz.trace.tape import refuse
from metricviz.trace.value import Traced, apply, example, is_traced, node_of, shape_of


def _traced(a: Any) -> Traced:
    return a if isinstance(a, Traced) else Traced(node_of(a), np.asarray(example(a))[()])


@rule(np.asarray)
def _asarray(a: Any, dtype: Any = None) -> Traced:
    a = _traced(a)
    result: Traced = a if dtype is None or np.dtype(dtype) == a.example.dtype else astype(a, dtype)
    return result


@rule(np.array, np.copy)
def _array(a: Any, dtype: Any = None) -> Traced:
    a = _asarray(a, dtype)
    return Traced(a.node, a.example)


@rule(np.full)
def _full(shape: Any, fill_value: Any, dtype: Any = None) -> Any:
    sizes = shape if isinstance(shape, tuple) else (shape,)
    if len(sizes) != 1:
        refuse("Making an array that is not one-dimensional", "Broadcast instead, as in x[:, None] + y.")
    return np.where(arange(sizes[0]) >= 0, *[_asarray(fill_value, dtype)] * 2)


@rule(np.full_like)
def _full_like(a: Any, fill_value: Any, dtype: Any = None) -> Any:
    result = np.full_like(example(a), example(fill_value), dtype and np.dtype(dtype))
    return broadcast(astype(fill_value, result.dtype), result[()], shape_of(a))


@rule(np.mean)
def _mean(a: Any, axis: int | None = None) -> Any:
    a = _traced(a)
    return np.sum(a, axis=axis) / (a.size if axis is None else a.shape[axis])


@rule(np.average)
def _average(a: Any, *, weights: Any = None) -> Any:
    return _mean(a) if weights is None else np.sum(_traced(a) * weights) / np.sum(_traced(weights))


@rule(np.var)
def _var(a: Any, *, ddof: Any = 0) -> Any:
    return np.sum(np.square(a - _mean(a))) / np.maximum(_traced(a).size - ddof, 0)


def _square(xx: Any, xy: Any, yy: Any) -> Any:
    return np.where(_traced([1, 0])[:, None], _traced([xx, xy]), _traced([xy, yy]))


def _covariances(x: Any, y: Any, ddof: Any) -> tuple[Any, Any, Any]:
    flat(np.cov, x, y)
    x, y, n = x - _mean(x), y - _mean(y), np.maximum(_traced(x).size - ddof, 0)
    return np.sum(x * x) / n, np.sum(x * y) / n, np.sum(y * y) / n


@rule(np.corrcoef)
def _corrcoef(x: Any, y: Any) -> Any:
    xx, xy, yy = _covariances(x, y, 1)
    return np.clip(_square(xx / xx, xy / np.sqrt(xx) / np.sqrt(yy), yy / yy), -1, 1)


@rule(np.clip)
def _clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    for bound, limit in ((a_min, np.maximum), (min, np.maximum), (a_max, np.minimum), (max, np.minimum)):
        a = a if bound is None else limit(a, bound)
    return a


@rule(np.round, np.around)
def _round(a: Any, decimals: int = 0) -> Any:
    if kind_of(a) != "f" and decimals >= 0:
        return a
    scale = 10.0 ** abs(decimals)
    return np.rint(a * scale) / scale if decimals >= 0 else np.rint(a / scale) * scale


@rule(np.diff)
def _diff(a: Any, n: int = 1, *, prepend: Any = None, append: Any = None) -> Any:
    flat(np.diff, a)
    parts = [part for part in (prepend, a, append) if part is not None]
    a = concatenate(parts) if parts[1:] else _array(a)
    for _ in range(n):
        a = a[1:] != a[:-1] if kind_of(a) == "b" else a[1:] - a[:-1]
    return a


@rule(np.dot, np.matmul, np.inner)
def _dot(a: Any, b: Any) -> Any:
    if _traced(a).ndim != 1 or _traced(b).ndim != 1:
        refuse("A product of matrices", "Use np.sum(a * b, axis=1).")
    product = _traced(a) * b
    return np.any(product) if kind_of(product) == "b" else np.sum(product)


@rule(np.linspace)
def _linspace(start: Any, stop: Any, num: Any = 50) -> Any:
    flat(np.linspace, *(np.asarray(example(end))[..., None] for end in (start, stop)))
    steps = arange(num)
    inner = steps * ((stop - start) / np.maximum(num - 1, 1)) + start
    return np.where((steps == num - 1) & (steps > 0), stop, inner)


@rule(np.isclose)
def _isclose(a: Any, b: Any, rtol: float = 1e-5, atol: float = 1e-8) -> Any:
    return ((np.abs(a - b) <= atol + rtol * np.abs(b)) & np.isfinite(b)) | (a == b)


@rule(np.nan_to_num)
def _nan_to_num(x: Any, *, nan: Any = 0.0) -> Any:
    largest = np.finfo(float).max
    return np.where(np.isnan(x), nan, np.clip(x, -largest, largest)) if kind_of(x) == "f" else x


@rule(np.broadcast_arrays)
def _broadcast_arrays(*args: Any) -> list[Any]:
    results, shape = np.broadcast_arrays(*example(args)), common_shape(map(shape_of, args))
    return [broadcast(arg, result[()], shape) for arg, result in zip(args, results, strict=True)]


@rule(np.flip)
def _flip(m: Any) -> Any:
    return index(m, slice(None, None, -1))


@rule(np.trapezoid)
def _trapezoid(y: Any, x: Any = None) -> Any:
    return np.sum((1 if x is None else _diff(x)) * (y[1:] + y[:-1]) / 2)


@rule(np.linalg.norm)
def _norm(x: Any) -> Any:
    return np.sqrt(np.sum(np.square(astype(x, float))))


@rule(np.take)
def _take(a: Any, indices: Any) -> Any:
    return index(a, astype(indices, int) if kind_of(indices) == "b" else indices)


rule(np.zeros)(lambda shape, dtype=float: _full(shape, 0, dtype))
rule(np.ones)(lambda shape, dtype=float: _full(shape, 1, dtype))
rule(np.zeros_like)(lambda a, dtype=None: _full_like(a, 0, dtype))
rule(np.ones_like)(lambda a, dtype=None: _full_like(a, 1, dtype))
rule(np.std)(lambda a, *, ddof=0: np.sqrt(_var(a, ddof=ddof)))
rule(np.cov)(lambda m, y, *, ddof=1: _square(*_covariances(m, y, ddof)))
rule(np.ptp)(lambda a: np.max(_traced(a)) - np.min(_traced(a)))
rule(np.percentile)(lambda a, q: apply(np.quantile, a, (_traced(q) if is_traced(q) else np.array(q)) / 100))
rule(np.count_nonzero)(lambda a, axis=None: np.sum(_traced(a) != 0, axis=axis))
rule(np.any)(lambda a, axis=None: np.sum(_traced(a) != 0, axis=axis) > 0)
rule(np.all)(lambda a, axis=None: np.sum(_traced(a) == 0, axis=axis) == 0)
rule(np.append)(lambda arr, values: concatenate([arr, values]))
rule(np.outer)(lambda a, b: _traced(a)[:, None] * b)
rule(np.ndim)(lambda a: _traced(a).ndim)
rule(np.shape)(lambda a: _traced(a).shape)
