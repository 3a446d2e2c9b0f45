"""The definitions and the templates that pages are made with."""

from dataclasses import dataclass
from pathlib import Path

from metricviz.data.sample import Sample
from metricviz.define.catalog import Catalog
from metricviz.define.loading import load
from metricviz.page.formulas import Formulas, formulas_of
from metricviz.page.templates import Templates, templates_of


@dataclass(frozen=True)
class Project:
    catalog: Catalog
    templates: Templates

    @classmethod
    def at(cls, folder: Path | None) -> "Project":
        """The stock ones, with those of the folder's `figures/` and `templates/`."""
        return cls(load(folder), templates_of(folder))

    def formulas(self, sample: Sample) -> Formulas:
        return formulas_of(self.catalog, sample)
