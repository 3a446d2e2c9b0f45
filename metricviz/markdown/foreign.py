"""Warns of syntax that belongs to another tool."""

from markdown_it import MarkdownIt


def foreign_plugin(md: MarkdownIt) -> None:
    pass
