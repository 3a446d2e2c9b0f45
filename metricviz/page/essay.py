"""A page is a function of its text and its samples. It knows no folder."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from html import escape, unescape
from pathlib import Path, PurePath
from typing import Any

from metricviz.errors import Mistake, Mistakes, Place, unknown
from metricviz.markdown.document import Document
from metricviz.markdown.front_matter import Source
from metricviz.markdown.nodes import Directive, Heading
from metricviz.page.assets import waiting_for
from metricviz.page.context import Context, Link, Samples
from metricviz.page.directives import DIRECTIVES, ENDINGS, NODES, ROLES, SYNTAX
from metricviz.page.fragment import Attachment, Fragment, Need
from metricviz.page.payload import Live, live_of
from metricviz.page.project import Project

NUMBERED = ("figure", "exercise")
_ID = re.compile(r"""<[a-z][^<>]*?\s(?:id|name)=["']([^"']*)""")


def anchors_in(html: str) -> set[str]:
    return set(map(unescape, _ID.findall(html)))


def counted_as(directive: Directive) -> str:
    """The word whose count numbers it, as in "Table 2", or else nothing."""
    word = directive.name if directive.name in NUMBERED else SYNTAX[directive.name].counted
    return "" if word == "listing" and "caption" not in directive.options else word or ""


def _labels(documents: Iterable[Document], mistakes: Mistakes) -> dict[str, Directive]:
    """Number what is counted, and find what each label names."""
    labels: dict[str, Directive] = {}
    counts: Counter[str] = Counter()
    for document in documents:
        for directive in document.directives:
            if word := counted_as(directive):
                counts[word] += 1
                directive.number = counts[word]
                automatic = f"{word}-{directive.number}"
                directive.anchor = automatic + "-" * (automatic in document.anchors)
            options = [each for each in ("name", "label") if each in directive.options]
            if len(options) > 1:
                message = '":name:" and ":label:" are the same option, and the label is the anchor. Keep one.'
                mistakes.warn(message, directive.places["name"])
            for option in options:
                label = directive.anchor = directive.options[option]
                with mistakes.at(directive.places[option]):
                    if not re.fullmatch(r"[\w:.-]+", label):
                        raise Mistake(f'the label "{label}" must be one word. Write, say, "fig-errors".')
                    if labels.setdefault(label, directive) is not directive or label in document.anchors:
                        raise Mistake(f'the label "{label}" is already in use on this page. Choose another.')
    return labels


class Essay:
    """Answers the directives and roles of a page's documents, and keeps what their fragments need."""

    def __init__(
        self,
        text: Source,
        documents: Collection[Document],
        samples: Samples,
        project: Project,
        link: Link,
        mistakes: Mistakes,
    ) -> None:
        directives = [each for document in documents for each in document.directives]
        found, labels = (
            [each for document in documents for each in document.found],
            _labels(documents, mistakes),
        )
        self.context = Context(project, samples, link, directives, labels, mistakes, text, found, text.start)
        self.figures: dict[str, Fragment] = {}
        self.link = link
        self.needs: list[Need] = [sample for sample in samples.values() if sample]
        self.attachments: list[Attachment] = []
        self.attached_at: list[Place] = []

    def _kept(self, fragment: Fragment) -> str:
        self.needs += [each for each in fragment.needs if not isinstance(each, Attachment)]
        return fragment

    def directive(self, directive: Directive) -> str:
        _, handler = DIRECTIVES[directive.name]
        fragment = handler(self.context, directive)
        if directive.name == "figure":
            self.figures[directive.anchor] = fragment
        if attachments := [each for each in fragment.needs if isinstance(each, Attachment)]:
            self.attachments += attachments
            self.attached_at.append(directive.place)
        return self._kept(fragment)

    def role(self, name: str, content: str, place: Place) -> str:
        if name not in ROLES:
            raise unknown("role", name, ROLES)
        return self._kept(ROLES[name](replace(self.context, place=place), content))

    def node(self, node: object, place: Place) -> str:
        return self._kept(NODES[type(node)](replace(self.context, place=place), node))

    def ending(self) -> str:
        return "".join(self._kept(each(self.context)) for each in ENDINGS)

    def live(self) -> Live | None:
        if self.attachments and (self.needs or self.attached_at[1:]):
            message = "this must be the only live thing on its page. Move it to a page of its own."
            self.context.mistakes.append(Mistake(message, self.attached_at[-1]))
        elif self.attachments:
            return waiting_for(self.attachments)
        return live_of(self.context.project, self.needs, self.context.mistakes)


@dataclass(frozen=True)
class Page:
    html: str
    meta: dict[str, Any]  # the front matter, with a `title` and its `heading`
    headings: list[Heading]
    live: Live | None
    figures: dict[str, Fragment]  # by anchor, in order
    files: set[Path]  # that it includes or cites from

    @property
    def contents(self) -> list[dict[str, Any]]:
        """The headings as a tree, in the form that Python-Markdown gives MkDocs."""
        roots: list[dict[str, Any]] = []
        for each in self.headings:
            siblings = roots
            while siblings and siblings[-1]["level"] < each.level:
                siblings = siblings[-1]["children"]
            siblings.append({"level": each.level, "id": each.anchor, "name": each.html, "children": []})
        return roots


def page(text: Source, samples: Samples, project: Project, link: Link, mistakes: Mistakes) -> Page:
    document = Document(text.body, text.start, SYNTAX, mistakes)
    essay = Essay(text, [document], samples, project, link, mistakes)
    html = document.render(essay, lift_title=True) + essay.ending()
    lifted = document.headings.pop(0) if document.has_title else None
    name = PurePath(text.start.file).stem.replace("README", "index").replace("-", " ").capitalize()
    title = text.meta.get("title", lifted.text if lifted else name)
    heading = lifted or Heading(1, "top", escape(title), title)
    meta = {**text.meta, "title": title, "heading": heading}
    return Page(html, meta, document.headings, essay.live(), essay.figures, essay.context.files)
