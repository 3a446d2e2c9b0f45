"""What each numpy function does with stand-ins, a file to a family. `families` imports them all."""

from metricviz.trace.rules.core import astype, broadcast, rule

__all__ = ["astype", "broadcast", "rule"]
