"""One metric for each row of the table of supported numpy."""

import numpy as np

import metricviz as mv


@mv.sample()
def pair():
    return {"x": [0.5, -1.5, 2, 0.25, 2], "y": [1, 0.75, -2, 3, 0.5], "k": 2}


def digest(*results):
    """One number that depends on every element, and on its place."""
    flat = np.concatenate([np.ravel(each * 1.0) for each in results])
    return np.sum(flat * np.cos(np.arange(len(flat))))


def family(function):
    return mv.metric(function.__name__, sample="pair")(function)


@family
def arithmetic(x, y):
    two = [np.add, np.subtract, np.multiply, np.divide, np.floor_divide, np.remainder, np.hypot]
    one = [np.negative, np.positive, np.absolute, np.abs, np.fabs, np.sign, np.square, np.cbrt]
    operators = [x + y, x - y, x * y, x / y, x // y, x % y, x**2, -x, +x, x @ y]
    rest = [np.power(2, x), np.sqrt(x * x), np.subtract.outer(x, y)]
    return digest(*[f(x, y) for f in two], *[f(x) for f in one], *operators, *rest)


@family
def logs_and_angles(x, y):
    positive = [np.log, np.log2, np.log10, np.log1p]
    others = [np.exp, np.expm1, np.sin, np.cos, np.tan, np.arctan, np.sinh, np.cosh, np.tanh]
    return digest(*[f(abs(x) + 1) for f in positive], *[f(x) for f in others], np.arctan2(x, y))


@family
def rounding(x, y):
    each = [f(x) for f in (np.floor, np.ceil, np.trunc, np.rint, np.round, np.around, np.nan_to_num)]
    return digest(*each, np.round(x, 1), np.maximum(x, y), np.minimum(x, y), np.clip(x, 0, 1))


@family
def comparisons(x, y):
    two = [np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal, np.isclose]
    return digest(*[f(x, 2) for f in two], np.isnan(np.sqrt(x)), np.isinf(y / (x - 2)), np.isfinite(x))


@family
def logic(x, y):
    a, b = x > 0, y > 0.6
    two = [np.logical_and, np.logical_or, np.logical_xor, np.bitwise_and, np.bitwise_or, np.bitwise_xor]
    return digest(*[f(a, b) for f in two], np.logical_not(a), np.invert(b), ~a & b | a, np.where(a, x, y))


@family
def reductions(x, y):
    functions = [np.sum, np.prod, np.mean, np.min, np.max, np.amin, np.amax, np.argmin, np.argmax]
    functions += [np.any, np.all, np.count_nonzero]
    grid = x[:, None] - y
    return digest(*[f(x) for f in functions], *[f(grid, axis=i) for f in functions for i in (0, 1)])


@family
def statistics(x, y):
    one = [f(x) for f in (np.average, np.var, np.std, np.median, np.ptp, np.linalg.norm)]
    two = [f(x, y) for f in (np.cov, np.corrcoef, np.trapezoid, np.dot, np.inner, np.matmul)]
    return digest(*one, *two, np.quantile(x, 0.3), np.percentile(y, [10, 80]), np.average(x, weights=y**2))


@family
def along_a_column(x):
    return digest(np.cumsum(x), np.diff(x), np.maximum.accumulate(x), np.minimum.accumulate(x))


@family
def order(x, y):
    orders = [np.sort(x), np.argsort(x, kind="stable"), np.lexsort((y, x)), np.unique(x)]
    counts = [np.searchsorted(np.sort(x), y), np.bincount(abs(x).astype(int)), np.flatnonzero(x > 0)]
    return digest(*orders, *counts, mv.inversions(x))


@family
def pairs(x, y):
    return digest(np.outer(x, y), *np.triu_indices(len(x), 1), *np.broadcast_arrays(x[:, None], y))


@family
def making(x, k):
    n = len(x)
    copies = [np.array([k, x[0]]), np.asarray(x), np.astype(x, int), np.copy(x)]
    filled = [np.zeros(n), np.ones(n), np.full(n, k), np.zeros_like(x), np.ones_like(x), np.full_like(x, k)]
    return digest(*copies, *filled, np.arange(n), np.linspace(0, k, n), mv.uniform(k, n, 1), mv.normal(k, n))


@family
def shapes(x, y):
    joined = [np.concatenate([x, y]), np.hstack([x, y]), np.append(x, 1), np.repeat(x, 2), np.flip(x)]
    return digest(*joined, np.take(x, [0, 2]), np.ravel(x), np.size(x), np.shape(x)[0], np.ndim(x))


@family
def methods(x, y):
    reduced = [x.all(), x.any(), x.argmax(), x.argmin(), x.max(), x.mean(), x.min(), x.prod(), x.std()]
    whole = [x.argsort(kind="stable"), x.astype(bool), x.clip(0, 1), x.copy(), x.cumsum(), x.flatten()]
    rest = [x.dot(y), x.sum().item(), x.ravel(), x.round(), x.take([1]), x.var(), x.ndim, x.shape[0], x.size]
    return digest(*reduced, *whole, *rest)


@family
def built_ins(x, k):
    numbers = [all(x > 0), any(x > 0), bool(k), float(k), int(k / 3), len(x), max(x), min(k, 1), round(k / 3)]
    return digest(*numbers, abs(x), sorted(x)[1], sum(x))


@family
def indexing(x, y, k):
    changed = x.copy()
    changed[int(k)] = 9
    changed[y > 2] = -1
    places = np.arange(len(x))
    return digest(x[-1], x[1:4:2], x[y > 0], x[places[::-1]], (x[:, None] * y)[places, places], changed)
