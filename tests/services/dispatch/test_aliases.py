from games.messages.dispatch import AliasNeedsReply
from games.models import Alias
from games.services import dispatch
from games.services.gameplay.handlers import Origin
from tests.helpers import Inbox


def test_a_seats_link_cannot_vouch_for_an_address_in_every_game(party):
    Inbox("Thief").reply("status", to=party.ben.last)
    assert dispatch.from_seat(party.ben.player, "confirm", Origin("api")).snag == AliasNeedsReply()
    assert not Alias.objects.exists()
    party.ben.reply("confirm")
    assert Alias.objects.get().email == "thief@example.com"
