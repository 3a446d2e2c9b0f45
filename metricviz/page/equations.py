"""Numbered equations, and macros that hold for a page."""

from metricviz.page.rows import Rows

ROWS = Rows()
