"""Cells as numbers and as classes. Nothing is guessed, and no row is dropped."""

import re
from collections import Counter
from collections.abc import Sequence

from metricviz.data.table import Column
from metricviz.errors import Mistake

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", "-", "?"}
BINARY = {"0": 0, "1": 1, "false": 0, "true": 1}


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:(?:[{group}'’\s]\d{{3}})+|(?:,\d\d)+,\d{{3}})"
    number = rf"(?P<whole>{whole})?(?:[{decimal}](?P<part>\d*))?(?P<power>[eE][-+]?\d+)?"
    money = r"(?:[$€£¥]\s?)?"
    return re.compile(rf"{money}(?P<sign>[-+−]|\()?{money}{number}\s?(?P<unit>[%$€£¥])?(?P<close>\))?")


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def parse(cell: str, decimal: str) -> float | None:
    match = _PATTERNS[decimal].fullmatch(cell)
    if not match or not (match["whole"] or match["part"]) or (match["sign"] == "(") != bool(match["close"]):
        return None
    whole = match["whole"] or "0"
    if decimal in whole:
        return None
    power = int((match["power"] or "e0")[1:9]) - 2 * (match["unit"] == "%")
    size = float(f"{whole if whole.isdigit() else re.sub(r'[^0-9]', '', whole)}.{match['part'] or 0}e{power}")
    return -size if match["sign"] in ("-", "−", "(") else size


def decimal_mark(columns: Sequence[Column], delimiter: str) -> str:
    """The first number that can be read only one way settles it for the whole file."""
    doubtful = None
    for column in columns:
        for i, cell in enumerate(column.cells):
            point, comma = parse(cell, "."), parse(cell, ",")
            if (point is None) != (comma is None):
                return "." if comma is None else ","
            if point != comma and not (delimiter == "," and "." in cell):
                advice = (
                    'Say which mark is the decimal one: decimal: "." or decimal: "," (--decimal in a report).'
                )
                doubtful = doubtful or column.mistake(
                    i, f'"{cell}" is ambiguous: {point:g} or {comma:g}. {advice}'
                )
    if doubtful:
        raise doubtful
    return "."


def missing(column: Column, index: int) -> Mistake:
    return column.mistake(index, "a value is missing. Fill it in, or remove the row.")


def numbers(column: Column, decimal: str) -> list[float]:
    result = []
    for i, cell in enumerate(column.cells):
        number = parse(cell, decimal)
        if number is None and cell.casefold() in MISSING:
            raise missing(column, i)
        if number is None:
            raise column.mistake(i, f'"{cell[:40]}" is not a number. Write it like 1234{decimal}5.')
        result.append(number)
    return result


def class_key(cell: str) -> str:
    """One spelling for each class: "1.0" and "1" are the same, as are "Yes" and "yes"."""
    return re.sub(r"^([-+]?\d+)[.,]0*$", r"\1", cell).casefold()


def classes(column: Column, positive: str | None) -> tuple[list[float], dict[str, str]]:
    """The column as 0 and 1, and the names of the two classes."""
    spelling = {cell: class_key(cell) for cell in dict.fromkeys(column.cells)}
    keys = [spelling[cell] for cell in column.cells]
    wanted = None if positive is None else class_key(positive.strip())
    counts = Counter(keys)
    for key in counts:
        if key in MISSING and not (key in ("none", "-") and wanted and len(counts) == 2):
            raise missing(column, keys.index(key))
    binary = (
        sum(counts[key] for key in BINARY) > len(keys) / 2
        and len({BINARY.get(key) for key in counts} - {None}) == 2
    )
    two = [key for key in counts if key in BINARY] if binary else [key for key, _ in counts.most_common(2)]
    shown = {key: column.cells[keys.index(key)] for key in two}
    if third := next((key for key in counts if key not in two), None):
        index, pair = keys.index(third), " and ".join(f'"{name}"' for name in shown.values())
        raise column.mistake(
            index, f'"{column.cells[index][:40]}" is a third class, beside {pair}. Keep to two.'
        )
    if all(key in BINARY for key in two) and (wanted is None or wanted in BINARY):
        is_positive = {key: BINARY[key] == BINARY[wanted or "1"] for key in two}
        shown = {key: key for key in two}
    elif wanted in two:
        is_positive = {key: key == wanted for key in two}
    else:
        cause = "say which class is positive" if positive is None else f'no case has the class "{positive}"'
        options = " or ".join(f'"{name}"' for name in shown.values())
        raise column.mistake(0, f"{cause}. Set positive: (--positive in a report) to {options}.")
    names = {"positive" if is_positive[key] else "negative": shown[key] for key in two}
    return [float(is_positive[key]) for key in keys], names
