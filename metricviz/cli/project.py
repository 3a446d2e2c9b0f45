"""Finds a project's mkdocs.yml, and reads it as its author wrote it."""

from pathlib import Path
from typing import Any

from mkdocs.exceptions import MkDocsException
from mkdocs.utils.yaml import yaml_load

CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml")


def config_file(folder: Path) -> Path | None:
    return next((path for name in CONFIG_NAMES if (path := folder / name).is_file()), None)


def stated_settings(file: Path) -> dict[str, Any]:
    """Without MkDocs' defaults and checks. A file that cannot be read states nothing."""
    try:
        with file.open("rb") as stream:
            settings = yaml_load(stream)
    except (MkDocsException, OSError, TypeError):
        return {}
    return settings if isinstance(settings, dict) else {}


def source_folders(file: Path) -> list[Path]:
    """Where the project of this mkdocs.yml keeps what its author writes."""
    settings = stated_settings(file)
    names = ["figures", "templates", settings.get("docs_dir", "docs")]
    if isinstance(theme := settings.get("theme"), dict):
        names.append(theme.get("custom_dir"))
    return [(file.parent / name).resolve() for name in names if isinstance(name, str)]
