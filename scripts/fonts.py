"""Copies the fonts and their licences from npm's packages into the theme. Run `npm ci` first."""

import shutil
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from metricviz.markdown.math_font import COMMON_MATH

ROOT = Path(__file__).parent.parent
PACKAGES = ROOT / "node_modules" / "@fontsource"
ASSETS = ROOT / "templates" / "assets"
TEXT = {
    "source-serif-4": ["400-normal", "400-italic", "600-normal"],
    "source-sans-3": ["400-normal", "600-normal"],
}


def mend_right_arrow(font: TTFont) -> None:
    """Its head declares its overlap with the shaft at the wrong end, so Chromium will not stretch it."""
    variants = font["MATH"].table.MathVariants
    index = variants.HorizGlyphCoverage.glyphs.index(font.getBestCmap()[ord("→")])
    head = variants.HorizGlyphConstruction[index].GlyphAssembly.PartRecords[-1]
    head.StartConnectorLength, head.EndConnectorLength = head.EndConnectorLength, 0


def main() -> None:
    for family, faces in TEXT.items():
        shutil.copyfile(PACKAGES / family / "LICENSE", ASSETS / "fonts" / f"{family}.LICENSE.txt")
        for face in faces:
            target = ASSETS / "fonts" / f"{family}-{face.removesuffix('-normal')}.woff2"
            shutil.copyfile(PACKAGES / family / "files" / f"{family}-latin-{face}.woff2", target)

    math, folder = PACKAGES / "stix-two-math", ASSETS / "metricviz"
    shutil.copyfile(math / "LICENSE", folder / "stix-two-math.LICENSE.txt")
    shutil.copyfile(math / "files" / "stix-two-math-latin-400-normal.woff2", folder / "stix-two-math.woff2")
    font = TTFont(folder / "stix-two-math.woff2", recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(hinting=False, layout_features=["dtls", "flac"]))
    subsetter.populate(unicodes=subset.parse_unicodes(COMMON_MATH))
    subsetter.subset(font)
    mend_right_arrow(font)
    font.save(folder / "stix-two-math-common.woff2")


if __name__ == "__main__":
    main()
