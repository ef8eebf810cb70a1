"""Serves the phone's page and its WebSocket, in a process that never holds the campaign."""

import asyncio
import logging
import os
import socket
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection

import uvicorn
import uvicorn.lifespan.off  # uvicorn imports this by name, which PyInstaller cannot follow.
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from tracker.phones import server_limits
from tracker.phones.conversation import converse
from tracker.phones.events import FromServer
from tracker.phones.page_files import page_files
from tracker.phones.protocols import LimitedHttp, LimitedWebSocket
from tracker.phones.room import Room


def serve(listener: socket.socket, inbox: Connection, outbox: Connection) -> None:
    """Serve until the window's end of the pipe closes. Its first message is the seating."""
    logging.basicConfig(level=logging.ERROR, handlers=[_FaultPrinter()], force=True)
    # Windows' default loop stops listening for good if a phone drops out while it is connecting.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_serve(listener, inbox, outbox))


async def _serve(listener: socket.socket, inbox: Connection, outbox: Connection) -> None:
    def tell_window(message: FromServer) -> None:
        with suppress(OSError):  # The window has gone, and the other pipe is about to say so.
            outbox.send(message)

    host = _host_of(listener)
    room = Room(f"http://{host}", inbox.recv(), tell_window)
    config = uvicorn.Config(
        _application(room, host),
        interface="asgi3",
        http=LimitedHttp,
        ws=LimitedWebSocket,
        ws_max_size=server_limits.MOST_FRAME_BYTES,
        ws_ping_interval=server_limits.SECONDS_BETWEEN_PINGS,
        ws_ping_timeout=server_limits.SECONDS_TO_READ,
        ws_per_message_deflate=False,
        lifespan="off",
        workers=1,
        backlog=server_limits.MOST_CONNECTIONS_PER_ADDRESS,
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        headers=_safety_headers(host),
    )
    loop = asyncio.get_running_loop()
    threading.Thread(target=_follow_window, args=(inbox, loop, room), daemon=True).start()
    await asyncio.gather(_ServerWithoutSignals(config).serve([listener]), room.report_attendance())


def _host_of(listener: socket.socket) -> str:
    """Return the socket's address and port as a browser writes them in the Host header."""
    address, port = listener.getsockname()[:2]
    name = f"[{address}]" if ":" in address else address
    return str(name) if port == 80 else f"{name}:{port}"


def _follow_window(inbox: Connection, loop: asyncio.AbstractEventLoop, room: Room) -> None:
    with suppress(EOFError, OSError, RuntimeError):
        while True:
            loop.call_soon_threadsafe(room.obey, inbox.recv())
    os._exit(0)  # There is nothing to save, and this works even if the event loop is stuck.


def _application(room: Room, host: str) -> ASGIApp:
    files = page_files()

    async def send_file(request: Request) -> Response:
        content_type, content = files[request.scope["path"]]
        return Response(content, headers={"Content-Type": content_type, "Connection": "close"})

    router = Router(
        [
            *(Route(path, send_file) for path in files),
            WebSocketRoute("/play", partial(converse, room)),
        ],
        redirect_slashes=False,
    )

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if _is_from_our_page(scope, host):
            room.note_visitor()
            await router(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            refusal = "Open the link exactly as the GM's screen shows it."
            await PlainTextResponse(refusal, 403, {"Connection": "close"})(scope, receive, send)

    return application


def _is_from_our_page(scope: Scope, host: str) -> bool:
    """Check Host and Origin. A browser leaves Origin out only when it fetches a file."""
    headers = Headers(scope=scope)
    origins = headers.getlist("origin")
    is_origin_right = origins == [f"http://{host}"] or (not origins and scope["type"] == "http")
    return headers.getlist("host") == [host] and is_origin_right


def _safety_headers(host: str) -> list[tuple[str, str]]:
    # Older Safaris do not count a WebSocket as 'self', and a policy cannot name an IPv6 address.
    sockets = "'self'" if host.startswith("[") else f"ws://{host}"
    policy = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        f"connect-src {sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return [
        ("Content-Security-Policy", policy),
        ("Cache-Control", "no-store"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
        ("Referrer-Policy", "no-referrer"),
        ("X-Content-Type-Options", "nosniff"),
        ("X-Frame-Options", "DENY"),
    ]


class _ServerWithoutSignals(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave Ctrl+C to the window's process."""
        yield


class _FaultPrinter(logging.Handler):
    """Prints where a fault happened, and never its message, which could quote a secret."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        if error and sys.stderr and not isinstance(error, OSError | UnicodeDecodeError):
            places = "".join(traceback.format_tb(error.__traceback__))
            print(f"{places}{type(error).__name__} in the phones' server", file=sys.stderr)
