"""Starts the server as a child process, and carries messages to it and from it."""

import atexit
import multiprocessing
import signal
import socket
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait

from tracker.phones.events import FromServer, PassOn, Stopped, ToServer
from tracker.phones.screens import Board

_SECONDS_FOR_THE_READER_TO_END = 0.2


class ServerProcess:
    """The window's end of the pipes. Each pipe has a thread, so no caller waits for the child."""

    def __init__(self, listener: socket.socket, on_message: Callable[[FromServer], None]) -> None:
        self._listener = listener
        self._on_message = on_message
        self._unsent: deque[ToServer | bytes] = deque()
        self._changed = threading.Condition()
        self._is_stopped = False
        # It is spawned, because a process that has Qt's threads cannot safely be forked.
        context = multiprocessing.get_context("spawn")
        childs_inbox, self._to_child = context.Pipe(duplex=False)
        self._from_child, childs_outbox = context.Pipe(duplex=False)
        inherited = None if sys.platform == "win32" else listener
        self._process = context.Process(
            target=_run_child, args=(inherited, childs_inbox, childs_outbox), daemon=True
        )
        with childs_inbox, childs_outbox, _ctrl_c_held_back():
            self._process.start()
        assert self._process.pid is not None
        self.pid = self._process.pid
        if sys.platform == "win32":
            self._unsent.append(listener.share(self.pid))
        self._reader = threading.Thread(target=self._read, name="From the phones", daemon=True)

    def start_threads(self) -> None:
        threading.Thread(target=self._write, name="To the phones", daemon=True).start()
        self._reader.start()
        atexit.register(self.stop)  # Otherwise the end of Winded would be reported as a fault.

    def post(self, message: ToServer) -> None:
        """Queue a message. A board replaces an unsent one, and so stays ahead of its replies."""
        with self._changed:
            if self._is_stopped:
                return
            last = len(self._unsent) - 1
            while last >= 0 and isinstance(self._unsent[last], PassOn):
                last -= 1
            if isinstance(message, Board) and last >= 0 and isinstance(self._unsent[last], Board):
                self._unsent[last] = message
            else:
                self._unsent.append(message)
            self._changed.notify()

    def stop(self) -> None:
        """End the child, which has nothing to save. The port is free when this returns."""
        self._end_child()
        if threading.current_thread() is not self._reader:
            self._reader.join(_SECONDS_FOR_THE_READER_TO_END)

    def _end_child(self) -> bool:
        """End the server's process. Return False if it had been stopped already."""
        with self._changed:
            if self._is_stopped:
                return False
            self._is_stopped = True
            self._changed.notify()
            self._process.kill()
            self._process.join()
            self._listener.close()
            atexit.unregister(self.stop)
            return True

    def _write(self) -> None:
        with self._to_child, suppress(OSError):  # The reader reports that the child has gone.
            while True:
                with self._changed:
                    self._changed.wait_for(lambda: self._unsent or self._is_stopped)
                    if self._is_stopped:
                        return
                    message = self._unsent.popleft()
                self._to_child.send(message)

    def _read(self) -> None:
        with self._from_child:
            while not isinstance(message := self._next_message(), Stopped):
                if not self._is_stopped:
                    self._on_message(message)
        if self._end_child():
            self._on_message(message)

    def _next_message(self) -> FromServer:
        with suppress(EOFError, OSError):
            # On Windows, the pipe of a child that was killed as it started is never closed.
            if self._from_child in wait([self._from_child, self._process.sentinel]):
                message: FromServer = self._from_child.recv()
                return message
        return Stopped("Sharing has stopped, because its process was ended from outside.")


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Have a child begin with Ctrl+C blocked, since it takes a while to get to ignoring it."""
    if sys.platform == "win32":
        yield
    else:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Starting this would unblock the signal.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run_child(listener: socket.socket, inbox: Connection, outbox: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent process handles Ctrl+C.
    try:
        if sys.platform == "win32":
            listener = socket.fromshare(inbox.recv())
        from tracker.phones.server import serve  # The window's process never imports this.

        serve(listener, inbox, outbox)
    except Exception as error:
        # Only an error about a file or a module is sure to quote nothing that a phone sent.
        detail = f": {error}" if isinstance(error, ImportError | OSError) else ""
        with suppress(OSError):
            outbox.send(
                Stopped(f"Sharing has stopped on a fault ({type(error).__name__}{detail}).")
            )
