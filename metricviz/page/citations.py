"""Citations, and the list of what is cited."""

from metricviz.page.rows import Rows

ROWS = Rows()
