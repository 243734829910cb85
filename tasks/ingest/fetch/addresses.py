"""Refuse private network addresses, so that someone else's folder or page cannot reach into this network."""

import asyncio
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from vouched.schemas.errors import UnreadableDocument

NAT64 = ip_network("64:ff9b::/96")


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        within = (
            IPv4Address(int(address) & 0xFFFFFFFF) if address in NAT64 else address.ipv4_mapped or address.sixtofour
        )
        if within:
            return is_public(within)
        if address.is_site_local or address.is_reserved:
            return False
    return address.is_global and not address.is_multicast


async def permitted_addresses(url: httpx.URL, allowed: frozenset[str]) -> list[str]:
    """The addresses to connect to. The caller must use these and not look the name up again, since it could change."""
    if url.scheme not in ("http", "https") or not url.host:
        raise UnreadableDocument("only http and https addresses are fetched.")
    port = url.port or (443 if url.scheme == "https" else 80)
    try:
        found = await asyncio.get_running_loop().getaddrinfo(url.raw_host.decode(), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise UnreadableDocument(f"the host {url.host} was not found. Check the address and the network.") from None
    addresses = list(dict.fromkeys(str(item[4][0]) for item in found))
    if allowed.isdisjoint([url.host, f"{url.host}:{port}"]) and not all(
        is_public(ip_address(one)) for one in addresses
    ):
        raise UnreadableDocument(
            f"{url.host} is a loopback, private or link-local address, so it is not fetched. "
            f"If it is yours, add --allow-private {url.host}:{port}."
        )
    return addresses
