"""A stand-in on loopback for the push services, Discord and Slack.

Whatever host the server posts to, the connection is made to the stand-in, and to nothing else.
"""

import base64
import json
import os
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
import requests
from django.utils import timezone

from tests.servers import LOOPBACK


@dataclass
class Post:
    url: str
    headers: Message
    body: bytes


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.append(Post(self.headers["Meant-For"], self.headers, body))
        self.server.arrived.set()
        self.server.answering.wait(60)
        if self.server.status:  # or it hangs up
            self.send_response(self.server.status)
            self.send_header("Location", f"http://{LOOPBACK}:{self.server.server_port}/elsewhere")
            self.end_headers()

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__((LOOPBACK, 0), Handler)
        self.posts, self.status, self.arrived, self.answering = [], 201, threading.Event(), threading.Event()
        self.answering.set()

    def session(self):
        session = requests.Session()
        session.trust_env = False
        for scheme in ("http://", "https://"):
            session.mount(scheme, Diverted(f"http://{LOOPBACK}:{self.server_port}"))
        return session


class Diverted(requests.adapters.HTTPAdapter):
    def __init__(self, to):
        super().__init__()
        self.to = to

    def send(self, request, **options):
        request.headers["Meant-For"], request.url = request.url, self.to + urlsplit(request.url).path
        return super().send(request, **options)


@pytest.fixture
def service(monkeypatch, settings):
    settings.CLUE_HTTPS = True
    with StandIn() as stand_in:
        threading.Thread(target=stand_in.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr("games.services.notifications.outside.new_session", stand_in.session)
        yield stand_in
        stand_in.answering.set()
        stand_in.shutdown()


def send_due():
    """What the sweep and a worker would. `helpers.work` leaves this out, so only a test with the stand-in posts."""
    from games.models.channels import Feed, Push
    from games.services.notifications.chat import delivery as chat
    from games.services.notifications.push import delivery as pushes

    for model, deliver in ((Push, pushes.deliver), (Feed, chat.deliver)):
        for found in model.objects.filter(due_at__lte=timezone.now()).order_by("id").values_list("id", "attempts"):
            deliver(*found)


def encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


class Phone:
    """A browser's end of a subscription."""

    def __init__(self, service, host="fcm.googleapis.com"):
        from cryptography.hazmat.primitives.asymmetric import ec
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

        self.service, self.key, self.auth = service, ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.endpoint = f"https://{host}/send/{encoded(os.urandom(12))}"
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": encoded(point), "auth": encoded(self.auth)}

    @property
    def posts(self):
        send_due()
        return [post for post in self.service.posts if post.url == self.endpoint]

    @property
    def pushes(self):
        import http_ece

        opened = (http_ece.decrypt(post.body, private_key=self.key, auth_secret=self.auth) for post in self.posts)
        return [json.loads(text) for text in opened]
