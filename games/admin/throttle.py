"""Whose failed sign-ins count together."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.http import HttpRequest


def client_address(request: HttpRequest) -> str | None:
    """The nearest public address. A proxy on our own network is believed; what a client adds further left is not."""
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR", "")]
    client: IPv4Address | IPv6Address | None = None
    for hop in reversed(hops):
        try:
            client = ip_address(hop.strip())
        except ValueError:
            continue
        client = getattr(client, "ipv4_mapped", None) or client
        if client.is_global:
            break
    if isinstance(client, IPv6Address):  # one household has a whole /64
        client = ip_network((int(client), 64), strict=False).network_address if int(client) >> 64 else client
    return str(client) if client else None
