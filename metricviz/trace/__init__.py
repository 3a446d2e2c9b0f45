"""Runs a numpy function on stand-in arrays, and writes down the same steps in JavaScript."""

from metricviz.trace.program import Program, plain, quietly, same, trace

__all__ = ["Program", "plain", "quietly", "same", "trace"]
