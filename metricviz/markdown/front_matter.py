"""The YAML between two lines of dashes at the top of a page."""

import datetime
import difflib
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from metricviz.errors import Mistake, Mistakes, Place

TEXT_KEYS = ("title", "description", "author", "image")
KEYS = (*TEXT_KEYS, "date", "samples")
_FENCED = re.compile(r"\s*---[ \t]*\n(?P<yaml>(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)")
_CUT_SHORT = re.compile(r"(?:title|description|author):(?!\s*[\"'])[^#]* (#\S.*)")


@dataclass(frozen=True)
class Entry:
    """A value as it was typed, so that `positive: yes` and `title: 1984` stay text."""

    value: Any  # text, a list of entries or a dict of them
    place: Place


@dataclass
class Source:
    body: str
    start: Place
    meta: dict[str, Any] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        place = Place(str(path), error.object.count(b"\n", 0, error.start) + 1)
        raise Mistake(
            "this file is not UTF-8 text. Save it again with UTF-8 as its encoding.", place
        ) from None


def _entry(node: yaml.Node, place: Place, first: Place, depth: int = 0) -> Entry:
    def inner(child: yaml.Node, named: yaml.Node) -> Entry:
        return _entry(child, Place(first.file, first.line + named.start_mark.line), first, depth + 1)

    if depth > 4 or isinstance(node, yaml.ScalarNode):  # nothing that is read here lies deeper
        return Entry(node.value if isinstance(node, yaml.ScalarNode) else "", place)
    if isinstance(node, yaml.SequenceNode):
        return Entry([inner(child, child) for child in node.value], place)
    entries: dict[str, Entry] = {}
    for key, child in node.value:
        entry = inner(child, key)
        if entries.setdefault(str(key.value), entry) is not entry:
            raise Mistake(f'bad front matter: "{key.value}" is given twice. Keep one.', entry.place)
    return Entry(entries, place)


def _checked(key: str, entry: Entry) -> Any:
    value = entry.value
    if key == "author" and isinstance(value, list) and all(isinstance(each.value, str) for each in value):
        return ", ".join(each.value for each in value)
    if not isinstance(value, str):
        raise Mistake(f'bad front matter: "{key}" must be text. Put it in quotes.')
    if key != "date":
        return value
    try:
        return datetime.datetime.fromisoformat(value).date()
    except ValueError:
        raise Mistake(f'bad front matter: "{value}" is not a date. Write it as 2026-03-14.') from None


class _Loader(yaml.SafeLoader):
    """Leaves dates as text: PyYAML would raise on an impossible one, with no line."""


yaml.add_constructor("tag:yaml.org,2002:timestamp", _Loader.construct_yaml_str, _Loader)


def _check_comments(text: str, first: Place, has_keys: bool, mistakes: Mistakes) -> None:
    """YAML takes "# A heading", and the end of "title: Part #2", for comments."""
    if text.strip() and not has_keys:
        message = 'this is read as a comment in the front matter. To show it, remove the first "---".'
        mistakes.warn(message, first)
    for n, line in enumerate(text.split("\n")):
        if cut := _CUT_SHORT.fullmatch(line):
            message = f'"{cut[1]}" is read as a comment, and left out. Put the whole value in quotes.'
            mistakes.warn(message, Place(first.file, first.line + n))


def split(text: str, file: str, mistakes: Mistakes, strict: bool = True) -> Source:
    """Without `strict`, keys other than `samples` are another theme's business."""
    match = _FENCED.match(text)
    if not match:
        if strict and re.match(r"---[ \t]*\n\s*\w+:", text):
            mistakes.append(
                Mistake('the front matter is never closed. End it with a line "---".', Place(file))
            )
        return Source(text, Place(file))
    first = Place(file, text.count("\n", 0, match.start("yaml")) + 1)
    source = Source(text[match.end() :], Place(file, match[0].count("\n") + 1))
    with mistakes.at(first):
        try:
            loader = _Loader(match["yaml"])
            node = loader.get_single_node()
            entries = _entry(node, first, first).value if node else {}
            meta = loader.construct_document(node) if node else {}
        except yaml.YAMLError as error:
            mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
            cause = getattr(error, "problem", None) or error
            message = f"bad front matter: {cause}. Put text that holds a colon or a bracket in quotes."
            raise Mistake(message, Place(file, first.line + (mark.line if mark else 0))) from None
        except (ValueError, LookupError, AttributeError, RecursionError):  # PyYAML's own, as for "!!int x"
            raise Mistake("bad front matter: a value cannot be read as YAML. Put it in quotes.") from None
        if not isinstance(entries, dict):
            raise Mistake('bad front matter: each line must be "name: value".')
        source.meta, source.entries = meta, entries
        if strict:
            _check_comments(match["yaml"], first, bool(entries), mistakes)
    for key, entry in source.entries.items() if strict else ():
        with mistakes.at(entry.place):
            source.meta.pop(key, None) if key in KEYS else None
            if key in (*TEXT_KEYS, "date"):
                source.meta[key] = _checked(key, entry)
            elif key not in KEYS and (close := difflib.get_close_matches(key.lower(), KEYS, 1, 0.8)):
                raise Mistake(f'bad front matter: unknown key "{key}". Did you mean "{close[0]}"?')
    return source
