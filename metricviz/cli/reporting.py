"""`metricviz report`: fills in an essay template, and exports it."""

import re
from pathlib import Path

import jinja2
import yaml

from metricviz.cli.building import warn
from metricviz.cli.exporting import write_page, written
from metricviz.cli.output import check_output
from metricviz.cli.scratch import scratch_for
from metricviz.data import columns, table
from metricviz.data.recognise import COLUMNS, USUAL_NAMES, recognise
from metricviz.library.load import load
from metricviz.library.sample import stock
from metricviz.page.templates import STOCK


def _as_text(value: object) -> str:
    """Entities, so that nothing in a header or a file's name is read as Markdown."""
    return re.sub(r"[^\w ]|_", lambda match: f"&#{ord(match[0])};", str(value))


def write_report(data: Path, output: Path, **choices: str | None) -> str:
    check_output(output, [data])
    truth, prediction = choices["y_true"], choices["y_pred"]
    source = table.read(
        data.resolve(),
        [truth, prediction] if truth and prediction else [*USUAL_NAMES, truth or prediction or "y"],
    )
    reading = recognise(source, truth, prediction, choices["kind"])
    headers = {"y_true": reading.truth, COLUMNS[reading.kind]: reading.prediction}
    stated = {key: value for key in ("positive", "decimal") if (value := choices[key]) is not None}
    with scratch_for(data.resolve()) as scratch:
        limits = stock(load(scratch.folder), reading.kind).limits
        _, names = columns.load(source, headers, limits, choices["positive"], choices["decimal"])
        front = {
            "title": f"How good are the predictions in {data.name}?",
            "samples": {"model": {"kind": reading.kind, "file": str(data.resolve()), **headers, **stated}},
        }
        environment = jinja2.Environment(loader=jinja2.FileSystemLoader(STOCK), finalize=_as_text)
        body = environment.get_template("report.md.jinja").render(
            reading=reading, rows=f"{len(source.rows):,}", positive=names.get("positive", "1")
        )
        page = scratch.folder / "report.md"
        page.write_text(f"---\n{yaml.safe_dump(front, width=10**6)}---\n{body}", "utf-8")
        warnings = write_page(page, output, site_name="metricviz report")
    warn([scratch.reword(warning) for warning in warnings])
    return (
        f"Read {len(source.rows):,} rows as {reading.kind}, because {reading.reason}: "
        f'"{reading.truth}" is the truth and "{reading.prediction}" the prediction.\n{written(output)}'
    )
