"""Footnotes beside the text that cites them."""

from markdown_it import MarkdownIt


def sidenotes_plugin(md: MarkdownIt) -> None:
    pass
