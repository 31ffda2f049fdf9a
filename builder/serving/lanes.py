"""A lane is a bounded queue of long requests, with one helper process behind it."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

import psutil

from builder.serving.calls import Answer, Request
from rosters.long_work import QUICK, SLOW, HandOver

# A helper that has grown past this is replaced once it has answered, so that its next request has room under 300 MB.
MOST_BYTES = {QUICK: 205_000_000, SLOW: 130_000_000}
MOST_SECONDS = 900
ENVIRONMENT = {"MALLOC_ARENA_MAX": "2"}  # Else each of Typst's threads keeps memory of its own.

OnProgress = Callable[[int, int], None]


def likeness(request: Request) -> Hashable:
    """Equal for a second tap on a link."""
    if request.environ["REQUEST_METHOD"] != "GET":
        return object()
    return frozenset((request.environ | {"REMOTE_PORT": ""}).items())


class Busy(Exception):
    pass


class Lane:
    def __init__(self, application: str, name: str, room: int) -> None:
        self.command = [sys.executable, "-m", "builder.serving.helper", application, name]
        self.most_bytes = MOST_BYTES[name]
        self.queue = ThreadPoolExecutor(1)
        self.room = threading.Semaphore(room)
        self.helper: subprocess.Popen[bytes] | None = None
        self.in_line: dict[Hashable, tuple[Future[Answer | HandOver], list[OnProgress]]] = {}
        self.lock = threading.Lock()

    def submit(self, request: Request, on_progress: OnProgress) -> Future[Answer | HandOver]:
        """It joins a like request that is still in line. One that has begun may have read older data."""
        key = likeness(request)
        with self.lock:
            if key not in self.in_line:
                if not self.room.acquire(blocking=False):
                    raise Busy
                self.in_line[key] = self.queue.submit(self.run, request, key), []
            future, watchers = self.in_line[key]
            watchers.append(on_progress)
        return future

    def started(self) -> subprocess.Popen[bytes]:
        if self.helper is None or self.helper.poll() is not None:
            self.helper = subprocess.Popen(
                self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENVIRONMENT | os.environ
            )
        return self.helper

    def stop(self) -> None:
        if self.helper:
            self.helper.kill()
            with suppress(OSError):
                self.helper.communicate()
        self.helper = None

    def run(self, request: Request, key: Hashable) -> Answer | HandOver:
        """Raises OSError or EOFError if the helper dies."""
        with self.lock:
            _, watchers = self.in_line.pop(key)
        try:
            helper = self.started()
            assert helper.stdin and helper.stdout
            watchdog = threading.Timer(MOST_SECONDS, helper.kill)
            watchdog.daemon = True
            watchdog.start()
            try:
                pickle.dump(request, helper.stdin)
                helper.stdin.flush()
                while type(message := pickle.load(helper.stdout)) is tuple:
                    for on_progress in watchers:
                        on_progress(*message)
            finally:
                watchdog.cancel()
            if psutil.Process(helper.pid).memory_info().rss > self.most_bytes:
                self.stop()
                self.started()
            return message if isinstance(message, Answer) else HandOver(SLOW, message[1])
        except BaseException:
            self.stop()
            raise
        finally:
            self.room.release()
