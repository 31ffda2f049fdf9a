"""Starts a real server on loopback, and talks to it as a browser would."""

import gzip
import http.client
import json
import os
import re
import secrets
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import cache
from http.cookies import SimpleCookie
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Self
from urllib.parse import urlencode, urlsplit

import psutil

from builder.environment import SQLITE_FILE

ROOT = Path(__file__).resolve().parent.parent
START = (
    "import sys; from builder.cli import parser; from builder.commands.serve import serve;"
    "serve(parser().parse_args(sys.argv[2:]), sys.argv[1])"
)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def is_running(group: int) -> bool:
    """Whether any process of a group can still hold a port or a file. A zombie can, until its last thread ends."""
    for process in psutil.process_iter():
        with suppress(psutil.NoSuchProcess, ProcessLookupError):
            if os.getpgid(process.pid) != group:
                continue
            if process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
                return True
    return False


@cache
def migrated_database() -> bytes:
    """An empty one, for SQLite. Migrating it takes longer than the rest of a start."""
    with TemporaryDirectory() as folder:
        Server(Path(folder)).run("manage", "migrate", "--skip-checks").check_returncode()
        with closing(sqlite3.connect(Path(folder) / SQLITE_FILE)) as database:
            return database.serialize()


class Server:
    def __init__(
        self, folder: Path, application: str = "builder.wsgi:application", workers: int = 1, **env: str
    ) -> None:
        self.folder, self.application, self.workers = folder, application, workers
        self.python, self.root = sys.executable, ROOT
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | {"DJANGO_SETTINGS_MODULE": "builder.settings", "DATABASE_URL": ""}
        self.env |= {"MUSTER_DATA_DIR": str(folder), "MUSTER_RATE_LIMITS": "off"} | env

    def start(self) -> None:
        self.folder.mkdir(exist_ok=True)
        command = [
            self.python,
            "-c",
            START,
            self.application,
            "serve",
            f"--port={self.port}",
            f"--workers={self.workers}",
        ]
        with (self.folder / "server.log").open("ab") as log:
            self.process = subprocess.Popen(
                command, cwd=self.root, env=self.env, stdout=log, stderr=log, start_new_session=True
            )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError, http.client.HTTPException):
                if Browser(self).get("/healthz").status == 200:
                    return
            time.sleep(0.1)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log()}")

    def kill(self) -> None:
        """SIGKILL for the process that `start` made, and its workers."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        while is_running(self.process.pid):  # Until then, they hold the port and the database.
            time.sleep(0.02)

    def log(self) -> str:
        return (self.folder / "server.log").read_text()

    def run(self, *arguments: str, typed: str = "") -> subprocess.CompletedProcess[str]:
        """Runs a `muster` command on this server's data."""
        command = [sys.executable, "-m", "builder", *arguments]
        return subprocess.run(command, cwd=ROOT, env=self.env, input=typed, capture_output=True, text=True, check=False)

    def megabytes(self) -> list[float]:
        """The resident memory of each worker and task worker."""
        sizes = []
        for process in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                sizes.append(process.memory_info().rss / 1e6)
        return sizes

    def worker_megabytes(self) -> float:
        return max(self.megabytes())

    def __enter__(self) -> Self:
        """To try a site's very first start, call `start`."""
        if not self.env["DATABASE_URL"] and not (self.folder / SQLITE_FILE).exists():
            self.folder.mkdir(exist_ok=True)
            (self.folder / SQLITE_FILE).write_bytes(migrated_database())
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()


class Answer(NamedTuple):
    status: int
    body: bytes
    sent: int  # Bytes on the wire.
    seconds: float
    location: str


class Browser:
    """One kept-open connection, with cookies."""

    def __init__(self, server: Server) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        self.cookies = {"csrftoken": secrets.token_hex(16)}

    def send(self, method: str, path: str, body: bytes | None = None, **headers: str) -> Answer:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"Accept-Encoding": "gzip", "X-CSRFToken": self.cookies["csrftoken"]}
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        started = time.perf_counter()
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
            raw = response.read()
        except (OSError, http.client.HTTPException):
            self.connection.close()
            raise
        seconds = time.perf_counter() - started
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(header).items()}
        body = gzip.decompress(raw) if response.headers["Content-Encoding"] == "gzip" else raw
        return Answer(response.status, body, len(raw), seconds, response.headers.get("Location", ""))

    def get(self, path: str, **headers: str) -> Answer:
        return self.send("GET", path, None, **headers)

    def post(self, path: str, **form: str) -> Answer:
        body = urlencode(form).encode()
        return self.send("POST", path, body, Content_Type="application/x-www-form-urlencoded", HX_Request="true")

    def store(self, text: str) -> Any:
        """Stores a list through the API, and opens its edit link."""
        made = json.loads(self.send("POST", "/api/v1/rosters", text.encode()).body)
        link = urlsplit(made["edit_url"])
        self.post(f"{link.path}?{link.query}")
        return made

    def bring(self, path: str, **form: str) -> Answer:
        """Sends a form that leads to a review, and takes what that has ticked."""
        review = self.post(path, **form).location
        ticked = re.findall(r'name="take" value="(\w+)"(?: checked|><)', self.get(review).body.decode())
        body = urlencode({"take": ticked}, doseq=True).encode()
        return self.send("POST", review, body, Content_Type="application/x-www-form-urlencoded")

    def read(self, roster_id: str) -> Any:
        return json.loads(self.get(f"/api/v1/rosters/{roster_id}").body)
