"""Where things are. It needs no Django, so that commands without a database start quickly."""

import hashlib
import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent


def assets() -> Path:
    """Fixtures, templates, static files and docs are beside this package in a checkout, and inside it in a wheel."""
    return PACKAGE.parent if (PACKAGE.parent / "manage.py").exists() else PACKAGE


def game_folders() -> list[Path]:
    extra = os.environ.get("MUSTER_FIXTURES", "").split(os.pathsep)
    return [assets() / "fixtures", *(Path(folder) for folder in extra if folder)]


def data_folder() -> Path:
    return Path(os.environ.get("MUSTER_DATA_DIR") or platformdirs.user_data_dir("muster", appauthor=False))


def backup_folder() -> Path:
    return Path(os.environ.get("MUSTER_BACKUP_DIR") or data_folder() / "backups").absolute()


def digest_of(*folders: Path) -> str:
    files = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]
