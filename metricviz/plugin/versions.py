"""A content hash in the URL of each script and style sheet.

Hosts let browsers keep a file for a while, so new HTML would otherwise meet old scripts. The hash is a
query, and not part of the file's name: the path of BokehJS is in the key of every stored sample.
"""

import hashlib
from typing import Any

import jinja2
from mkdocs.structure.files import Files
from mkdocs.utils.templates import script_tag_filter, url_filter


class Versions:
    def __init__(self, files: Files) -> None:
        self.files = files
        self.queries: dict[str, str] = {}

    def query(self, path: str) -> str:
        if path not in self.queries:
            file = self.files.get_file_from_path(path) if path.endswith((".css", ".js", ".mjs")) else None
            self.queries[path] = f"?v={hashlib.sha256(file.content_bytes).hexdigest()[:10]}" if file else ""
        return self.queries[path]

    def add_to(self, theme: jinja2.Environment) -> None:
        @jinja2.pass_context
        def url(context: Any, path: str) -> str:
            return url_filter(context, path) + self.query(path)

        @jinja2.pass_context
        def script_tag(context: Any, script: Any) -> str:
            tag = script_tag_filter(context, script)
            return tag.replace(url_filter(context, str(script)), url(context, str(script)), 1)

        theme.filters.update(url=url, script_tag=script_tag)
