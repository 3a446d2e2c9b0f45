"""One page: numbers its figures, answers its roles, and renders it whole or in pieces."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path

from metricviz.errors import Mistake, Mistakes, Place, unknown
from metricviz.library.catalog import Catalog
from metricviz.library.formulas import metric_program
from metricviz.markdown import embedded
from metricviz.markdown.document import Document
from metricviz.markdown.front_matter import Source
from metricviz.markdown.nodes import Directive
from metricviz.page.directives import DIRECTIVES, SYNTAX, Context
from metricviz.page.samples import declared_samples
from metricviz.page.stage import Stage
from metricviz.page.templates import Templates

ROLES = ("value", "numref", "metric", "explain")
NUMBERED = ("figure", "exercise")
_TITLED = re.compile(r"(?P<words>.*?)\s*<(?P<target>[^<>]+)>")
_SLOT = re.compile(
    r'<p>\s*<span data-mv-slot="(\d+)">[^<]*</span>\s*</p>|<span data-mv-slot="(\d+)">[^<]*</span>'
)


class Essay:
    def __init__(
        self,
        source: Source,
        catalog: Catalog,
        templates: Templates,
        link: Callable[[str, Place], str | None],
        mistakes: Mistakes,
    ) -> None:
        self.source, self.link, self.mistakes = source, link, mistakes
        self.data_files: set[Path] = set()
        declared = declared_samples(catalog, source.entries.get("samples"), self.data_files, mistakes)
        self.stage = Stage(catalog, templates, declared)
        self.labels: dict[str, Directive] = {}
        self.slots: list[tuple[str, bool]] = []  # HTML, and whether it is a block

    def _number(self, documents: Iterable[Document]) -> None:
        counts: Counter[str] = Counter()
        for document in documents:
            for directive in document.directives:
                if directive.name in NUMBERED:
                    counts[directive.name] += 1
                    directive.number = counts[directive.name]
                    automatic = f"{directive.name}-{directive.number}"
                    directive.anchor = automatic + "-" * (automatic in document.anchors)
                options = [each for each in ("name", "label") if each in directive.options]
                if len(options) > 1:
                    message = (
                        '":name:" and ":label:" are the same option, and the label is the anchor. Keep one.'
                    )
                    self.mistakes.warn(message, directive.places["name"])
                for option in options:
                    label = directive.anchor = directive.options[option]
                    with self.mistakes.at(directive.places[option]):
                        if not re.fullmatch(r"[\w:.-]+", label):
                            raise Mistake(f'the label "{label}" must be one word. Write, say, "fig-errors".')
                        if (
                            self.labels.setdefault(label, directive) is not directive
                            or label in document.anchors
                        ):
                            raise Mistake(
                                f'the label "{label}" is already in use on this page. Choose another.'
                            )

    def directive(self, directive: Directive) -> str:
        _, handler = DIRECTIVES[directive.name]
        return handler(Context(self.stage, self.link, set(self.labels), self.mistakes), directive)

    def role(self, name: str, content: str) -> str:
        if name not in ROLES:
            raise unknown("role", name, ROLES)
        titled = _TITLED.fullmatch(content) if name in ("numref", "metric") else None
        words, target = titled.groups() if titled else ("", content)
        if name == "numref":
            numbered = {label: each for label, each in self.labels.items() if each.number}
            if target not in numbered:
                raise unknown("label", target, numbered)
            words = re.sub(
                r"%s|\{number\}", str(numbered[target].number), words or f"{numbered[target].name.title()} %s"
            )
            return f'<a href="#{escape(numbered[target].anchor)}">{escape(words)}</a>'
        sample, metric = self.stage.metric(target)
        if name == "value":
            return self.stage.output(sample, metric)
        if metric.explain is None:
            raise Mistake(
                f'the metric "{metric.name}" has no sentence. Give its decorator an explain= function.'
            )
        program = metric_program(sample, metric, "explain")
        self.stage.formulas[sample][f"explain:{metric.name}"] = program.code
        return self.stage.templates.part(
            name, sample=sample, metric=metric, words=words, sentence=program.result
        )

    def render(self) -> tuple[str, Document]:
        document = Document(self.source.body, self.source.start, SYNTAX, self.mistakes)
        self._number([document])
        return document.render(self, lift_title=True), document

    def with_slots(self, markdown: str) -> str:
        """For another theme's Markdown: the text with a slot in place of each directive and role."""
        skipped = self.source.body.count("\n", 0, max(self.source.body.find(markdown), 0))  # by MkDocs
        start = Place(self.source.start.file, self.source.start.line + skipped)
        pieces = list(embedded.scan(markdown, SYNTAX, ROLES))
        documents = {
            i: Document(
                p.text, Place(start.file, start.line + p.line), SYNTAX, self.mistakes, p.kind == "role"
            )
            for i, p in enumerate(pieces)
            if p.kind != "other"
        }
        self._number(documents.values())
        texts = [piece.text for piece in pieces]
        for i, document in documents.items():
            html, block = document.render(self), pieces[i].kind == "directive"
            words = "" if block else re.sub(r"<[^>]*>", "", html)  # for the table of contents
            slot = f'<span data-mv-slot="{len(self.slots)}">{words}</span>'
            texts[i] = f"\n{pieces[i].indent}{slot}\n\n" if block else slot
            self.slots.append((html, block))
        return "".join(texts)

    def fill_slots(self, html: str) -> str:
        def fill(match: re.Match[str]) -> str:
            content, block = self.slots[int(match[1] or match[2])]
            return f"<p>{content}</p>" if match[1] and not block else content

        return _SLOT.sub(fill, html)
