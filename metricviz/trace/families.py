"""Every family of rules."""

from metricviz.trace import composed, methods  # noqa: F401
