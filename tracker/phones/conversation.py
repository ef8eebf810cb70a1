"""Reads and writes one phone's WebSocket."""

import asyncio
from contextlib import suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from tracker.phones import server_limits
from tracker.phones.connections import PhoneConnection, as_json
from tracker.phones.messages import FromPhone, Hello
from tracker.phones.room import Room
from tracker.phones.screens import NewPortraits, Reply, ShutOut, ToPhone

_DECODER: msgspec.json.Decoder[FromPhone] = msgspec.json.Decoder(FromPhone)


async def converse(room: Room, socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect, TimeoutError):
        await socket.accept()
        hello = await asyncio.wait_for(_receive(socket), server_limits.SECONDS_TO_SAY_HELLO)
        if isinstance(hello, Hello):
            address = socket.client.host if socket.client else ""
            await _keep_talking(room, socket, room.greet(hello, address))
        else:
            await _send(socket, ShutOut("The first message must be a hello."))
    with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):  # It may be closed already.
        await asyncio.wait_for(socket.close(), server_limits.SECONDS_TO_CLOSE)


async def _keep_talking(room: Room, socket: WebSocket, connection: PhoneConnection) -> None:
    reading = asyncio.create_task(_read(room, socket, connection))
    writing = asyncio.create_task(_write(room, socket, connection))
    try:
        await asyncio.wait([reading, writing], return_when=asyncio.FIRST_COMPLETED)
        if connection.is_closing:  # It has a moment to take in its last message.
            await asyncio.wait([writing], timeout=server_limits.SECONDS_TO_CLOSE)
    finally:
        room.leave(connection)
        reading.cancel()
        writing.cancel()
    for outcome in await asyncio.gather(reading, writing, return_exceptions=True):
        if isinstance(outcome, Exception):
            raise outcome


async def _read(room: Room, socket: WebSocket, connection: PhoneConnection) -> None:
    allowance = server_limits.Allowance(server_limits.MESSAGE_RATE)
    while True:
        message = await _receive(socket)
        if allowance.spend():
            connection.close(Reply(refusal="This phone has sent too many messages at once."))
        if connection.is_closing:
            return
        if isinstance(message, Reply):
            connection.post(message)
        else:
            room.take(connection, message)


async def _write(room: Room, socket: WebSocket, connection: PhoneConnection) -> None:
    while connection.unsent or not connection.is_closing:
        if not connection.unsent:
            connection.has_news.clear()
            await connection.has_news.wait()
        elif message := connection.unsent.popleft():
            await _send(socket, message)
        elif (screen := room.screen_of(connection)) and screen != connection.last_screen:
            connection.last_screen = screen
            pictures = room.portraits_on(screen)
            if new_keys := pictures.keys() - connection.portrait_keys:
                connection.portrait_keys |= new_keys
                await _send(socket, NewPortraits({key: pictures[key] for key in sorted(new_keys)}))
            await _send(socket, screen)


async def _receive(socket: WebSocket) -> FromPhone | Reply:
    """Return the next message, or the refusal of it."""
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    if event.get("text") is None:
        return Reply(refusal="A message must be text, not binary data.")
    if len(data := event["text"].encode()) > (most := server_limits.MOST_MESSAGE_BYTES):
        return Reply(refusal=f"A message may have at most {most:,} bytes.")
    try:
        return _DECODER.decode(data)
    except msgspec.ValidationError as error:
        return Reply(refusal=f"Winded does not understand that message. {str(error)[:200]}.")
    except (msgspec.DecodeError, ValueError, RecursionError):
        return Reply(refusal="That message is not valid JSON.")


async def _send(socket: WebSocket, message: ToPhone) -> None:
    try:
        async with asyncio.timeout(server_limits.SECONDS_TO_READ):
            await socket.send_text(as_json(message))
    except RuntimeError:  # uvicorn has closed the connection, as it does if a ping is not answered.
        raise WebSocketDisconnect from None
