"""Starts the processes of a site, and sees that none outlives it."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time

import uvicorn
from uvicorn.supervisors import Multiprocess

ENVIRONMENT = {"MALLOC_ARENA_MAX": "2"}  # Else each of Typst's threads keeps memory of its own.
OPEN_FILES = 10_240  # The most that macOS grants.


def allow_many_connections() -> None:
    """Each is an open file, and a process starts with room for only 256 of them on macOS, or 1,024 on Linux."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if now != resource.RLIM_INFINITY and now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def end_with_the_parent() -> None:
    """At once, as an edit is saved whole or not at all, and a task is run again."""

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, args=[os.getppid()], daemon=True).start()


def keep_task_workers(count: int) -> None:
    """One ends when it is killed, when the database goes away, or to give its memory back."""

    def keep() -> None:
        while True:
            subprocess.run([sys.executable, "-m", "builder.tasks.worker"], env=ENVIRONMENT | os.environ, check=False)
            time.sleep(1)

    for _ in range(count):
        threading.Thread(target=keep, daemon=True).start()


def serve_requests(listener: socket.socket, workers: int, application: str) -> None:
    """Until it is told to stop, or its terminal closes."""
    os.environ.update(ENVIRONMENT | os.environ | {"MUSTER_WSGI": application})
    config = uvicorn.Config(
        "builder.serving.asgi:application",
        factory=True,
        workers=workers,
        lifespan="off",
        ws="none",
        log_level="error",
        access_log=False,  # It would hold the keys in a query string.
        proxy_headers=False,  # The settings say whether there is a proxy to trust.
        server_header=False,
        timeout_keep_alive=60,
        timeout_graceful_shutdown=3,
        timeout_worker_healthcheck=60,
    )
    hang_up = getattr(signal, "SIGHUP", None)
    is_under_nohup = hang_up and signal.getsignal(hang_up) == signal.SIG_IGN
    server = Multiprocess(config, sockets=[listener])
    if hang_up:  # To uvicorn it would mean a reload.
        signal.signal(hang_up, signal.SIG_IGN if is_under_nohup else lambda *_: server.should_exit.set())
    server.run()
