"""x[i] and x[i] = y, in any number of dimensions."""

from typing import Any

import numpy as np

from metricviz.arrays import example, is_traced
from metricviz.trace.graph import common_shape
from metricviz.trace.rules.core import (
    as_shape,
    astype,
    axis_of,
    cast,
    count,
    kind_of,
    lengths,
    ndim,
    product,
    ravel,
    reshaped,
    rule,
    size,
    traced,
    view,
)
from metricviz.trace.tape import refuse
from metricviz.trace.value import RULES, Traced, record, shape_of

ALL = slice(None)


def _is_all(part: Any) -> bool:
    return isinstance(part, slice) and part.start is None and part.stop is None and part.step is None


def _is_array(part: Any) -> bool:
    return not (part is None or part is ... or isinstance(part, slice))


def _example(part: Any) -> Any:
    return slice(*example([part.start, part.stop, part.step])) if isinstance(part, slice) else example(part)


def _slice(x: Any, part: slice) -> Any:
    bounds, (n,) = [part.start, part.stop, part.step], lengths(x)
    shape = None
    if not is_traced([n, bounds]):
        shape = as_shape([len(range(n)[part])])
    elif part.start is None and part.stop is None and not is_traced(bounds) and part.step in (None, 1, -1):
        shape = shape_of(x)
    return record("slice", np.asarray(example(x))[_example(part)], x, *bounds, shape=shape)


def placed(positions: Any, after: int) -> Any:
    """With so many axes of length 1 at the end."""
    return reshaped(positions, lengths(positions) + [1] * after) if ndim(positions) else positions


def cells(x: Any, *positions: Any) -> Any:
    """One array of positions for each axis. They broadcast together."""
    result = np.asarray(example(x))[tuple(example(positions))]
    shape = common_shape(map(shape_of, positions))
    return record("cell" if positions[1:] else "take", result, x, *positions, shape=shape)


def _spelled_out(x: Any, parts: tuple[Any, ...]) -> list[Any]:
    """A slice or positions for every axis, and None for a new one."""
    result: list[Any] = []
    for part in parts:
        if _is_array(part) and kind_of(part) == "b":
            if not ndim(part):
                refuse("One true or false value as an index", "Convert it first, with int().")
            result += nonzero(part)
        else:
            result.append(np.zeros(0, int) if isinstance(part, list) and not part else part)
    missing = ndim(x) - sum(part is not None and part is not ... for part in result)
    at = next((i for i, part in enumerate(result) if part is ...), len(result))
    return [*result[:at], *[ALL] * missing, *result[at + 1 :]]


def _general(x: Any, given: tuple[Any, ...]) -> Any:
    parts, sizes = _spelled_out(x, given), iter(lengths(x))
    if all(part is None or _is_all(part) for part in parts):
        return reshaped(x, [1 if part is None else next(sizes) for part in parts])
    # As in numpy, arrays of positions share their axes: in place if they are neighbours, or else first.
    arrays = [i for i, part in enumerate(parts) if _is_array(part)]
    depth = max((ndim(parts[i]) for i in arrays), default=0)
    marks = [i for i, part in enumerate(given) if _is_array(part)]
    first = arrays[0] if marks and marks[-1] - marks[0] < len(marks) else 0
    plain = len(parts) - len(arrays)
    positions, axis = [], 0
    for part in parts:
        if _is_array(part):
            next(sizes)
            positions.append(placed(part, plain - first))
            continue
        if part is not None:
            every = count(next(sizes))
            chosen = every if _is_all(part) else _slice(every, part)
            positions.append(placed(chosen, plain - axis - 1 + depth * (axis < first)))
        axis += 1
    result = cells(x, *positions)
    return reshaped(result, [1] * (plain + depth - ndim(result)) + lengths(result))


def index(x: Any, where: Any) -> Any:
    parts = where if isinstance(where, tuple) else (where,)
    expected = np.asarray(example(x))[tuple(map(_example, parts))]  # raises numpy's own errors
    only = parts[0] if len(parts) == 1 else None
    if _is_array(only) and kind_of(only) == "b" and ndim(only) == ndim(x):
        return record("mask", expected, x, only)
    result = _slice(x, only) if isinstance(only, slice) and ndim(x) == 1 else _general(x, parts)
    copies = any(_is_array(part) and ndim(part) for part in parts) or (parts and not ndim(result))
    return result if copies else view(x, result)


def _positions(x: Any, where: Any) -> Any:
    return index(reshaped(count(size(x)), lengths(x)), where)


def assign(x: Any, where: Any, value: Any) -> Any:
    result = np.array(example(x))
    result[tuple(map(_example, where)) if isinstance(where, tuple) else _example(where)] = example(value)
    return record("put", result, x, _positions(x, where), astype(value, result.dtype), shape=shape_of(x))


def _change(a: Any, result: Any) -> None:
    if not isinstance(a, Traced):
        refuse("Writing data into a constant array", "Make it inside the function, with np.zeros.")
    a.overwrite(result)


@rule(np.add.at)
def _add_at(a: Any, indices: Any, b: Any) -> None:
    positions, amounts = np.broadcast_arrays(_positions(a, indices), b)
    added = np.bincount(ravel(positions), ravel(amounts), size(a))
    _change(a, cast(a + reshaped(added, lengths(a)), np.asarray(example(a)).dtype))


@rule(np.fill_diagonal)
def _fill_diagonal(a: Any, val: Any) -> None:
    diagonal = count(np.minimum(*lengths(a)))
    _change(a, assign(a, (diagonal, diagonal), val))


@rule(np.flatnonzero)
def flatnonzero(a: Any) -> Any:
    return record("flatnonzero", np.flatnonzero(example(a)), a)


@rule(np.unravel_index)
def _unravel_index(indices: Any, shape: Any) -> tuple[Any, ...]:
    sizes = list(shape)
    return tuple(traced(indices) // product(sizes[axis + 1 :]) % n for axis, n in enumerate(sizes))


@rule(np.nonzero)
def nonzero(a: Any) -> Any:
    return (flatnonzero(a),) if ndim(a) < 2 else _unravel_index(flatnonzero(a), lengths(a))


def on_axis(a: Any, axis: Any, part: Any) -> Any:
    return traced(index(traced(a), (*[ALL] * axis_of(a, axis), part)))


@rule(np.take)
def _take(a: Any, indices: Any, axis: Any = None) -> Any:
    indices = cast(indices, int) if kind_of(indices) == "b" else indices
    return on_axis(ravel(a), 0, indices) if axis is None else on_axis(a, axis, indices)


@rule(np.take_along_axis)
def _take_along_axis(arr: Any, indices: Any, axis: Any = -1) -> Any:
    if axis is None:
        return cells(ravel(arr), indices)
    positions = [placed(count(n), ndim(arr) - 1 - i) for i, n in enumerate(lengths(arr))]
    positions[axis_of(arr, axis)] = indices
    return cells(arr, *positions)


@rule(np.delete)
def _delete(arr: Any, obj: Any, axis: Any = None) -> Any:
    arr, axis = (ravel(arr), 0) if axis is None else (arr, axis)
    return on_axis(arr, axis, assign(count(lengths(arr)[axis]) >= 0, obj, False))


rule(np.argwhere)(lambda a: np.stack(nonzero(a), axis=1))
RULES.update(index=index, assign=assign)
