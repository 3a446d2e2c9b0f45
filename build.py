"""Builds this checkout's essays into site/."""

from pathlib import Path

from metricviz.cli import main

if __name__ == "__main__":
    main(["build", str(Path(__file__).parent)])
