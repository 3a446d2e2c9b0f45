"""Warns of syntax that belongs to another tool."""

from markdown_it import MarkdownIt

from metricviz.markdown.foreign_fences import foreign_fence

__all__ = ["foreign_fence", "foreign_plugin"]


def foreign_plugin(md: MarkdownIt) -> None:
    pass
