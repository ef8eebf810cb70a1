"""Adds limits on connections and on bytes to uvicorn's HTTP and WebSocket protocols."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from tracker.phones import server_limits

_BUSY = (
    b"HTTP/1.1 503 Service Unavailable\r\n"
    b"Content-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"Winded has too many connections. Try again in a moment."
)


class LimitedHttp(H11Protocol):
    """Every connection begins here, including those that become WebSockets."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._deadline = self.loop.call_later(
            server_limits.SECONDS_TO_FETCH_A_FILE, self._end_if_http
        )
        addresses = [
            each.client and each.client[0]
            for each in self.connections
            if isinstance(each, LimitedHttp | LimitedWebSocket)
        ]
        from_here = addresses.count(self.client and self.client[0])
        if (
            len(addresses) > server_limits.MOST_CONNECTIONS
            or from_here > server_limits.MOST_CONNECTIONS_PER_ADDRESS
        ):
            self.connections.discard(self)
            transport.write(_BUSY)
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _end_if_http(self) -> None:
        if self in self.connections:
            self.transport.abort()


class LimitedWebSocket(WebSocketsSansIOProtocol):
    _is_flooding = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._allowance = server_limits.Allowance(server_limits.BYTE_RATE)

    def data_received(self, data: bytes) -> None:
        if self._is_flooding:
            self.transport.pause_reading()
        elif self._allowance.spend(len(data)):
            self._is_flooding = True
            self._abort_soon()
            # Enough is read for the phone to be told which limit it has passed.
            super().data_received(data[: server_limits.MOST_FRAME_BYTES])
        else:
            super().data_received(data)

    async def run_asgi(self) -> None:
        try:
            await super().run_asgi()
        finally:
            self._abort_soon()  # A polite close would wait for ever for a phone that never reads.

    def _abort_soon(self) -> None:
        self.loop.call_later(server_limits.SECONDS_TO_CLOSE, self._abort)

    def _abort(self) -> None:
        if self in self.connections:
            self.transport.abort()
