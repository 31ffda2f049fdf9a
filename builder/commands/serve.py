"""`muster serve`."""

import ipaddress
import os
import socket
from argparse import Namespace

import ifaddr
from django.conf import settings
from django.db import connections
from django.utils import timezone
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from builder.commands.data import site
from factions.library import library

THREADS = 4  # More would only queue for Python's lock and SQLite's.


def network_address() -> str:
    """This computer's address on the local network. Home routers use 192.168; container bridges use 172."""
    found = [ipaddress.ip_address(ip.ip) for a in ifaddr.get_adapters() for ip in a.ips if isinstance(ip.ip, str)]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return min(usable, key=lambda a: (not a.startswith("192.168."), a.startswith("172.")), default="127.0.0.1")


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def claim(host: str, port: int) -> None:
    """Granian would share a busy port with its holder in silence."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise OSError(f"cannot listen on {host}, port {port}: {error.strerror}. Try --port or --host.") from None


def serve(options: Namespace, application: str = "builder.wsgi:application") -> int:
    host = "127.0.0.1" if options.host == "localhost" else options.host
    claim(host, options.port)
    url = url_of(network_address() if host in ("0.0.0.0", "::") else host, options.port)
    if host not in ("127.0.0.1", "::1"):
        os.environ.setdefault("MUSTER_NETWORK_URL", url)
    with site():
        from rosters.models import StoredRoster

        list(library().values())  # A broken fixture stops the start here, with one clear line.
        StoredRoster.objects.past_saving(timezone.now()).delete()
        print(f"Muster is at {settings.PUBLIC_URL or url}/ with its data in {settings.DATA_DIR}", flush=True)
    connections.close_all()  # A worker must not inherit one.
    Granian(
        application,
        address=host,
        port=options.port,
        interface=Interfaces.WSGI,
        workers=options.workers,
        blocking_threads=THREADS,
        backpressure=1024,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    ).serve()
    return 0
