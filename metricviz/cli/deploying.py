"""`metricviz deploy`."""

import contextlib
import subprocess
from pathlib import Path

from mkdocs.commands.gh_deploy import gh_deploy

from metricviz.cli.building import build_site, configure, mkdocs_complaints
from metricviz.errors import Mistake


def _git(*args: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(["git", *args], capture_output=True, check=False)


def push(folder: Path) -> str:
    config = configure(folder)
    remote, branch = config.remote_name, config.remote_branch
    summary = build_site(config)
    with contextlib.chdir(folder):
        if _git("rev-parse").returncode:
            raise Mistake(f'{folder}: this is not a git repository. Run "git init", and add a remote.')
        if _git("remote", "get-url", remote).returncode:
            raise Mistake(f'{folder}: git has no remote "{remote}". Run "git remote add {remote} URL".')
        # Build on what is published now, and keep a domain that was set in GitHub's settings.
        _git("fetch", remote, f"+refs/heads/{branch}:refs/remotes/{remote}/{branch}")
        published, cname = _git("show", f"{remote}/{branch}:CNAME"), Path(config.site_dir, "CNAME")
        if published.returncode == 0 and not cname.exists():
            cname.write_bytes(published.stdout)
        with mkdocs_complaints(Path(config.config_file_path)):
            gh_deploy(config, ignore_version=True)
        if (
            _git("rev-parse", branch).stdout[:40] not in _git("ls-remote", remote, branch).stdout
            or _git("rev-parse", branch).returncode
        ):
            raise Mistake(f'{folder}: the push to "{remote}" failed. Check its URL and your access to it.')
    return f"{summary} Pushed it to {branch} on {remote}."
