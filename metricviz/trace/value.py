"""The stand-in for an array or a number."""

from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from metricviz.trace.graph import Node, Shape, constant, node
from metricviz.trace.tape import refuse

#: What each supported function does with stand-ins. `rules` fills it.
RULES: dict[Any, Callable[..., Any]] = {}

#: An array's methods and attributes, each a function of the array; and what to write instead of a function.
ATTRIBUTES: dict[str, Callable[["Traced"], Any]] = {}
ALTERNATIVES: dict[str, str] = {}
SEE_TABLE = "Build it from the operations in docs/numpy.md, such as np.where, np.sum and np.sort."


class Traced(NDArrayOperatorsMixin):
    """Carries a node of the graph, and numpy's own result on one example.

    The example settles the type and the number of dimensions, and never a length.
    """

    def __init__(self, node: Node, example: Any, shared: bool = False) -> None:
        self.node = node
        self.example = example
        self.shared = shared  # in numpy, its memory would be another array's too

    @property
    def ndim(self) -> int:
        return int(np.ndim(self.example))

    @property
    def shape(self) -> tuple[Any, ...]:
        return tuple(map(Traced, self.node.shape, map(np.int64, np.shape(self.example))))

    @property
    def size(self) -> Any:
        return apply(np.size, self)

    def overwrite(self, result: "Traced") -> "Traced":
        if self.shared:
            refuse("Changing a column or a slice in place", "Work on a copy: x = x.copy().")
        if result.example.dtype != self.example.dtype or result.ndim != self.ndim:
            refuse("Changing an array's type or shape in place", "Write x = x + y, not x += y.")
        self.node, self.example = result.node, result.example
        return self

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        target = options.pop("out", [None])[0]
        result = apply(ufunc if method == "__call__" else getattr(ufunc, method), *inputs, **options)
        if target is None or (isinstance(target, Traced) and target.ndim == 0):
            return result
        if not isinstance(target, Traced):
            refuse("Writing data into a constant array", "Write x = x + y, not x += y.")
        return target.overwrite(result)

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        return apply(function, *args, **options)

    def __getitem__(self, index: Any) -> Any:
        return RULES["index"](self, index)

    def __setitem__(self, index: Any, value: Any) -> None:
        self.overwrite(RULES["assign"](self, index, value))

    def __round__(self, decimals: int = 0) -> Any:
        return apply(np.round, self, decimals)

    def __getattr__(self, name: str) -> Any:
        if name in ATTRIBUTES:
            return ATTRIBUTES[name](self)
        if name.startswith("_") or not hasattr(np.ndarray, name):
            raise AttributeError(f"an array has no attribute {name!r}")
        refuse(f"The array's .{name}", ALTERNATIVES.get(name, SEE_TABLE))

    def __bool__(self) -> NoReturn:
        refuse("`if`, `while`, `and`, `or` or `not` on data", "Use np.where(test, a, b), with &, | and ~.")

    def __iter__(self) -> NoReturn:
        refuse("A Python loop over data", "Work on whole arrays, with np.sum, np.cumsum or np.where.")

    def __len__(self) -> NoReturn:
        refuse("len() of data inside another library or a class", "Use x.size, in a plain function.")

    def __index__(self) -> NoReturn:
        refuse("Data used as a Python index or range", "Use np.take(table, i) or np.arange(n).")

    def __float__(self) -> NoReturn:
        refuse("Turning data into a Python number, as `math` does,", "Use numpy's function, such as np.sqrt.")

    __int__ = __float__

    def __array__(self, *args: Any, **options: Any) -> NoReturn:
        refuse("Passing data to a library other than numpy", SEE_TABLE)

    def __str__(self) -> NoReturn:
        refuse("Formatting data with str() or an f-string", "Put metricviz.show(x) in the f-string.")

    def __format__(self, style: str) -> str:
        return str(self)


def is_traced(tree: Any) -> bool:
    if isinstance(tree, dict):
        return is_traced(list(tree.values()))
    return any(map(is_traced, tree)) if isinstance(tree, list | tuple) else isinstance(tree, Traced)


def example(tree: Any) -> Any:
    if isinstance(tree, dict):
        return {key: example(each) for key, each in tree.items()}
    if isinstance(tree, list | tuple):
        return [example(each) for each in tree]
    return tree.example if isinstance(tree, Traced) else tree


def node_of(value: Any) -> Node:
    """For a number or an array, traced or constant."""
    if isinstance(value, Traced):
        return value.node
    if isinstance(value, Node):
        return value
    if not is_traced(value):
        return constant(value)
    if np.ndim(example(value)) > 1:
        return node_of(apply(np.stack, value))
    return node("array", *map(node_of, value), type="f", lengths=[constant(len(value))])


def shape_of(value: Any) -> Shape:
    return node_of(value).shape


def record(operation: str, result: Any, *args: Any, shape: Shape | None = None) -> Traced:
    """One step, of which `result` is numpy's example. With its `shape`, a length can be had without it."""
    result = np.asarray(result)
    if result.ndim > 3:
        refuse("An array of four or more dimensions", "Keep to three.")
    lengths = [None] * result.ndim if shape is None else shape
    return Traced(node(operation, *map(node_of, args), type=result.dtype.kind, lengths=lengths), result[()])


def label(function: Any) -> str:
    owner = getattr(function, "__self__", None)
    if isinstance(owner, np.ufunc):
        return f"np.{owner.__name__}.{function.__name__}"
    module = getattr(function, "__module__", "") or ""
    if module.startswith("metricviz"):
        return f"metricviz.{function.__name__}"
    return f"np.{'linalg.' * ('linalg' in module)}{function.__name__}"


def apply(function: Any, *args: Any, **options: Any) -> Any:
    rule = RULES.get(function)
    if rule is None:
        refuse(label(function), ALTERNATIVES.get(function.__name__, SEE_TABLE))
    return rule(*args, **options)
