"""Pages that show everyone's mail are for the person at this machine, and nobody else."""

from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

# Proxies and tunnels connect from loopback, and some rewrite Host. The headers that they add give them away.
RELAYED = (
    "forwarded", "via", "x-forwarded", "x-original", "x-real-ip", "x-client-ip", "client-ip", "true-client-ip",
    "cf-", "cdn-loop", "ngrok-", "tailscale-", "fly-", "fastly-", "x-envoy-", "x-amzn-", "x-azure-", "x-tunnel-",
)  # fmt: skip


def is_local(request: HttpRequest) -> bool:
    """Whether the request came straight from this machine, to a site that has no public address."""
    return (
        _is_loopback(request.META.get("REMOTE_ADDR"))
        and _is_loopback(split_domain_port(request.headers.get("Host") or request.META["SERVER_NAME"])[0].strip("[]"))
        and (not settings.CLUE_URL or _is_loopback(urlsplit(settings.CLUE_URL).hostname))
        and not any(header.lower().startswith(RELAYED) for header in request.headers)
    )


def has_post_office(request: HttpRequest) -> bool:
    return bool(settings.CLUE_POST_OFFICE) and is_local(request)


def post_office_link(request: HttpRequest) -> dict[str, Callable[[], bool]]:
    """For every template."""
    return {"post_office": lambda: has_post_office(request)}


def _is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False
