"""Targets, and references to them."""

from metricviz.page.rows import Rows

ROWS = Rows()
