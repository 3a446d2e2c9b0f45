"""Fills in the report's template, and makes it one page."""

import re
from pathlib import Path

import jinja2

from metricviz.data import columns, table
from metricviz.data.making import sample_of, stock
from metricviz.errors import Mistakes, Place
from metricviz.markdown.front_matter import Source
from metricviz.page.essay import page
from metricviz.page.project import Project
from metricviz.page.standalone import one_file
from metricviz.reports.recognise import COLUMNS, USUAL_NAMES, recognise

CONFIG = {"site_name": "metricviz report", "theme": {"locale": "en"}, "extra": {"standalone": True}}


def _as_text(value: object) -> str:
    """Entities, so that nothing in a header or a file's name is read as Markdown."""
    return re.sub(r"[^\w ]|_", lambda match: f"&#{ord(match[0])};", str(value))


def report_on(data: Path, mistakes: Mistakes, **choices: str | None) -> tuple[str, str]:
    """The page, and a sentence on how the file was read."""
    project, truth, prediction = Project.at(None), choices["y_true"], choices["y_pred"]
    expected = [truth, prediction] if truth and prediction else [*USUAL_NAMES, truth or prediction or "y"]
    source = table.read(data.resolve(), expected)
    reading, rows = recognise(source, truth, prediction, choices["kind"]), f"{len(source.rows):,}"
    headers = {"y_true": reading.truth, COLUMNS[reading.kind]: reading.prediction}
    limits = stock(project.catalog, reading.kind).limits
    with mistakes.at(source.place):
        values, names = columns.load(source, headers, limits, choices["positive"], choices["decimal"])
        sample = sample_of(project.catalog, reading.kind, "model", values, names)
    mistakes.check()
    template = jinja2.Environment(loader=project.templates.env.loader, finalize=_as_text)
    body = template.get_template("report.md.jinja").render(
        reading=reading, rows=rows, positive=names.get("positive", "1")
    )
    text = Source(body, Place(source.place.file), {"title": f"How good are the predictions in {data.name}?"})
    made = page(text, {"model": sample}, project, lambda url, _: url, mistakes)
    mistakes.check()
    return one_file(made, project.templates, CONFIG, lambda _: None), (
        f"Read {rows} rows as {reading.kind}, because {reading.reason}: "
        f'"{reading.truth}" is the truth and "{reading.prediction}" the prediction.'
    )
