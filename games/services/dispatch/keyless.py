"""Mail with no key. Nothing is done on the word of a From line, but its owner is sent a mail that they can reply to."""

from django.db import transaction
from django.db.models import Exists, OuterRef

from games import store
from games.messages.dispatch import MailNamedNoGame, ReplyToOurs
from games.models import Address, Clock, Game, Inbound, Player
from games.models.lobby import Guest
from games.orders import kinds as o
from games.services.accounts import permissions
from games.services.dispatch import inbox, loops
from games.services.dispatch.guesses import read_about
from games.services.dispatch.orders import carry_out
from games.services.gameplay.handlers import Origin, Sender
from games.services.gameplay.transaction import LockedGame
from games.services.lobby import notices
from games.services.lobby.transaction import LockedLobby

MOST_GAMES = 3


@transaction.atomic
def send_again(inbound: Inbound, reply: inbox.Reply, about: Game | None) -> None:
    """`about` is the game of the host's own mail, if this answers that."""
    address = Address.objects.select_related("person").filter(email=inbound.sender, person__banned=False).first()
    said = read_about(about, reply.typed, address).reading.orders if address and not reply.problem else ()
    # Friends who chat among themselves need no answer from us.
    players, guests = _places(address, said, about) if address and (said or not about) else ([], [])
    game_ids = {player.game_id for player in players} | {guest.game_id for guest in guests}
    rows = {game_id: store.lock(game_id) for game_id in sorted(game_ids)}
    if not inbox.claim(inbound):
        return
    if about:
        Inbound.objects.filter(id=inbound.id).update(game=about)
    if address and o.Erase() in said:
        carry_out(Sender(address, Origin("mail")), [o.Erase()])  # which only asks
        inbox.settle(inbound, "asked", said)
        return
    for player in players:
        with LockedGame(rows[player.game_id]) as locked:
            if seated := locked.roster.player(player.id):
                loops.send_current(locked, seated, MailNamedNoGame())
    for guest in guests:
        lobby = LockedLobby.of(rows[guest.game_id])
        if lobby.is_open and permissions.take_prompt(inbound.sender, "resend lobby"):
            notices.send_current(lobby, guest, ReplyToOurs())
    inbox.settle(inbound, "resent" if rows else "no_key")


def _places(address: Address, said: tuple[o.Order, ...], about: Game | None) -> tuple[list[Player], list[Guest]]:
    """Where it is likely to be meant for. The games that wait for them come first."""
    which = {"address": address, "game": about} if about else {"address": address}
    seated = Player.objects.filter(left="", game__status=Game.Status.RUNNING, **which)
    players = seated.order_by(Exists(Clock.objects.filter(seat=OuterRef("seat"))).desc(), "-id")[:MOST_GAMES]
    if o.Rematch() in said:
        players = address.players.filter(left="").exclude(game__ended=None).order_by("-game__ended")[:1]
    waiting = Guest.objects.filter(game__started=None, state__in=(Guest.State.INVITED, Guest.State.JOINED), **which)
    return list(players), list(waiting.filter(game__lobby__closed=False).order_by("-id")[:1]) if said else []
