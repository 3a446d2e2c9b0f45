"""Every operation in the tracer's table, in Chromium, against real numpy."""

import functools
import math

import numpy as np
import pytest

import metricviz as mv
import metricviz.metrics
from metricviz.data.sample import frozen
from metricviz.errors import Mistake, Place, place_of
from metricviz.testing.browser import compare
from metricviz.trace import rules, trace
from metricviz.trace.emit import ELEMENTWISE
from metricviz.trace.methods import METHODS
from metricviz.trace.value import RULES, label

EXAMPLE = frozen({"x": [0.5, -1.5, 2, 0.25], "y": [1, 0.75, -2, 3], "k": 2})


def cases(special=False):
    rng = np.random.default_rng(0)
    pools = [lambda n: rng.normal(0, 2, n), lambda n: rng.integers(-4, 5, n) / 2, lambda n: np.full(n, 0.1)]
    if special:
        pools.append(lambda n: rng.choice([0, 1, -1, 2.5, -0.5, np.inf, -np.inf, np.nan], n))
    for n in (1, 2, 3, 8, 24, 137):
        for pool in pools:
            yield frozen({"x": pool(n), "y": pool(n), "k": rng.integers(1, 4)})


def agree(page, function, special=False):
    def of_values(s):
        return function(s["x"], s["y"], s["k"])

    compare(page, "operation", trace(of_values, EXAMPLE, Place("test")), list(cases(special)))


def whole(x):
    return np.abs(x * 2).astype(int)


def scaled(x, by=2):
    return x * by / len(x)


def in_place(x, y, k):
    r = x - y
    alias = r
    r *= 2
    r[r < 0] = 0
    r[-1] = k
    total = 0
    total += r.sum()
    return alias, total


def assigned(x, y, k):
    ranks = np.zeros(len(x))
    ranks[np.argsort(x, kind="stable")] = np.arange(len(x))
    ranks[:1] = 7
    return ranks


