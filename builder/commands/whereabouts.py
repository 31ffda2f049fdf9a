"""Which database a command is about, so that none works on the wrong one unnoticed."""

import os
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from builder import environment, paths

IN_USE = "database-in-use"  # A file in the data folder, which names the database that the site last ran on.
CHECK = "Check MUSTER_DATA_DIR and DATABASE_URL."


def config() -> dict[str, str]:
    """Found without the settings, which would make the data folder."""
    try:
        return environment.database(paths.data_folder())
    except ImproperlyConfigured as error:
        raise OSError(str(error)) from None


def sqlite_file() -> Path | None:
    return Path(config()["NAME"]) if config()["ENGINE"].endswith("sqlite3") else None


def size_of(file: Path) -> int:
    return file.stat().st_size if file.is_file() else 0


def in_words() -> str:
    """With no password."""
    if file := sqlite_file():
        return f"the SQLite file {file.resolve()}"
    port = f":{config()['PORT']}" if config().get("PORT") else ""
    return f"the PostgreSQL database {config()['NAME']} at {config().get('HOST') or 'this machine'}{port}"


def note_in_use() -> None:
    """Only a database that DATABASE_URL names can be forgotten."""
    note = paths.data_folder() / IN_USE
    if os.environ.get("DATABASE_URL") and sqlite_file() != paths.data_folder() / environment.SQLITE_FILE:
        note.write_text(in_words(), encoding="utf-8")
    else:
        note.unlink(missing_ok=True)


def moved_to() -> str:
    """Where the site went, if this command would use the SQLite file that it left behind."""
    note = paths.data_folder() / IN_USE
    return note.read_text(encoding="utf-8") if note.is_file() and not os.environ.get("DATABASE_URL") else ""


def check_not_moved() -> None:
    if elsewhere := moved_to():
        way_back = f"DATABASE_URL=sqlite:///{paths.data_folder().resolve() / environment.SQLITE_FILE}"
        raise OSError(
            f"this site has moved to {elsewhere}. Set DATABASE_URL to that; for the old file, set {way_back}."
        )


def check_site_exists(consequence: str) -> None:
    check_not_moved()
    if (file := sqlite_file()) and not size_of(file):
        raise OSError(f"{file} does not exist or is empty, so {consequence}. {CHECK}")


def give_to_the_service() -> None:
    """What root makes in a service's data folder is closed to that service."""
    folder = paths.data_folder()
    if not (hasattr(os, "geteuid") and os.geteuid() == 0 and folder.is_dir()):
        return
    file = sqlite_file()
    ours = [folder / "secret-key", folder / IN_USE, *folder.glob("before-restore-*")]
    ours += [folder / "backups", *folder.glob("backups/*.backup")]
    for path in [*ours, *(file.parent.glob(f"{file.name}*") if file else ())]:
        above = path.parent.stat()
        if path.exists() and path.lstat().st_uid == 0 != above.st_uid:
            os.chown(path, above.st_uid, above.st_gid, follow_symlinks=False)
