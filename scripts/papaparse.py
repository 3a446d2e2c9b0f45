"""Copies Papa Parse from npm's package into the client, under its licence. Run `npm ci` first."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "node_modules" / "papaparse"
TARGET = ROOT / "metricviz" / "client" / "vendor" / "papaparse.min.js"


def main() -> None:
    """The licence goes inside the script, so that an exported page carries it too."""
    licence, script = ((PACKAGE / name).read_text("utf-8") for name in ("LICENSE", "papaparse.min.js"))
    TARGET.write_text(f"/*\n{licence}*/\n{script}\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main()
