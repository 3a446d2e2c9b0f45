"""Runs MkDocs on a project. Preview, export and deploy all come through here."""

import logging
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException

from metricviz.errors import BuildError, Mistake, Place, authors_code
from metricviz.markdown.front_matter import read_text
from metricviz.plugin import MetricvizPlugin


class _Complaints(logging.Handler):
    """MkDocs' warnings, which are all about mkdocs.yml or links, as mistakes."""

    def __init__(self, file: Path) -> None:
        super().__init__(logging.WARNING)
        self.file = file
        self.mistakes: list[Mistake] = []

    def add(self, message: str) -> None:
        stated = re.findall(r"line (\d+), column", message)
        lines = read_text(self.file).splitlines()
        quoted = re.findall(r"'([^']+)'", message)
        found = (i for word in quoted for i, line in enumerate(lines, 1) if word in line)
        place = Place(str(self.file), int(stated[0]) if stated else next(found, 1))
        self.mistakes.append(Mistake(" ".join(message.split()), place))

    def emit(self, record: logging.LogRecord) -> None:
        self.add(record.getMessage())


@contextmanager
def mkdocs_complaints(file: Path) -> Iterator[None]:
    logger, complaints = logging.getLogger("mkdocs"), _Complaints(file)
    logger.addHandler(complaints)
    try:
        with authors_code(Place(str(file))):
            try:
                yield
            except MkDocsException as error:
                if not complaints.mistakes:
                    complaints.add(error.message)
    finally:
        logger.removeHandler(complaints)
    if complaints.mistakes:
        raise BuildError(complaints.mistakes)


def config_file(folder: Path) -> Path | None:
    return next((path for name in ("mkdocs.yml", "mkdocs.yaml") if (path := folder / name).is_file()), None)


def configure(folder: Path, **overrides: Any) -> MkDocsConfig:
    file = config_file(folder.resolve())
    if file is None:
        raise Mistake(f'{folder}: there is no mkdocs.yml here. Start a project with "metricviz new DIR".')
    with mkdocs_complaints(file):
        config = load_config(str(file), **overrides)
    if "metricviz" not in config.plugins:
        raise Mistake('the plugin is not turned on. Add "plugins: [metricviz]".', Place(str(file)))
    return config


def plugin_of(config: MkDocsConfig) -> MetricvizPlugin:
    plugin = config.plugins["metricviz"]
    assert isinstance(plugin, MetricvizPlugin)
    return plugin


def run_mkdocs(config: MkDocsConfig, output: Path) -> None:
    config.site_dir = str(output)
    try:
        with mkdocs_complaints(Path(config.config_file_path)):
            build(config)
    except BuildError as error:
        site = getattr(plugin_of(config), "_site", None)
        own = site.mistakes if site else []
        echo = " ".join(str(BuildError(own)).split())  # MkDocs logs the plugin's error as well
        raise BuildError([*own, *(each for each in error.mistakes if each.message != echo)]) from None


def build_site(config: MkDocsConfig) -> str:
    """Build beside the site and swap, so that a failure leaves the last good one whole."""
    started, site = time.perf_counter(), Path(config.site_dir).resolve()
    if Path(config.config_file_path).is_relative_to(site):
        raise Mistake(
            "site_dir holds the project, and a build empties it. Choose another.",
            Place(config.config_file_path),
        )
    site.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".metricviz-", dir=site.parent) as scratch:
        fresh = Path(scratch, "new")
        run_mkdocs(config, fresh)
        for hidden in site.glob(".*"):  # kept, as MkDocs keeps them
            if not (fresh / hidden.name).exists():
                shutil.move(hidden, fresh)
        site.rename(Path(scratch, "old"))
        fresh.rename(site)
    config.site_dir = str(site)
    pages = sum(1 for path in site.rglob("*.html") if path.name != "404.html")
    shown = site.relative_to(Path.cwd()) if site.is_relative_to(Path.cwd()) else site
    return f"Built {pages} page{'s' * (pages != 1)} into {shown} in {time.perf_counter() - started:.1f} s."
