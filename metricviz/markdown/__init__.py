"""Markdown to HTML. What a directive, a role or a link means is left to the caller."""
