"""The card that stands for a page where it is linked to: its title, its site and one panel."""

from metricviz.marks.plot import Plot
from metricviz.render.picture.figures import Shown, row_block
from metricviz.render.picture.lettering import Type
from metricviz.render.picture.sheet import Block, Sheet, element, moved, number

WIDTH, HEIGHT, MARGIN = 1200, 630, 60
TITLE, SITE = Type(76, weight=600, family="serif"), Type(30, "model", 600)
SMALLEST, LEADING = 40, 1.15
LARGEST = 1.9  # the most that a panel is enlarged


def _balanced(type: Type, words: str, width: float) -> list[str]:
    """In as few lines as can be, of much the same length."""
    lines, longest = type.wrap(words, width), max(map(type.width, words.split()))
    while (width := width - 10) >= longest and len(narrower := type.wrap(words, width)) == len(lines):
        lines = narrower
    return lines


def _title(sheet: Sheet, words: str, width: float, height: float) -> Block:
    """As large as fits, and cut short only at the smallest size."""
    for size in range(int(TITLE.size), SMALLEST - 1, -4):
        type, most = TITLE.but(size=size), int(height // (size * LEADING))
        lines = type.wrap(words, width)
        if len(lines) <= most and max(map(type.width, words.replace("-", "- ").split())) <= width:
            return sheet.lines(_balanced(type, words, width), type, leading=LEADING)
    rest = [type.cut(" ".join(lines[most - 1 :]), width)] if lines[most - 1 :] else []
    return sheet.lines(lines[: most - 1] + rest, type, leading=LEADING)


def _fitted(block: Block, x: float, y: float, width: float, height: float) -> str:
    """In the middle of that room."""
    scale = min(width / block.width, height / max(block.height, 1), LARGEST)
    x, y = x + (width - scale * block.width) / 2, y + (height - scale * block.height) / 2
    return element("g", block.svg, transform=f"translate({number(x)} {number(y)}) scale({scale:.4f})")


def card_block(sheet: Sheet, shown: Shown, title: str, site: str) -> Block:
    title, site, inner = TITLE.legible(title), SITE.legible(site), WIDTH - 2 * MARGIN
    site = "" if site == title else site
    beneath = shown.span != 1
    panel = row_block(sheet, [shown], [760 if beneath else 360 if isinstance(shown.panel, Plot) else 400])
    svg = element("rect", width=WIDTH, height=12, fill=sheet.hex("model"))
    if not title:
        svg += sheet.text(SITE.cut(site, inner), MARGIN, 56, SITE)
        top = 90 if site else 44
        svg += _fitted(panel, MARGIN, top, inner, HEIGHT - top - 32)
    elif beneath:
        words = _title(sheet, title, inner, 130)
        top = 82 if site else 48
        svg += sheet.text(SITE.cut(site, inner), MARGIN, 58, SITE) + moved(words.svg, MARGIN, top)
        top += round(words.height) + 12
        svg += _fitted(panel, MARGIN, top, inner, HEIGHT - top - 28)
    else:
        column = 510
        words = _title(sheet, title, column, 420)
        top = round((HEIGHT - words.height - 64 * bool(site)) / 2)
        svg += moved(words.svg, MARGIN, top)
        svg += sheet.text(SITE.cut(site, column), MARGIN, top + words.height + 46, SITE)
        svg += _fitted(panel, MARGIN + column + 40, 40, inner - column - 24, HEIGHT - 72)
    return Block(svg, WIDTH, HEIGHT)
