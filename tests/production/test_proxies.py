import pytest

from clue_site import wsgi


@pytest.mark.parametrize(
    ("proxies", "header", "visitor"),
    [
        (0, "203.0.113.9", "127.0.0.1"),
        (1, "203.0.113.9", "203.0.113.9"),
        (1, "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        (2, "198.51.100.1, 203.0.113.9,192.0.2.7", "203.0.113.9"),
        (1, "", "127.0.0.1"),
    ],
)
def test_the_visitor_is_whoever_the_outermost_proxy_saw(settings, monkeypatch, proxies, header, visitor):
    settings.CLUE_PROXIES = proxies
    monkeypatch.setattr(wsgi, "_django", lambda environ, _: environ["REMOTE_ADDR"])
    assert wsgi.application({"REMOTE_ADDR": "127.0.0.1", "HTTP_X_FORWARDED_FOR": header}, None) == visitor
