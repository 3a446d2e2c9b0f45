"""Finds a project's mkdocs.yml, and its folders of sources."""

from pathlib import Path

from metricviz.plugin.settings import stated_settings

CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml")


def config_file(folder: Path) -> Path | None:
    return next((path for name in CONFIG_NAMES if (path := folder / name).is_file()), None)


def source_folders(file: Path) -> list[Path]:
    """Where the project of this mkdocs.yml keeps what its author writes."""
    settings = stated_settings(file)
    names = ["figures", "templates", settings.get("docs_dir", "docs")]
    if isinstance(theme := settings.get("theme"), dict):
        names.append(theme.get("custom_dir"))
    return [(file.parent / name).resolve() for name in names if isinstance(name, str)]
