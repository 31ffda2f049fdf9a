"""Throwaway databases: on the PostgreSQL server of DATABASE_URL if there is one, and otherwise SQLite."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg


def run_sql(url: str, statement: str) -> None:
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement.encode())


@contextmanager
def fresh_database() -> Iterator[str]:
    """A value for DATABASE_URL. An empty one means SQLite in the server's data folder."""
    admin = os.environ.get("DATABASE_URL", "")
    if not admin.startswith("postgres"):
        yield ""
        return
    name = f"muster_{secrets.token_hex(6)}"
    run_sql(admin, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(admin)._replace(path=f"/{name}").geturl()
    finally:
        run_sql(admin, f"DROP DATABASE {name} WITH (FORCE)")
