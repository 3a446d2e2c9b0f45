"""`metricviz export`: one page of a project, as one file."""

import io
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, get_files

from metricviz.cli.building import configure, warn
from metricviz.cli.complaints import mkdocs_complaints
from metricviz.cli.output import check_output, write_output
from metricviz.cli.project import config_file
from metricviz.errors import Mistake, Mistakes
from metricviz.markdown import front_matter
from metricviz.page.essay import anchors_in, page
from metricviz.page.project import Project
from metricviz.page.samples import DataFiles
from metricviz.page.standalone import one_file
from metricviz.plugin import settings
from metricviz.plugin.links import Links


def _configured(path: Path, folder: Path | None) -> MkDocsConfig:
    """A page outside a project, or outside its content, is a site of its own folder."""
    own: dict[str, Any] = {
        "theme": {"name": "metricviz"},
        "plugins": ["metricviz"],
        "use_directory_urls": False,
    }
    if folder:
        config = configure(folder, **own)
    else:
        config = load_config(
            io.StringIO("{}"), site_name=path.stem, docs_dir=str(Path(__file__).parent), **own
        )
    if not folder or not path.is_relative_to(config.docs_dir):
        config.docs_dir = str(path.parent)
    config.extra["standalone"] = True
    return config


def _files(config: MkDocsConfig, path: Path) -> tuple[Files, File]:
    docs = Path(config.docs_dir)
    readmes = [each for each in docs.rglob("README.md") if each.with_name("index.md").is_file()]
    spare = [each.with_name("index.md") if each == path else each for each in readmes]
    settings.exclude(config, [*settings.rivals(docs), *spare])
    files = get_files(config)
    file = files.get_file_from_path(path.relative_to(docs).as_posix())
    if file is None or file.inclusion.is_excluded():  # type: ignore[no-untyped-call]
        raise Mistake(f"{path.name}: mkdocs.yml leaves this page out. See its exclude_docs and draft_docs.")
    return files, file


def export_page(path: Path, output: Path) -> str:
    path = path.resolve()
    if path.suffix != ".md":
        raise Mistake(f"{path.name}: export takes a Markdown page, whose name ends in .md.")
    check_output(output, [path])
    folder = next((each for each in path.parents if config_file(each)), None)
    config, project, mistakes = _configured(path, folder), Project.at(folder), Mistakes()
    files, file = _files(config, path)
    stated = settings.stated_settings(Path(config.config_file_path or ""))
    links, data = (
        Links(files, config.site_url or "", True, settings.link_levels(stated), mistakes),
        DataFiles(),
    )
    text = front_matter.split(front_matter.read_text(path), str(path), mistakes)
    made = page(
        text, data.samples(text, project.catalog, mistakes), project, partial(links.resolve, file), mistakes
    )
    links.check_anchors({file.src_uri: anchors_in(made.html) | {made.meta["heading"].anchor}})
    mistakes.check()
    with mkdocs_complaints(path, Path(config.docs_dir)):
        html = one_file(made, project.templates, config, links.read)
    said = write_output(output, html, [path, *data.paths, *made.files, *links.embedded])
    warn(mistakes.warnings)
    return said
