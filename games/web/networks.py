"""Whose tries count together, for signing in and creating games."""

from ipaddress import IPv6Address, ip_address, ip_network

from django.http import HttpRequest


def network_of(request: HttpRequest) -> str | None:
    """`clue_site.wsgi` has already put the visitor's address in place of a proxy's."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return None
    if isinstance(address, IPv6Address):  # one household has a whole /64
        address = address.ipv4_mapped or ip_network((int(address), 64), strict=False).network_address
    return str(address)
