"""From text and samples to a page: its HTML, and the program and assets that bring it to life."""

from metricviz.page import alternatives  # noqa: F401  (fills the tracer's table of advice)
