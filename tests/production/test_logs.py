import logging
import sys

import pytest
from django.db import OperationalError

from clue_site.logs import Scrubbed
from tests.helpers import SEED

KEY = "4cztbb7arabikvroojhfsvm3jj"


def logged(message, fault=None, whole_errors=False, **extra):
    try:
        if fault:
            raise fault
        exc_info = None
    except Exception:
        exc_info = sys.exc_info()
    record = logging.makeLogRecord({"msg": message, "exc_info": exc_info, **extra})
    return Scrubbed(whole_errors).format(record)


@pytest.mark.parametrize(
    ("message", "left"),
    [
        (f"GET /play/{KEY}/?show=rope&to=plum 200", "GET /play/[secret]/?[query] 200"),
        (f"RCPT TO:<clue+{KEY.upper()}@game.example>", "RCPT TO:<clue+[secret]@game.example>"),
        (f"to clue%2B{KEY}%40game.example", "to clue%[secret]%40game.example"),
        (f"seed='{SEED}'", "seed='[secret]'"),
    ],
)
def test_keys_seeds_and_queries_are_scrubbed(message, left):
    assert logged(message).endswith(left)


def test_a_line_carries_its_games_id():
    assert " game=abcdefgh2345: stuck" in logged("stuck", game="abcdefgh2345")


def test_a_traceback_shows_where_and_what_kind_but_quotes_no_card():
    card = "".join(("ro", "pe"))
    fault = RuntimeError(f"could not show {card}")
    fault.__cause__ = KeyError(card)
    text = logged(f"Task raised unexpected: {fault!r}", fault)
    assert card not in text
    assert all(part in text for part in ("test_logs.py", "KeyError", "RuntimeError"))
    assert f"could not show {card}" in logged("failed", fault, whole_errors=True)


@pytest.mark.parametrize("kind", [OperationalError, ConnectionRefusedError])
def test_trouble_with_a_server_is_told_in_full_but_for_keys(kind):
    assert logged("failed", kind(f"no answer for {KEY}")).endswith("no answer for [secret]")
