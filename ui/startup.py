"""Starts Qt and opens the window, or explains why it cannot."""

import builtins
import gc
import os
import signal
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ui.window import Window


def open_window(path: Path | None, *, demo: str | None, phones: tuple[str, int] | None) -> int:
    if phones and (fault := _why_cannot_listen(*phones)):  # Before a new campaign's file is made.
        return _cannot_share(fault)
    gc.disable()  # Collecting garbage while the modules load adds a tenth to start-up.
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler

        # PySide's import hook reads the source of every module, only to serve `__feature__`.
        builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
        from ui.kit import Application
    except ImportError as error:
        return _cannot_open(str(error))
    said: list[str] = []

    def instead_of_aborting(kind: QtMsgType, context: Any, message: str) -> None:
        said.append(message)
        if kind == QtMsgType.QtFatalMsg:
            os._exit(_cannot_open(said[0]))

    qInstallMessageHandler(instead_of_aborting)
    # By its flag, since naming a style in Python has PySide build all of QStyle's enumerations.
    application = Application(["winded", "-style", "fusion"])
    qInstallMessageHandler(None)
    from ui.kit import application_icon
    from ui.window import Window

    application.setApplicationName("Winded")
    application.setDesktopFileName("winded")
    # Every change is already on the disk, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window()
    window.start(path, demo=demo)
    if application.opened_file:
        window.workspace.control.files.open(application.opened_file)
    if phones and (fault := _share(window, *phones)):
        window.close()
        return _cannot_share(fault)
    application.setWindowIcon(application_icon())
    sys.excepthook = partial(_report_crash, window)
    gc.freeze()
    gc.enable()
    return application.exec()


def _why_cannot_listen(address: str, port: int) -> str:
    from tracker.phones.listening import listen
    from tracker.rules.text import Refused

    try:
        listen(address, port).close()
    except Refused as refusal:
        return str(refusal)
    return ""


def _share(window: "Window", address: str, port: int) -> str:
    """Turn phones on, and print the link once it works. Return the fault, if there is one."""
    from PySide6.QtCore import QEventLoop

    from tracker.rules.text import Refused

    control = window.workspace.control
    if not window.session.campaign:
        return window.workspace.welcome.message.text() or "Name a campaign for the phones to join."
    try:
        control.phones.start(address, port)
    except Refused as refusal:
        return str(refusal)
    waiting = QEventLoop()
    control.hosting.changed.connect(waiting.quit)
    while control.hosting.is_on and not control.hosting.link:
        waiting.exec()
    if not control.hosting.link:
        return "The server stopped before any phone could join."
    print(control.hosting.link, flush=True)
    return ""


def _report_crash(*arguments: Any) -> None:
    from ui.dialogs.crash import report_crash

    report_crash(*arguments)


def _cannot_share(fault: str) -> int:
    print(f"winded: --phones: {fault}", file=sys.stderr, flush=True)
    return 1


def _cannot_open(qt_says: str) -> int:
    from ui.display import why_no_window

    print(f"winded: the window cannot open. {why_no_window(qt_says)}", file=sys.stderr, flush=True)
    return 1
