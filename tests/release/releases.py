"""The released versions, and installing them from git history."""

import shutil
import subprocess
import sys

from tests.release.club import HERE, ROOT, checked
from tests.release.needs import missing

# Each release's commit, and a Python that it runs on.
RELEASES = {
    "1c326d0": "3.11",
    "7ba3342": "3.11",
}


def install(commit, folder):
    """Returns a venv with the release, and a folder for PYTHONPATH with games written for it."""
    source, venv, games = folder / "source", folder / "venv", folder / "games"
    if subprocess.run(["git", "-C", ROOT, "cat-file", "-e", commit]).returncode:
        missing(f"the git history, back to {commit}")
    python = subprocess.run([ROOT / ".ci/python", RELEASES[commit]], stdout=subprocess.PIPE)
    if python.returncode:
        missing(f"Python {RELEASES[commit]}")
    source.mkdir()
    checked("git", "-C", ROOT, "archive", "--output", folder / "source.tar", commit)
    checked("tar", "-xf", folder / "source.tar", "-C", source)
    slow_game = shutil.copytree(HERE / "slow-game", folder / "slow-game")  # building litters it
    uv = sys.executable, "-m", "uv"
    checked(*uv, "venv", "--python", python.stdout.strip(), venv)
    pip_install = *uv, "pip", "install", "--python", venv, "--compile-bytecode"
    checked(*pip_install, source)
    checked(*pip_install, "--no-deps", "--target", games, source / "docs/example-game", slow_game)
    return venv, games
