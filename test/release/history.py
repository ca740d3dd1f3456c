"""The weights of earlier releases, from git history."""

import subprocess

from helpers import ROOT

RELEASES = {"0.1.0": "0ac12e6", "0.2.0": "8d0d8b4"}


def released_adapter(release, task, folder):
    folder.mkdir(parents=True)
    tree = f"{RELEASES[release]}:iglu_clarifier/weights/{task}"
    for name in _git("ls-tree", "--name-only", tree).decode().split():
        (folder / name).write_bytes(_git("show", f"{tree}/{name}"))
    return folder


def _git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT)
