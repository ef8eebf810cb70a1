import pytest

from tracker.phones.addresses import Adapter, best_adapter, ranked, read_address_and_port
from tracker.rules.text import Refused

WIFI = Adapter("192.168.1.20", "wlp3s0", "wifi")
WIRED = Adapter("10.0.0.7", "enp0s31f6", "wired")
LEADING_TO_NO_PHONE = [
    Adapter("172.17.0.1", "docker0", "wired"),
    Adapter("172.18.0.1", "br-3f2a9c", "wired"),
    Adapter("192.168.122.1", "virbr0", "wired"),
    Adapter("10.8.0.2", "tun0"),
    Adapter("10.2.0.2", "wg0"),
    Adapter("10.3.0.2", "office", "virtual"),
    Adapter("100.101.1.2", "tailscale0"),
    Adapter("10.147.17.3", "ztabcdef", "wired"),
    Adapter("169.254.3.4", "enp0s25", "wired"),
    Adapter("10.5.0.2", "utun4"),
    Adapter("192.168.64.1", "bridge100", "wired"),
    Adapter("172.20.0.1", "ethernet_32770", "wired", "vEthernet (WSL)"),
    Adapter("192.168.80.1", "ethernet_32771", "wired", "VMware Network Adapter VMnet8"),
    Adapter("192.168.56.1", "ethernet_32772", "wired", "Ethernet 2", "0a:00:27:00:00:0c"),
    Adapter("10.5.0.2", "iftype53_32768", "unknown", "NordLynx"),
    Adapter("8.8.4.7", "eth0", "wired"),
]


@pytest.mark.parametrize("other", LEADING_TO_NO_PHONE, ids=lambda each: each.label or each.name)
def test_a_vpn_virtual_link_local_or_public_address_is_used_only_if_picked(other):
    assert ranked([other, WIRED]) == [WIRED, other]
    assert best_adapter([other]) is None
    assert best_adapter([other, WIRED], last_address=other.address) == WIRED
    assert best_adapter([other, WIRED], picked_name=other.name) == other


@pytest.mark.parametrize(
    "adapter",
    [
        Adapter("172.20.10.2", "en0", "wifi"),
        Adapter("192.168.0.4", "br0", "wired"),
        Adapter("100.70.0.4", "wlan0", "wifi"),
        Adapter("192.168.43.5", "wireless_32768", "wifi", "WLAN", "3C:21:9C:01:02:03"),
        Adapter("192.168.0.9", "ethernet_32768", "wired", "Ethernet 2", "D8:BB:C1:01:02:03"),
    ],
    ids=lambda each: each.name,
)
def test_each_systems_real_adapter_is_chosen(adapter):
    assert best_adapter([*LEADING_TO_NO_PHONE, adapter]) == adapter


def test_wifi_comes_before_a_wire_unless_phones_already_know_the_wire():
    assert best_adapter([WIRED, WIFI]) == WIFI
    assert best_adapter([WIRED, WIFI], last_address=WIRED.address) == WIRED


def test_a_picked_adapter_is_followed_to_its_new_address_and_passed_over_when_gone():
    assert best_adapter([WIFI, WIRED], "10.0.0.99", WIRED.name) == WIRED
    assert best_adapter([WIFI], WIRED.address, WIRED.name) == WIFI


def test_an_address_and_a_port_are_read():
    assert read_address_and_port("127.0.0.1:0") == ("127.0.0.1", 0)
    assert read_address_and_port("192.168.1.20:65535") == ("192.168.1.20", 65535)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8735", "is not ADDRESS:PORT"),
        ("laptop:8735", "is not an IPv4 address"),
        ("[::1]:8735", "is not an IPv4 address"),
        ("0.0.0.0:8735", "is not the address of one computer"),
        ("255.255.255.255:8735", "is not the address of one computer"),
        *((f"127.0.0.1:{port}", "is not a port") for port in ("", "-1", "65536", "web", "²")),
    ],
)
def test_a_bad_address_or_port_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        read_address_and_port(text)
