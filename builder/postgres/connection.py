"""A PostgreSQL connection that gives up. A paused server still takes packets, so no other timeout fires."""

from typing import Any

import psycopg

PATIENCE = 8  # Seconds.


class Impatient(psycopg.Connection[Any]):
    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or PATIENCE)
        except psycopg.Error:
            if self.pgconn.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:  # It never answered.
                self.pgconn.finish()
                raise psycopg.OperationalError(f"no answer in {PATIENCE} seconds") from None
            raise
