import numpy as np

import metricviz as mv

from .helpers import put


def tilted(x, tilt):
    return {"y": 2 + tilt * x}


@mv.sample(
    name="cloud",
    settings={"tilt": 0.5, "top": 10, "lift": 0, "shape": 0, "mirror": 0, "count": 3, "unit": 1},
    limits={"x": mv.Limits(low=0, high=10), "count": mv.Limits(0, 99, whole=True)},
    controls=[
        mv.slider("tilt", 0, 1, step=0.05, label="Tilt", style="0%", then=tilted, synthetic=True),
        mv.toggle(name="mirror", label="Mirror"),
        mv.choice(
            "shape", "Shape", options=["Line", "Bowl"], then=lambda x, shape: {"y": x ** (1 + shape) / 9}
        ),
        mv.button(label="Halve", rule=lambda y: {"y": y / 2}),
        mv.button("Shake", lambda x, seed: {"y": 5 + mv.normal(seed, len(x))}, synthetic=True),
        mv.animation(label="Raise", rule=lambda progress: {"lift": 2 * progress}, seconds=0.2),
        mv.reset(label="Start again"),
    ],
    names={"x": "Across", "y": "Up"},
    fit=lambda y: {"top": np.max(y) + 1},
    also={"regression": lambda x, y: {"y_true": x, "y_pred": y}},
)
def points():
    x = np.linspace(1, 9, 9)
    return {"x": x, "y": 2 + 0.6 * x + mv.normal(seed=1, n=9, stream=2) / 2, "cut": 5}


@mv.metric("Slope", sample="cloud", style="2", undefined="every x is the same")
def slope(x, y):
    return np.where(np.ptp(x) > 0, np.cov(x, y)[0, 1] / np.var(x, ddof=1), np.nan)


@mv.metric(
    title="Upper share",
    sample="cloud",
    name="upper-share",
    controls=[mv.slider(name="margin", low=0, high=0.5, step=0.01, label="Margin", scale="top")],
    style="1%",
    undefined="there is nothing",
    explain=lambda value, cut: f"{mv.show(value=value, style='0%')} lie above {mv.show(cut, 'short')}.",
    working=lambda y, value: f"{mv.show(value * len(y), '0')} / {mv.show(len(y), 'auto')}",
    share=lambda y, row: y[int(row)] / np.sum(y),
    share_of="the total height",
    parts=(["upper"], ["upper", "lower"]),
    synonyms="top part",
)
def upper_share(y, cut, margin=0.1):
    return np.mean(y > cut + margin)


def move(x, y, row, to_x, to_y):
    return {"x": put(x, row, to_x), "y": put(y, row, to_y)}


@mv.figure(name="least_squares", sample="cloud", metrics=["slope"], default=True)
def line(x, y, top, lift, names):
    fitted = y.mean() + slope(x, y) * (x - x.mean()) + lift
    marks = [mv.segments(x, y, x, fitted, color="error"), mv.curve(x, fitted, color="model"), mv.dots(x, y)]
    return mv.Plot(
        mv.Axis(names["x"], 0, 10),
        mv.Axis(names["y"], 0, top),
        [*marks, mv.handles(x, y, move)],
        title=f"Slope {mv.show(slope(x, y), '2')}",
    )


@mv.figure(sample="cloud", controls=[mv.slider("side", 0.1, 1, label="Side")])
def every_mark(x, y, cut, mirror, side=0.5):
    rows, (first, second) = np.arange(len(x)), np.triu_indices(len(x), 1)
    style = {"width": 2, "opacity": 0.5, "fill": 0.25}
    return mv.Plot(
        x=mv.Axis(title="Place", low=0, high=10, ticks=[0, 10], names=["left", "right"]),
        y=mv.Axis("Height", 0, 10, ticks=[0, 2.5, 10], style="1"),
        marks=[
            mv.boxes(
                x=0, y=cut, x2=10, y2=10, color="good", hatch=True, part="upper", legend="above", **style
            ),
            mv.boxes(0, 0, 10, cut, color="muted", dash="dotted", part="lower"),
            mv.squares(x=x, y=y, side=np.where(mirror, -side, side), color="error", where=y > cut, rows=rows),
            mv.segments(
                x=x[first], y=y[first], x2=x[second], y2=y[second], rows=(first, second), dash="solid"
            ),
            mv.area(x=[0, 1, 1, np.nan, 9, 9, 10], y=[0, 0, 1, np.nan, 1, 0, 0], color="paper"),
            mv.curve(x=x, y=y, color="model", legend=f"{mv.show(mv.inversions(y), '0')} falls"),
            mv.dots(x=x, y=y, size=5, color="ink", rows=rows),
            mv.label(x=1, y=cut, text=mv.show(cut), color="ink", align="start", dx=2, dy=-8, part="upper"),
            mv.handles(
                x=5,
                y=cut,
                move=lambda to_y: {"cut": to_y},
                label="Cut",
                value=10 * cut,
                style="0",
                step=lambda cut, by: {"cut": cut + by / 2},
                grip=True,
                reach=(0, 10),
            ),
        ],
        title=mv.choose(index=mirror, options=["Plain", "Mirrored"]),
        description="One of each mark.",
        note=f"{mv.show(len(x), '0')} points",
        aspect=1.5,
    )


@mv.figure(sample="cloud")
def ledger(y, count):
    edited = mv.Cell(text=mv.show(count, "0"), edit="count", tag="N", color="good", part="upper")
    return mv.Table(
        columns=["Count", "Sum"], rows={"Now": [edited, mv.Cell(mv.show(y.sum()))]}, title="Ledger"
    )


@mv.figure(sample="cloud")
def list_of_metrics(mirror):
    groups = {"Ours": ["upper-share", "slope"]}
    return mv.Listing(groups=groups, hidden={"slope": mirror}, icon=[["upper"], ["lower"]], title="List")


@mv.figure(sample="cloud")
def riddle(x, y):
    picture = mv.Plot(mv.Axis("x", 0, 10), mv.Axis("y", 0, 10), [mv.dots(x, y)])
    return mv.Question(
        prompt="Which way does it slope?",
        choices=["Down", "Up"],
        answer=slope(x, y) > 0,
        explanation=f"The slope is {mv.show(slope(x, y))}.",
        reveal=[picture],
        title="A riddle",
    )
