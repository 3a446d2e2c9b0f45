"""Resolves a page's links among MkDocs' files, and remembers the line of each."""

import base64
import mimetypes
import posixpath
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit, urlunsplit

from mkdocs.structure.files import File, Files

from metricviz.errors import Mistake, Mistakes, Place, unknown

_TYPES = {".woff2": "font/woff2", ".js": "text/javascript", ".webp": "image/webp", ".avif": "image/avif"}


def data_url(path: Path) -> str:
    kind = _TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"


@dataclass
class Links:
    files: Files
    site_url: str
    standalone: bool  # one page is being exported, with its files inside it
    anchors: list[tuple[File, str, Place]] = field(default_factory=list)

    def __post_init__(self) -> None:
        files = [file for file in self.files if file.inclusion.is_included()]  # type: ignore[no-untyped-call]
        self.by_path = {file.dest_uri: file for file in files} | {file.src_uri: file for file in files}

    def _target(self, source: File, path: str) -> File:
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
        raise Mistake(f"broken link: {advice}")

    def resolve(self, source: File, url: str, place: Place) -> str | None:
        try:
            parts = urlsplit(url)
        except ValueError as error:
            raise Mistake(f'broken link: "{url}" is not a URL ({error}).') from None
        if parts.scheme or parts.netloc:
            return url
        target = self._target(source, unquote(parts.path)) if parts.path else source
        if parts.fragment and target.is_documentation_page():
            self.anchors.append((target, unquote(parts.fragment), place))
        if not parts.path or (target is source and parts.fragment):
            return f"#{parts.fragment}"
        if not self.standalone:
            return urlunsplit(parts._replace(path=target.url_relative_to(source)))
        if not target.is_documentation_page():
            return data_url(Path(target.abs_src_path or ""))
        return urljoin(self.site_url, urlunsplit(parts._replace(path=target.url))) if self.site_url else None

    def check_anchors(self, mistakes: Mistakes) -> None:
        for target, anchor, place in self.anchors:
            present = target.page.present_anchor_ids if target.page else None
            if (
                present is not None
                and anchor not in present
                and anchor != "top"
                and not anchor.startswith("mv1.")
            ):
                cause = unknown(f"anchor in {target.src_uri}:", anchor, present).message
                mistakes.append(Mistake(f"broken link: {cause}", place))
