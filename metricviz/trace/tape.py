"""What one trace keeps beside its nodes: the live parts of its texts, and what it could not do."""

from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NoReturn

from metricviz.errors import Mistake, caller
from metricviz.trace.graph import Node, constant, node

#: Stands on both sides of a number inside a string: there, the text depends on the data.
LIVE = "\0"


@dataclass
class Tape:
    texts: list[Node] = field(default_factory=list)
    refusal: Mistake | None = None  # kept, as numpy or the author's `except` may swallow it


current: ContextVar[Tape] = ContextVar("tape")


def refuse(what: str, instead: str) -> NoReturn:
    tape = current.get()
    tape.refusal = tape.refusal or Mistake(f"{what} cannot run in the page. {instead}", caller())
    raise tape.refusal


def as_string(text: Node) -> str:
    """A real string, which an f-string can hold."""
    texts = current.get().texts
    texts.append(text)
    return f"{LIVE}{len(texts) - 1}{LIVE}"


def from_string(string: str) -> Node:
    texts = current.get().texts
    pieces = enumerate(string.split(LIVE))
    parts = [texts[int(piece)] if i % 2 else constant(piece) for i, piece in pieces if piece]
    return node("join", *parts, type="U") if parts[1:] else (*parts, constant(""))[0]
