"""The steps of the Containerfile, the compose file and the Caddyfile, run with no container engine."""

import http.client
import json
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml

from harness.databases import fresh_database
from harness.drill import START
from harness.server import free_port
from tests.helpers import TESTS

ROOT = TESTS.parent
pytestmark = [pytest.mark.sweep, pytest.mark.postgres]


def services():
    """As Compose itself reads them, which also checks the file against its schema."""
    if not (shutil.which("docker-compose") and shutil.which("caddy")):
        pytest.skip("This needs docker-compose and caddy on PATH.")
    env = os.environ | {"MUSTER_DOMAIN": "localhost", "POSTGRES_PASSWORD": "with/any%2Fsign"}
    read = subprocess.run(["docker-compose", "config"], cwd=ROOT, env=env, check=True, capture_output=True)
    return yaml.safe_load(read.stdout)["services"]


def build(folder, port):
    """Runs each step with its paths under `folder`. Gives the image's environment, health check and command."""
    text = re.sub("/opt/|/var/lib/", rf"{folder}\g<0>", (ROOT / "Containerfile").read_text()).replace("8000", str(port))
    text = text.replace("-o 10001 -g 10001", f"-o {os.getuid()} -g {os.getgid()}")
    env, last = {"PATH": f"{Path(sys.executable).parent}:{os.defpath}"}, {}
    for verb, rest in re.findall(r"^([A-Z]+) (.*)", text, re.M):
        last[verb] = rest
        if verb == "RUN":
            subprocess.run(rest, shell=True, check=True, env=os.environ | env)
        elif verb == "ENV":
            env |= dict(pair.split("=") for pair in shlex.split(rest.replace("$PATH", os.defpath)))
        elif verb == "COPY" and rest.startswith(". "):
            sent = re.findall("^!(.*)", (ROOT / ".dockerignore").read_text(), re.M)
            subprocess.run(["install", "-d", rest[2:]], check=True)
            subprocess.run(["cp", "-r", *sent, rest[2:]], cwd=ROOT, check=True)
        elif verb == "COPY":  # The second stage has the environment alone.
            shutil.rmtree(folder / "opt/muster-source")
    return env, json.loads(last["HEALTHCHECK"].partition("CMD")[2]), json.loads(last["CMD"])


@contextmanager
def running(command, env, log):
    with (
        log.open("wb") as file,
        subprocess.Popen(command, env=env, cwd=log.parent, stdout=file, stderr=file) as process,
    ):
        try:
            yield process
        finally:
            process.terminate()


def wait_until(is_ready, process, log):
    for _ in range(300):
        if is_ready():
            return
        assert process.poll() is None, log.read_text()
        time.sleep(0.3)
    pytest.fail(log.read_text())


def test_the_image_serves_https_on_postgresql_and_logs_no_key(tmp_path):
    compose, (port, plain, secure) = services(), (free_port() for _ in range(3))
    (tmp_path / "image").mkdir()
    env, health_check, command = build(tmp_path / "image", port)
    env |= compose["muster"]["environment"]
    here = f"http_port {plain}\nhttps_port {secure}\ndefault_bind 127.0.0.1\nskip_install_trust\nadmin off"
    caddyfile = (ROOT / "Caddyfile").read_text().replace("admin off", here).replace("muster:8000", f"127.0.0.1:{port}")
    (tmp_path / "Caddyfile").write_text(caddyfile)
    for_caddy = compose["https"]["environment"] | {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    certificate, logs = tmp_path / ".local/share/caddy/pki/authorities/local/root.crt", tmp_path / "caddy.log"

    def ask(method, path, body=None):
        trusting = ssl.create_default_context(cafile=certificate)
        line = http.client.HTTPConnection("localhost")
        line.sock = trusting.wrap_socket(socket.create_connection(("127.0.0.1", secure)), server_hostname="localhost")
        line.request(method, path, body)
        return line.getresponse()

    with fresh_database() as url, running(["caddy", "run"], for_caddy, logs) as caddy:
        env["DATABASE_URL"] = url
        loopback = [word.replace("0.0.0.0", "127.0.0.1") for word in command]
        with running(loopback, env, tmp_path / "muster.log") as muster:
            is_well = lambda: subprocess.run(health_check, env=env, capture_output=True).returncode == 0  # noqa: E731
            wait_until(is_well, muster, tmp_path / "muster.log")
            wait_until(lambda: "certificate obtained" in logs.read_text(), caddy, logs)
            made = json.load(ask("POST", "/api/v1/rosters", START))
            assert made["share_url"] == f"https://localhost/r/{made['id']}/"
            assert ask("GET", "/offline.js").status == ask("GET", "/help/").status == 200
        assert ask("GET", made["edit_url"].removeprefix("https://localhost")).status == 502
    assert "It uses the PostgreSQL database" in (tmp_path / "muster.log").read_text()
    assert "502" in logs.read_text() and made["key"] not in logs.read_text()
