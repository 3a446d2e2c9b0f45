"""Runs one trace in a browser, and compares it with numpy."""

import json
import shutil
from collections.abc import Sequence
from typing import Any

from metricviz.arrays import quietly
from metricviz.data.sample import Values
from metricviz.page.client import bundle
from metricviz.trace import Trace, emit, plain, same
from metricviz.trace.graph import in_order


def chromium() -> str | None:
    """The one on PATH, or None for Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    return next(filter(None, map(shutil.which, names)), None)


def compare(page: Any, name: str, trace: Trace, cases: Sequence[Values]) -> None:
    page.evaluate(bundle("testing/runner.js"))
    arguments = [emit({"result": trace.node}), plain(list(cases))]
    results = page.evaluate("([code, cases]) => runCases(code, cases)", arguments)
    chooses = any(each.operation == "pick" for each in in_order([trace.node]))
    for values, got in zip(cases, results, strict=True):
        try:
            with quietly():
                expected = plain(trace.function(values))
        except (ValueError, IndexError):
            if chooses:  # numpy runs both sides of a choice, and the page only one
                continue
            expected = None
        if (expected is None) != (got is None) or not same(expected, got):
            raise AssertionError(
                f"{name} differs.\nnumpy:  {expected}\npage:   {got}\nsample: {json.dumps(plain(values))}"
            )
