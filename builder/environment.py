"""Reads settings from the environment. A bad value stops the start, and is named."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured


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


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "")
    if url and urlsplit(url).scheme not in ("postgres", "postgresql", "sqlite"):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "muster.sqlite3"}
    config |= environ.Env.db_url_config(url) if url else {}
    options: dict[str, Any] = {"connect_timeout": 5}
    if config["ENGINE"].endswith("sqlite3"):
        # Without IMMEDIATE and a timeout, two edits at once fail instead of taking turns.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    return config | {"OPTIONS": options | config.get("OPTIONS", {}), "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
