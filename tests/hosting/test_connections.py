"""What a balancer, a link checker and a room full of phones ask of the real server."""

import resource
import socket

import pytest
from django.db import connection

from builder.commands.serve import listen
from harness.server import Browser, Server, free_port


@pytest.mark.sweep
@pytest.mark.parametrize("path", ["/", "/healthz", "/nothing/", "/api/v1/openapi.json", "/favicon.ico"])
def test_a_head_has_no_body_so_the_next_answer_is_whole(server, path):
    asked = f"HEAD {path} HTTP/1.1\r\nHost: localhost\r\n\r\nGET /healthz HTTP/1.1\r\nHost: localhost\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(f"{asked}Connection: close\r\n\r\n".encode())
        _, second, body = line.makefile("rb").read().split(b"\r\n\r\n")
    assert second.startswith(b"HTTP/1.1 200") and body == b"ok\n"


def test_the_health_check_fails_while_writes_are_refused(stranger):
    assert stranger.get("/healthz").status_code == 200
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA query_only = ON" if is_sqlite else "SET TRANSACTION READ ONLY")
        status = stranger.get("/healthz").status_code
    if is_sqlite:
        connection.connection.execute("PRAGMA query_only = OFF")
    assert status == 503


def test_all_of_ipv6_includes_the_address_that_is_advertised():
    if not socket.has_dualstack_ipv6():
        with pytest.raises(OSError, match="cannot listen on ::"):
            listen("::", free_port())
        return
    with listen("::", port := free_port()), socket.create_connection(("127.0.0.1", port)) as line:
        assert line.getpeername() == ("127.0.0.1", port)


@pytest.mark.sweep
def test_three_hundred_phones_with_the_open_files_of_a_mac(tmp_path):
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
    try:
        site = Server(tmp_path)
        site.start()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
    try:
        phones = [Browser(site) for _ in range(300)]
        assert {phone.get("/which-site").status for phone in phones} == {200}
    finally:
        site.kill()
