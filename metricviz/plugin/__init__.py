"""The MkDocs plugin: `plugins: [metricviz]`."""

from metricviz.page.directives import add_directive
from metricviz.plugin.hooks import MetricvizPlugin
from metricviz.reports import dropping

add_directive("report", dropping.SYNTAX, dropping.report)

__all__ = ["MetricvizPlugin"]
