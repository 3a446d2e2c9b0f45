"""Rules for x[i] and x[i] = y."""

from typing import Any

import numpy as np

from metricviz.trace.graph import common_shape, constant
from metricviz.trace.rules import arange, astype, kind_of
from metricviz.trace.tape import refuse
from metricviz.trace.value import RULES, Traced, example, record, shape_of

ALL = slice(None)


def _is_all(index: Any) -> bool:
    return isinstance(index, slice) and index.start is None and index.stop is None and index.step is None


def _example(index: Any) -> Any:
    if isinstance(index, slice):
        return slice(*example([index.start, index.stop, index.step]))
    return example(index)


def _view(source: Any, result: Traced) -> Traced:
    result.shared = True
    if isinstance(source, Traced):
        source.shared = True
    return result


def _reshaped(x: Any, result: Any, *shape: Any) -> Traced:
    return record("reshape", result, x, *shape, shape=shape)


def _by_two(x: Any, first: Any, second: Any) -> Traced:
    data = np.asarray(example(x))
    if data.ndim == 1 and _is_all(first) and second is None:
        return _view(x, _reshaped(x, data[:, None], *shape_of(x), constant(1)))
    if data.ndim == 1 and first is None and _is_all(second):
        return _view(x, _reshaped(x, data[None, :], constant(1), *shape_of(x)))
    if data.ndim == 2 and kind_of(first) == kind_of(second) == "i":
        shape = common_shape(map(shape_of, (first, second)))
        return record("cell", data[example(first), example(second)], x, first, second, shape=shape)
    refuse("This kind of two-dimensional index", "Use x[:, None], x[None, :], x[rows, columns] or a mask.")


def index(x: Any, where: Any) -> Traced:
    if isinstance(where, tuple) and not where:
        return _view(x, Traced(x.node, x.example))
    if isinstance(where, tuple):
        return index(x, where[0]) if len(where) == 1 else _by_two(x, *where)
    if where is None:
        return _by_two(x, None, ALL)
    data = np.asarray(example(x))
    result = data[_example(where)]
    if kind_of(where) == "b" and np.ndim(example(where)) == data.ndim:
        return record("mask", result, x, where)
    if data.ndim == 1 and isinstance(where, slice):
        whole = where.start is None and where.stop is None and isinstance(where.step, int | None)
        shape = shape_of(x) if whole and where.step in (None, 1, -1) else None
        return _view(x, record("slice", result, x, where.start, where.stop, where.step, shape=shape))
    if data.ndim == 1 and kind_of(where) == "i":
        return record("take", result, x, where, shape=shape_of(where))
    refuse("This kind of index", "Use a whole number, a slice, an array of positions or a mask.")


def assign(x: Traced, where: Any, value: Any) -> Traced:
    if x.ndim != 1:
        refuse("Assigning into a two-dimensional array", "Use np.where(mask, new, old).")
    result = x.example.copy()
    result[_example(where)] = example(value)
    positions = index(arange(x.size), where)
    return record("put", result, x, positions, astype(value, result.dtype), shape=shape_of(x))


RULES.update(index=index, assign=assign)