USES = [
    lambda x, y, k: [np.sum(x), np.prod(x), np.min(x), np.max(x), np.amin(x), np.amax(x), np.ptp(x)],
    lambda x, y, k: [np.argmin(x), np.argmax(x), np.any(x > 1), np.all(x > -1), np.count_nonzero(x)],
    lambda x, y, k: [np.mean(x), np.var(x), np.std(x, ddof=1), np.median(x), np.average(x, weights=y**2 + 1)],
    lambda x, y, k: [np.mean(x[x > 1]), np.median(x[x > 1]), np.sum(x[x > 9]), np.std(x[x > 1])],
    lambda x, y, k: np.max(x[x > 1]),
    lambda x, y, k: [np.cumsum(x), np.cumsum(x > 0), np.maximum.accumulate(x), np.minimum.accumulate(x)],
    lambda x, y, k: [np.sort(x), np.unique(x), np.argsort(x, kind="stable"), np.lexsort((x, y)), np.flip(x)],
    lambda x, y, k: [np.quantile(x, 0.3), np.quantile(x, [0, 0.5, 1]), np.percentile(x, k * 20)],
    lambda x, y, k: [np.searchsorted(np.sort(x), y), np.searchsorted([-1, 0, 1], x, side="right")],
    lambda x, y, k: [np.bincount(whole(x)), np.bincount(whole(x), weights=y, minlength=20)],
    lambda x, y, k: [np.where(x > y, x, 0), np.where(x > 0)[0], np.flatnonzero(x), np.where(k > 1, x, y)],
    lambda x, y, k: [x[1:], x[:-1], x[::2], x[::-1], x[-3:-1], x[5:0:-2], x[: int(k)], x[0], x[-1], x[x > y]],
    lambda x, y, k: x[int(k)],
    lambda x, y, k: [x[whole(y) % len(x)], np.take([3, 4, 5], int(k) - 1), np.take(x, [0, -1])],
    lambda x, y, k: [np.concatenate([x, y, [1]]), np.hstack([x, k]), np.append(x, k), np.repeat(x, whole(y))],
    lambda x, y, k: [np.arange(len(x)), np.arange(1, k + 3, 0.5), np.linspace(0, k, len(x)), np.repeat(x, 2)],
    lambda x, y, k: [np.zeros(len(x)), np.ones(x.shape), np.full(x.size, k), np.full_like(x, 2)],
    lambda x, y, k: [
        np.zeros_like(x),
        np.ones_like(x > 0),
        np.array([k, x[0], 1]),
        np.asarray(x, dtype=float),
    ],
    lambda x, y, k: [np.size(x), np.ndim(x), np.shape(x)[0], np.copy(x), np.astype(x, int), x.astype(bool)],
    lambda x, y, k: [
        np.clip(x, -1, k),
        np.clip(x, None, 0),
        x.clip(min=0),
        np.round(x),
        np.around(x * 9, -1),
    ],
    lambda x, y, k: [np.round(x, 1), round(k / 2), np.isclose(x, y), np.nan_to_num(x / y, nan=3)],
    lambda x, y, k: [np.diff(x), np.diff(x, 2), np.diff(x > 0), np.diff(x, prepend=0), np.trapezoid(y, x)],
    lambda x, y, k: [np.dot(x, y), x @ y, np.inner(x > 0, y > 0), np.linalg.norm(x), np.outer(x, y)],
    lambda x, y, k: [np.corrcoef(x, y)[0, 1], np.cov(x, y)[0, 1], np.corrcoef(x, y)],
    lambda x, y, k: [x[side] for side in np.triu_indices(len(x), 1)],
    lambda x, y, k: [
        np.mean(x[:, None] > y[None, :]),
        (x[:, None] - y).sum(axis=0),
        (x[:, None] * y).max(axis=1),
    ],
    lambda x, y, k: [(x[:, None] - y)[x[:, None] > y], np.ravel(x[:, None] + y), (x[:, None] + y).flatten()],
    lambda x, y, k: [*np.broadcast_arrays(x, k), *np.broadcast_arrays(x[:, None], y)],
    lambda x, y, k: [
        (x > 0) + (y > 0),
        (x > 0) * (y > 0),
        whole(x) // whole(y),
        whole(x) % whole(y),
        1 / -whole(x),
    ],
    lambda x, y, k: [
        x.mean(),
        x.sum(),
        x.std(),
        x.min(),
        x.argmax(),
        (x > 0).any(),
        x.cumsum(),
        x.sum().item(),
    ],
    lambda x, y, k: [len(x), abs(x), float(k), int(k / 2), max(k, 2), min(x), sum(x), any(x > 1), sorted(x)],
    lambda x, y, k: [scaled(x), functools.partial(scaled, by=3)(x), mv.metrics.mae(x, y), math.pi * k],
    lambda x, y, k: [mv.inversions(x), mv.uniform(k, len(x)), mv.normal(k * 1e9, len(x), stream=3)],
    lambda x, y, k: f"{mv.show(x[0])} </script> {mv.choose(k > 1, ['one', mv.show(k, '0%')])}",
    in_place,
    assigned,
]


def use_of(ufunc):
    def use(x, y, k):
        a, b = (x > 0, y > 0) if ufunc in rules.BOOLEANS_ONLY else (x, y)
        if ufunc.nin == 1:
            return [ufunc(a), ufunc(a[0])]
        return [ufunc(a, b), ufunc(a[0], b), ufunc(a[0], b[0]), ufunc.outer(a[:5], b[:3])]

    return use


@pytest.mark.parametrize("ufunc", rules.UFUNCS, ids=lambda ufunc: ufunc.__name__)
def test_elementwise(blank, ufunc):
    agree(blank, use_of(ufunc), special=ufunc not in (np.floor_divide, np.remainder))


@pytest.mark.parametrize("use", USES, ids=lambda use: f"line{place_of(use).line}")
def test_operation(blank, use):
    agree(blank, use)


def test_nan_orders_as_in_numpy(blank):
    agree(
        blank,
        lambda x, y, k: [np.sort(x), np.argsort(x, stable=True), np.max(x), np.argmin(x), np.unique(x)],
        True,
    )


