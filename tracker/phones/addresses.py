"""Chooses the address at which phones can reach this computer, and reads one that was typed."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import Literal, NamedTuple

from tracker.rules.text import Refused, quoted

AdapterKind = Literal["wifi", "wired", "virtual", "unknown"]

USUAL_PORTS = range(8735, 8740)
_HIGHEST_PORT = 65535
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL_DEVICE = re.compile(
    r"docker|br-|veth|virbr|vbox|vmnet|vmenet|vnic|vnet|lx[cd]|incus|podman|cni|flannel|cali|kube"
    r"|dummy|u?tun|tap|wg|zt|feth|ppp|ipsec|gpd|cscotun|ham\d|awdl|llw|bridge\d{3}|waydroid|mpqemu"
)
"""How Linux and macOS begin the names of adapters that lead to no phone."""
_VIRTUAL_LABEL = re.compile(
    r"vpn|virtual|vethernet|vmware|hyper-v|wsl|docker|tailscale|zerotier|wireguard|hamachi|nordlynx"
    r"|mullvad|proton|warp|anyconnect|wintun|\btap\b|tunnel|loopback|bluetooth",
    re.IGNORECASE,
)
_VIRTUAL_HARDWARE = (
    *("0A:00:27", "00:50:56:C0"),  # The host's side of VirtualBox and of VMware.
    *("00:FF", "00:05:9A", "00:09:0F", "02:50:41"),  # OpenVPN, Cisco, Fortinet and GlobalProtect.
)
"""Windows calls these adapters "Ethernet 2" and the like, so only their hardware address tells."""


class Adapter(NamedTuple):
    """One IPv4 address of one of this computer's network adapters."""

    address: str
    name: str
    """The system's name for it, such as `wlan0`, `en0` or `wireless_32768`."""
    kind: AdapterKind = "unknown"
    label: str = ""
    """The name that Windows shows, such as `Wi-Fi`."""
    hardware_address: str = ""

    @property
    def is_virtual(self) -> bool:
        return bool(
            self.kind == "virtual"
            or _VIRTUAL_DEVICE.match(self.name)
            or _VIRTUAL_LABEL.search(f"{self.name} {self.label}")
            or self.hardware_address.upper().startswith(_VIRTUAL_HARDWARE)
        )

    @property
    def is_local(self) -> bool:
        """Whether it is on a network such as a room's, and so may be used without asking."""
        address = IPv4Address(self.address)
        return not (self.is_virtual or address.is_link_local or address.is_global)

    @property
    def description(self) -> str:
        name = self.label or self.name
        if self.is_virtual:
            return f"{name}, VPN or virtual"
        if IPv4Address(self.address).is_global:
            return f"{name}, public"
        return {"wifi": "Wi-Fi", "wired": f"{name}, wired"}.get(self.kind, name)


def ranked(adapters: Iterable[Adapter]) -> list[Adapter]:
    """Return the adapters, beginning with the one that phones are likeliest to reach."""

    def rank(adapter: Adapter) -> tuple[bool, bool, bool, int]:
        is_at_home = any(IPv4Address(adapter.address) in each for each in _HOME_NETWORKS)
        kind = ("wifi", "wired", "unknown", "virtual").index(adapter.kind)
        return not adapter.is_local, adapter.is_virtual, not is_at_home, kind

    return sorted(adapters, key=rank)


def best_adapter(
    adapters: Iterable[Adapter], last_address: str = "", picked_name: str = ""
) -> Adapter | None:
    """Return the adapter that the GM picked, or the one that phones know, or the best local one."""
    in_order = sorted(ranked(adapters), key=lambda each: each.address != last_address)
    picked = (each for each in in_order if each.name == picked_name)
    return next(picked, None) or next((each for each in in_order if each.is_local), None)


def read_address_and_port(text: str) -> tuple[str, int]:
    """Read `ADDRESS:PORT`. Raise `Refused` unless it names a single IPv4 address and a port."""
    host, colon, port = text.rpartition(":")
    if not colon:
        raise Refused(f"{quoted(text)} is not ADDRESS:PORT, like 192.168.1.20:{USUAL_PORTS[0]}.")
    try:
        address = IPv4Address(host)
    except ValueError:
        raise Refused(f"{quoted(host)} is not an IPv4 address, like 192.168.1.20.") from None
    if address.is_unspecified or address.is_multicast or address.is_reserved:
        raise Refused(f"{address} is not the address of one computer. Give this computer's own.")
    if not re.fullmatch(r"[0-9]{1,5}", port) or int(port) > _HIGHEST_PORT:
        raise Refused(f"{quoted(port)} is not a port. Give 1 to {_HIGHEST_PORT}, or 0 for any.")
    return str(address), int(port)
