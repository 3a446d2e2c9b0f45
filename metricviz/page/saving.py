"""Writes a page to one file, so that nothing is lost: not another kind of file, nor the old page."""

import contextlib
import os
import shutil
import uuid
from pathlib import Path

SIGNATURE = b"<!-- Written by metricviz -->\n"
_INLINED_THEME = (b"--mv-ink", b'url("data:font/woff2;base64,')  # version 0.1.0 signed nothing


def is_ours(path: Path) -> bool:
    with path.open("rb") as stream:
        start = stream.read(1024)
        if b"<" not in start:
            return not start
        content = start + stream.read()
    return content.endswith(SIGNATURE) or all(sign in content for sign in _INLINED_THEME)


def reason_to_keep(file: Path) -> str | None:
    """What this existing file is, if no page may replace it."""
    if not os.access(file, os.W_OK):
        return "a read-only file"
    if file.suffix.lower() not in (".html", ".htm") and not is_ours(file):
        return "a file that is not HTML"
    return None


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


def write_page(output: Path, html: str) -> int:
    """Gives the number of bytes."""
    content = html.encode() + SIGNATURE
    if output.is_char_device() or output.is_fifo():  # such as /dev/stdout
        output.write_bytes(content)
    else:
        _write_beside_and_rename(output.resolve(), content)
    return len(content)
