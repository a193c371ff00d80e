"""waitress, which stores a request's whole body before Django sees any of it."""

import socket
from typing import Any

from django.conf import settings
from waitress.channel import HTTPChannel
from waitress.server import create_server

from clue_site.wsgi import application

MARGIN = 4 * 1024 * 1024  # over Django's limit, so that what is just too large gets our own page or JSON


class HttpChannel(HTTPChannel):
    def send_continue(self) -> None:
        """waitress would ask for the body of a request that it has already found too large."""
        request: Any = self.request
        if not request.error:
            super().send_continue()


def make_server(listener: socket.socket) -> Any:
    server: Any = create_server(
        application,
        sockets=[listener],
        threads=8,
        ident="",
        channel_timeout=135,  # longer than Caddy keeps a connection, or a POST may meet one as it closes
        max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE + MARGIN,
        clear_untrusted_proxy_headers=False,  # the post office refuses whoever comes through a proxy
    )
    server.channel_class = HttpChannel
    return server
