"""Metrics in words and numbers: above a panel, and as the entries of a listing."""

from collections.abc import Sequence
from dataclasses import dataclass

from metricviz.render.picture.lettering import Type, tidy
from metricviz.render.picture.sheet import CENTRAL, Block, Sheet, element, flowed, moved, stacked

TITLE, VALUE = Type(16, weight=600), Type(21, "model", 600)
NAME, NUMBER = Type(15, weight=600), Type(15, "model", 600)
HEADING, SMALL = Type(14, "muted"), Type(13, "muted")
LINE = 28
NARROWEST = 245  # of a listing's group
GAP = 14
SQUARE = 9  # of an icon


@dataclass(frozen=True)
class Readout:
    name: str
    value: str
    why: str = ""  # it is undefined
    synonyms: str = ""
    working: str = ""
    icon: Sequence[Sequence[str]] = ()  # rows of "top", "bottom" or "", by each part's place in the fraction


def _title(sheet: Sheet, words: str, width: float) -> Block:
    lines = sheet.paragraph(words, TITLE, width)
    spare = LINE - TITLE.size * 1.3
    return Block(moved(lines.svg, 0, spare / 2), lines.width, lines.height + spare) if lines.svg else Block()


def _readout(sheet: Sheet, readout: Readout, width: float) -> Block:
    rise = CENTRAL * (VALUE.size - TITLE.size)  # to share the name's baseline
    words = VALUE.cut(readout.value, width)
    value = Block(sheet.text(words, 0, LINE / 2 - rise, VALUE), VALUE.width(words), LINE)
    why = sheet.paragraph(readout.why, SMALL, width)
    aside = [Block(moved(why.svg, 0, 6.5), why.width, why.height + 8)] if why.svg else []
    return flowed([_title(sheet, readout.name, width), value, *aside], width, 8)


def head(sheet: Sheet, title: str, readouts: Sequence[Readout], width: float) -> Block:
    return stacked(_title(sheet, title, width), *(_readout(sheet, each, width) for each in readouts))


def _icon(sheet: Sheet, rows: Sequence[Sequence[str]]) -> Block:
    looks = {
        "top": sheet.paint("fill", "ink"),
        "bottom": {"fill": "none", "stroke-width": "1.5", **sheet.paint("stroke", "ink")},
        "": sheet.paint("fill", "grid"),
    }
    squares, step = "", SQUARE + 1
    for i, row in enumerate(rows):
        for j, place in enumerate(row):
            inset = 0.75 * (place == "bottom")
            corner, side = {"x": j * step + inset, "y": i * step + inset}, SQUARE - 2 * inset
            squares += element("rect", **corner, width=side, height=side, **looks[place])
    return Block(squares, step * max(map(len, rows), default=0), step * len(rows))


def _called(sheet: Sheet, entry: Readout, width: float) -> Block:
    """Its synonyms run on from its name."""
    name, blocks = sheet.paragraph(entry.name, NAME, width), []
    if entry.synonyms:
        room = width - name.width - 4
        fits = SMALL.width(entry.synonyms.split()[0]) <= room
        first = SMALL.wrap(entry.synonyms, room)[0] if fits else ""
        beside = sheet.text(first, name.width + 4, 10.4, SMALL)
        name = Block(name.svg + beside, width, name.height)
        blocks.append(sheet.paragraph(tidy(entry.synonyms).removeprefix(first), SMALL, width))
    return stacked(name, *blocks)


def _entry(sheet: Sheet, entry: Readout, width: float, indent: float, padding: float) -> Block:
    icon, value = _icon(sheet, entry.icon), NUMBER.cut(entry.value, width / 3)
    room = width - indent - NUMBER.width(value) - 12
    words = stacked(
        _called(sheet, entry, room),
        sheet.paragraph(entry.working, SMALL.but(color="ink"), width - indent - 4),
        sheet.paragraph(entry.why, SMALL, width - indent - 4),
    )
    number = sheet.text(value, width - 4, NAME.size * 0.65, NUMBER, "end")
    svg = moved(icon.svg, 4, 3) + moved(words.svg, indent, 0) + number
    return Block(moved(svg, 0, padding), width, max(words.height, icon.height) + 2 * padding)


def _group(sheet: Sheet, heading: str, entries: Sequence[Readout], width: float, padding: float) -> Block:
    across = max((len(row) for entry in entries for row in entry.icon), default=0)
    indent = 4 + across * (SQUARE + 1) + 6 * bool(across)
    blocks = [_entry(sheet, each, width, indent, padding) for each in entries]
    if heading:
        words = sheet.paragraph(heading, HEADING, width - 8)
        rule = element(
            "rect", y=words.height + 3, width=float(width), height=1, **sheet.paint("fill", "line")
        )
        blocks.insert(0, Block(moved(words.svg, 4, 0) + rule, width, words.height + 4))
    return stacked(*blocks, Block(height=4))


def listing_block(sheet: Sheet, groups: Sequence[tuple[str, Sequence[Readout]]], width: float) -> Block:
    columns = max(1, min(len(groups), int((width + GAP) // (NARROWEST + GAP))))
    each, padding = (width + GAP) / columns - GAP - 0.01, 5 if groups[1:] else 9
    return flowed([_group(sheet, heading, entries, each, padding) for heading, entries in groups], width, GAP)
