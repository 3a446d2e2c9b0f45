"""New arrays."""

from typing import Any

import numpy as np

from metricviz import arrays
from metricviz.arrays import example
from metricviz.trace.graph import constant
from metricviz.trace.rules.core import cast, count, flat, lengths, listed, rule, spread, traced
from metricviz.trace.value import Traced, node_of, record


@rule(np.asarray)
def _asarray(a: Any, dtype: Any = None) -> Any:
    a = a if isinstance(a, Traced) else traced(a)
    return a if dtype is None or np.dtype(dtype) == a.example.dtype else cast(a, dtype)


@rule(np.full)
def _full(shape: Any, fill_value: Any, dtype: Any = None) -> Any:
    return spread(_asarray(fill_value, dtype), listed(shape))


@rule(np.full_like)
def _full_like(a: Any, fill_value: Any, dtype: Any = None) -> Any:
    return _full(lengths(a), fill_value, np.asarray(example(a)).dtype if dtype is None else dtype)


@rule(np.arange)
def arange(*bounds: Any, dtype: Any = None) -> Any:
    start, stop, step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3]
    result = np.arange(*example(bounds))
    counts = (node_of(start), node_of(step)) == (constant(0), constant(1))
    shape = (node_of(stop),) if counts and node_of(stop).operation in ("extent", "common") else None
    if all(node_of(bound).operation == "constant" for bound in bounds):
        shape = (constant(len(result)),)
    return _asarray(record("arange", result, start, stop, step, shape=shape), dtype)


@rule(np.linspace)
def linspace(start: Any, stop: Any, num: Any = 50, endpoint: bool = True) -> Any:
    flat(np.linspace, *(np.asarray(example(end))[..., None] for end in (start, stop)))
    steps = arange(num)
    inner = steps * ((stop - start) / np.maximum(num - 1 if endpoint else num, 1)) + start
    return np.where((steps == num - 1) & (steps > 0), stop, inner) if endpoint else inner


@rule(np.eye)
def _eye(N: Any, M: Any = None, k: Any = 0, dtype: Any = float) -> Any:
    return cast(count(N)[:, None] + k == count(N if M is None else M), dtype)


@rule(np.triu_indices)
def _triu_indices(n: Any, k: Any = 0) -> tuple[Any, ...]:
    results = np.triu_indices(example(n), example(k))
    return tuple(record("triangle", result, n, k, axis) for axis, result in enumerate(results))


@rule(arrays.uniform)
def _uniform(seed: Any, n: Any, stream: int = 0) -> Any:
    result = arrays.uniform(example(seed), example(n), stream)
    fixed = node_of(n).operation == "constant"
    return record("uniform", result, seed, n, stream, shape=(constant(len(result)),) if fixed else None)


rule(np.array, np.copy)(lambda a, dtype=None: traced(_asarray(a, dtype)))
rule(np.zeros, np.empty)(lambda shape, dtype=float: _full(shape, 0, dtype))
rule(np.ones)(lambda shape, dtype=float: _full(shape, 1, dtype))
rule(np.zeros_like, np.empty_like)(lambda a, dtype=None: _full_like(a, 0, dtype))
rule(np.ones_like)(lambda a, dtype=None: _full_like(a, 1, dtype))
rule(np.identity)(lambda n: _eye(n))
rule(np.logspace)(lambda start, stop, num=50, *, base=10.0: base ** linspace(start, stop, num))
rule(np.tril_indices)(lambda n, k=0: np.nonzero(count(n)[:, None] + k >= count(n)))
