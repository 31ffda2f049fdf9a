"""The backups that a site makes by itself: one a day, and one before its database is migrated."""

import shutil
import sys
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.timesince import timesince

from builder.backups.backup import as_it_stands, holds_data, write_backup

DAYS_KEPT, WEEKS_KEPT, UPGRADES_KEPT = 7, 5, 3
SMALL = 10_000_000  # Bytes. Such a backup takes a few seconds.


def newest_first(pattern: str = "*.backup") -> list[Path]:
    return sorted(settings.BACKUP_DIR.glob(pattern), key=lambda file: file.stat().st_mtime, reverse=True)


def made_at(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC)


def in_words() -> str:
    files = newest_first()
    age = "There is none yet."
    if files:
        age = f"The newest is {timesince(made_at(files[0]))} old, and has {files[0].stat().st_size:,} bytes."
    return f"Backups are made daily in {settings.BACKUP_DIR}. {age}".replace("\xa0", " ")


def write(name: str) -> Path:
    """A backup must not be what fills the disk."""
    folder: Path = settings.BACKUP_DIR
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for cut_short in folder.glob(f"{name}.*.partial"):
        cut_short.unlink()
    if shutil.disk_usage(folder).free < 2 * sum(file.stat().st_size for file in newest_first()[:1]):
        raise OSError(f"there is no room for a backup in {folder}. Free some, or set MUSTER_BACKUP_DIR.")
    write_backup(folder / name)
    return folder / name


def rotate() -> None:
    """The first of each week stays longer, as a loss may go unnoticed from one club night to the next."""
    days = sorted(settings.BACKUP_DIR.glob("daily-????-??-??.backup"), reverse=True)
    first_of_week = {date.fromisoformat(file.stem.removeprefix("daily-")).isocalendar()[:2]: file for file in days}
    kept = {*days[:DAYS_KEPT], *list(first_of_week.values())[:WEEKS_KEPT]}
    for file in set(days) - kept:
        file.unlink()


def make_todays() -> None:
    """A small one is made again each hour, so that it has a club's evening. An empty site keeps its old ones."""
    file = settings.BACKUP_DIR / f"daily-{timezone.localdate()}.backup"
    if (not file.exists() or file.stat().st_size < SMALL) and holds_data():
        write(file.name)
        rotate()


def before_migrating(plan: list[Any], **details: Any) -> None:
    """For Django's `pre_migrate`, so that it holds however a migration is begun. If it fails, nothing is migrated."""
    if plan and holds_data():
        file = write(f"before-upgrade-{timezone.localdate()}-from-{as_it_stands()[0][:4]}.backup")
        print(f"The database is kept as it was before this upgrade in {file}.", file=sys.stderr)
        for old in newest_first("before-upgrade-*.backup")[UPGRADES_KEPT:]:
            old.unlink()
