"""Release 1, checked out and installed under .venv, to measure beside today's code."""

import subprocess
import sys
from functools import cache
from pathlib import Path

from harness.server import ROOT

COMMIT = "8e9dc48"


@cache
def checkout() -> Path:
    folder = ROOT / ".venv" / "release-1"
    if not (folder / "installed").exists():
        folder.mkdir(exist_ok=True)
        subprocess.run(
            ["tar", "-x"], input=subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT), cwd=folder, check=True
        )
        subprocess.run([sys.executable, "-m", "venv", "env"], cwd=folder, check=True)
        install = ["env/bin/pip", "install", "--quiet", "--constraint", "constraints.txt", "--editable", "."]
        subprocess.run(install, cwd=folder, check=True)
        (folder / "installed").touch()
    return folder
