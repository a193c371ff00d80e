"""Mail that answers none of our mail to a player."""

from django.db import transaction

from games import store
from games.inbound import new_games
from games.inbound.reading import Received
from games.models import Address, Game, Inbound, Player
from games.models.lobby import Guest, Lobby
from games.orders import kinds as o
from games.services.accounts import permissions
from games.services.dispatch import answers, inbox, replies
from games.services.lobby import notices
from games.services.lobby.transaction import LockedLobby, State
from games.services.privacy import erasure

MOST_GAMES = 3
MOST_REFERENCES = 20
NOT_YET = "Anyone can put your name on a mail, so your answer counts only as a reply to one of mine, such as this one."


def handle_keyless(inbound: Inbound, received: Received, reply: inbox.Reply) -> None:
    threads = map(new_games.thread_of, received.heading.references[:MOST_REFERENCES])
    lobby = Lobby.objects.filter(thread__in=list(threads)).select_related("game").first()
    request = new_games.read_request(received)
    if request and (request.orders or not (lobby or inbound.mail)):
        new_games.open_game(inbound, received.heading, request)
    elif inbound.mail:
        answers.take_answer(inbound, reply)
    elif lobby:  # a reply to all, on the host's own mail: its subject is not the sender's words
        _send_again(inbound, inbox.Reply(received.typed), lobby.game)
    else:
        _send_again(inbound, reply, None)


@transaction.atomic
def _send_again(inbound: Inbound, reply: inbox.Reply, about: Game | None) -> None:
    """Nothing is done on the word of a From line, but its owner is sent a mail that they can reply to."""
    address = Address.objects.filter(email=inbound.sender, person__banned=False).first()
    said = answers.read(about, reply).orders if address else ()
    players: list[Player] = []
    guests: list[Guest] = []
    if address and (said or not about):  # friends who chat among themselves need no answer from us
        which = {"address": address, "game": about} if about else {"address": address}
        seated = Player.objects.filter(left="", game__status=Game.Status.RUNNING, **which)
        players = list(seated.order_by("-seat__asked", "-id")[:MOST_GAMES])
        if o.Rematch() in said:
            players = list(address.players.filter(left="").exclude(game__ended=None).order_by("-game__ended")[:1])
        waiting = Guest.objects.filter(game__started=None, state__in=(State.INVITED, State.JOINED), **which)
        guests = list(waiting.filter(game__waiting_inclosed=False).order_by("-id")[:1]) if said else []
    game_ids = {player.game_id for player in players} | {guest.game_id for guest in guests}
    rows = {game_id: store.lock(game_id) for game_id in sorted(game_ids)}
    if not inbox.claim(inbound):
        return
    if about:
        Inbound.objects.filter(id=inbound.id).update(game=about)
    if address and o.Erase() in said:
        erasure.ask(address)
        inbox.settle(inbound, "asked", said)
        return
    for player in players:
        replies.resend(player.game_id, player.id)
    for guest in guests:
        waiting_in = LockedLobby.of(rows[guest.game_id])
        if waiting_in.is_open and permissions.take_prompt(inbound.sender):
            if waiting_in.row.confirmed:
                notices.report(waiting_in, guest, "please answer here", NOT_YET)
            else:
                notices.ask_host(waiting_in, NOT_YET)
    inbox.settle(inbound, "resent" if rows else "no_key")
