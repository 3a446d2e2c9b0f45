"""Panels that are native HTML, not drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from metricviz.arrays import Array
from metricviz.marks.plot import Plot


@dataclass(frozen=True)
class Cell:
    text: str = ""
    _: KW_ONLY
    edit: str = ""  # the number in the sample's state that the reader can type here
    tag: str = ""  # small words above the number
    color: str = ""
    part: str = ""


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Mapping[str, Sequence[Cell]]
    _: KW_ONLY
    title: str = ""


@dataclass(frozen=True)
class Listing:
    """Metrics by name under headings, each with its working, its value and its sentence."""

    groups: Mapping[str, Sequence[str]]
    _: KW_ONLY
    hidden: Mapping[str, Array] = field(default_factory=dict)  # by metric, when to leave it out
    icon: Sequence[Sequence[str]] = ()  # a grid of part names, drawn small beside each metric
    title: str = ""


@dataclass(frozen=True)
class Question:
    """One round of a quiz. It is asked afresh whenever its sample changes."""

    prompt: str
    choices: Sequence[str]
    answer: Array  # the position of the right choice
    explanation: str
    _: KW_ONLY
    reveal: Sequence[Plot] = ()
    title: str = ""
