"""`metricviz serve`: MkDocs' live-reload server around the ordinary build."""

import contextlib
import logging
import shutil
import socket
import tempfile
from pathlib import Path

import click
from mkdocs.livereload import LiveReloadServer
from watchdog.events import FileSystemEvent, FileSystemEventHandler

from metricviz.cli.building import build_site, config_file, configure, plugin_of
from metricviz.errors import BuildError, Mistake
from metricviz.page.templates import STOCK, Templates

HOST = "127.0.0.1"
FOLDERS = ("figures", "templates")
BLANK = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Build failed</title><body></body></html>'


class _NewFolders(FileSystemEventHandler):
    """MkDocs' watcher ignores folders, so it would miss a `templates/` that is made during a preview."""

    def __init__(self, preview: "Preview") -> None:
        self.preview = preview

    def on_any_event(self, event: FileSystemEvent) -> None:
        name = Path(str(event.dest_path or event.src_path)).name
        if event.is_directory and name in FOLDERS and event.event_type != "modified":
            self.preview.watched.discard(self.preview.folder / name)
            self.preview.server.request_rebuild()


class _Server(LiveReloadServer):
    request_queue_size = 64  # a browser opens more connections at once than the default of five

    def request_rebuild(self) -> None:
        with self._rebuild_cond:
            self._want_rebuild = True
            self._rebuild_cond.notify_all()

    def rewatch(self, path: Path, recursive: bool) -> None:
        if str(path) in self._watched_paths:
            self.unwatch(str(path))
        self.watch(str(path), recursive=recursive)


class Preview:
    def __init__(self, folder: Path, port: int) -> None:
        self.folder = folder.resolve()
        if config_file(self.folder) is None:
            configure(folder)  # raises, and says what to do
        try:
            with socket.create_server((HOST, port)) as probe:
                port = probe.getsockname()[1]
        except OSError as error:
            raise Mistake(
                f"cannot listen on port {port} ({error.strerror}). Choose another with --port."
            ) from None
        self.scratch = Path(tempfile.mkdtemp(prefix="metricviz-"))
        self.site = self.scratch / "site"
        self.good: dict[Path, str] = {}  # the pages as they were before an error was laid over them
        self.watched: set[Path] = set()
        self.server = _Server(self.rebuild, HOST, port, str(self.site), polling_interval=0.1)
        self.server.error_handler = self._not_found

    def _not_found(self, code: int) -> bytes | None:
        page = self.site / "404.html"
        return page.read_bytes() if code == 404 and page.is_file() else None

    def _watch(self, path: Path, recursive: bool = True) -> None:
        if path.exists() and path not in self.watched:
            self.watched.add(path)
            self.server.rewatch(path, recursive)

    def _show(self, error: Exception) -> None:
        """Lay the error over the last good pages, so that the author keeps their place."""
        click.echo(str(error), err=True)
        banner = Templates([STOCK]).part("error", message=str(error))
        self.site.mkdir(exist_ok=True)
        self.good = self.good or {page: page.read_text("utf-8") for page in self.site.rglob("*.html")}
        if not self.good:
            sources = (path.relative_to(self.content) for path in self.content.rglob("*.md"))
            self.good = {
                self.site / path.with_suffix(".html"): BLANK
                for path in (Path("index"), Path("404"), *sources)
            }
        for page, html in self.good.items():
            page.parent.mkdir(parents=True, exist_ok=True)
            page.write_text(html.replace("</body>", f"{banner}</body>"), "utf-8")

    def rebuild(self) -> None:
        config, self.content = None, self.folder / "content"
        try:
            config = configure(self.folder, site_dir=str(self.site), site_url=self.server.url)
            self.content = Path(config.docs_dir)
            click.echo(build_site(config).replace(f" into {self.site}", ""))
            self.good = {}
        except (BuildError, Mistake, OSError) as error:
            self._show(error)
        for path in (self.content, *(self.folder / name for name in FOLDERS)):
            self._watch(path)
        site = getattr(plugin_of(config), "_site", None) if config else None
        for file in site.data_files if site else ():
            if not file.is_relative_to(self.content):
                self._watch(file.parent, recursive=False)

    def run(self) -> None:
        logging.getLogger("mkdocs.livereload").propagate = False  # a 404 is not a fault of the build
        logging.getLogger("mkdocs.livereload").addHandler(logging.NullHandler())
        try:
            self.rebuild()
            self._watch(self.folder, recursive=False)
            self.server.observer.schedule(_NewFolders(self), str(self.folder))
            click.echo(f"Serving on {self.server.url} (Ctrl+C stops it).")
            with contextlib.suppress(KeyboardInterrupt):
                self.server.serve()  # type: ignore[no-untyped-call]
        finally:
            self.server.shutdown()
            shutil.rmtree(self.scratch, ignore_errors=True)
