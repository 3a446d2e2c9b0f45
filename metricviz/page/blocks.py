"""Admonitions, tabs, tables and code."""

from metricviz.page.rows import Rows

ROWS = Rows()
