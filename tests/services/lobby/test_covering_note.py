"""What a host writes to their friends goes into the invitations."""

import pytest

from games.inbound.covering_note import LONGEST
from games.messages.lobby import NoteWillGo
from games.services.privacy.erasure import erase
from tests.friends import ann, ben, newest, open_game, recipients, request, traces
from tests.helpers import text_of

pytestmark = pytest.mark.usefixtures("db", "clock")
NOTE = "Hi both! Fancy a murder this week? Loser buys the cake."


@pytest.mark.parametrize(
    ("subject", "body", "note"),
    [
        ("new game", NOTE, NOTE),
        ("Sunday", f"{NOTE}\n\nnew game as plum\ninvite zoe@example.com", NOTE),
        ("Sunday", "New game, quick. See you\nall there!", "See you all there!"),
        ("new game", "say Good luck\n\nnote remember the cake", "Good luck"),
        ("new game", "", ""),
        ("Sunday", "new game with two dice", ""),
    ],
)
def test_the_note_is_all_that_was_not_addressed_to_us(subject, body, note):
    open_game(subject=subject, body=body)
    assert ben.row.notice.note == note
    assert (f'Ann said: "{note}"' in ben.reads) == bool(note)


def test_until_the_host_confirms_nobody_gets_it_not_even_the_sender_who_may_be_forged():
    ann.send(request(body=NOTE))
    assert recipients() == [ann.address] and ann.was_told(NoteWillGo) and "cake" not in ann.reads


def test_a_second_request_replaces_it():
    ann.send(request(body=NOTE))
    ann.reply("new game quick")
    ann.reply("confirm")
    assert ben.mails and "cake" not in ben.reads


def test_it_is_limited_and_stays_text():
    open_game(body='<a href="http://x.example">Look</a> ' + "and so on " * 900)
    assert LONGEST - 10 < len(ben.row.notice.note) <= LONGEST and ben.row.notice.note.endswith("…")
    assert "&lt;a href=" in text_of(ben.last, "html") and 'href="http://x.example' not in text_of(ben.last, "html")


def test_it_goes_when_the_host_is_erased():
    open_game(body=NOTE)
    assert traces("buys the cake")
    erase(newest().host)
    assert not traces("buys the cake")
