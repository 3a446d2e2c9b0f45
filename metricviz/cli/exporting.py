"""`metricviz export`: one page through the ordinary build, with all that it loads put inside it."""

import re
import tempfile
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import yaml

from metricviz.cli.building import config_file, configure, plugin_of, run_mkdocs
from metricviz.errors import Mistake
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


def export_page(page: Path, output: Path, site_name: str = "") -> str:
    page = page.resolve()
    if page.suffix != ".md":
        raise Mistake(f"{page.name}: export takes a Markdown page, whose name ends in .md.")
    if output.resolve() == page:
        raise Mistake(f"{output}: this would overwrite the page. Give -o another name.")
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        project = next((folder for folder in page.parents if config_file(folder)), None)
        own = {"theme": {"name": "metricviz"}, "plugins": ["metricviz"], "nav": [], "site_dir": str(site)}
        if project is None or site_name:
            settings = {"site_name": site_name or page.stem, "docs_dir": str(page.parent)}
            Path(scratch, "mkdocs.yml").write_text(yaml.safe_dump(settings), "utf-8")
            project = Path(scratch)
        config = configure(project, **own)
        if not page.is_relative_to(config.docs_dir):
            config.docs_dir = str(page.parent)
        config.nav = None
        source = page.relative_to(config.docs_dir)
        plugin_of(config)._only = source.as_posix()
        run_mkdocs(config, site)
        built = site / source.with_name("index.html" if source.name == "README.md" else f"{source.stem}.html")
        html = _inlined(built)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(html, "utf-8")
    return f"Wrote {output} ({len(html) / 1e6:.1f} MB)."
