"""The entry point. Only the window and `sheet` go on to import Qt."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tracker import __version__

COMMANDS = {
    "do": "run lines on a campaign, creating it if need be",
    "show": "print the party's state",
    "log": "print the journal",
    "sheet": "print the party status sheet to a PDF",
    "import": "add the characters in a spreadsheet, Foundry actors or another campaign",
    "export": "write the roster as CSV",
    "forecast": "play lines many times and give the odds, saving nothing",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError):  # There is none without a console.
            stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        if arguments and arguments[0] in COMMANDS:
            from ui.cli import commands

            return commands.run(arguments[0], COMMANDS[arguments[0]], arguments[1:])
        options = _parser().parse_args(arguments)
        from ui.startup import open_window

        return open_window(options.file, demo=options.demo)
    except KeyboardInterrupt:
        print("winded: cancelled", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # Whoever was reading, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _parser() -> argparse.ArgumentParser:
    commands = "".join(f"\n  winded {name:<9} {purpose}" for name, purpose in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="winded",
        description="A party tracker for game masters: fatigue, survival and stamina on one clock.",
        epilog=f"without the window (each has its own --help):{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="the campaign; the last one if not given"
    )
    start.add_argument(
        "--demo", action="store_true", help="open a fresh copy of the sample campaign"
    )
    parser.add_argument("--version", action="version", version=f"Winded {__version__}")
    return parser
