"""The files that a page loads, and the tags that load them."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from metricviz.marks.shapes import COLORS
from metricviz.page.client import bundle, style_sheet
from metricviz.page.payload import Live
from metricviz.page.templates import STOCK, Templates
from metricviz.render import bokehjs

FOLDER = "assets/metricviz"
#: Where the theme wants the tags. They go in last, so that a site's search never indexes a script.
HEAD, PAYLOAD = "<!--metricviz:head-->", "<!--metricviz:payload-->"


@dataclass(frozen=True)
class Asset:
    path: str  # in a site
    content: bytes


@cache
def shared_assets() -> dict[str, Asset]:
    """By the name that templates give them."""
    contents = {path.name: path.read_bytes() for path in sorted((STOCK / FOLDER).iterdir())}
    contents["metricviz.js"] = bundle("client/main.js").encode()
    contents["figures.css"] = style_sheet().encode()
    contents["bokeh.min.js"] = bokehjs.bundle(frozenset()).encode()
    contents["bokeh.LICENSE.txt"] = bokehjs.licence().read_bytes()
    return {name: Asset(f"{FOLDER}/{name}", content) for name, content in contents.items()}


def assets_of(live: Live | None) -> dict[str, Asset]:
    """A page with an author's own Bokeh figure has a BokehJS of its own."""
    if not (live and live.bokeh):
        return shared_assets()
    content = bokehjs.bundle(live.bokeh).encode()
    name = f"bokeh-{hashlib.sha256(content).hexdigest()[:10]}.min.js"
    return shared_assets() | {"bokeh.min.js": Asset(f"{FOLDER}/{name}", content)}


def with_tags(
    html: str,
    live: Live | None,
    templates: Templates,
    url_of: Callable[[Asset], str],
    standalone: bool = False,
) -> str:
    """Complete a page that its theme has rendered."""
    marker = "\0assets"
    head = templates.part("head", assets=marker, live=bool(live), math="<math" in html, standalone=standalone)
    tail = templates.part("payload", assets=marker, payload=live.payload, colors=COLORS) if live else ""
    html = html.replace(HEAD, head, 1).replace(PAYLOAD, tail, 1)
    for name, asset in assets_of(live).items():
        if f"{marker}/{name}" in html:
            html = html.replace(f"{marker}/{name}", url_of(asset))
    return html.replace(marker, url_of(Asset(FOLDER, b"")))  # for an author's own files in that folder
