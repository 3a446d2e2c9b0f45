"""Citations in brackets."""

from markdown_it import MarkdownIt


def citations_plugin(md: MarkdownIt) -> None:
    pass
