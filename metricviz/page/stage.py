"""Everything live on one page: its samples, the formulas that each needs, and its panels."""

import json
import math
from typing import Any

import numpy as np
from markupsafe import Markup

from metricviz.define.functions import Metric
from metricviz.errors import BuildError, Mistakes, place_of, unknown
from metricviz.library.catalog import Catalog
from metricviz.library.formulas import metric_program, remembered
from metricviz.library.sample import Sample, stock
from metricviz.page.templates import Templates
from metricviz.render import bokehjs, live


def script_json(data: Any) -> str:
    """JSON that HTML leaves as it is, whatever text it holds."""
    return (
        json.dumps(data, separators=(",", ":"), allow_nan=False)
        .replace("<", "\\u003c")
        .replace("&", "\\u0026")
    )


def _bound(limit: float) -> float | None:
    return limit if math.isfinite(limit) else None


def _described(sample: Sample) -> dict[str, Any]:
    return {
        "kind": sample.kind.name,
        "state": list(sample.state),
        "fingerprint": sample.fingerprint,
        "ownData": sample.own_data,
        "limits": {
            key: {"low": _bound(each.low), "high": _bound(each.high), "whole": each.whole, "words": str(each)}
            for key, each in sample.limits.items()
        },
        "metrics": {
            name: {
                "kind": m.kind,
                "title": m.title,
                "style": m.style,
                "why": m.undefined,
                "shareOf": m.share_of,
                "parts": m.parts,
            }
            for name, m in sample.catalog.available(sample.catalog.metrics, sample.kind.name).items()
        },
    }


class Stage:
    def __init__(self, catalog: Catalog, templates: Templates, declared: dict[str, Sample | None]) -> None:
        self.catalog, self.templates, self.declared = catalog, templates, declared
        self.formulas: dict[Sample, dict[str, str]] = {sample: {} for sample in declared.values() if sample}
        self.panels: dict[str, Any] = {}

    def sample(self, name: str) -> Sample:
        if name not in self.declared and name not in self.catalog.kinds:
            raise unknown("sample", name, [*self.declared, *self.catalog.kinds])
        sample = self.declared[name] if name in self.declared else stock(self.catalog, name)
        if sample is None:
            raise BuildError([])  # why it failed to load is already on the list
        self.formulas.setdefault(sample, {})
        return sample

    def metric(self, reference: str) -> tuple[Sample, Metric]:
        """`mae` or `mine.mae`."""
        sample_name, _, name = reference.rpartition(".")
        sample = self.sample(sample_name or self.catalog.metric(name, None).kind)
        return sample, self.catalog.metric(name, sample.kind.name)

    def output(self, sample: Sample, metric: Metric) -> Markup:
        value = float(metric_program(sample, metric).result)
        return self.templates.part(
            "value", sample=sample, metric=metric, value=value, undefined=np.isnan(value)
        )

    def payload(self, mistakes: Mistakes) -> str:
        """The JSON for the client. Each sample carries all its metrics, for `metricviz.value`."""
        sources, documents = {}, []
        for sample, formulas in self.formulas.items():
            for name, metric in self.catalog.available(self.catalog.metrics, sample.kind.name).items():
                with mistakes.at(place_of(metric.function)):
                    formulas[f"metric:{name}"] = metric_program(sample, metric).code
                    for role in ("share", "explain"):
                        if getattr(metric, role) and (role == "share" or metric.parts):
                            formulas[f"{role}:{name}"] = metric_program(sample, metric, role).code
            sources[sample.name] = sample.values, formulas
            documents.append((sample, *formulas.items()))
        if not sources:
            return ""
        first = next(iter(self.formulas))
        return script_json(
            {
                "document": remembered(first, tuple(documents), lambda: live.document(sources)),
                "models": bokehjs.MODELS,
                "samples": {sample.name: _described(sample) for sample in self.formulas},
                "panels": self.panels,
            }
        )
