"""Lets a function hand stand-ins to things that do not ask their arguments what to do.

`len(x)` must return an int, and `np.arange(n)` never looks at its argument's type. So the tracer runs
a copy of the function whose global names are looked up through `lift`. The original is untouched.
"""

import builtins
import dataclasses
import functools
import sys
import types
from collections.abc import Callable
from typing import Any

import numpy as np

from metricviz.errors import LIBRARIES
from metricviz.trace.rules import astype
from metricviz.trace.tape import refuse
from metricviz.trace.value import RULES, Traced, apply, is_traced

RANDOM = "Use metricviz.uniform(seed, n) or metricviz.normal(seed, n)."


def _dispatching(function: Any, traced: Callable[..., Any]) -> Any:
    def dispatch(*args: Any, **options: Any) -> Any:
        return (traced if is_traced([args, options]) else function)(*args, **options)

    return dispatch


class _Type:
    """`float`, `int` or `bool`: converts a stand-in, and still serves as a dtype and in `isinstance`."""

    def __init__(self, real: type) -> None:
        self.real = real
        self.dtype: Any = np.dtype(real)

    def __call__(self, *args: Any) -> Any:
        return astype(args[0], self.dtype) if is_traced(args) else self.real(*args)

    def __instancecheck__(self, value: Any) -> bool:
        return isinstance(value, self.real)

    def __or__(self, other: Any) -> Any:
        return self.real | (other.real if isinstance(other, _Type) else other)

    __ror__ = __or__


def _extreme(beats: Any, reduce: Any) -> Callable[..., Any]:
    def better(best: Any, item: Any) -> Any:
        return np.where(beats(item, best), item, best)[()]

    def extreme(*args: Any) -> Any:
        if len(args) == 1 and isinstance(args[0], Traced):
            return reduce(args[0])
        items = args[0] if len(args) == 1 else args
        return functools.reduce(better, items)

    return extreme


BUILTINS = {
    "len": _dispatching(len, lambda x: x.shape[0] if isinstance(x, Traced) else len(x)),
    "sum": _dispatching(sum, lambda x, start=0: x.sum(0) + start if isinstance(x, Traced) else sum(x, start)),
    "max": _dispatching(max, _extreme(np.greater, np.max)),
    "min": _dispatching(min, _extreme(np.less, np.min)),
    "sorted": _dispatching(sorted, np.sort),
    "any": _dispatching(any, np.any),
    "all": _dispatching(all, np.all),
    **{real.__name__: _Type(real) for real in (float, int, bool)},
}


class _Globals(dict[str, Any]):
    def __init__(self, real: dict[str, Any]) -> None:
        super().__init__(__builtins__=builtins, __name__=real.get("__name__"))
        self.real = real

    def __missing__(self, name: str) -> Any:
        self[name] = lift(self.real[name]) if name in self.real else BUILTINS[name]
        return self[name]


class _Module:
    def __init__(self, real: types.ModuleType) -> None:
        self.__dict__["__real"] = real

    def __getattr__(self, name: str) -> Any:
        self.__dict__[name] = lift(getattr(self.__dict__["__real"], name))
        return self.__dict__[name]


def _is_ours(file: str | None, module: str) -> bool:
    """The author's code and metricviz's are followed; other libraries are not."""
    return module.startswith("metricviz") or not (file or "<").startswith(LIBRARIES[1:-1])


def _copy(function: types.FunctionType) -> Any:
    @functools.wraps(function)
    def lifted(*args: Any, **options: Any) -> Any:
        cells = tuple(types.CellType(lift(cell.cell_contents)) for cell in function.__closure__ or ())
        scope = _Globals(function.__globals__)
        copy = types.FunctionType(function.__code__, scope, function.__name__, None, cells)
        copy.__defaults__, copy.__kwdefaults__ = lift(function.__defaults__), lift(function.__kwdefaults__)
        return copy(*args, **options)

    return lifted


def lift(value: Any) -> Any:
    if isinstance(value, Traced | np.ufunc):
        return value
    if value is np.random or isinstance(value, np.random.Generator | np.random.RandomState):
        refuse("np.random", RANDOM)
    if isinstance(value, types.ModuleType):
        package = value.__name__.partition(".")[0]
        follow = package not in sys.stdlib_module_names and _is_ours(vars(value).get("__file__"), package)
        return _Module(value) if follow or package == "numpy" else value
    if type(value) in (list, tuple):
        return type(value)(map(lift, value))
    if type(value) is dict:
        return {key: lift(each) for key, each in value.items()}
    if value is np.float64 or value is np.int64:
        return _Type(value)
    if not callable(value) or isinstance(value, type):
        return value
    module = getattr(value, "__module__", None) or ""
    if module.startswith("numpy") or (isinstance(value, types.FunctionType) and value in RULES):
        return _dispatching(value, functools.partial(apply, value))
    if isinstance(value, functools.partial):
        return functools.partial(lift(value.func), *value.args, **value.keywords)
    if isinstance(value, types.FunctionType):
        fresh = not isinstance(value.__globals__, _Globals) and value.__globals__ is not globals()
        return _copy(value) if fresh and _is_ours(value.__code__.co_filename, module) else value
    if module.startswith("metricviz") and dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.replace(value, **lift(vars(value)))  # a metric or a figure
    return value
