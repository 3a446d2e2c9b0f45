"""Reads the samples that a page declares in its front matter. A page itself is given them ready made."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from metricviz.data import columns, table
from metricviz.data.making import sample_of, stock
from metricviz.data.sample import Sample
from metricviz.define.catalog import Catalog
from metricviz.errors import Mistake, Mistakes, unknown
from metricviz.markdown.front_matter import Entry, Source

FILE_KEYS = ("file", "positive", "decimal")
EXAMPLE = "mine: {kind: regression, file: predictions.csv, y_true: price, y_pred: estimate}"


def _typed(entry: Entry) -> Any:
    if isinstance(entry.value, dict):
        raise Mistake("this must be a name, a number or a list of numbers.", entry.place)
    return tuple(map(_typed, entry.value)) if isinstance(entry.value, list) else entry.value


def _numbers(value: Any) -> Any:
    return (
        list(map(_numbers, value)) if isinstance(value, tuple) else {"true": 1, "false": 0}.get(value, value)
    )


@lru_cache(maxsize=512)
def _made(
    catalog: Catalog, name: str, typed: tuple[tuple[str, Any], ...], path: Path | None, stamp: object
) -> tuple[Sample, list[str]]:
    """Also the headers of the file's other columns. `stamp` changes when the file does."""
    options = dict(typed)
    base = stock(catalog, options.pop("kind"))
    loaded: dict[str, Any] = {}
    names: dict[str, str] = {}
    unread = []
    if path:
        headers = {key: str(options.pop(key, key)) for key in base.columns}
        if not headers:
            raise Mistake(f"a {base.kind.name} sample has no columns to read. Give its numbers here instead.")
        source = table.read(path, headers.values())
        positive, decimal = options.get("positive"), options.get("decimal")
        loaded, names = columns.load(source, headers, base.limits, positive, decimal)
        unread = [each for each in source.headers if each and each not in map(names.get, headers)]
    given = {key: _numbers(value) for key, value in options.items() if key not in FILE_KEYS}
    return sample_of(catalog, base.kind.name, name, loaded | given, names), unread


@dataclass
class DataFiles:
    paths: set[Path] = field(default_factory=set)  # all that are named, even if they could not be read
    unread: dict[Path, list[str]] = field(default_factory=dict)  # the columns of each that no page uses

    def _sample(self, catalog: Catalog, name: str, entry: Entry) -> Sample:
        if not re.fullmatch(r"[\w-]+", name):
            raise Mistake(f'the sample name "{name}" may hold only letters, digits, _ and -.')
        if not isinstance(entry.value, dict) or "kind" not in entry.value:
            raise Mistake(f'the sample "{name}" needs a kind, as in "{EXAMPLE}".')
        options = {key: _typed(each) for key, each in entry.value.items()}
        if options["kind"] not in catalog.kinds:
            raise Mistake(unknown("kind", options["kind"], catalog.kinds).message, entry.value["kind"].place)
        known = ["kind", *FILE_KEYS, *stock(catalog, options["kind"]).values]
        for key in options:
            if key not in known:
                raise Mistake(unknown("option", key, known[1:]).message, entry.value[key].place)
        if "file" not in options:
            return _made(catalog, name, tuple(options.items()), None, None)[0]
        path = (Path(entry.place.file).parent / str(options["file"]).replace("\\", "/")).resolve()
        self.paths.add(path)
        stamp = (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None
        sample, unread = _made(catalog, name, tuple(options.items()), path, stamp)
        self.unread[path] = [each for each in self.unread.get(path, unread) if each in unread]
        return sample

    def samples(self, text: Source, catalog: Catalog, mistakes: Mistakes) -> dict[str, Sample | None]:
        """None stands for a sample that failed to load."""
        samples: dict[str, Sample | None] = {}
        entry = text.entries.get("samples")
        if entry and not isinstance(entry.value, dict):
            mistakes.append(Mistake(f'"samples" must hold named samples, as in "{EXAMPLE}".', entry.place))
        elif entry:
            for name, each in entry.value.items():
                samples[name] = None
                with mistakes.at(each.place):
                    samples[name] = self._sample(catalog, name, each)
        return samples
