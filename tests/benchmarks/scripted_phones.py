"""Plays some phones, in a process of its own. It is given the link, and a character for each.

It obeys a line at a time. `flood` has the last phone send as quickly as it can. Any line is
answered with the time at which each phone got its latest screen.
"""

import asyncio
import json
import sys
import time
from contextlib import suppress
from itertools import cycle

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException


class Phone:
    def __init__(self, link, character):
        self.origin, _, secret = link.partition("/#")
        self.character, self.shown_at = character, 0.0
        self.hello = {"type": "hello", "link": secret}

    def connect(self):
        address = f"{self.origin.replace('http', 'ws', 1)}/play"
        return connect(address, origin=self.origin, proxy=None, close_timeout=0)

    async def play(self):
        async with self.connect() as socket:
            await socket.send(json.dumps(self.hello))
            await socket.recv()
            await socket.send(json.dumps({"type": "join", "character": self.character}))
            async for text in socket:
                arrived, message = time.monotonic(), json.loads(text)
                if message["type"] == "screen":
                    self.shown_at = arrived
                elif message["type"] == "secret":
                    self.hello["phone"] = message["phone"]

    async def flood(self):
        """Send stale answers and ask for screens, and come straight back when cut off."""
        stale = {"type": "answer", "character": self.character, "ticket": "stale"}
        while True:
            with suppress(WebSocketException, OSError):
                async with self.connect() as socket:
                    await socket.send(json.dumps(self.hello))
                    for message in cycle(map(json.dumps, (stale, {"type": "refresh"}))):
                        await socket.send(message)
                        await asyncio.sleep(0)


async def main(link, *characters):
    phones = [Phone(link, int(each)) for each in characters]
    tasks = [asyncio.create_task(each.play()) for each in phones]
    while line := await asyncio.to_thread(sys.stdin.readline):
        if line.strip() == "flood":
            tasks.append(asyncio.create_task(phones[-1].flood()))
        print(json.dumps([each.shown_at for each in phones]), flush=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
