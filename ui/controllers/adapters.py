"""Asks the system for this computer's addresses. It connects to nothing."""

from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

from tracker.phones.addresses import Adapter, AdapterKind

_Flag, _Type = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType
_KINDS: dict[QNetworkInterface.InterfaceType, AdapterKind] = {
    _Type.Wifi: "wifi",
    _Type.Ethernet: "wired",
    _Type.Virtual: "virtual",
    _Type.Ppp: "virtual",
}


def list_adapters() -> list[Adapter]:
    """Return each IPv4 address of each adapter that is connected, apart from loopback."""
    return [
        Adapter(
            entry.ip().toString(),
            each.name(),
            "virtual"
            if _Flag.IsPointToPoint in each.flags()
            else _KINDS.get(each.type(), "unknown"),
            each.humanReadableName(),
            each.hardwareAddress(),
        )
        for each in QNetworkInterface.allInterfaces()
        if _Flag.IsUp in each.flags() and _Flag.IsRunning in each.flags()
        if _Flag.IsLoopBack not in each.flags()
        for entry in each.addressEntries()
        if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    ]
