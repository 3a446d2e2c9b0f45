"""A figure's panels in rows, as on a wide screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from metricviz.marks.panels import Listing, Question, Table
from metricviz.marks.plot import Plot
from metricviz.marks.scene import Panel, Scene
from metricviz.render.picture.axes import LEFT, gutter, room_for_names
from metricviz.render.picture.lettering import Type
from metricviz.render.picture.plots import aspect_of, plot_block
from metricviz.render.picture.readouts import Readout, head, listing_block
from metricviz.render.picture.sheet import Block, Sheet, moved, stacked
from metricviz.render.picture.tables import table_block, width_for

#: By the number of columns, the width of a figure in the theme.
WIDTHS = {1: 480, 2: 800, 3: 1088}
ACROSS, DOWN, MARGIN = 28, 18, 20
PROSE = Type(15)


@dataclass(frozen=True)
class Shown:
    """A panel, with the numbers that the page gives it."""

    panel: Panel
    scene: Scene
    span: int  # in columns, where 0 is a whole row
    readouts: Sequence[Readout] = ()
    groups: Sequence[tuple[str, Sequence[Readout]]] = ()  # of a listing

    @property
    def title(self) -> str:
        scene = self.scene["plots"][0] if isinstance(self.panel, Plot) else self.scene
        return str(scene["texts"]["title"])

    @property
    def name(self) -> str:
        names = self.title or ", ".join(each.name for each in self.readouts)
        return names or (self._axes if isinstance(self.panel, Plot) else "")

    @property
    def _axes(self) -> str:
        texts = self.scene["plots"][0]["texts"]
        return " against ".join(filter(None, (texts["y"], texts["x"])))

    @property
    def description(self) -> str:
        listed = [entry for _, entries in self.groups for entry in entries]
        told = (self.panel.description.strip() or self._axes) if isinstance(self.panel, Plot) else self.title
        sentences = [told, *(f"{each.name}: {each.value}" for each in (*self.readouts, *listed))]
        return " ".join(each + "." * (each[-1] not in ".?!") for each in sentences if each)


def _question(sheet: Sheet, question: Question, width: float) -> Block:
    """As it is asked, with nothing given away."""
    choices = [sheet.paragraph(f"• {each}", PROSE.but(color="model"), width) for each in question.choices]
    return stacked(sheet.paragraph(question.prompt, PROSE, width), Block(height=8), *choices)


def _body(sheet: Sheet, shown: Shown, width: float, left: int) -> Block:
    match shown.panel:
        case Plot() as plot:
            return plot_block(sheet, plot, shown.scene["plots"][0], width, shown.span > 1, left)
        case Table() as table:
            return table_block(sheet, table, shown.scene, width)
        case Listing():
            return listing_block(sheet, shown.groups, width)
        case Question() as question:
            return _question(sheet, question, width)


def _widened(shown: Shown, width: float) -> float:
    """A page has no more room for long names and large tables, but a picture has."""
    if isinstance(shown.panel, Plot):
        return width + room_for_names(shown.scene["plots"][0], width, aspect_of(shown.panel))
    return max(width, width_for(shown.panel, shown.scene)) if isinstance(shown.panel, Table) else width


def row_block(sheet: Sheet, row: Sequence[Shown], widths: Sequence[float]) -> Block:
    """Its plots start level, whatever stands above each, and leave the same room for their numbers."""
    widths = [_widened(each, width) for each, width in zip(row, widths, strict=True)]
    heads = [head(sheet, each.title, each.readouts, width) for each, width in zip(row, widths, strict=True)]
    plotted = [top.height for top, each in zip(heads, row, strict=True) if isinstance(each.panel, Plot)]
    scenes = [scene for each in row if isinstance(each.panel, Plot) for scene in each.scene["plots"]]
    left = max((gutter(each) for each in scenes if not each["y"]["names"]), default=LEFT)
    svg, x, height = "", 0.0, 0.0
    for shown, top, width in zip(row, heads, widths, strict=True):
        top = Block(top.svg, width, max(plotted)) if isinstance(shown.panel, Plot) else top
        block = stacked(top, _body(sheet, shown, width, left))
        svg += moved(block.svg, x, 0)
        x, height = x + width + ACROSS, max(height, block.height)
    return Block(svg, x - ACROSS, height)


def _rows(panels: Sequence[Shown], columns: int) -> list[list[Shown]]:
    rows: list[list[Shown]] = []
    free = 0
    for each in panels:
        span = each.span or columns
        if span > free:
            rows.append([])
            free = columns
        rows[-1].append(each)
        free -= span
    return rows


def _widths(row: Sequence[Shown], columns: int, whole: float) -> list[float]:
    if len(row) == 1 and row[0].span != 1:
        return [whole]
    column = (WIDTHS[columns] + ACROSS) / columns
    return [column * each.span - ACROSS for each in row]


def figure_block(sheet: Sheet, panels: Sequence[Shown], columns: int) -> Block:
    """With a margin all round."""
    whole = WIDTHS[3 if any(each.span == 0 for each in panels) else columns]
    rows = [row_block(sheet, row, _widths(row, columns, whole)) for row in _rows(panels, columns)]
    width = max(each.width for each in rows)
    centred = [
        Block(moved(each.svg, (width - each.width) / 2, 0), width, each.height + DOWN) for each in rows
    ]
    block = stacked(*centred)
    return Block(moved(block.svg, MARGIN, MARGIN - 6), width + 2 * MARGIN, block.height + MARGIN - 6)
