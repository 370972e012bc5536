"""Which addresses a request may go to."""

from __future__ import annotations

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx2

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Not every supported Python knows these for what they are.
_NOT_PUBLIC = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "3fff::/20")))
# Azure's platform address is public by its number, and reaches the machine's own host.
_CLOUD_HOST = ip_address("168.63.129.16")


def is_public(address: str) -> bool:
    """Whether a numeric address is routable on the internet. Anything else is not."""
    try:
        found = _unwrapped(ip_address(address))
    except ValueError:
        return False
    if found.version == 6 and found not in _GLOBAL_UNICAST:
        return False
    is_special = found == _CLOUD_HOST or any(found in network for network in _NOT_PUBLIC)
    return found.is_global and not (found.is_multicast or is_special)


def is_allowed(host: str, port: int, allowed_hosts: Iterable[str]) -> bool:
    """By the host as the request names it: allowing an address allows no name that leads there."""
    wanted = _plain(host)
    return any(_host_and_port(entry) in ((wanted, None), (wanted, port)) for entry in allowed_hosts)


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _host_and_port(entry: str) -> tuple[str, int | None] | None:
    if entry.count(":") > 1 and not entry.startswith("["):
        return _plain(entry), None
    try:
        # A scheme with no default port, so that :80 is kept.
        url = httpx2.URL(f"host://{entry}")
    except httpx2.InvalidURL:
        return None
    return _plain(url.raw_host.decode("ascii")), url.port


def _plain(host: str) -> str:
    try:
        return str(ip_address(host))
    except ValueError:
        return host.lower().removesuffix(".")
