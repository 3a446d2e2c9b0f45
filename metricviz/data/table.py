"""The header of a delimited text file, and the columns in use, as text."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from metricviz.data import header, summaries
from metricviz.data.cells import is_number
from metricviz.data.dialect import Dialect, Row
from metricviz.data.header import PREAMBLE, simplified
from metricviz.data.rows import cells_of
from metricviz.data.source import EMPTY, Source, opened
from metricviz.define.kinds import MAX_ROWS
from metricviz.errors import Mistake, Place, unknown


@dataclass(frozen=True)
class Column:
    file: str
    header: str
    cells: list[str]
    lines: list[int]

    def mistake(self, index: int, cause: str) -> Mistake:
        line = self.lines[index]
        return Mistake(f'row {line}, column "{self.header}": {cause}', Place(self.file, line))


@dataclass
class Table:
    place: Place  # of the header
    source: Source
    dialect: Dialect
    headers: list[str]
    rows: list[int] = field(default_factory=list)  # the line that each starts on
    labels: dict[int, str] = field(default_factory=dict)  # of the rows that are named like summaries
    held: dict[int, list[str]] = field(default_factory=dict)  # the cells of the columns in use, by position

    def column(self, name: str) -> Column:
        """A column that was not expected costs another pass through the file."""
        found = [i for i, each in enumerate(self.headers) if each == name.strip()]
        found = found or [i for i, each in enumerate(self.headers) if simplified(each) == simplified(name)]
        if not found:
            raise Mistake(f"{self.place}: {unknown('column', name, filter(None, self.headers)).message}")
        if len(found) > 1:
            raise Mistake(f'{len(found)} columns are called "{name}". Rename all but one.', self.place)
        if found[0] not in self.held:
            self.scan([*self.held, found[0]])
        return Column(self.place.file, self.headers[found[0]], self.held[found[0]], self.rows)

    def refuse_summaries(self, columns: list[Column]) -> None:
        index = summaries.first_summary(self.labels, [column.cells for column in columns])
        if index is not None:
            line, label = self.rows[index], self.labels[index]
            named = f'"{label}"' if label else "the sum of the rows above"
            cause = (
                f"row {line} looks like a summary ({named}), not a case. Remove it, or rename a real case."
            )
            raise Mistake(cause, Place(self.place.file, line))

    def scan(self, positions: Collection[int]) -> None:
        """Check every row, and keep the cells at these positions."""
        self.rows, self.labels, self.held = [], {}, {position: [] for position in positions}
        rows = _rows_from(self.place.line, self.source, self.dialect)
        top, width = next(rows), len(self.headers)
        label_positions: set[int] = {0}
        cells = [""]
        for index, row in enumerate(islice(rows, MAX_ROWS)):
            cells = row.cells
            if len(cells) != width or len(row.text) > 1 or not cells[-1]:
                cells = cells_of(row, top, self.dialect, width, self.place.file)
            if index < 2:
                label_positions |= _label_positions(cells[:width])
            for position in label_positions:
                if summaries.is_label(cells[position]):
                    self.labels[index] = cells[position].strip()
            for position, column in self.held.items():
                column.append(cells[position].strip())
            self.rows.append(row.line)
        if beyond := next(rows, None):
            cause = f"more than {MAX_ROWS:,} rows, which is the limit. Take a random sample."
            raise Mistake(cause, Place(self.place.file, beyond.line))
        if not cells[0].strip() or len(self.rows) > 5:  # totals often go without a name
            self.labels.setdefault(len(self.rows) - 1, "")


def _label_positions(cells: list[str]) -> set[int]:
    """Where a summary might have its name: at either end of the row, or in a column of words."""
    return {i for i, cell in enumerate(cells) if i < 3 or i == len(cells) - 1 or not is_number(cell)}


def _rows_from(line: int, source: Source, dialect: Dialect) -> Iterator[Row]:
    return dialect.rows(islice(source.lines(), line - 1, None), line)


def read(path: Path, expected: Collection[str]) -> Table:
    """`expected` are names that the header may hold. They tell it from a title, and are kept."""
    source = opened(path)
    wanted = set(map(simplified, expected))
    found = header.find(list(islice(source.lines(), 4 * PREAMBLE)), wanted)
    if not found:
        raise Mistake(EMPTY, Place(str(path)))
    dialect, line = found
    place = Place(str(path), line)
    top, *first_rows = islice(_rows_from(line, source, dialect), PREAMBLE)
    if len(top.text) > 1 or not top.cells:
        cells_of(top, top, dialect, len(top.cells), place.file)
    if not first_rows:
        raise Mistake("there are no rows under this header. Add at least one.", place)
    headers = header.names(top, first_rows, dialect, wanted)
    if header.is_missing(headers):
        raise Mistake("this file has no header. Add a first row that names the columns.", place)
    table = Table(place, source, dialect, headers)
    table.scan([i for i, name in enumerate(headers) if simplified(name) in wanted])
    if header.continues(headers, first_rows):
        line = first_rows[0].line
        cause = f"row {line} looks like a second row of headers, not a case. Keep one row of headers."
        raise Mistake(cause, Place(place.file, line))
    return table
