"""`muster serve`."""

import ipaddress
import os
import socket
import sys
from argparse import Namespace

import ifaddr
from django.conf import settings
from django.utils import timezone

from builder.commands import whereabouts
from builder.commands.data import is_damaged, site
from builder.commands.whereabouts import size_of, sqlite_file
from builder.serving.workers import supervise
from factions.library import library


def network_address() -> str:
    """This computer's address on the local network. Home routers use 192.168; container bridges use 172."""
    found = [ipaddress.ip_address(ip.ip) for a in ifaddr.get_adapters() for ip in a.ips if isinstance(ip.ip, str)]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return min(usable, key=lambda a: (not a.startswith("192.168."), a.startswith("172.")), default="127.0.0.1")


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, UnicodeError, TypeError) as error:
        reason = getattr(error, "strerror", "") or "that is no host name"
        raise OSError(f"cannot listen on {host}, port {port}: {reason}. Try --port or --host.") from None


def one_for_each(listener: socket.socket, workers: int) -> list[socket.socket]:
    """From one socket, the first worker to wake takes a whole burst of phones. Among several, Linux deals fairly."""
    if workers == 1 or sys.platform != "linux":
        return [listener] * workers
    address, family = listener.getsockname(), listener.family
    listener.close()  # It has shown that no other server has the port, which a shared socket cannot.
    return [socket.create_server(address, family=family, backlog=1024, reuse_port=True) for _ in range(workers)]


def chores() -> None:
    try:
        with site(migrate=False):
            from rosters.owners.pruning import prune

            prune(timezone.now())
    except OSError as error:  # The database is away, or its disk is full; the next hour will do.
        print(f"muster: nothing was pruned, as {error}", file=sys.stderr)


def serve(options: Namespace, application: str = "builder.wsgi:application") -> int:
    host = "127.0.0.1" if options.host == "localhost" else options.host
    with listen(host, options.port) as listener:
        listeners = one_for_each(listener, options.workers)
        url = url_of(network_address() if host in ("0.0.0.0", "::") else host, options.port)
        if host not in ("127.0.0.1", "::1"):
            os.environ.setdefault("MUSTER_NETWORK_URL", url)
        whereabouts.check_not_moved()
        database = sqlite_file()
        is_new = database and not size_of(database)
        with site():
            list(library().values())  # A broken fixture stops the start here, with one clear line.
            whereabouts.note_in_use()
            print(f"Muster is at {settings.PUBLIC_URL or url}/ with its data in {settings.DATA_DIR}", flush=True)
        if is_new:
            print("This is a new, empty site. If you expected your rosters, check MUSTER_DATA_DIR.", flush=True)
        elif database and is_damaged(database):  # What is left of it may get a club through the evening.
            print(f"muster: {database} is damaged. Load a backup: muster restore --overwrite FILE", file=sys.stderr)
        chores()
        supervise(listeners, application, chores)
    return 0
