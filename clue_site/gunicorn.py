"""gunicorn, set up in code so that its logs pass through the same scrubbing as ours."""

import logging
import socket
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication  # type: ignore[import-untyped]
from gunicorn.config import Config  # type: ignore[import-untyped]
from gunicorn.glogging import Logger  # type: ignore[import-untyped]

from clue_site.wsgi import application


class OurLogs(Logger):  # type: ignore[misc]
    def setup(self, cfg: Config) -> None:
        self.error_log.propagate = self.access_log.propagate = True
        self.access_log.setLevel(logging.INFO)


class WebServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, processes: int, access_log: bool) -> None:
        self.chosen = {
            "bind": f"fd://{listener.detach()}",
            "workers": processes,
            "threads": 4,
            "logger_class": OurLogs,
            "accesslog": "-" if access_log else None,
            "access_log_format": "%(m)s %(U)s %(s)s %(M)s ms",  # a query may name a card
            "forwarded_allow_ips": "",  # CLUE_PROXIES alone says whose headers are believed
            "keepalive": 135,  # longer than Caddy keeps a connection, or a POST may meet one as it closes
            "graceful_timeout": 8,
            "control_socket_disable": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name in self.chosen.keys() & self.cfg.settings.keys():
            self.cfg.set(name, self.chosen[name])

    def load(self) -> WSGIApplication:
        return application
