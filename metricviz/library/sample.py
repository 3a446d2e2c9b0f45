"""One named sample, and the way that a function's parameters find their values in it."""

import hashlib
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from metricviz.define.controls import Control
from metricviz.define.functions import Figure, Metric
from metricviz.define.kinds import MAX_ROWS, Kind, Limits
from metricviz.errors import Mistake, authors_code, place_of, unknown
from metricviz.library.catalog import Catalog

Values: TypeAlias = Mapping[str, Any]
#: For each parameter that a control drives, the key of its value in the sample.
Scope: TypeAlias = Mapping[str, str]


def frozen(values: Values) -> dict[str, Any]:
    """Everything is a float, as in the page, and no function can change a column for the others."""
    result = {}
    for name, value in values.items():
        try:
            array = np.array(value, float)
        except (TypeError, ValueError):
            raise Mistake(f'"{name}" must be a number or a list of numbers.') from None
        array.flags.writeable = False
        result[name] = array[()]
    return result


@lru_cache(maxsize=1024)
def _parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters


@dataclass(eq=False)
class Sample:
    catalog: Catalog
    name: str
    kind: Kind
    state: dict[str, Any]
    settings: dict[str, Any]
    names: Mapping[str, str]
    own_data: bool = False
    unread: Mapping[Path, list[str]] = field(default_factory=dict)  # its file's other columns
    limits: dict[str, Limits] = field(default_factory=dict)
    cache: dict[Any, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.limits = {name: Limits() for name in self.values} | dict(self.kind.limits)
        for control in self.kind.controls:
            if control.name:
                self._adopt(control, control.name, self.values.get(control.name))
        for metric in self.catalog.available(self.catalog.metrics, self.kind.name).values():
            self.scope(metric)
        for figure in self.catalog.available(self.catalog.figures, self.kind.name).values():
            self.scope(figure)
        self.check(self.values)
        digest = hashlib.sha256(self.kind.name.encode())
        for name, value in self.state.items():
            digest.update(name.encode() + np.float32(value).tobytes())  # the last bits vary by machine
        self.fingerprint = digest.hexdigest()[:12]

    @property
    def values(self) -> dict[str, Any]:
        return self.settings | self.state

    def check(self, values: Values, limits: bool = True) -> None:
        lengths = {name: len(value) for name, value in values.items() if np.ndim(value)}
        if len(set(lengths.values())) > 1:
            raise Mistake(f"a sample's columns must be equally long, and these have lengths {lengths}.")
        if not all(1 <= length <= MAX_ROWS for length in lengths.values()):
            raise Mistake(f"a sample must have from 1 to {MAX_ROWS:,} rows.")
        for name, value in values.items():
            if name not in self.values:
                raise unknown("column or setting", name, self.values)
            if np.ndim(value) != np.ndim(self.values[name]) or np.ndim(value) > 1:
                raise Mistake(
                    f'"{name}" must be {"one column" if np.ndim(self.values[name]) else "one number"}.'
                )
            if limits and not np.all(self.limits[name].allow(value)):
                raise Mistake(f'every value of "{name}" must be {self.limits[name]}.')

    def scale(self, control: Control) -> float:
        if control.scale and control.scale not in self.settings:
            raise unknown("setting", control.scale, self.settings)
        return float(self.settings[control.scale]) if control.scale else 1

    def _adopt(self, control: Control, key: str, default: Any) -> None:
        if default is None:
            raise Mistake(
                f'the control "{control.name}" needs a parameter or setting of that name, with a default.'
            )
        if key not in self.values:
            scale = self.scale(control)
            self.settings |= frozen({key: default * scale})
        else:
            scale = 1
        own = Limits(control.low * scale, control.high * scale, control.type != "slider")
        limits = self.limits[key] = self.kind.limits.get(key, own)
        if not limits.allow(self.values[key]):
            raise Mistake(f'"{control.name}" starts at {default}, and its control allows only {limits}.')

    def controls(self, owner: Metric | Figure) -> list[tuple[Metric | Figure, Control]]:
        """A figure has its metrics' controls as well as its own."""
        names = owner.metrics if isinstance(owner, Figure) else ()
        owners: list[Metric | Figure] = [*(self.catalog.metric(name, owner.kind) for name in names), owner]
        return [(each, control) for each in owners for control in each.controls]

    def scope(self, owner: Metric | Figure) -> Scope:
        scope = {}
        for holder, control in self.controls(owner):
            if control.name in self.values:
                scope[control.name] = control.name
            elif control.name:
                scope[control.name] = key = f"{holder.name}.{control.name}"
                if key not in self.settings:
                    parameter = _parameters(holder.function).get(control.name)
                    default = (
                        None if not parameter or parameter.default is parameter.empty else parameter.default
                    )
                    with authors_code(place_of(holder.function)):
                        self._adopt(control, key, default)
        return scope

    def bind(
        self, function: Callable[..., Any], kind: str, scope: Scope | None = None
    ) -> Callable[[Values], Any]:
        """Make a function of some kind's state into a function of this sample's values."""
        route = [self.catalog.kinds[name] for name in self.catalog.routes(self.kind.name)[kind]]
        steps = [(a.also[b.name], frozen(b.settings)) for a, b in pairwise(route)]
        names = {key: text for each in reversed(route) for key, text in each.names.items()} | dict(self.names)
        state = {
            *self.state,
            *(control.name for each in route for control in each.controls if control.type == "toggle"),
        }

        def bound(values: Values) -> Any:
            known, given = {**values, "names": names}, set(state)
            for convert, settings in steps:
                converted = call(convert, known, set(known))
                known = {**settings, **known, **converted}
                given |= set(converted)
            driven = {parameter: values[key] for parameter, key in (scope or {}).items()}
            return call(function, known | driven, given | set(driven))

        return bound


def call(function: Callable[..., Any], known: Values, given: set[str]) -> Any:
    """A parameter with a default keeps it, unless it is named in `given`."""
    arguments = {}
    for name, parameter in _parameters(function).items():
        if name in given or (parameter.default is parameter.empty and name in known):
            arguments[name] = known[name]
        elif parameter.default is parameter.empty:
            mistake = unknown("parameter", name, [key for key in known if "." not in key])
            raise Mistake(mistake.message, place_of(function))
    return function(**arguments)


def stock(catalog: Catalog, kind: str) -> Sample:
    if ("stock", kind) not in catalog.cache:
        definition = catalog.kinds[kind]
        with authors_code(place_of(definition.function)):
            state = definition.function()
            if not isinstance(state, Mapping):
                raise Mistake('a sample must return a dict, such as {"x": x, "y": y}.')
            sample = Sample(catalog, kind, definition, frozen(state), frozen(definition.settings), {})
        catalog.cache["stock", kind] = sample
    found: Sample = catalog.cache["stock", kind]
    return found
