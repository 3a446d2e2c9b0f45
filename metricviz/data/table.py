"""The header and the rows of a delimited text file, as text."""

import csv
import io
import itertools
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from bs4.dammit import UnicodeDammit

from metricviz.define.kinds import MAX_ROWS
from metricviz.errors import Mistake, Place, unknown

MAX_BYTES = 256 * 2**20
#: In order of preference: a comma or a space is also found inside the cells of the others.
DELIMITERS = "\t;|, "
PREAMBLE = 50  # the header is among the first so many rows
_SUMMARY = re.compile(r"(grand |sub)?totals?:?|sum|mean|average", re.IGNORECASE)

Row = tuple[int, list[str]]  # the line that it starts on, and its cells


def simplified(header: str) -> str:
    return re.sub(r"[\s_.-]+", "", header.casefold())


@dataclass(frozen=True)
class Column:
    file: str
    header: str
    cells: list[str]
    lines: list[int]

    def mistake(self, index: int, cause: str) -> Mistake:
        line = self.lines[index]
        return Mistake(f'row {line}, column "{self.header}": {cause}', Place(self.file, line))


@dataclass(frozen=True)
class Table:
    place: Place  # of the header
    delimiter: str
    headers: list[str]
    rows: list[Row]

    def column(self, name: str) -> Column:
        found = [i for i, header in enumerate(self.headers) if header == name.strip()]
        found = found or [
            i for i, header in enumerate(self.headers) if simplified(header) == simplified(name)
        ]
        if not found:
            raise Mistake(f"{self.place}: {unknown('column', name, filter(None, self.headers)).message}")
        if len(found) > 1:
            raise Mistake(f'{len(found)} columns are called "{name}". Rename all but one.', self.place)
        cells = [cells[found[0]].strip() if found[0] < len(cells) else "" for _, cells in self.rows]
        return Column(self.place.file, self.headers[found[0]], cells, [line for line, _ in self.rows])


def _rows(text: str, delimiter: str, file: str, strict: bool) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if strict and reader.line_num - done > 1 and _swallowed(cells, delimiter):
                raise csv.Error("a quotation mark is not closed")
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                yield done + 1, cells
            done = reader.line_num
    except csv.Error as error:
        if strict:
            raise Mistake(
                f"row {done + 1}: {error}. Check the quotes in this row.", Place(file, done + 1)
            ) from None


def _swallowed(cells: list[str], delimiter: str) -> bool:
    """Whether a cell's later lines are as wide as whole rows, as they are after a stray quote."""
    later = (line for cell in cells for line in cell.splitlines()[1:])
    return any(line.count(delimiter) >= max(len(cells) - 1, 1) and re.search(r"\d", line) for line in later)


def _find_header(text: str, file: str, expected: Collection[str]) -> tuple[str, int]:
    """The delimiter and the header's line: where most expected names are, or else the first full row."""
    wanted = set(map(simplified, expected))
    candidates = []
    for preference, delimiter in enumerate(DELIMITERS):
        rows = list(itertools.islice(_rows(text[: 2**20], delimiter, file, strict=False), PREAMBLE))
        widths = sorted(len(cells) for _, cells in rows)
        for line, cells in rows:
            usual = widths[len(widths) // 2]
            full = len(cells) >= max(usual - 1, 2) and usual > 1
            named = len(wanted & set(map(simplified, cells)))
            candidates.append(
                ((min(named, 2) * (delimiter != " " or named > 1), full, -preference, -line), delimiter)
            )
    if not candidates:
        raise Mistake("this file is empty. It needs a header and at least one row.", Place(file))
    (*_, line), delimiter = max(candidates)
    return delimiter, -line


def read(path: Path, expected: Collection[str]) -> Table:
    """`expected` are names that the header may hold. They tell it from a title above it."""
    file = str(path)
    if not path.is_file():
        raise Mistake(f'there is no data file "{path.name}" in {path.parent}. Check its name and folder.')
    if path.stat().st_size > MAX_BYTES:
        limit = f"{MAX_BYTES >> 20} MB and {MAX_ROWS:,} rows"
        raise Mistake(
            f"this file is past the limit of {limit}. Keep only the columns and rows you need.", Place(file)
        )
    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise Mistake('this is not a text file. In a spreadsheet, save it as "CSV UTF-8".', Place(file))
    delimiter, header_line = _find_header(text, file, expected)
    below = itertools.dropwhile(lambda row: row[0] < header_line, _rows(text, delimiter, file, strict=True))
    headers = [" ".join(cell.split()) for cell in next(below)[1]]
    rows = list(itertools.islice(below, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise Mistake(
            f"more than {MAX_ROWS:,} rows, which is the limit. Take a random sample.",
            Place(file, rows[-1][0]),
        )
    if not rows:
        raise Mistake("there are no rows under this header. Add at least one.", Place(file, header_line))
    if all(len(cells) == len(headers) + 1 and cells[0] == str(i) for i, (_, cells) in enumerate(rows, 1)):
        headers.insert(0, "")  # R's write.table gives the row numbers no header
    for line, cells in rows:
        if len(cells) > len(headers):
            cause = f"{len(cells)} cells under {len(headers)} headers"
            remedy = f'Name every column, and quote cells that hold "{delimiter}".'
            raise Mistake(f"row {line} has {cause}. {remedy}", Place(file, line))
    line, cells = rows[-1]
    if _SUMMARY.fullmatch(cells[0].strip()) and not any(
        _SUMMARY.fullmatch(row[0].strip()) for _, row in rows[-9:-1]
    ):
        raise Mistake(
            f'row {line} looks like a summary ("{cells[0]}"), not a case. Remove it.', Place(file, line)
        )
    return Table(Place(file, header_line), delimiter, headers, rows)
