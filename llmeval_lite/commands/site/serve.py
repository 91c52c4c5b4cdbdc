"""Serve a site to the room: a plain file server, for anyone who can reach this machine."""

import socket
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import psutil


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # a lesson is many files, so keep each connection open
    disable_nagle_algorithm = True
    timeout = 60
    extensions_map = {".js": "text/javascript", ".css": "text/css"}  # whatever Windows says

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # keep it, but ask whether it has changed
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # a learner closed the tab
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Thousands of lines would push the address off the screen."""


class Server(ThreadingHTTPServer):
    request_queue_size = 256  # thirty browsers open six connections each


def listen(folder: Path, ip: str, port: int) -> Server:
    try:
        return Server((ip, port), partial(Handler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        raise SystemExit(f"Cannot serve on port {port} ({error}). Try another --port.") from None


def serve(server: Server) -> None:
    ip, port = server.socket.getsockname()
    everywhere = ip_address(ip).is_unspecified
    for address in room_addresses() if everywhere else [ip]:
        print(f"Learners open    http://{address}:{port}/")
    if everywhere:
        print(f"On this machine  http://localhost:{port}/")
    print("Ctrl+C stops it.", flush=True)
    server.serve_forever()


def room_addresses() -> list[str]:
    """This machine's address on each network that it is connected to."""
    connected = {name for name, state in psutil.net_if_stats().items() if state.isup}
    return [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in connected
        and each.family == socket.AF_INET
        and not ip_address(each.address).is_loopback
    ]
