"""The record of one trace: JavaScript statements, each naming one intermediate value."""

import json
import math
import re
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NoReturn

from metricviz.errors import Mistake, caller

#: Stands on both sides of a variable's name inside a string: there, the text depends on the data.
LIVE = "\0"
_VARIABLE = re.compile(r"\bv\d+\b")


@dataclass
class Tape:
    names: dict[str, str] = field(default_factory=dict)  # by expression, so nothing is computed twice
    refusal: Mistake | None = None  # kept, as numpy or the author's `except` may swallow it

    def name(self, expression: str) -> str:
        return self.names.setdefault(expression, f"v{len(self.names)}")

    def function(self, result: str) -> str:
        """A JavaScript function of the state `s`, without the statements that `result` does not need."""
        needed = set(_VARIABLE.findall(result))
        statements = []
        for expression, name in reversed(self.names.items()):
            if name in needed:
                needed.update(_VARIABLE.findall(expression))
                statements.append(f"const {name} = {expression};")
        return "(s) => {" + " ".join([*reversed(statements), f"return {result};"]) + "}"


current: ContextVar[Tape] = ContextVar("tape")


def refuse(what: str, instead: str) -> NoReturn:
    tape = current.get()
    tape.refusal = tape.refusal or Mistake(f"{what} cannot run in the page. {instead}", caller())
    raise tape.refusal


def number(value: float) -> str:
    text = repr(value).removesuffix(".0") if math.isfinite(value) else json.dumps(value)
    return f"({text})" if text.startswith("-") else text


def string(text: str) -> str:
    pieces = text.split(LIVE)
    return " + ".join(piece if i % 2 else json.dumps(piece) for i, piece in enumerate(pieces))
