"""The table of operations that have JavaScript of their own. `client/arrays.js` is the `np` they call."""

import inspect
import json
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from metricviz import arrays, text
from metricviz.trace import tape
from metricviz.trace.tape import LIVE, refuse
from metricviz.trace.value import RULES, Traced, code, example, label, record

#: One element of the result, from elements a, b and c of the arguments. True is 1 and false is 0.
ELEMENTWISE: dict[Any, str] = {
    np.add: "a + b",
    np.subtract: "a - b",
    np.multiply: "a * b",
    np.divide: "a / b",
    np.floor_divide: "np.floorDivide(a, b)",
    np.remainder: "np.remainder(a, b)",
    np.power: "np.power(a, b)",
    np.negative: "-a",
    np.positive: "a",
    np.absolute: "Math.abs(a)",
    np.fabs: "Math.abs(a)",
    np.sign: "Math.sign(a) + 0",
    np.square: "a * a",
    np.sqrt: "Math.sqrt(a)",
    np.cbrt: "Math.cbrt(a)",
    np.hypot: "Math.hypot(a, b)",
    np.exp: "Math.exp(a)",
    np.expm1: "Math.expm1(a)",
    np.log: "Math.log(a)",
    np.log2: "Math.log2(a)",
    np.log10: "Math.log10(a)",
    np.log1p: "Math.log1p(a)",
    np.sin: "Math.sin(a)",
    np.cos: "Math.cos(a)",
    np.tan: "Math.tan(a)",
    np.arctan: "Math.atan(a)",
    np.arctan2: "Math.atan2(a, b)",
    np.sinh: "Math.sinh(a)",
    np.cosh: "Math.cosh(a)",
    np.tanh: "Math.tanh(a)",
    np.floor: "Math.floor(a)",
    np.ceil: "Math.ceil(a)",
    np.trunc: "Math.trunc(a)",
    np.rint: "np.rint(a)",
    np.maximum: "Math.max(a, b)",
    np.minimum: "Math.min(a, b)",
    np.equal: "+(a === b)",
    np.not_equal: "+(a !== b)",
    np.less: "+(a < b)",
    np.less_equal: "+(a <= b)",
    np.greater: "+(a > b)",
    np.greater_equal: "+(a >= b)",
    np.isnan: "+Number.isNaN(a)",
    np.isinf: "+(Math.abs(a) === Infinity)",
    np.isfinite: "+Number.isFinite(a)",
    np.logical_and: "+(a !== 0 && b !== 0)",
    np.logical_or: "+(a !== 0 || b !== 0)",
    np.logical_xor: "+((a !== 0) !== (b !== 0))",
    np.logical_not: "+(a === 0)",
    np.bitwise_and: "a & b",
    np.bitwise_or: "a | b",
    np.bitwise_xor: "a ^ b",
    np.invert: "1 - a",
}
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


def elementwise(expression: str, result: Any, *args: Any) -> Traced:
    if np.asarray(result).dtype not in (np.bool_, np.int64, np.float64):
        refuse(f"Arithmetic in {np.asarray(result).dtype}", "Convert first, with .astype(float).")
    if kind_of(result) == "i":  # whole numbers have no −0, and numpy's x // 0 is 0
        expression = f"np.whole({expression})"
    codes = [code(arg) for arg in args]
    if np.ndim(result) == 0:
        return record(re.sub(r"\b[abc]\b", lambda name: codes["abc".index(name[0])], expression), result)
    return record(f"np.map(({', '.join('abc'[: len(args)])}) => {expression}, {', '.join(codes)})", result)


def call(name: str, result: Any, *args: Any) -> Traced:
    return record(f"np.{name}({', '.join(map(code, args))})", result)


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
        return elementwise("a | b" if either else ELEMENTWISE[ufunc], result, *inputs)

    if ufunc.nin == 2:
        rule(ufunc.outer)(lambda a, b: ufunc(RULES["index"](a, (slice(None), None)), b))


def _reduction(function: Any, name: str) -> None:
    @rule(function)
    def reduce(a: Any, axis: int | None = None) -> Traced:
        result = function(example(a), axis=axis)
        if np.ndim(result) == 0:
            return record(f"np.{name}(np.ravel({code(a)}))", result)
        return record(f"np.along(np.{name}, {code(a)}, {int(axis or 0) % 2})", result)


