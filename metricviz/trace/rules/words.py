"""Text that depends on data."""

from typing import Any

from metricviz import text
from metricviz.arrays import example
from metricviz.trace import tape
from metricviz.trace.graph import constant, node
from metricviz.trace.rules.core import rule
from metricviz.trace.value import node_of


@rule(text.show)
def _show(value: Any, style: str = "auto") -> str:
    text.show(example(value), style)
    return tape.as_string(node("show", node_of(value), constant(style), type="U"))


@rule(text.choose)
def _choose(index: Any, options: Any) -> str:
    return tape.as_string(node("pick", node_of(index), *map(tape.from_string, options), type="U"))
