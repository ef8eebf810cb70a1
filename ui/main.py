"""The entry point. Only the window and `sheet` go on to import Qt."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from tracker import __version__

COMMANDS = {
    "do": "run lines on a campaign, creating it if need be",
    "show": "print the party's state",
    "log": "print the journal",
    "sheet": "print the party status sheet to a PDF",
    "recap": "print a recap of the last chapter, as Markdown",
    "import": "add the characters in stat blocks, a spreadsheet, Foundry actors or a campaign",
    "library": "list the characters that every campaign can summon",
    "export": "write the roster as CSV",
    "forecast": "play lines many times and give the odds, saving nothing",
}


_DEMOS = ("d6", "rt", "aif")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    _prepare_streams()
    try:
        if arguments and arguments[0] in COMMANDS:
            from ui.cli import commands

            status = commands.run(arguments[0], COMMANDS[arguments[0]], arguments[1:])
            sys.stdout.flush()
            return status
        options = _parser().parse_args(arguments)
        from ui.startup import open_window

        return open_window(options.file, demo=options.demo, phones=options.phones)
    except KeyboardInterrupt:
        print("winded: cancelled", file=sys.stderr)
        return 130
    except OSError as error:
        # Files have their own refusals, so this is the output. Windows calls a closed pipe EINVAL.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):
            return 0  # Whoever was reading, such as `head`, has had enough.
        print(f"winded: {error.filename or 'the output'}: {error.strerror}.", file=sys.stderr)
        return 1


def _prepare_streams() -> None:
    """Make the output UTF-8, and give it somewhere to go when there is no console."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _address_and_port(text: str) -> tuple[str, int]:
    from tracker.phones.addresses import read_address_and_port
    from tracker.rules.text import Refused

    try:
        return read_address_and_port(text)
    except Refused as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None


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
        "--demo",
        nargs="?",
        const="",
        choices=("", *_DEMOS),
        metavar="GAME",
        help="offer the sample campaigns, or open the one for d6, rt or aif",
    )
    parser.add_argument(
        "--phones",
        type=_address_and_port,
        metavar="ADDRESS:PORT",
        help="let the players' phones join at this address of this computer, and print the link; "
        "port 0 picks any",
    )
    parser.add_argument("--version", action="version", version=f"Winded {__version__}")
    return parser
