"""Every family of rules."""

from metricviz.trace import methods  # noqa: F401
