"""The MkDocs plugin: `plugins: [metricviz]`."""

from metricviz.page.directives import add_directive
from metricviz.plugin import listing
from metricviz.plugin.hooks import MetricvizPlugin
from metricviz.reports import dropping

add_directive("posts", listing.SYNTAX, listing.posts)
add_directive("report", dropping.SYNTAX, dropping.report)

__all__ = ["MetricvizPlugin"]
