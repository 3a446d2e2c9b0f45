"""The roles that show a metric."""

import re

import numpy as np

from metricviz.data.sample import Sample
from metricviz.define.functions import Metric
from metricviz.errors import Mistake
from metricviz.page.context import Context
from metricviz.page.fragment import Fragment
from metricviz.page.project import Project

_TITLED = re.compile(r"(?P<words>.*?)\s*<(?P<target>[^<>]+)>")


def words_and_target(content: str) -> tuple[str, str]:
    titled = _TITLED.fullmatch(content)
    return (titled["words"], titled["target"]) if titled else ("", content)


def output(project: Project, sample: Sample, metric: Metric) -> Fragment:
    formula = project.formulas(sample).value(metric)
    now = float(formula.trace.result)
    html = project.templates.part("value", sample=sample, metric=metric, value=now, undefined=np.isnan(now))
    return Fragment(html, formula)


def _with_sentence(context: Context, template: str, reference: str, words: str = "") -> Fragment:
    sample, metric = context.metric(reference)
    if metric.explain is None:
        raise Mistake(f'the metric "{metric.name}" has no sentence. Give its decorator an explain= function.')
    sentence = context.project.formulas(sample).sentence(metric, "explain")
    html = context.project.templates.part(
        template, sample=sample, metric=metric, words=words, sentence=sentence
    )
    return Fragment(html, sentence)


def value(context: Context, content: str) -> Fragment:
    return output(context.project, *context.metric(content))


def explain(context: Context, content: str) -> Fragment:
    return _with_sentence(context, "explain", content)


def metric(context: Context, content: str) -> Fragment:
    words, target = words_and_target(content)
    return _with_sentence(context, "metric", target, words)
