"""Copies the fonts and their licences from npm's packages into the theme. Run `npm ci` first."""

import shutil
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ROOT = Path(__file__).parent.parent
PACKAGES = ROOT / "node_modules" / "@fontsource"
ASSETS = ROOT / "templates" / "assets"
TEXT = {
    "source-serif-4": ["400-normal", "400-italic", "600-normal"],
    "source-sans-3": ["400-normal", "600-normal"],
}
#: Latin, Greek, their italics, and the signs that most formulas keep to.
COMMON_MATH = (
    "20-7E,A0,AC,AF,B1,B7,D7,F7,2C6,2C9,2DC,300-308,391-3C9,2009,200A,2016,2026,2032,203E,2061-2064,210E,211D,2192,"
    "2202,2208,220F,2211,2212,2217,221A,221D,221E,2223,2225,222B,223C,2248,2260,2264,2265,22C5,22EF,23DE,23DF,"
    "1D434-1D467,1D6FC-1D71B,1D7CF"
)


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
    font.save(folder / "stix-two-math-common.woff2")


if __name__ == "__main__":
    main()
