"""One named sample: numbers and columns that never change, and the limits on what may replace them."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from metricviz.define.kinds import MAX_ROWS, Kind, Limits
from metricviz.errors import Mistake, unknown

Values: TypeAlias = Mapping[str, Any]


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


@dataclass(frozen=True, eq=False)
class Sample:
    name: str
    kind: Kind
    state: Values
    settings: Values
    limits: Mapping[str, Limits]
    names: Mapping[str, str]  # a file's own words for its columns and classes
    own_data: bool
    original: "Sample | None" = None  # if it is an exercise's copy

    @property
    def values(self) -> dict[str, Any]:
        return {**self.settings, **self.state}

    @property
    def columns(self) -> list[str]:
        return [name for name, value in self.values.items() if np.ndim(value)]

    @property
    def in_data(self) -> list[str]:
        """What its source holds as data: its columns or, if it has none, its state as one row."""
        return self.columns or list(self.state)

    @cached_property
    def fingerprint(self) -> str:
        """Readers' links and stored samples hold this, so it must never change for the same data."""
        digest = hashlib.sha256(self.kind.name.encode())
        for name, value in self.state.items():
            digest.update(name.encode() + np.float32(value).tobytes())  # the last bits vary by machine
        return digest.hexdigest()[:12]

    def check(self, values: Values, limits: bool = True) -> None:
        lengths = {name: len(value) for name, value in values.items() if np.ndim(value)}
        if len(set(lengths.values())) > 1:
            raise Mistake(f"a sample's columns must be equally long, and these have lengths {lengths}.")
        if not all(1 <= length <= MAX_ROWS for length in lengths.values()):
            raise Mistake(f"a sample must have from 1 to {MAX_ROWS:,} rows.")
        own = self.values
        for name, value in values.items():
            if name not in own:
                raise unknown("column or setting", name, own)
            if np.ndim(value) != np.ndim(own[name]) or np.ndim(value) > 1:
                raise Mistake(f'"{name}" must be {"one column" if np.ndim(own[name]) else "one number"}.')
            if limits and not np.all(self.limits[name].allow(value)):
                raise Mistake(f'every value of "{name}" must be {self.limits[name]}.')
