"""The file that `-o` names: what it may replace, and how it is written."""

from collections.abc import Iterable
from pathlib import Path

from metricviz.cli.project import config_file, source_folders
from metricviz.errors import Mistake
from metricviz.page.saving import is_ours, reason_to_keep, write_page


def _is_source(path: Path) -> bool:
    for file in filter(None, map(config_file, path.parents)):
        if any(path.is_relative_to(folder) for folder in source_folders(file)):
            return True
    return False


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    """It may replace an earlier export or report, or HTML that is no project's source."""
    if not output.is_file():
        return
    target = output.resolve()
    if any(path.exists() and path.samefile(target) for path in inputs):
        cause = "a file that it is made from"
    elif reason := reason_to_keep(target):
        cause = reason
    elif not is_ours(target) and _is_source(target):
        cause = "one of a project's own files"
    else:
        return
    raise Mistake(f"{output}: this would overwrite {cause}. Give -o another name.")


def write_output(output: Path, html: str, inputs: Iterable[Path]) -> str:
    check_output(output, inputs)
    try:
        size = write_page(output, html)
    except OSError as error:
        raise Mistake(f"{output}: cannot write it ({error.strerror}). Nothing was replaced.") from error
    return f"Wrote {output} ({size / 1e6:.1f} MB)."
