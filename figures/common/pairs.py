"""A segment for each pair, for the C-index and the AUC."""

from typing import Any

import metricviz as mv
from metricviz import Array
from metricviz.metrics import Pairs


def pair_segments(
    x: Array, y: Array, first: Array, second: Array, agreement: Array, counts: Pairs
) -> list[Any]:
    """`first` and `second` are rows, and `x` and `y` hold a position for every row."""

    def segments(sign: int, name: str, count: Array, **style: Any) -> Any:
        i, j = first[agreement == sign], second[agreement == sign]
        return mv.segments(
            x[i], y[i], x[j], y[j], rows=(i, j), legend=f"{mv.show(count, '0')} {name}", **style
        )

    return [
        segments(1, "concordant", counts.concordant, color="good", width=0.8, opacity=0.22),
        segments(-1, "discordant", counts.discordant, color="error", width=1.6, opacity=0.8),
        segments(0, "tied", counts.tied, color="ink", width=1.2, opacity=0.7, dash="dashed"),
    ]