def test_every_rule_is_exercised(monkeypatch):
    used = set()
    for key, rule in list(RULES.items()):
        monkeypatch.setitem(
            RULES, key, lambda *a, _key=key, _rule=rule, **k: (used.add(_key), _rule(*a, **k))[1]
        )
    for use in [*USES, *map(use_of, rules.UFUNCS)]:
        trace(lambda s, use=use: use(**s), EXAMPLE, Place("test"))
    assert [label(key) for key in RULES if key not in used] == []
    assert all(getattr(np, method) in RULES for method in METHODS.split())


def test_a_wrong_rule_is_caught(blank, monkeypatch):
    monkeypatch.setitem(ELEMENTWISE, "less_equal", "+(a < b)")  # wrong only at ties
    with pytest.raises(AssertionError, match="differs"):
        agree(blank, use_of(np.less_equal))


def test_sums_are_the_same_to_the_last_bit(blank):
    agree(blank, lambda x, y, k: (np.sum(x) * 2.0**60) % 1024)


@pytest.mark.parametrize("style", ["auto", "squared", "short", "0", "2", "0%", "1%"])
def test_numbers_read_the_same_in_python_and_in_the_page(blank, style):
    rng = np.random.default_rng(1)
    awkward = [
        0,
        0.125,
        2.5,
        -0.0001,
        9.9996,
        999.96,
        1e4,
        1e6,
        1e9,
        1.125e12,
        1e-4,
        1e-30,
        1e-16,
        0.000403,
        *(1 - 4 * 10.0**-power for power in range(1, 17)),
        np.inf,
        -np.inf,
        np.nan,
    ]
    numbers = [*awkward, *(rng.normal(size=200) * 10.0 ** rng.integers(-7, 15, 200))]

    def text(s):
        return mv.show(s["k"], style)

    compare(blank, "show", trace(text, EXAMPLE, Place("test")), [frozen({"k": k}) for k in numbers])


def test_how_numbers_read():
    assert [mv.show(x) for x in (0.4125001, -12.345678, 23456.7, 1e-33, 3.21e-6)] == [
        "0.413",
        "−12.35",
        "23,457",
        "0.000",
        "3.21e-6",
    ]
    assert [mv.show(250_000, "short"), mv.show(0.0918, "1%"), mv.show(np.nan)] == [
        "250k",
        "9.2%",
        "undefined",
    ]


def swallowed(x, y, k):
    try:
        return np.fft.fft(x).real.sum()
    except Exception:
        return 0


def through_a_slice(x, y, k):
    r = x - y
    r[1:] *= 2
    return r.sum()


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda x, y, k: 1 if x[0] > 0 else 2, "np.where"),
        (lambda x, y, k: [each for each in x], "loop"),  # noqa: C416
        (lambda x, y, k: range(len(x)), "np.arange"),
        (lambda x, y, k: math.sqrt(k), "np.sqrt"),
        (lambda x, y, k: np.nanmean(x), "np.nanmean.*np.isnan"),
        (lambda x, y, k: np.histogram(x), "np.histogram.*np.bincount"),
        (lambda x, y, k: np.argsort(x), 'kind="stable"'),
        (lambda x, y, k: np.quantile(x, 0.5, method="lower"), "np.quantile with method="),
        (lambda x, y, k: np.sum(x, where=x > 0), "np.sum with where="),
        (lambda x, y, k: np.unique(x, return_counts=True), "return_counts="),
        (lambda x, y, k: x.astype(np.float32), "float32"),
        (lambda x, y, k: x.reshape(2, 2), r"\.reshape"),
        (lambda x, y, k: ~x.astype(int), "whole numbers"),
        (lambda x, y, k: x + np.random.normal(), "metricviz.normal"),
        (lambda x, y, k: f"{k:.2f}", "metricviz.show"),
        (lambda x, y, k: x.sum() if isinstance(x, np.ndarray) else 0, "another result"),
        (swallowed, "fft"),
        (through_a_slice, "in place"),
    ],
)
def test_the_rest_is_refused_at_the_authors_line(function, words):
    with pytest.raises(Mistake, match=words) as caught:
        trace(lambda s: function(**s), EXAMPLE, place_of(function))
    assert caught.value.place.file == __file__
    assert 0 <= caught.value.place.line - place_of(function).line <= 2
