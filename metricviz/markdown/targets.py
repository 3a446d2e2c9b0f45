"""Targets, and links to them."""

from markdown_it import MarkdownIt


def targets_plugin(md: MarkdownIt) -> None:
    pass
