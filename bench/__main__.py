"""Usage: python -m bench [building] [reading] [memory]. With no words, it runs all three."""

import sys
import tempfile
from pathlib import Path

from bench import building, reading
from bench.common import misses

parts = sys.argv[1:] or ["building", "reading", "memory"]
with tempfile.TemporaryDirectory() as scratch:
    if "building" in parts:
        building.run(Path(scratch))
    if "reading" in parts or "memory" in parts:
        reading.run(Path(scratch), with_memory="memory" in parts)
sys.exit(f"Missed: {'; '.join(misses)}" if misses else 0)
