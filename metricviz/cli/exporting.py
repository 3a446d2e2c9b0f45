"""`metricviz export`: one page through the ordinary build, with all that it loads put inside it."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import yaml

from metricviz.cli.building import configure, plugin_of, run_mkdocs, warn
from metricviz.cli.output import check_output, write_output
from metricviz.cli.project import config_file
from metricviz.cli.scratch import scratch_for
from metricviz.errors import Doubt, Mistake
from metricviz.plugin.links import data_url

_LOCAL = r"(?![a-z]+:|//|#)"
_TAG = re.compile(
    rf'<(?P<tag>link|script|metricviz-page)\b[^>]*?(?:href|src|data-bokeh)="{_LOCAL}(?P<url>[^"]+)"[^>]*>'
)
_CSS_URL = re.compile(rf"""url\(["']?{_LOCAL}([^"')]+)["']?\)""")


def _inlined(page: Path) -> str:
    def replace(match: re.Match[str]) -> str:
        path = page.parent / unquote(unescape(match["url"]))
        if 'rel="preload"' in match[0]:
            return ""
        if not path.is_file():
            return match[0]
        if 'rel="stylesheet"' in match[0]:
            css = _CSS_URL.sub(
                lambda url: f'url("{data_url(path.parent / url[1])}")', path.read_text("utf-8")
            )
            return f"<style>{css}</style>"
        return match[0].replace(match["url"], data_url(path))

    return _TAG.sub(replace, page.read_text("utf-8"))


def write_page(page: Path, output: Path, site_name: str = "") -> list[Doubt]:
    page = page.resolve()
    if page.suffix != ".md":
        raise Mistake(f"{page.name}: export takes a Markdown page, whose name ends in .md.")
    check_output(output, [page])
    with scratch_for(page) as scratch:
        site = scratch.folder / "site"
        project = next((folder for folder in page.parents if config_file(folder)), None)
        own = {"theme": {"name": "metricviz"}, "plugins": ["metricviz"], "nav": [], "site_dir": str(site)}
        if project is None or site_name:
            settings = {"site_name": site_name or page.stem, "docs_dir": str(page.parent)}
            (scratch.folder / "mkdocs.yml").write_text(yaml.safe_dump(settings), "utf-8")
            project = scratch.folder
        config = configure(project, strict=False, **own)
        if not page.is_relative_to(config.docs_dir):
            config.docs_dir = str(page.parent)
        config.nav = None
        source = page.relative_to(config.docs_dir)
        plugin_of(config)._only = source.as_posix()
        warnings = run_mkdocs(config, site)
        built = site / source.with_name("index.html" if source.name == "README.md" else f"{source.stem}.html")
        if not built.is_file():
            raise Mistake(
                f"{page.name}: mkdocs.yml leaves this page out. See its exclude_docs and draft_docs."
            )
        html = _inlined(built)
    inputs = [page, *plugin_of(config)._site.data_files]
    if output.is_file() and output.stat().st_size and data_url(output) in html:  # the page links to it
        inputs.append(output)
    write_output(output, html, inputs)
    return [scratch.reword(warning) for warning in warnings]


def written(output: Path) -> str:
    return f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB)."


def export_page(page: Path, output: Path) -> str:
    warn(write_page(page, output))
    return written(output)
