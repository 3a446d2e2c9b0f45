"""Resolves a page's links among MkDocs' files, and remembers the line of each."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit, urlunsplit

from mkdocs.structure.files import File, Files

from metricviz.errors import Mistake, Mistakes, Place, unknown
from metricviz.page.standalone import data_url


@dataclass
class Links:
    files: Files
    site_url: str
    standalone: bool  # one page is being exported, with its files inside it
    levels: dict[str, str]  # the author's own `validation:`
    mistakes: Mistakes
    anchors: list[tuple[File, str, Place]] = field(default_factory=list)
    embedded: list[Path] = field(default_factory=list)

    def __post_init__(self) -> None:
        files = [file for file in self.files if file.inclusion.is_in_serve()]  # type: ignore[no-untyped-call]
        self.by_path = {file.dest_uri: file for file in files} | {file.src_uri: file for file in files}

    def _complain(self, kind: str, message: str, place: Place) -> None:
        """A bad link is an error, unless `validation:` gives its kind another level."""
        if kind not in self.levels:
            self.mistakes.append(Mistake(message, place))
        elif self.levels[kind] in ("warn", "relative_to_docs"):
            self.mistakes.warn(message, place)

    def _target(self, source: File, path: str, place: Place) -> File | None:
        folder = posixpath.dirname(source.src_uri)
        wanted = posixpath.normpath(posixpath.join(folder, path)).lstrip("/")
        for candidate in (wanted, posixpath.normpath(posixpath.join(wanted, "index.md"))):
            if candidate in self.by_path:
                return self.by_path[candidate]
        known = [
            posixpath.relpath(f.src_uri, folder or ".")
            for f in self.files
            if not f.src_uri.startswith("assets/")
        ]
        advice = unknown("file", path, known[:2000]).message
        if "Did you mean" not in advice:
            advice = f"no file is at {path!r}. Check the path."
        kind = "not_found" if posixpath.splitext(path)[1] else "unrecognized_links"
        absolute = path.startswith("/") and "absolute_links" in self.levels
        self._complain("absolute_links" if absolute else kind, f"broken link: {advice}", place)
        return None

    def read(self, path: str) -> bytes | None:
        """One of the author's files, for an export to hold."""
        file = self.by_path.get(path)
        if file is None or file.is_documentation_page():
            return None
        self.embedded.append(Path(file.abs_src_path or ""))
        return file.content_bytes

    def resolve(self, source: File, url: str, place: Place) -> str | None:
        try:
            parts = urlsplit(url)
        except ValueError as error:
            raise Mistake(f'broken link: "{url}" is not a URL ({error}).') from None
        if parts.scheme or parts.netloc:
            return url
        target = self._target(source, unquote(parts.path), place) if parts.path else source
        if target is None:
            return url
        if url.startswith("/") and self.levels.get("absolute_links") == "warn":
            self.mistakes.warn(f'the link "{url}" is absolute. Write it relative to this page.', place)
        if target.inclusion.is_excluded() and not source.inclusion.is_excluded():  # type: ignore[no-untyped-call]
            self.mistakes.warn(f'"{target.src_uri}" is a draft, so this link will lead nowhere.', place)
        if parts.fragment and target.is_documentation_page():
            self.anchors.append((target, unquote(parts.fragment), place))
        if not parts.path or (target is source and parts.fragment):
            return f"#{parts.fragment}"
        if not self.standalone:
            return urlunsplit(parts._replace(path=target.url_relative_to(source)))
        if not target.is_documentation_page():
            return data_url(target.src_uri, self.read(target.src_uri) or b"")
        if self.site_url:
            return urljoin(self.site_url, urlunsplit(parts._replace(path=target.url)))
        remedy = 'Give "site_url" in mkdocs.yml to keep it.'
        self.mistakes.warn(f'the link to "{url}" has no address, and is left as plain text. {remedy}', place)
        return None

    def check_anchors(self, pages: Mapping[str, set[str] | None]) -> None:
        """`pages` has the anchors of each page that was rendered."""
        for target, anchor, place in self.anchors:
            present = pages.get(target.src_uri)
            if (
                present is not None
                and anchor not in present
                and anchor != "top"
                and not anchor.startswith("mv1.")
            ):
                cause = unknown(f"anchor in {target.src_uri}:", anchor, present).message
                self._complain("anchors", f"broken link: {cause}", place)
