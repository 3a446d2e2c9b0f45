"""Makes a sample of some kind: its stock one, or one from an author's values."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from metricviz.arrays import quietly
from metricviz.data.sample import Sample, Values, frozen
from metricviz.define.calling import call, default_of
from metricviz.define.catalog import Catalog
from metricviz.define.controls import Control
from metricviz.define.functions import Figure, Metric
from metricviz.define.kinds import Kind, Limits
from metricviz.errors import Mistake, authors_code, place_of


def _make(
    catalog: Catalog,
    name: str,
    kind: Kind,
    settings: Values,
    state: Values,
    names: Mapping[str, str],
    own_data: bool,
) -> Sample:
    """Each control of the kind, its metrics and its figures brings its limits, and a setting if need be."""
    values = {**settings, **state}
    limits = {key: kind.limits.get(key, Limits()) for key in values}

    def adopt(control: Control, key: str, default: float | None) -> None:
        if default is None:
            raise Mistake(
                f'the control "{control.name}" needs a parameter or setting of that name, with a default.'
            )
        scale = 1 if key == control.name else catalog.scale(control, kind.name, values)
        values.setdefault(key, np.float64(default * scale))
        own = Limits(control.low * scale, control.high * scale, control.type in ("toggle", "choice"))
        limits[key] = kind.limits.get(key, own)
        if not limits[key].allow(values[key]):
            raise Mistake(
                f'"{control.name}" starts at {values[key]:g}, and its control allows only {limits[key]}.'
            )

    for control in kind.controls:
        if control.name:
            adopt(control, control.name, values.get(control.name))
    metrics, panels = (
        catalog.available(catalog.metrics, kind.name),
        catalog.available(catalog.panels, kind.name),
    )
    owners: list[Metric | Figure] = [*metrics.values(), *panels.values()]
    for holder, control in (pair for owner in owners for pair in catalog.controls(owner)):
        key = control.key(holder.name, values)
        if control.name and key != control.name:
            with authors_code(place_of(holder.function)):
                adopt(control, key, default_of(holder.function, control.name))
    settings = {key: value for key, value in values.items() if key not in state}
    sample = Sample(name, kind, state, settings, limits, names, own_data)
    sample.check(values)
    return sample


@lru_cache(maxsize=256)
def stock(catalog: Catalog, name: str) -> Sample:
    kind = catalog.kinds[name]
    with authors_code(place_of(kind.function)):
        state = kind.function()
        if not isinstance(state, Mapping):
            raise Mistake('a sample must return a dict, such as {"x": x, "y": y}.')
        return _make(catalog, name, kind, frozen(kind.settings), frozen(state), {}, own_data=False)


def sample_of(
    catalog: Catalog, kind: str, name: str, given: Values, names: Mapping[str, str] | None = None
) -> Sample:
    """What is not given is as in the stock sample, or as the kind's `fit` makes it for this data."""
    base, given = stock(catalog, kind), frozen(given)
    values = {**frozen(base.kind.settings), **base.state, **given}
    base.check(
        {key: value for key, value in values.items() if "." not in key}
    )  # sliders are yet to be scaled
    if base.kind.fit and not base.state.keys().isdisjoint(given):
        with authors_code(place_of(base.kind.fit)), quietly():
            values |= frozen(call(base.kind.fit, values, set(base.state))) | given
    state = {key: values.pop(key) for key in base.state}
    own_data = any(map(np.ndim, given.values()))
    return _make(catalog, name, base.kind, values, state, names or {}, own_data)
