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
from metricviz.define.kinds import Kind, Limits
from metricviz.errors import Mistakes
from metricviz.library.catalog import Catalog
from metricviz.library.formulas import control_program, drawing, metric_program
from metricviz.library.load import load, stock_modules
from metricviz.library.sample import Sample, frozen, stock
from metricviz.markdown import front_matter
from metricviz.page.client import bundle
from metricviz.page.essay import Essay
from metricviz.page.templates import templates_of
from metricviz.trace import Program, plain, quietly, same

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
    controlled = [control.name for control in sample.kind.controls if control.name in sample.settings]
    varied = [*sample.state, *controlled, *(key for key in sample.settings if "." in key)]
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


def _gesture(rng: np.random.Generator, sample: Sample, values: Mapping[str, Any]) -> dict[str, Any]:
    """What the page passes to a rule: a row, a place near the data, a number of steps, and so on."""
    numbers = np.concatenate([np.ravel(values[key]) for key in sample.state])
    near = rng.choice([0, 1, rng.random(), rng.choice(np.nan_to_num(numbers)) * rng.uniform(0.5, 1.5)], 2)
    rows = max(np.size(values[key]) for key in sample.state)
    return {
        "row": rng.integers(rows),
        "to_x": near[0],
        "to_y": near[1],
        "by": rng.choice([1, -1, 10, -1e6]),
        "seed": rng.integers(2**32),
        "progress": rng.choice([0, 1, rng.random()]),
    }


def _programs(sample: Sample, definition: Metric | Figure | Kind) -> dict[str, Program]:
    """All the code that is generated from a definition."""
    found: dict[str, Program | None] = {}
    if isinstance(definition, Kind):
        return {
            control.label: program
            for control in definition.controls
            if (program := control_program(sample, control, definition.name, {}))
        }
    if isinstance(definition, Metric):
        roles = [role for role in ("function", "explain", "working", "share") if getattr(definition, role)]
        found |= {role: metric_program(sample, definition, role) for role in roles}
    else:
        found |= {"picture": drawing(sample, definition).redraw, **drawing(sample, definition).rules}
    for _, control in sample.controls(definition):
        found[control.label] = control_program(sample, control, definition.kind, sample.scope(definition))
    return {role: program for role, program in found.items() if program}


def _goals(project: Path, catalog: Catalog) -> Iterator[tuple[str, Sample, Program]]:
    for path in sorted((project / "content").rglob("*.md")):
        source = front_matter.split(front_matter.read_text(path), str(path), Mistakes())
        essay = Essay(source, catalog, templates_of(project), lambda url, _: url, Mistakes())
        essay.render()
        for sample in essay.stage.formulas:
            for key, goal in sample.cache.items():
                if isinstance(key, tuple) and len(key) == 2 and key[0] == "goal":
                    yield f'the goal "{key[1]}"', sample, goal.program


def _check_program(page: Any, name: str, sample: Sample, program: Program, cases: int, seed: int) -> None:
    rng = np.random.default_rng(seed)
    states = [frozen(_gesture(rng, sample, values)) | values for values in _states(sample, cases, seed)]
    _compare(page, name, program.code, program.function, [{k: s[k] for k in program.inputs} for s in states])


def _check_in(page: Any, catalog: Catalog, definition: Metric | Figure | Kind, cases: int, seed: int) -> None:
    sample = stock(catalog, definition.name if isinstance(definition, Kind) else definition.kind)
    for role, program in _programs(sample, definition).items():
        name = definition.name if role in ("function", "picture") else f"{definition.name} ({role})"
        _check_program(page, name, sample, program, cases, seed)


def check(
    *definitions: Metric | Figure | Kind, project: str | Path = ".", cases: int = 50, seed: int = 0
) -> None:
    """Compare the page's code with numpy, to 1e-9, on seeded samples. Raises AssertionError.

    With no definitions given, it checks all of those in the project's `figures/`, and its pages' goals.
    """
    from playwright.sync_api import sync_playwright

    catalog = load(Path(project))
    if definitions:
        given = ModuleType("given")
        names = {(type(each), each.name) for each in definitions}
        others = [each for each in catalog.own if (type(each), each.name) not in names]
        vars(given).update({f"d{i}": each for i, each in enumerate([*others, *definitions])})
        catalog = Catalog(stock_modules(), [given])
    chosen = definitions or [each for each in catalog.own if isinstance(each, Metric | Figure | Kind)]
    goals = [] if definitions else list(_goals(Path(project), catalog))
    if not chosen and not goals:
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
            for name, sample, program in goals:
                _check_program(page, name, sample, program, cases, seed)

    with ThreadPoolExecutor(1) as thread:  # the caller's thread may be running Playwright or asyncio already
        thread.submit(run).result()
