"""Reads settings from the environment. A bad value stops the start, and is named."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

SQLITE_FILE = "muster.sqlite3"


def switch(name: str, default: bool) -> bool:
    value = os.environ.get(name, "").lower()
    if value not in ("", "on", "off"):
        raise ImproperlyConfigured(f"{name} must be 'on' or 'off', not '{value}'.")
    return value == "on" if value else default


def public_url() -> str:
    url = os.environ.get("MUSTER_URL", "").rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path):
        raise ImproperlyConfigured(f"MUSTER_URL must look like https://muster.example.org, not '{url}'.")
    return url


def secret_key(folder: Path) -> str:
    """The given key, or one that is made on first start and kept in the data folder."""
    if key := os.environ.get("MUSTER_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        with open(path, "a", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(secrets.token_urlsafe(50) + "\n")
    return path.read_text().splitlines()[0]  # Of two that start at once, both take the first line.


def database_url() -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "")
    try:
        parts = urlsplit(url)
        if url and parts.scheme not in ("postgres", "postgresql", "sqlite"):
            raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
        if parts.scheme != "sqlite" and "@" in parts.path + parts.fragment:
            raise ValueError
        return dict(environ.Env.db_url_config(url)) if url else {}
    except ValueError:  # Its own message would quote the password.
        raise ImproperlyConfigured(
            "DATABASE_URL cannot be read. In a password, write / as %2F, ? as %3F, # as %23 and [ as %5B."
        ) from None


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / SQLITE_FILE}
    config |= database_url()
    if str(config["ENGINE"]).endswith("sqlite3"):
        # Without IMMEDIATE and a timeout, two edits at once fail instead of taking turns.
        # Without fullfsync, macOS says that a write is on the disk while it is still in the drive's cache.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
        options: dict[str, Any] = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": pragmas}
        config["CONN_MAX_AGE"] = None
    else:
        try:
            from builder.postgres.connection import Impatient
        except ImportError:
            raise ImproperlyConfigured("PostgreSQL needs libpq: install it, or pip install '.[postgres]'.") from None
        pool = {"min_size": 1, "max_size": 6, "timeout": 3, "reconnect_timeout": 3, "connection_class": Impatient}
        options = {"connect_timeout": 5, "pool": pool}
        config["ENGINE"] = "builder.postgres"
    return config | {"OPTIONS": options | config.get("OPTIONS", {}), "CONN_HEALTH_CHECKS": True}


def keep_private(config: dict[str, Any]) -> None:
    """A SQLite file holds the edit keys, so only its owner may read it. Its side files take its mode."""
    path = Path(config["NAME"])
    if config["ENGINE"].endswith("sqlite3") and path.name != ":memory:":
        for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
            with suppress(OSError):  # Opening it will say what is wrong.
                if file is path and not path.exists():
                    path.touch(0o600)
                if file.stat().st_mode & 0o007:
                    file.chmod(0o600)
