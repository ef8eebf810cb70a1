"""Opens the one socket that Winded listens on."""

import errno
import ipaddress
import os
import socket

from tracker.rules.text import Refused, quoted


def listen(address: str, port: int) -> socket.socket:
    """Listen on one of this computer's addresses. Port 0 stands for any free port."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        raise Refused(f"{quoted(address)} is not an address such as 192.168.1.20.") from None
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    if parsed.is_unspecified:
        raise Refused(
            f"{address} would share on every network at once. "
            "Choose one of this computer's own addresses."
        )
    foreign = f"{address} is not one of this computer's addresses."
    if parsed.is_multicast or str(parsed) == "255.255.255.255":
        raise Refused(foreign)
    if parsed.version == 6 and parsed.is_link_local:
        raise Refused(f"Browsers cannot open an address such as {address}. Choose another.")
    if not 0 <= port <= 65_535:
        raise Refused(f"A port is a number from 0 to 65535, not {port}.")
    family = socket.AF_INET6 if parsed.version == 6 else socket.AF_INET
    try:
        return socket.create_server((str(parsed), port), family=family)
    except OSError as error:
        causes: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is in use by another program, or by another Winded.",
            errno.EADDRNOTAVAIL: foreign,
            errno.EACCES: f"This computer does not let Winded use port {port}.",
        }
        cause = os.strerror(error.errno) if error.errno else error
        other = f"Winded cannot listen on {address}, port {port}: {cause}."
        raise Refused(causes.get(error.errno, other)) from None
