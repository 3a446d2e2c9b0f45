"""One build of a site: what the plugin's hooks do."""

import datetime
import os
import re
from functools import partial
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc
from mkdocs.utils import get_relative_url

from metricviz.errors import Mistakes, Place
from metricviz.library.load import load
from metricviz.markdown import front_matter
from metricviz.markdown.embedded import scan
from metricviz.markdown.nodes import Heading
from metricviz.marks.shapes import COLORS
from metricviz.page.client import bundle
from metricviz.page.directives import SYNTAX
from metricviz.page.essay import ROLES, Essay
from metricviz.page.templates import STOCK, templates_of
from metricviz.plugin import settings
from metricviz.plugin.links import Links
from metricviz.plugin.versions import Versions
from metricviz.render import bokehjs

ASSETS = "assets/metricviz"
#: Stand in the page until MkDocs is done with it, so that its search never indexes a script.
HEAD, PAYLOAD = "<!--metricviz:head-->", "<!--metricviz:payload-->"
_ID = re.compile(r"""<[a-z][^<>]*?\s(?:id|name)=["']([^"']*)""")


def _contents(headings: list[Heading]) -> Any:
    roots: list[dict[str, Any]] = []
    for heading in headings:
        siblings = roots
        while siblings and siblings[-1]["level"] < heading.level:
            siblings = siblings[-1]["children"]
        siblings.append({"level": heading.level, "id": heading.anchor, "name": heading.html, "children": []})
    return get_toc(roots)  # type: ignore[arg-type]


