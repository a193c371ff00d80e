import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clue_site.settings")
_django = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Behind proxies, the visitor is whoever the outermost one saw. Entries before that, a visitor can forge."""
    hops = environ.get("HTTP_X_FORWARDED_FOR", "").replace(",", " ").split()
    if 0 < settings.CLUE_PROXIES <= len(hops):
        environ["REMOTE_ADDR"] = hops[-settings.CLUE_PROXIES]
    if environ.get("PATH_INFO") in ("/healthz", "/metrics"):
        environ["HTTP_HOST"] = "localhost"  # monitors ask by whatever name or address this process has
    return _django(environ, start_response)
