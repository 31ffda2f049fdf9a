"""Django's PostgreSQL backend, in which a busy site is not taken for a database that is away."""

from time import monotonic
from typing import Any

from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

from builder.postgres.connection import PATIENCE

IN_LINE = 30  # Seconds, as on SQLite.


class DatabaseWrapper(base.DatabaseWrapper):
    def failures_to_connect(self) -> int:
        return int(self.pool.get_stats().get("connections_errors", 0)) if self.pool else 0

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """The pool's timeout is short, to say soon that the database is away. It also ends a plain wait in line."""
        deadline, failures = monotonic() + IN_LINE, self.failures_to_connect()
        while True:
            asked = monotonic()
            try:
                return super().get_new_connection(conn_params)
            except PoolTimeout:
                is_silent = monotonic() - asked >= PATIENCE
                if is_silent or self.failures_to_connect() > failures or monotonic() > deadline:
                    raise
