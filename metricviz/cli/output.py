"""The file that `-o` names: what it may replace, and how it is written."""

import contextlib
import os
import shutil
import uuid
from collections.abc import Iterable
from pathlib import Path

from metricviz.cli.project import config_file, source_folders
from metricviz.errors import Mistake

SIGNATURE = b"<!-- Written by metricviz -->\n"
_INLINED_THEME = (b"--mv-ink", b'url("data:font/woff2;base64,')  # version 0.1.0 signed nothing


def _is_ours(path: Path) -> bool:
    with path.open("rb") as stream:
        start = stream.read(1024)
        if b"<" not in start:
            return not start
        content = start + stream.read()
    return content.endswith(SIGNATURE) or all(sign in content for sign in _INLINED_THEME)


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
    elif not os.access(target, os.W_OK):
        cause = "a read-only file"
    elif _is_ours(target):
        return
    elif target.suffix.lower() not in (".html", ".htm"):
        cause = "a file that is not HTML"
    elif _is_source(target):
        cause = "one of a project's own files"
    else:
        return
    raise Mistake(f"{output}: this would overwrite {cause}. Give -o another name.")


def _write_beside_and_rename(target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    beside = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with beside.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())  # some file systems only now say that they are full
        if target.exists():
            shutil.copymode(target, beside)
        beside.replace(target)
    finally:
        with contextlib.suppress(OSError):
            beside.unlink()


def write_output(output: Path, html: str, inputs: Iterable[Path]) -> str:
    check_output(output, inputs)
    content = html.encode() + SIGNATURE
    try:
        if output.is_char_device() or output.is_fifo():  # such as /dev/stdout
            output.write_bytes(content)
        else:
            _write_beside_and_rename(output.resolve(), content)
    except OSError as error:
        raise Mistake(f"{output}: cannot write it ({error.strerror}). Nothing was replaced.") from error
    return f"Wrote {output} ({len(content) / 1e6:.1f} MB)."
