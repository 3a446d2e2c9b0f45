"""The part of BokehJS that a page runs.

The whole bundle defines some hundreds of models as it loads, which is most of the wait for a first
figure. Its modules are listed one to a line, so those that our models never import are left out.
"""

import importlib.metadata
import json
import re
from functools import cache
from pathlib import Path

#: The modules whose models `live` writes into a document. The client registers them.
MODELS = (
    "callbacks/customjs",
    "glyphs/line",
    "glyphs/patches",
    "glyphs/quad",
    "glyphs/scatter",
    "glyphs/segment",
    "plots/plot",
    "ranges/range1d",
    "renderers/glyph_renderer",
    "scales/linear_scale",
    "selections/interaction_policy",
    "selections/selection",
    "sources/cds_view",
    "sources/column_data_source",
    "filters/all_indices",
    "tools/toolbar",
)
_BUNDLE = re.compile(
    r"(?P<loader>.*?\n)(?P<modules>function _\(.*\n)(?P<tail>\], 0, (?P<aliases>\{.*?\}), .*)", re.DOTALL
)


def _installed(name: str) -> Path:
    bokeh = importlib.metadata.distribution("bokeh")
    return Path(str(bokeh.locate_file(name.format(version=bokeh.version))))


def licence() -> Path:
    return _installed("bokeh-{version}.dist-info/licenses/LICENSE.txt")


def whole() -> Path:
    return _installed("bokeh/server/static/js/bokeh.min.js")


@cache
def trimmed() -> str:
    bundle = _BUNDLE.fullmatch(whole().read_text("utf-8"))
    assert bundle, "Bokeh's bundle has a new layout"
    modules = re.split(r"(?m)^(?=function _\()", bundle["modules"])[1:]
    aliases = json.loads(bundle["aliases"])
    modules[aliases["models/main"]] = "function _(){},\n"  # it would load and register every model

    kept: set[int] = set()
    queue = [0, *(aliases[f"models/{name}"] for name in MODELS)]
    while queue:
        index = queue.pop()
        if index not in kept and index < len(modules):
            kept.add(index)
            require = re.escape(modules[index][len("function _(") :].partition(",")[0])
            queue += map(int, re.findall(rf"(?<![\w$.]){require}\((\d+)\)", modules[index]))
    body = "".join(module if index in kept else "," for index, module in enumerate(modules))
    names = json.dumps(
        {name: index for name, index in aliases.items() if index in kept}, separators=(",", ":")
    )
    return bundle["loader"] + body + bundle["tail"].replace(bundle["aliases"], names)
