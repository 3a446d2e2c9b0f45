"""A temporary folder that no message names."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from metricviz.errors import BuildError, Mistake, Place

Told = TypeVar("Told", bound=Mistake)


def shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


@dataclass(frozen=True)
class Scratch:
    folder: Path
    stands_for: Path  # what the author knows, and messages name instead

    def reword(self, mistake: Told) -> Told:
        name = shown(self.stands_for)
        message = re.sub(rf"{re.escape(str(self.folder))}[^\s:'\"]*", lambda _: name, mistake.message)
        if mistake.place and Path(mistake.place.file).is_relative_to(self.folder):
            return type(mistake)(message, Place(str(self.stands_for)))
        return type(mistake)(message, mistake.place)


@contextmanager
def scratch_for(path: Path) -> Iterator[Scratch]:
    with tempfile.TemporaryDirectory(prefix="metricviz-") as folder:
        scratch = Scratch(Path(folder).resolve(), path)
        try:
            yield scratch
        except Mistake as mistake:
            raise scratch.reword(mistake) from mistake.__cause__
        except BuildError as error:
            raise BuildError(map(scratch.reword, error.mistakes)) from None
        except OSError as error:
            cause = Mistake(f"{error.filename or scratch.folder}: {error.strerror or error}.")
            raise scratch.reword(cause) from error
