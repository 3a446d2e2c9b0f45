"""Checks in a real browser that the page computes what numpy does. Needs `pip install playwright`."""

import json
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from metricviz.define.functions import Figure, Metric
from metricviz.define.kinds import Limits
from metricviz.library.catalog import Catalog
from metricviz.library.formulas import drawing, metric_program, value_of
from metricviz.library.load import load, stock_modules
from metricviz.library.sample import Sample, frozen, stock
from metricviz.marks.scene import scene
from metricviz.page.client import bundle
from metricviz.trace import plain, quietly, same

__all__ = ["check"]

_SIZES = (1, 2, 3, 5, 11, 24, 150)


def _chromium() -> str | None:
    """The one on PATH, or None for Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    return next(filter(None, map(shutil.which, names)), None)


def _column(rng: np.random.Generator, n: int, limits: Limits, like: Any) -> Any:
    """Continuous, full of ties, constant, or on the ends of its range."""
    spread = 2 * np.max(np.abs(like)) or 1
    low, high = max(limits.low, -spread), min(limits.high, spread)
    values = rng.uniform(low, high, n)
    mode = rng.integers(6)
    if mode == 0:
        values = rng.choice(np.linspace(low, high, 5), n)
    elif mode == 1:
        values = np.full(n, values[0])
    elif mode == 2:
        values = np.where(rng.random(n) < 0.5, rng.choice([low, high], n), values)
    return np.round(values) if limits.whole else values


def _states(sample: Sample, count: int, seed: int) -> Iterator[dict[str, Any]]:
    rng = np.random.default_rng(seed)
    toggles = [control.name for control in sample.kind.controls if control.type == "toggle"]
    varied = [*sample.state, *toggles, *(key for key in sample.settings if "." in key)]
    yield sample.values
    for case in range(count - 1):
        values, n = dict(sample.values), _SIZES[case % len(_SIZES)]
        columns = [key for key in varied if np.ndim(values[key])]
        for key in varied:
            drawn = _column(rng, n, sample.limits[key], values[key])
            values[key] = drawn if key in columns else drawn[0]
        if "threshold" in values and columns:
            values["threshold"] = rng.choice([values[columns[-1]][0], rng.uniform(-1, 1), np.inf, -np.inf])
        yield frozen(values)


def _in_page(page: Any, code: str, cases: Sequence[Mapping[str, Any]]) -> list[Any]:
    page.evaluate(bundle("runner"))
    results: list[Any] = page.evaluate("([code, cases]) => runCases(code, cases)", [code, plain(list(cases))])
    return results


def _compare(page: Any, name: str, code: str, function: Callable[[Any], Any], cases: Sequence[Any]) -> None:
    for values, got in zip(cases, _in_page(page, code, cases), strict=True):
        try:
            with quietly():
                expected = plain(function(values))
        except (ValueError, IndexError):
            expected = None  # and so the page must decline as well
        if (expected is None) != (got is None) or not same(expected, got):
            raise AssertionError(
                f"{name} differs.\nnumpy:  {expected}\npage:   {got}\nsample: {json.dumps(plain(values))}"
            )


def _check_in(page: Any, catalog: Catalog, definition: Metric | Figure, cases: int, seed: int) -> None:
    sample = stock(catalog, definition.kind)
    states = list(_states(sample, cases, seed))
    if isinstance(definition, Metric):
        _compare(
            page,
            definition.name,
            metric_program(sample, definition).code,
            value_of(sample, definition),
            states,
        )
    else:
        draw = sample.bind(definition.function, definition.kind, sample.scope(definition))
        _compare(
            page, definition.name, drawing(sample, definition).redraw.code, lambda s: scene(draw(s)), states
        )


def check(*definitions: Metric | Figure, project: str | Path = ".", cases: int = 50, seed: int = 0) -> None:
    """Compare metrics and figures with numpy, to 1e-9, on seeded samples. Raises AssertionError.

    With no definitions given, it checks all of those in the project's `figures/`.
    """
    from playwright.sync_api import sync_playwright

    catalog = load(Path(project))
    if definitions:
        given = ModuleType("given")
        names = {(type(each), each.name) for each in definitions}
        others = [each for each in catalog.own if (type(each), each.name) not in names]
        vars(given).update({f"d{i}": each for i, each in enumerate([*others, *definitions])})
        catalog = Catalog(stock_modules(), [given])
    chosen = definitions or [each for each in catalog.own if isinstance(each, Metric | Figure)]
    if not chosen:
        raise AssertionError(
            f"there is nothing to check: {Path(project, 'figures')} defines no metric or figure."
        )

    def run() -> None:
        with (
            sync_playwright() as playwright,
            playwright.chromium.launch(executable_path=_chromium()) as browser,
        ):
            page = browser.new_page()
            for definition in chosen:
                _check_in(page, catalog, definition, cases, seed)

    with ThreadPoolExecutor(1) as thread:  # the caller's thread may be running Playwright or asyncio already
        thread.submit(run).result()
