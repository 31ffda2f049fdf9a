"""`muster serve` and `muster work`."""

import ipaddress
import os
import re
import socket
import sys
import threading
from argparse import Namespace
from contextlib import suppress

import ifaddr
from django.conf import settings

from builder.commands import whereabouts
from builder.commands.data import is_damaged, site
from builder.commands.whereabouts import size_of, sqlite_file
from builder.serving.processes import allow_many_connections, keep_task_workers, serve_requests
from rosters.rulesets.games import library


def network_address() -> str:
    """This computer's address on the local network. Home routers use 192.168; container bridges use 172."""
    found = [ipaddress.ip_address(ip.ip) for a in ifaddr.get_adapters() for ip in a.ips if isinstance(ip.ip, str)]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return min(usable, key=lambda a: (not a.startswith("192.168."), a.startswith("172.")), default="127.0.0.1")


def local_name() -> str:
    """What macOS, Windows and most of Linux answer to on the local network, whatever their address."""
    return f"{re.sub('[^a-z0-9-]', '-', socket.gethostname().lower().partition('.')[0])}.local"


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        reason = getattr(error, "strerror", "") or "this computer has no such address"
        raise OSError(f"cannot listen on {host}, port {port}: {reason}. Try --port or --host.") from None


def serve(options: Namespace, application: str = "builder.wsgi:application") -> int:
    host = "127.0.0.1" if options.host == "localhost" else options.host
    with listen(host, options.port) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or else each answer waits 40 ms.
        url = url_of(network_address() if host in ("0.0.0.0", "::") else host, options.port)
        if host not in ("127.0.0.1", "::1") and not os.environ.get("MUSTER_NETWORK_URL"):
            os.environ["MUSTER_NETWORK_URL"] = url
            os.environ.setdefault("MUSTER_LASTING_URL", url_of(local_name(), options.port))
        whereabouts.check_not_moved()
        database = sqlite_file()
        is_new = database and not size_of(database)
        with site():
            from builder.backups import automatic

            list(library().values())  # A broken fixture stops the start here, with one clear line.
            whereabouts.note_in_use()
            print(f"Muster is at {settings.PUBLIC_URL or url}/ with its data in {settings.DATA_DIR}")
            print(f"It uses {whereabouts.in_words()}.\n{automatic.in_words()}", flush=True)
        if is_new:
            print("This is a new, empty site. If you expected your rosters, check MUSTER_DATA_DIR.", flush=True)
        elif database and is_damaged(database):  # What is left of it may get a club through the evening.
            print(f"muster: {database} is damaged. Load a backup: muster restore --overwrite FILE", file=sys.stderr)
        os.environ["MUSTER_TASK_WORKERS"] = "on"
        allow_many_connections()
        keep_task_workers(options.task_workers)
        serve_requests(listener, options.workers, application)
    return 0


def work(options: Namespace) -> int:
    whereabouts.check_site_exists("there are no tasks to run")
    with site():
        print(f"Running tasks from {whereabouts.in_words()}.", flush=True)
    os.environ["MUSTER_TASK_WORKERS"] = "on"
    keep_task_workers(options.task_workers)
    with suppress(KeyboardInterrupt):
        threading.Event().wait()
    return 0
