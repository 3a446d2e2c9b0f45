"""Rules for what is known by name alone, so that SciPy need not be installed, and for np.r_ and np.c_."""

from collections.abc import Callable
from typing import Any

import numpy as np

from metricviz.arrays import is_traced
from metricviz.trace.rules.core import Rule, cast, checked, ravel, traced
from metricviz.trace.rules.making import arange, linspace
from metricviz.trace.rules.reductions import logsumexp, reducing
from metricviz.trace.rules.shapes import column_stack, concatenate
from metricviz.trace.tape import refuse
from metricviz.trace.value import RULES


def _rankdata(a: Any, method: str = "average") -> Any:
    a = ravel(a)
    pool = np.unique(a) if method == "dense" else np.sort(a)
    least, most = np.searchsorted(pool, a) + 1, np.searchsorted(pool, a, "right")
    ranks = {"average": (least + most) / 2, "min": least, "max": most, "dense": most}
    ranks["ordinal"] = np.argsort(np.argsort(a)) + 1
    return np.where(np.any(np.isnan(a)), np.nan, ranks[method]) if method == "average" else ranks[method]


def _softmax(x: Any, axis: Any = None) -> Any:
    powers = np.exp(traced(x) - np.max(traced(x), axis, keepdims=True))
    return powers / np.sum(powers, axis, keepdims=True)


def _xlogy(x: Any, y: Any) -> Any:
    x, y = traced(x), cast(y, float)
    return np.where((x == 0) & ~np.isnan(y), 0, x * np.log(y))


_SCIPY: dict[str, Rule] = {
    "expit": lambda x: 1 / (1 + np.exp(-cast(x, float))),
    "logit": lambda x: np.log(traced(x) / (1 - traced(x))),
    "xlogy": _xlogy,
    "softmax": _softmax,
    "logsumexp": reducing("SciPy's logsumexp", logsumexp),
    "rankdata": _rankdata,
}

#: By top-level package and name.
FOREIGN: dict[tuple[str, str], Callable[..., Any]] = {
    ("scipy", name): checked(f"SciPy's {name}", body) for name, body in _SCIPY.items()
}


def rule_for(function: Any) -> Callable[..., Any] | None:
    """A ufunc names no package, and one that is not numpy's is taken for SciPy's."""
    module = getattr(function, "__module__", None) or ("scipy" if isinstance(function, np.ufunc) else "")
    return RULES.get(function) or FOREIGN.get((module.partition(".")[0], getattr(function, "__name__", "")))


class _Joiner:
    def __init__(self, real: Any, join: Rule) -> None:
        self.real = real
        self.join = join

    def __getitem__(self, key: Any) -> Any:
        parts = key if isinstance(key, tuple) else (key,)
        if not is_traced([[p.start, p.stop, p.step] if isinstance(p, slice) else p for p in parts]):
            return self.real[key]
        if isinstance(parts[0], str):
            refuse("np.r_ or np.c_ with a string", "Use np.concatenate or np.stack.")
        return self.join([_range(part) if isinstance(part, slice) else part for part in parts])


def _range(part: slice) -> Any:
    start = 0 if part.start is None else part.start
    if isinstance(part.step, complex):
        return linspace(start, part.stop, int(abs(part.step)))
    return arange(start, part.stop, 1 if part.step is None else part.step)


#: What `lift` puts in place of an object, by that object's `id`.
STAND_INS: dict[int, Any] = {id(np.r_): _Joiner(np.r_, concatenate), id(np.c_): _Joiner(np.c_, column_stack)}