def _on_vectors(function: Any, name: str) -> None:
    @rule(function)
    def each(a: Any) -> Traced:
        flat(function, a)
        return call(name, function(example(a)), a)


for _function in ELEMENTWISE:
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
    arrays.inversions: "inversions",
}.items():
    _on_vectors(_function, _name)


@rule(np.where)
def _where(condition: Any, *choices: Any) -> Any:
    if not choices:
        flat(np.where, condition)
        return (np.flatnonzero(condition),)
    return elementwise("a !== 0 ? b : c", np.where(*example([condition, *choices])), condition, *choices)


@rule(np.astype)
def astype(x: Any, dtype: Any) -> Traced:
    expression = {"b": "+(a !== 0)", "i": "Math.trunc(a)"}.get(np.dtype(dtype).kind, "a")
    result = np.asarray(example(x)).astype(np.dtype(dtype))
    if expression == "a" and result.dtype == np.float64:
        return Traced(code(x), result[()])
    return elementwise(expression, result, x)


@rule(np.size)
def _size(a: Any) -> Traced:
    return record(f"np.ravel({code(a)}).length", np.int64(np.size(example(a))))


@rule(np.ravel)
def _ravel(a: Any) -> Traced:
    result = call("ravel", np.ravel(example(a)), a)
    if isinstance(a, Traced):
        a.shared = result.shared = True
    return result


@rule(np.argsort)
def _argsort(a: Any, *, kind: str | None = None, stable: bool = False) -> Traced:
    if not stable and kind not in ("stable", "mergesort"):
        refuse("np.argsort, which orders ties differently on each machine,", 'Add kind="stable".')
    flat(np.argsort, a)
    return call("lexsort", np.argsort(example(a), kind="stable"), a)


@rule(np.lexsort)
def _lexsort(keys: Any) -> Traced:
    return call("lexsort", np.lexsort(example(keys)), *reversed(keys))


@rule(np.searchsorted)
def _searchsorted(a: Any, v: Any, side: Any = "left") -> Traced:
    return call("searchsorted", np.searchsorted(example(a), example(v), side), a, v, side == "right")


@rule(np.bincount)
def _bincount(x: Any, weights: Any = None, minlength: Any = 0) -> Traced:
    return call("bincount", np.bincount(*example([x, weights, minlength])), x, weights, minlength)


@rule(np.quantile)
def _quantile(a: Any, q: Any) -> Traced:
    return call("quantile", np.quantile(example(a), example(q)), a, q)


@rule(np.median)
def _median(a: Any) -> Traced:
    return call("median", np.median(example(a)), a)


@rule(np.concatenate, np.hstack)
def concatenate(arrays: Any) -> Traced:
    flat(np.concatenate, *arrays)
    return call("concatenate", np.hstack(example(arrays)), *arrays)


@rule(np.arange)
def arange(*bounds: Any) -> Traced:
    start, stop, step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3]
    return call("arange", np.arange(*example(bounds)), start, stop, step)


@rule(np.repeat)
def _repeat(a: Any, repeats: Any) -> Traced:
    return call("repeat", np.repeat(example(a), example(repeats)), a, repeats)


@rule(np.triu_indices)
def _triu_indices(n: Any, k: Any = 0) -> tuple[Traced, ...]:
    results = np.triu_indices(example(n), example(k))
    return tuple(call("triangle", result, n, k, axis) for axis, result in enumerate(results))


@rule(arrays.uniform)
def _uniform(seed: Any, n: Any, stream: int = 0) -> Traced:
    return call("uniform", arrays.uniform(example(seed), example(n), stream), seed, n, stream)


def _live(expression: str) -> str:
    return LIVE + tape.current.get().name(expression) + LIVE


@rule(text.show)
def _show(value: Any, style: str = "auto") -> str:
    text.show(example(value), style)
    return _live(f"np.show({code(value)}, {json.dumps(style)})")


@rule(text.choose)
def _choose(index: Any, options: Any) -> str:
    return _live(f"[{', '.join(map(tape.string, options))}][Math.trunc({code(index)})]")
