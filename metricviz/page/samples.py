"""The samples that a page declares in its front matter."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from metricviz.data import columns, table
from metricviz.errors import Mistake, Mistakes, authors_code, place_of, unknown
from metricviz.library.catalog import Catalog
from metricviz.library.sample import Sample, call, frozen, stock
from metricviz.markdown.front_matter import Entry
from metricviz.trace import quietly

FILE_KEYS = ("file", "positive", "decimal")
EXAMPLE = "mine: {kind: regression, file: predictions.csv, y_true: price, y_pred: estimate}"


def _typed(entry: Entry) -> Any:
    if isinstance(entry.value, dict):
        raise Mistake("this must be a name, a number or a list of numbers.", entry.place)
    return tuple(map(_typed, entry.value)) if isinstance(entry.value, list) else entry.value


def _numbers(value: Any) -> Any:
    return (
        [_numbers(each) for each in value]
        if isinstance(value, tuple)
        else {"true": 1, "false": 0}.get(value, value)
    )


def _make(base: Sample, name: str, options: dict[str, Any], path: Path | None) -> Sample:
    state = dict(base.state)
    names: dict[str, str] = {}
    unread = {}
    if path:
        headers = {key: str(options.pop(key, key)) for key, value in state.items() if np.ndim(value)}
        if not headers:
            raise Mistake(f"a {base.kind.name} sample has no columns to read. Give its numbers here instead.")
        source = table.read(path, headers.values())
        loaded, names = columns.load(
            source, headers, base.limits, options.get("positive"), options.get("decimal")
        )
        state |= frozen(loaded)
        unread[path] = [each for each in source.headers if each and each not in map(names.get, headers)]
    given = frozen({key: _numbers(value) for key, value in options.items() if key not in FILE_KEYS})
    values = frozen(base.kind.settings) | state | given
    base.check(values)
    has_data = bool(path) or any(key in state for key in given)
    if base.kind.fit and has_data:
        with authors_code(place_of(base.kind.fit)), quietly():
            values |= frozen(call(base.kind.fit, values, set(state))) | given
    state = {key: values.pop(key) for key in state}
    own_data = bool(path) or any(np.ndim(value) for value in given.values())
    return Sample(base.catalog, name, base.kind, state, values, names, own_data, unread)


def _declared(catalog: Catalog, name: str, entry: Entry, folder: Path, files: set[Path]) -> Sample:
    if not re.fullmatch(r"[\w-]+", name):
        raise Mistake(f'the sample name "{name}" may hold only letters, digits, _ and -.')
    if not isinstance(entry.value, dict) or "kind" not in entry.value:
        raise Mistake(f'the sample "{name}" needs a kind, as in "{EXAMPLE}".')
    options = {key: _typed(each) for key, each in entry.value.items()}
    kind = options.pop("kind")
    if kind not in catalog.kinds:
        raise Mistake(unknown("kind", kind, catalog.kinds).message, entry.value["kind"].place)
    base = stock(catalog, kind)
    for key in options:
        if key not in (known := [*FILE_KEYS, *base.values]):
            raise Mistake(unknown("option", key, known).message, entry.value[key].place)
    path = (folder / str(options["file"]).replace("\\", "/")).resolve() if "file" in options else None
    files.update([path] if path else [])
    stamp = (path.stat().st_mtime_ns, path.stat().st_size) if path and path.is_file() else None
    slot, version = ("sample", name, kind, path, *options.items()), stamp
    if slot not in catalog.cache or catalog.cache[slot][0] != version:
        catalog.cache[slot] = version, _make(base, name, options, path)
    sample: Sample = catalog.cache[slot][1]
    return sample


def declared_samples(
    catalog: Catalog, entry: Entry | None, files: set[Path], mistakes: Mistakes
) -> dict[str, Sample | None]:
    """None stands for a sample that failed to load. `files` gains every data file that is named."""
    samples: dict[str, Sample | None] = {}
    if entry and not isinstance(entry.value, dict):
        mistakes.append(Mistake(f'"samples" must hold named samples, as in "{EXAMPLE}".', entry.place))
    elif entry:
        for name, each in entry.value.items():
            samples[name] = None
            with mistakes.at(each.place):
                samples[name] = _declared(catalog, name, each, Path(each.place.file).parent, files)
    return samples
