"""Rules for x[i] and x[i] = y."""

from typing import Any

import numpy as np

from metricviz.trace.rules import astype, call, kind_of
from metricviz.trace.tape import refuse
from metricviz.trace.value import RULES, Traced, example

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


def _by_two(x: Any, first: Any, second: Any) -> Traced:
    data = np.asarray(example(x))
    if data.ndim == 1 and _is_all(first) and second is None:
        return _view(x, call("asColumn", data[:, None], x))
    if data.ndim == 1 and first is None and _is_all(second):
        return _view(x, call("asRow", data[None, :], x))
    if data.ndim == 2 and kind_of(first) == kind_of(second) == "i":
        return call("cell", data[example(first), example(second)], x, first, second)
    refuse("This kind of two-dimensional index", "Use x[:, None], x[None, :], x[rows, columns] or a mask.")


def index(x: Any, where: Any) -> Traced:
    if isinstance(where, tuple) and not where:
        return _view(x, Traced(x.code, x.example))
    if isinstance(where, tuple):
        return index(x, where[0]) if len(where) == 1 else _by_two(x, *where)
    if where is None:
        return _by_two(x, None, ALL)
    data = np.asarray(example(x))
    result = data[_example(where)]
    if kind_of(where) == "b" and np.ndim(example(where)) == data.ndim:
        return call("mask", result, x, where)
    if data.ndim == 1 and isinstance(where, slice):
        return _view(x, call("slice", result, x, where.start, where.stop, where.step))
    if data.ndim == 1 and kind_of(where) == "i":
        return call("take", result, x, where)
    refuse("This kind of index", "Use a whole number, a slice, an array of positions or a mask.")


def assign(x: Traced, where: Any, value: Any) -> Traced:
    if x.ndim != 1:
        refuse("Assigning into a two-dimensional array", "Use np.where(mask, new, old).")
    result = x.example.copy()
    result[_example(where)] = example(value)
    positions = index(call("arange", np.arange(len(result)), 0, x.size, 1), where)
    return call("put", result, x, positions, astype(value, result.dtype))


RULES.update(index=index, assign=assign)
