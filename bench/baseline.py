"""The first essay's twelve plots as one would embed them with Bokeh alone: `python -m bench.baseline`."""

import json
import sys
from pathlib import Path
from typing import Any

from bokeh.embed import components
from bokeh.models import ColumnDataSource, CustomJS, Range1d
from bokeh.plotting import figure

GLYPHS = {
    "dots": ("scatter", {"x": "x", "y": "y"}),
    "segments": ("segment", {"x0": "x", "y0": "y", "x1": "x2", "y1": "y2"}),
    "boxes": ("quad", {"left": "x", "bottom": "y", "right": "x2", "top": "y2"}),
}
PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script src="whole-bokeh.min.js"></script><script src="np.js"></script>{rows}{script}"""


def embed(spec: Any) -> str:
    """The same marks, each plot's recomputed afresh. A pan on any plot drags the first point."""
    shared = {name: ColumnDataSource(columns) for name, columns in spec["samples"].items()}
    plots = []
    for panel in spec["panels"]:
        x, y, source = panel["scene"]["x"], panel["scene"]["y"], shared[panel["sample"]]
        plot = figure(
            width=panel["size"],
            height=panel["size"],
            x_range=Range1d(start=x["start"], end=x["end"]),
            y_range=Range1d(start=y["start"], end=y["end"]),
            x_axis_label=panel["scene"]["texts"]["x"],
            y_axis_label=panel["scene"]["texts"]["y"],
            tools="",
            toolbar_location=None,
        )
        derived = [ColumnDataSource(data) for data in panel["scene"]["marks"]]
        for (shape, alpha), data in zip(panel["marks"], derived, strict=True):
            getattr(plot, GLYPHS[shape][0])(**GLYPHS[shape][1], source=data, alpha=alpha)
        redraw = f"""const s = {json.dumps(panel["settings"])};
            for (const [k, v] of Object.entries(cb_obj.data)) s[k] = new Float64Array(v);
            derived[0].graph ??= graphOf({panel["code"]});
            const scene = new Evaluator().run(derived[0].graph.scene, s);
            scene.plots[0].marks.forEach((data, i) => derived[i].data = data);"""
        source.js_on_change("data", CustomJS(args={"derived": derived}, code=redraw))
        column, axis = ("y_pred", "y") if panel["sample"] == "regression" else ("y_prob", "x")
        drag = f"source.data = {{...source.data, {column}: source.data.{column}.with(0, cb_obj.{axis})}};"
        plot.js_on_event("pan", CustomJS(args={"source": source}, code=drag))
        plots.append(plot)
    script, divs = components(plots)
    remaining = iter(divs)
    rows = ("".join(next(remaining) for _ in range(count)) for count in spec["rows"])
    return PAGE.format(
        script=script,
        rows="".join(f'<section style="display:flex;margin-bottom:700px">{r}</section>' for r in rows),
    )


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(embed(json.loads(Path(sys.argv[1]).read_text("utf-8"))), "utf-8")
