"""The small print of a game's mail offers UNSUBSCRIBE, so that reply must work before the deal too."""

from games.models.lobby import OptOut
from tests.friends import ann, ben, open_game


def test_from_an_invitation_and_from_the_hosts_lobby_mail(db, clock):
    game = open_game()
    for inbox in (ben, ann):
        assert "UNSUBSCRIBE" in inbox.reads
        inbox.reply("UNSUBSCRIBE")
        assert OptOut.objects.filter(game=game, address__email=inbox.address).exists()
