"""Finds this computer's IP addresses without sending anything, and announces its .local name."""

import logging
from collections.abc import Iterable
from ipaddress import ip_address
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zeroconf import Zeroconf

EVERYWHERE = ("0.0.0.0", "::", "*")

# Linux and macOS give an adapter a short name, and Windows a description.
_VIRTUAL_NAMES = (
    *("docker", "podman", "br-", "veth", "virbr", "lxc", "lxd", "cni", "vbox", "vmnet", "vmenet"),
    *("bridge", "tun", "utun", "tap", "wg", "zt", "ppp", "ipsec"),
)
_VIRTUAL_WORDS = ("virtual", "vpn", "tunnel", "tailscale", "bluetooth")
_WIRELESS_WORDS = ("wi-fi", "wifi", "wireless", "wlan", "802.11")

_log = logging.getLogger(__name__)


def _is_virtual(adapter: str) -> bool:
    return adapter.startswith(_VIRTUAL_NAMES) or any(word in adapter for word in _VIRTUAL_WORDS)


def _is_wireless(adapter: str) -> bool:
    # On a Mac with one built-in network, that is en0.
    return adapter.startswith("wl") or adapter == "en0" or any(map(adapter.count, _WIRELESS_WORDS))


def likeliest_first(found: Iterable[tuple[str, str]]) -> list[str]:
    """Takes (adapter name, address) pairs, and sorts the addresses: Wi-Fi first, virtual last."""

    def rank(each: tuple[str, str]) -> tuple[bool, bool, bool, bool, bool, str]:
        adapter, address = each
        return (
            _is_virtual(adapter.lower()),
            not ip_address(address).is_private,
            not _is_wireless(adapter.lower()),
            # An address ending in .1 is usually on a network that this computer made itself.
            address.endswith(".1"),
            not address.startswith("192.168."),
            address,
        )

    return [address for _, address in sorted(found, key=rank)]


def _disconnected_addresses() -> set[str]:
    """Returns the addresses of adapters that are down. ifaddr lists them as if they worked."""
    import psutil

    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    adapters = psutil.net_if_addrs()
    stale = {each.address for name in down for each in adapters.get(name, ())}
    # A router may since have given the same address to another of this computer's adapters.
    return stale - {each.address for name in adapters.keys() - down for each in adapters[name]}


def _adapters() -> list[tuple[str, str]]:
    import ifaddr

    disconnected = _disconnected_addresses()
    return [
        (adapter.nice_name, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and each.ip not in disconnected
        and not (ip_address(each.ip).is_loopback or ip_address(each.ip).is_link_local)
    ]


def own_addresses() -> list[str]:
    return likeliest_first(_adapters())


def addresses_to_announce(listening_on: str) -> list[str]:
    """Returns the private IP addresses that the server listens on, skipping virtual adapters."""
    return likeliest_first(
        (adapter, address)
        for adapter, address in _adapters()
        if listening_on in ("0.0.0.0", address)
        and ip_address(address).is_private
        and not _is_virtual(adapter.lower())
    )


class Announcer:
    """Announces the server's .local name by multicast DNS, at the addresses given to `follow`."""

    def __init__(self, mark: str, port: int) -> None:
        self.name = f"scorekeeper-{mark}.local"
        self._service, self._port = f"Scorekeeper {mark}", port
        self._addresses: list[str] = []
        self._responder: Zeroconf | None = None
        self._has_failed = False

    @property
    def is_answering(self) -> bool:
        return self._responder is not None

    def follow(self, addresses: list[str]) -> None:
        if addresses == self._addresses:
            return
        self.close()
        if not addresses:
            return
        import zeroconf

        kind = "_http._tcp.local."
        service = zeroconf.ServiceInfo(
            kind,
            f"{self._service}.{kind}",
            self._port,
            server=f"{self.name}.",
            parsed_addresses=addresses,
        )
        try:
            self._responder = zeroconf.Zeroconf(addresses)
            # Skip the check for a name clash, which could only find this server's own old record.
            self._responder.register_service(service, cooperating_responders=True)
        except (OSError, zeroconf.Error) as error:
            self.close()
            if not self._has_failed:
                _log.warning("Can't announce %s, so phones use the address: %s", self.name, error)
            self._has_failed = True
        else:
            self._addresses = addresses

    def close(self) -> None:
        responder, self._responder, self._addresses = self._responder, None, []
        if responder:
            responder.close()
