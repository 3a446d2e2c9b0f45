"""Runs a numpy function on stand-in arrays, records its steps as a graph, and writes graphs as JavaScript."""

from metricviz.trace.emit import emit
from metricviz.trace.graph import Node
from metricviz.trace.tracing import Trace, plain, same, trace

__all__ = ["Node", "Trace", "emit", "plain", "same", "trace"]
