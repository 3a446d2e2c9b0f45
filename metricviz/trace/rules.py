"""The operations that are nodes of their own."""

import inspect
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from metricviz import arrays, text
from metricviz.trace import tape
from metricviz.trace.emit import ELEMENTWISE
from metricviz.trace.graph import Shape, common_shape, constant, node
from metricviz.trace.tape import refuse
from metricviz.trace.value import RULES, Traced, example, label, node_of, record, shape_of

UFUNCS = [getattr(np, name) for name in ELEMENTWISE if name != "where"]
BOOLEANS_ONLY = (np.bitwise_and, np.bitwise_or, np.bitwise_xor, np.invert)
REDUCTIONS = {np.sum: "sum", np.prod: "prod", np.min: "min", np.max: "max"}
REDUCTIONS |= {np.amin: "min", np.amax: "max", np.argmin: "argmin", np.argmax: "argmax"}


def rule(*functions: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Enter a rule in the table. It supports the arguments in its own signature, and refuses others."""

    def enter(body: Callable[..., Any]) -> Callable[..., Any]:
        signature = inspect.signature(body)

        def checked(*args: Any, **options: Any) -> Any:
            try:
                signature.bind(*args, **options)
            except TypeError:
                given = ", ".join(f"{name}=" for name in options if name not in signature.parameters)
                names = ", ".join(signature.parameters)
                refuse(f"{label(functions[0])} with {given or 'these arguments'}", f"Pass only: {names}.")
            return body(*args, **options)

        RULES.update(dict.fromkeys(functions, checked))
        return body

    return enter


def kind_of(value: Any) -> str:
    return np.asarray(example(value)).dtype.kind


def elementwise(operation: str, result: Any, *args: Any) -> Traced:
    if np.asarray(result).dtype not in (np.bool_, np.int64, np.float64):
        refuse(f"Arithmetic in {np.asarray(result).dtype}", "Convert first, with .astype(float).")
    return record(operation, result, *args, shape=common_shape(map(shape_of, args)))


def broadcast(value: Any, result: Any, shape: Shape) -> Traced:
    if shape_of(value) == shape:
        return Traced(node_of(value), result)
    return record("broadcast", result, value, *shape, shape=shape)


def flat(function: Any, *args: Any) -> None:
    if any(np.ndim(example(arg)) > 1 for arg in args):
        refuse(f"{label(function)} of a two-dimensional array", "Flatten it first, with .ravel().")


def _ufunc(ufunc: np.ufunc) -> None:
    @rule(ufunc)
    def each(*inputs: Any) -> Traced:
        result = ufunc(*example(inputs))
        if ufunc in BOOLEANS_ONLY and kind_of(result) != "b":
            refuse("&, |, ^ or ~ on whole numbers", "Compare first, as in (x > 0) & (y > 0).")
        either = ufunc is np.add and kind_of(result) == "b"
        return elementwise("bitwise_or" if either else ufunc.__name__, result, *inputs)

    if ufunc.nin == 2:
        rule(ufunc.outer)(lambda a, b: ufunc(RULES["index"](a, (slice(None), None)), b))


def _reduction(function: Any, name: str) -> None:
    @rule(function)
    def reduce(a: Any, axis: int | None = None) -> Traced:
        result = function(example(a), axis=axis)
        if np.ndim(result) == 0:
            return record(name, result, _ravel(a, view=False))
        axis = int(axis or 0) % 2
        return record("along", result, name, a, axis, shape=(shape_of(a)[1 - axis],))


def _on_vectors(function: Any, name: str) -> None:
    @rule(function)
    def each(x: Any) -> Traced:
        flat(function, x)
        as_long = name.startswith(("cum", "sort")) and shape_of(x)
        return record(name, function(example(x)), x, shape=as_long or None)


for _function in UFUNCS:
    _ufunc(_function)
for _function, _name in REDUCTIONS.items():
    _reduction(_function, _name)
for _function, _name in {
    np.cumsum: "cumsum",
    np.maximum.accumulate: "cummax",
    np.minimum.accumulate: "cummin",
    np.sort: "sort",
    np.unique: "unique",
    np.flatnonzero: "flatnonzero",
}.items():
    _on_vectors(_function, _name)


@rule(np.where)
def _where(condition: Any, *choices: Any) -> Any:
    if not choices:
        flat(np.where, condition)
        return (np.flatnonzero(condition),)
    result = np.where(*example([condition, *choices]))
    if shape_of(condition):
        return elementwise("where", result, condition, *choices)
    shape = common_shape(map(shape_of, choices))  # one choice for the whole array: only that side need run
    sides = (broadcast(choice, result, shape) for choice in reversed(choices))
    return record("pick", result, astype(condition, bool), *sides, shape=shape)


@rule(np.astype)
def astype(x: Any, dtype: Any) -> Traced:
    result = np.asarray(example(x)).astype(np.dtype(dtype))
    if result.dtype == np.float64 or result.dtype == np.asarray(example(x)).dtype:
        return Traced(node_of(x), result[()])
    if result.dtype == np.bool_:
        return elementwise("not_equal", result, x, 0)
    return elementwise("trunc", result, x)


@rule(np.size)
def _size(a: Any) -> Any:
    first, *others = a.shape or [Traced(constant(1), np.int64(1))]
    return math.prod(others, start=first)


def _ravel(a: Any, view: bool = True) -> Traced:
    result, shape = np.ravel(example(a)), shape_of(a)
    if len(shape) == 1:
        flattened = Traced(node_of(a), result)
    else:
        flattened = record("ravel", result, a, shape=None if shape else (constant(1),))
    if view and isinstance(a, Traced):
        a.shared = flattened.shared = True
    return flattened


rule(np.ravel)(lambda a: _ravel(a))


@rule(np.argsort)
def _argsort(a: Any, *, kind: str | None = None, stable: bool = False) -> Traced:
    if not stable and kind not in ("stable", "mergesort"):
        refuse("np.argsort, which orders ties differently on each machine,", 'Add kind="stable".')
    flat(np.argsort, a)
    return record("lexsort", np.argsort(example(a), kind="stable"), a, shape=shape_of(a) or None)


@rule(arrays.inversions)
def _inversions(x: Any) -> Traced:
    return record("inversions", arrays.inversions(example(x)), _argsort(x, stable=True))


@rule(np.lexsort)
def _lexsort(keys: Any) -> Traced:
    return record("lexsort", np.lexsort(example(keys)), *reversed(keys), shape=shape_of(keys[0]))


@rule(np.searchsorted)
def _searchsorted(a: Any, v: Any, side: Any = "left") -> Traced:
    result = np.searchsorted(example(a), example(v), side)
    return record("searchsorted", result, a, v, side == "right", shape=shape_of(v))


@rule(np.bincount)
def _bincount(x: Any, weights: Any = None, minlength: Any = 0) -> Traced:
    return record("bincount", np.bincount(*example([x, weights, minlength])), x, weights, minlength)


@rule(np.quantile)
def _quantile(a: Any, q: Any) -> Traced:
    return record(
        "quantile", np.quantile(example(a), example(q)), np.sort(_ravel(a, view=False)), q, shape=shape_of(q)
    )


@rule(np.median)
def _median(a: Any) -> Traced:
    return record("median", np.median(example(a)), np.sort(_ravel(a, view=False)))


@rule(np.concatenate, np.hstack)
def concatenate(arrays: Any) -> Traced:
    flat(np.concatenate, *arrays)
    return record("concatenate", np.hstack(example(arrays)), *arrays)


@rule(np.arange)
def arange(*bounds: Any) -> Traced:
    start, stop, step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3]
    counts = (node_of(start), node_of(step)) == (constant(0), constant(1))
    shape = (node_of(stop),) if counts and node_of(stop).operation in ("extent", "common") else None
    return record("arange", np.arange(*example(bounds)), start, stop, step, shape=shape)


@rule(np.repeat)
def _repeat(a: Any, repeats: Any) -> Traced:
    return record("repeat", np.repeat(example(a), example(repeats)), a, repeats)


@rule(np.triu_indices)
def _triu_indices(n: Any, k: Any = 0) -> tuple[Traced, ...]:
    results = np.triu_indices(example(n), example(k))
    return tuple(record("triangle", result, n, k, axis) for axis, result in enumerate(results))


@rule(arrays.uniform)
def _uniform(seed: Any, n: Any, stream: int = 0) -> Traced:
    return record("uniform", arrays.uniform(example(seed), example(n), stream), seed, n, stream)


@rule(text.show)
def _show(value: Any, style: str = "auto") -> str:
    text.show(example(value), style)
    return tape.as_string(node("show", node_of(value), constant(style), type="U"))


@rule(text.choose)
def _choose(index: Any, options: Any) -> str:
    return tape.as_string(node("pick", node_of(index), *map(tape.from_string, options), type="U"))
