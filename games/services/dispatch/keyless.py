"""Mail with no key. Nothing is done on the word of a From line, but its owner is sent a mail that they can reply to."""

from django.db import transaction
from django.db.models import Exists, OuterRef

from games import store
from games.messages.dispatch import MailNamedNoGame, ReplyToOurs
from games.messages.languages import ConfirmLanguage
from games.messages.person import WhichGame
from games.models import Address, Clock, Game, Inbound, Player
from games.models.lobby import Guest
from games.orders import kinds as o
from games.services import notifications
from games.services.accounts import permissions, rate_limits
from games.services.dispatch import inbox, loops
from games.services.dispatch.guesses import read_about
from games.services.dispatch.orders import carry_out
from games.services.dispatch.personal import IN_EACH_SEAT, read_in_person, send_overview
from games.services.gameplay.handlers import Origin, Sender
from games.services.gameplay.transaction import LockedGame
from games.services.lobby import notices
from games.services.lobby.transaction import LockedLobby

MOST_GAMES = 3
FOR_ALL_GAMES = (o.Away, o.Holiday, *IN_EACH_SEAT)
FOR_A_LOBBY = (o.Join, o.Confirm, o.No, o.Start, o.Invite)
LOOKING = (o.Status, o.History, o.Help)


@transaction.atomic
def send_again(inbound: Inbound, reply: inbox.Reply, about: Game | None, address: Address | None = None) -> None:
    """`about` is the game of the host's own mail, if this answers that. `address` is the writer's, if known."""
    proven, address = bool(address), address or _owner_of(inbound.sender, aliases_too=not about)
    said = _said(about, reply.typed, address) if address and not reply.problem else ()
    wish = next((order for order in said if isinstance(order, o.Language)), None) if _is_a_player(address) else None
    # Friends who chat among themselves need no answer from us.
    players, guests = _places(address, said, about) if address and (said or not about) else ([], [])
    for_a_game = [order for order in said if not (isinstance(order, (*FOR_ALL_GAMES, o.Ask)))]
    lists = not about and o.Rematch() not in said and (len(players) > 1 or not for_a_game)
    if lists:
        players, guests = [], guests if any(isinstance(order, FOR_A_LOBBY) for order in said) else []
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
    if address and wish:
        if permissions.take_prompt(address.email, "language"):
            notifications.notify(address, ConfirmLanguage(wish.code))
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
    lists = lists and not guests and _is_a_player(address)
    if address and lists and _may_list(address, inbound, reply, proven):
        remarks = [WhichGame()] * any(not isinstance(order, LOOKING) for order in for_a_game)
        send_overview(address, *remarks, unsure=[order for order in said if isinstance(order, FOR_ALL_GAMES)])
    inbox.settle(inbound, "resent" if rows or lists else "no_key")


def _may_list(address: Address, inbound: Inbound, reply: inbox.Reply, proven: bool) -> bool:
    """Forged mail must not use up the answers to their own replies."""
    if proven:
        return loops.answers_left(address, inbound, reply) is not None
    return rate_limits.take("resend", address.person_id, loops.RESENDS)


def _said(about: Game | None, text: str, address: Address) -> tuple[o.Order, ...]:
    """With no game even a guess will do, as none of it is carried out."""
    if about:
        return read_about(about, text, address).reading.orders
    meant = read_in_person(text, address)
    return (*meant.reading.orders, *meant.offer)


def _owner_of(email: str, aliases_too: bool) -> Address | None:
    """Nothing is ever sent to an alias, so its owner's own address is answered."""
    known = Address.objects.select_related("person").filter(person__banned=False).order_by("id")
    return known.filter(email=email).first() or (
        known.filter(person__aliases__email=email).first() if aliases_too else None
    )


def _is_a_player(address: Address | None) -> bool:
    """A forged From line must not make us write to someone whose only invitation is over."""
    asked = Guest.objects.filter(state__in=(Guest.State.INVITED, Guest.State.JOINED), game__lobby__closed=False)
    return address is not None and (
        address.players.exists() or asked.filter(address=address, game__lobby__confirmed=True).exists()
    )


def _places(address: Address, said: tuple[o.Order, ...], about: Game | None) -> tuple[list[Player], list[Guest]]:
    """Where it is likely to be meant for. The games that wait for them come first."""
    which = {"address": address, "game": about} if about else {"address": address}
    seated = Player.objects.filter(left="", game__status=Game.Status.RUNNING, **which)
    players = seated.order_by(Exists(Clock.objects.filter(seat=OuterRef("seat"))).desc(), "-id")[:MOST_GAMES]
    if o.Rematch() in said:
        players = address.players.filter(left="").exclude(game__ended=None).order_by("-game__ended")[:1]
    waiting = Guest.objects.filter(game__started=None, state__in=(Guest.State.INVITED, Guest.State.JOINED), **which)
    return list(players), list(waiting.filter(game__lobby__closed=False).order_by("-id")[:1]) if said else []
