"""Putting an app on a port."""

import os
import socket
import sys

import uvicorn
from starlette.types import ASGIApp

from roughexpert.publish.server import MAX_BYTES
from roughexpert.publish.server.clients import Clients
from roughexpert.runtime.errors import InputError

MAX_CONNECTIONS = 1000
MEMORY = 64 << 20  # bytes of requests and replies that are on their way


def listen(host: str, port: int) -> socket.socket:
    """A socket that already accepts connections. Port 0 takes a free one."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, socket.AF_INET6 if ":" in host else socket.AF_INET)[0]
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number) if number > 0 else "no such address"
        raise InputError(f"Cannot listen on {host}, port {port}: {reason}. Choose another --host or --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio sets it only on sockets of its own
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(app: ASGIApp, listener: socket.socket, max_bytes: int = MAX_BYTES) -> None:
    """Serve until interrupted."""
    files = _most_files()
    # The event loop accepts a whole backlog at a time, a few times over, before any of it can be dropped.
    most, backlog = files // 2, max(1, files // 10)
    clients = Clients(most, max(MEMORY, 4 * max_bytes), is_stopping=lambda: server.should_exit)
    config = uvicorn.Config(
        clients.watching(app),
        http=clients.protocol(),
        backlog=backlog,
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="none",
        timeout_graceful_shutdown=1,
    )
    server: uvicorn.Server = uvicorn.Server(config)
    server.run([listener])


def _most_files() -> int:
    """The number of files that the process may have open, which is raised if it is low."""
    if sys.platform == "win32":
        return 2 * MAX_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MAX_CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, 2 * MAX_CONNECTIONS)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return wanted
