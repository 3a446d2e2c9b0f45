"""Every family of rules."""

from metricviz.trace import methods  # noqa: F401
from metricviz.trace.rules import (  # noqa: F401
    counting,
    einsum,
    elementwise,
    indexing,
    making,
    matrices,
    ordering,
    reductions,
    series,
    shapes,
    words,
)