class Site:
    def __init__(self, config: MkDocsConfig, mistakes: Mistakes, only: str | None) -> None:
        self.config, self.mistakes, self.only = config, mistakes, only
        self.project = Path(config.config_file_path or ".").resolve().parent
        self.own_theme = config.theme.name == "metricviz"
        self.templates = templates_of(self.project)
        self.essays: dict[str, Essay] = {}
        self.payloads: dict[str, str] = {}
        self.data_files: set[Path] = set()
        self.unread: dict[Path, list[str]] = {}  # the columns of each data file that no page uses
        self.catalog = None
        with mistakes.at(Place(str(self.project / "figures"))):
            self.catalog = load(self.project)
        self.written = settings.stated_settings(Path(config.config_file_path or ""))
        if self.own_theme:
            settings.use_flat_urls(config, self.written, mistakes)
            self._set_rivals_aside()
            config.extra["standalone"] = only is not None
            if (own := self.project / "templates").is_dir() and str(own) not in config.theme.dirs:
                config.theme.dirs.insert(0, str(own))

    def _set_rivals_aside(self) -> None:
        docs = Path(self.config.docs_dir)
        rivals = settings.rivals(docs)
        if self.only is None:
            for file, page in rivals.items():
                self.mistakes.warn(
                    f"this file is left out, as {page.name} takes its address.", Place(str(file))
                )
        readmes = [path for path in docs.rglob("README.md") if path.with_name("index.md").is_file()]
        spare = [path.with_name("index.md") if path == docs / (self.only or "") else path for path in readmes]
        settings.exclude(self.config, [*rivals, *(spare if self.only else [])])

    def add_files(self, files: Files) -> Files:
        def add(name: str, **source: Any) -> None:
            if name not in files.src_uris:
                files.append(File.generated(self.config, name, inclusion=InclusionLevel.INCLUDED, **source))

        add(f"{ASSETS}/metricviz.js", content=bundle())
        add(f"{ASSETS}/bokeh.min.js", content=bokehjs.trimmed())
        sources = {"bokeh.LICENSE.txt": bokehjs.licence()}
        for path in (STOCK / ASSETS).iterdir():
            sources[path.name] = path
        for name, path in sources.items():
            add(f"{ASSETS}/{name}", abs_src_path=str(path))
        if self.own_theme and (self.project / "CNAME").is_file():
            add("CNAME", abs_src_path=str(self.project / "CNAME"))
        for file in list(files):
            if file.src_uri.endswith(".jinja") and file.src_dir in self.config.theme.dirs and self.own_theme:
                files.remove(file)
        self.files, self.versions = files, Versions(files)
        levels = settings.link_levels(self.written)
        self.links = Links(files, self.config.site_url or "", self.only is not None, levels, self.mistakes)
        if self.only is None:
            return files
        kept = {self.only, *self.config.extra_css, *map(str, self.config.extra_javascript)}
        return Files([file for file in files if file.src_uri in kept or file.src_uri.startswith("assets/")])

    def conclude(self, theme: Any) -> None:
        """Once every page is rendered."""
        self.links.check_anchors()
        if self.only is not None:
            return
        if self.own_theme:
            self.versions.add_to(theme)
        for file in self.files:
            unread = self.unread.get(Path(file.abs_src_path or "").resolve()) if self.unread else None
            if unread and not file.inclusion.is_excluded():  # type: ignore[no-untyped-call]
                named = ", ".join(f'"{header}"' for header in unread[:5]) + ", …" * (len(unread) > 5)
                self.mistakes.warn(
                    f"this file is published whole, with columns that no page uses: {named}. To keep it out, "
                    f"move it out of {Path(self.config.docs_dir).name}/, "
                    'or list it under "exclude_docs" in mkdocs.yml.',
                    Place(file.abs_src_path or ""),
                )

    def _source(self, page: Page) -> front_matter.Source:
        path = page.file.abs_src_path
        with self.mistakes.at(Place(path or page.file.src_uri)):
            text = front_matter.read_text(Path(path)) if path else page.file.content_string
            return front_matter.split(text, path or page.file.src_uri, self.mistakes, strict=self.own_theme)
        return front_matter.Source("", Place(page.file.src_uri))

    def _essay(self, page: Page, source: front_matter.Source) -> Essay | None:
        if self.catalog is None:
            return None
        essay = Essay(
            source, self.catalog, self.templates, partial(self.links.resolve, page.file), self.mistakes
        )
        self.data_files |= essay.data_files
        for sample in filter(None, essay.stage.declared.values()):
            for path, headers in sample.unread.items():
                self.unread[path] = [each for each in self.unread.get(path, headers) if each in headers]
        return essay

    def take_over(self, page: Page) -> None:
        """Read and render with markdown-it. MkDocs takes a first line like "Goal: …" for metadata."""
        source = self._source(page)

        def read_source(config: MkDocsConfig) -> None:
            page.markdown, page.meta = source.body, source.meta

        def render(config: MkDocsConfig, files: Files) -> None:
            source.body, page.content = page.markdown or "", ""
            if essay := self._essay(page, source):
                self._render(page, essay)

        page.read_source, page.render = read_source, render  # type: ignore[method-assign]

    def _render(self, page: Page, essay: Essay) -> None:
        html, document = essay.render()
        title = document.headings.pop(0) if document.has_title else None
        page.meta.setdefault("title", title.text if title else page.file.name.replace("-", " ").capitalize())
        page.meta["heading"] = title or Heading(1, "top", escape(page.meta["title"]), page.meta["title"])
        page.content, page.toc = html, _contents(document.headings)
        page.present_anchor_ids = {*map(unescape, _ID.findall(html)), page.meta["heading"].anchor}
        if image := essay.source.entries.get("image"):
            with self.mistakes.at(image.place):
                url = self.links.resolve(page.file, str(image.value), image.place)
                page.meta["image"] = urljoin(page.canonical_url or "", url)
        epoch = datetime.datetime.fromtimestamp(int(os.environ.get("SOURCE_DATE_EPOCH", 0)), datetime.UTC)
        page.update_date = epoch.date().isoformat()  # it stamps sitemap.xml.gz, and must not be today
        self.payloads[page.file.src_uri] = essay.stage.payload(self.mistakes)

    def cut_out(self, markdown: str, page: Page) -> str:
        """Under another theme, swap the directives and roles for slots. A page with none is untouched."""
        if self.own_theme or not any(piece.kind != "other" for piece in scan(markdown, SYNTAX, ROLES)):
            return markdown
        essay = self._essay(page, self._source(page))
        if essay is None:
            return markdown
        self.essays[page.file.src_uri] = essay
        markdown = essay.with_slots(markdown)
        self.payloads[page.file.src_uri] = essay.stage.payload(self.mistakes)
        return markdown

    def fill_in(self, html: str, page: Page) -> str:
        essay = self.essays.pop(page.file.src_uri, None)
        if essay is None:
            return html
        html = essay.fill_slots(html)
        page.present_anchor_ids = {*(page.present_anchor_ids or ()), *map(unescape, _ID.findall(html))}
        return f"{HEAD}{html}{PAYLOAD}"

    def finish(self, output: str, page: Page) -> str:
        if page.file.src_uri not in self.payloads:
            return output
        payload = self.payloads.pop(page.file.src_uri)
        assets = get_relative_url(ASSETS, page.url)
        head = self.templates.part("head", assets=assets, live=bool(payload), math="<math" in output)
        tail = (
            self.templates.part("payload", assets=assets, payload=payload, colors=COLORS) if payload else ""
        )
        output = output.replace(HEAD, self._with_versions(str(head), assets), 1)
        return output.replace(PAYLOAD, self._with_versions(str(tail), assets), 1)

    def _with_versions(self, html: str, assets: str) -> str:
        for name in () if self.only else ("figures.css", "math.css", "metricviz.js", "bokeh.min.js"):
            url = f"{escape(assets)}/{name}"
            html = html.replace(url, url + self.versions.query(f"{ASSETS}/{name}"))
        return html
