"""Bokeh's side of a page. Bokeh is slow to import, so each function imports what it needs."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from metricviz.marks.shapes import DASHES, Style

#: For each shape, its glyph, and the channel that feeds each of the glyph's coordinates.
GLYPHS = {
    "dots": ("Scatter", {"x": "x", "y": "y"}),
    "segments": ("Segment", {"x0": "x", "y0": "y", "x1": "x2", "y1": "y2"}),
    "boxes": ("Quad", {"left": "x", "bottom": "y", "right": "x2", "top": "y2"}),
    "curve": ("Line", {"x": "x", "y": "y"}),
    "area": ("Patches", {"xs": "x", "ys": "y"}),
}


def _renumbered(tree: Any, prefix: str, ids: dict[str, str]) -> Any:
    """Bokeh's ids count up through a process; these depend on the content alone."""
    if isinstance(tree, list | tuple):
        return [_renumbered(each, prefix, ids) for each in tree]
    if not isinstance(tree, dict):
        return tree
    return {
        key: ids.setdefault(each, f"{prefix}{len(ids)}") if key == "id" else _renumbered(each, prefix, ids)
        for key, each in tree.items()
    }


@lru_cache(maxsize=512)
def plot_model(marks: Sequence[tuple[str, Style]]) -> str:
    """A plot as JSON, whose ids start with "@" for the page to replace.

    It has no axes, as Bokeh would repaint them on every step, and no data or colours: the sample's
    callback supplies the first, and the style sheet the second.
    """
    from bokeh import models
    from bokeh.core.serialization import Serializer
    from bokeh.models.renderers.glyph_renderer import GlyphRenderer

    renderers: list[Any] = []
    for shape, style in marks:
        glyph, channels = GLYPHS[shape]
        look: dict[str, Any] = {"line_width": style.width, "line_alpha": style.opacity if style.width else 0}
        look["line_dash"] = DASHES[style.dash]
        if shape in ("dots", "boxes", "area"):
            look["fill_alpha"] = style.fill
        if shape == "dots":
            look["size"] = style.size
        if style.hatch and shape in ("boxes", "area"):
            look |= {"hatch_pattern": "/", "hatch_scale": 12, "hatch_alpha": 0.5}
        renderers.append(
            GlyphRenderer(
                data_source=models.ColumnDataSource({channel: [] for channel in channels.values()}),
                glyph=getattr(models, glyph)(**channels, **look),
                selection_glyph=None,
                nonselection_glyph=None,
                muted_glyph=None,
            )
        )
    plot = models.Plot(
        renderers=renderers,
        x_range=models.Range1d(),
        y_range=models.Range1d(),
        sizing_mode="stretch_both",
        title=None,
        toolbar_location=None,
        min_border=0,
        outline_line_color=None,
        background_fill_color=None,
        border_fill_color=None,
        lod_threshold=None,
    )
    return json.dumps(_renumbered(Serializer().encode(plot), "@", {}), separators=(",", ":"))


def document(samples: Mapping[str, tuple[Mapping[str, Any], Mapping[str, str]]]) -> Any:
    """The page's one document. It takes each sample's values and formulas, and makes its shared source.

    Plots join the document as the reader nears them, so a long page starts as fast as a short one.
    """
    from bokeh.document import Document
    from bokeh.models import ColumnDataSource, CustomJS

    result = Document()
    for name, (values, formulas) in samples.items():
        source = ColumnDataSource(
            {key: np.array(value) for key, value in values.items() if np.ndim(value)},
            name=name,
            tags=[{key: float(value) for key, value in values.items() if not np.ndim(value)}],
        )
        table = "".join(f"{json.dumps(key)}: {code},\n" for key, code in formulas.items())
        code = f"const {{np, refresh}} = metricviz._runtime;\nrefresh(cb_obj, {{\n{table}}});"
        source.js_on_change("data", CustomJS(code=code, module=False))
        result.add_root(source)
    tree = result.to_json(deferred=False)
    return _renumbered({"version": tree["version"], "roots": tree["roots"]}, "s", {})
