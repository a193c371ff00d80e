import pytest

from games.orders import Vocabulary, parse
from games.orders import kinds as k
from games.rules import load_edition


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("mail less", k.MailAmount("less")),
        ("Send me fewer emails, please", k.MailAmount("less")),
        ("MAIL FULL", k.MailAmount("full")),
        ("mail usual", k.MailAmount("usual")),
        ("mail normal.", k.MailAmount("usual")),
        ("NOTEBOOK", k.Ask("notebook")),
        ("Show me my notebook", k.Ask("notebook")),
        ("board", k.Ask("board")),
        ("map", k.Ask("board")),
    ],
)
def test_orders_about_what_a_mail_holds(text, order):
    assert parse(text, Vocabulary(load_edition("classic"), "scarlet")).orders == (order,)
