"""States that the essay on choosing a metric offers to try."""

import metricviz as mv
from metricviz import Array


@mv.action(sample="probability")
def start_over_together(y_true: Array, y_prob: Array) -> dict[str, Array]:
    """Both columns, since the reader may have drawn other outcomes."""
    return {"y_true": y_true, "y_prob": y_prob, "together": True}
