"""Send a player's mail somewhere else, or give them a new link."""

from django.urls import reverse

from games.models import Address, Player
from games.models.lobby import Handover
from games.outbound.facts import Link, Notice
from games.services import notifications
from games.services.accounts import permissions, rate_limits
from games.services.accounts.people import address_for
from games.services.gameplay import absence
from games.services.gameplay.handlers import require_running
from games.services.gameplay.transaction import LockedGame
from games.services.hosting.newcomers import change_locks, is_bouncing, require_new_address
from games.services.notifications.mail import outbox
from games.services.refused import Refused

CHANGES_A_DAY = 5  # of one player's address, and of their link


def mend(locked: LockedGame, player: Player, email: str, *, by_moderator: bool = False) -> str:
    """Ask the new address to confirm; nothing changes until it does. Returns a sentence for whoever asked."""
    require_running(locked)
    if not by_moderator and not is_bouncing(player):
        raise Refused(
            "not_bouncing",
            f"Mail to {player.name} is not bouncing. Only they can change an address that works.",
        )
    who = "A moderator" if by_moderator else "The host"
    source = f"{locked.row.host.person.name} ({locked.row.host})" if locked.row.host and not by_moderator else who
    offer = _ask(locked, player, email, Handover.Kind.MEND, source, by_moderator)
    locked.announce(f"{who} has given a new address for {player.name}, which has yet to confirm.")
    return f"I have asked {offer.address.email} to confirm. {player.name}'s mail goes there once it has."


def move(locked: LockedGame, player: Player, email: str) -> str:
    """At the player's own word."""
    require_running(locked)
    offer = _ask(locked, player, email, Handover.Kind.MOVE, "A player", by_moderator=False)
    return f"I have written to {offer.address.email}. Once you answer from there, this game's mail goes there instead."


def _ask(
    locked: LockedGame, player: Player, email: str, kind: Handover.Kind, source: str, by_moderator: bool
) -> Handover:
    address = address_for(email, player.name)
    require_new_address(locked, address, player)
    if not rate_limits.take("change address", player.id, CHANGES_A_DAY):
        raise Refused("too_many_changes", f"A seat can try {CHANGES_A_DAY} new addresses a day. Try again tomorrow.")
    unwanted = not permissions.is_welcome(address) or permissions.has_unsubscribed(address, locked.row)
    if unwanted or not permissions.take_prompt(address.email):
        raise Refused("not_asked", f"{address.email} cannot be sent a confirmation just now.")
    player.handovers.filter(state=Handover.State.OPEN).update(state=Handover.State.LAPSED)
    offer = Handover.objects.create(
        game=locked.row,
        seat=player.seat,
        player=player,
        kind=kind,
        address=address,
        former=player.address,
        name=player.name,
        by_moderator=by_moderator,
    )
    notice = Notice(
        subject="is this your address?",
        paragraphs=(
            f"{source} has given this as the address of {player.name}, in a game of Clue that is played by email.",
            "If that is not you, do nothing, and you will hear no more of it.",
        ),
        replies=(("To get the game's mail here", "confirm"), ("To decline", "no")),
        links=(Link("Answer on the web", reverse("take-seat", args=[offer.link_key])),),
    )
    outbox.notify(address, "confirm_address", notice, game=locked.row)
    return offer


def switch(locked: LockedGame, offer: Handover) -> Player:
    """The new address has confirmed."""
    player = locked.roster.player(offer.player_id)
    if not player:
        raise Refused("lapsed", "That seat has changed hands since I wrote.")
    if offer.kind == Handover.Kind.MEND and not offer.by_moderator and not is_bouncing(player):
        raise Refused("lapsed", "The old address works again, so the game's mail stays there.")
    old, new = player.address, offer.address
    require_new_address(locked, new, player)
    notifications.withdraw(player=player)
    change_locks(player)
    player.questions.update(open=False)
    if old:
        _leave_behind(locked, player, old, offer)
    player.address, player.told_event = new, -1  # so that the whole position is sent again
    player.save(update_fields=["address", "told_event"])
    absence.bring_back(locked, player)
    if offer.kind == Handover.Kind.MEND:
        locked.drop_clocks(player.seat.suspect)
    locked.announce(f"{player.name}'s mail now goes to a new address.", mail=offer.kind == Handover.Kind.MEND)
    locked.update_for(player).remarks = [
        "The game's mail now comes to this address. Earlier links and mails no longer work."
    ]
    return player


def _leave_behind(locked: LockedGame, player: Player, old: Address, offer: Handover) -> None:
    new = offer.address
    if not new.players.exists():
        for habit in ("time_zone", "quiet_start", "quiet_end"):
            setattr(new.person, habit, getattr(old.person, habit))
        new.person.save()
    if locked.row.host == old:
        locked.row.host = new
        locked.row.save(update_fields=["host"])
    paragraphs = (
        f"{player.name}'s mail in this game now goes to {new.email}. Your link and earlier mails no longer work.",
        "If that is not your doing or your wish, tell the host or whoever runs this server.",
    )
    if player.absence != Player.Absence.UNSUBSCRIBED:
        outbox.notify(
            old, "farewell", Notice(subject="your address has changed", paragraphs=paragraphs), game=locked.row
        )


def new_link(locked: LockedGame, player: Player) -> str:
    if not rate_limits.take("new link", player.id, CHANGES_A_DAY):
        raise Refused("too_many_changes", f"You can have {CHANGES_A_DAY} new links a day. Try again tomorrow.")
    change_locks(player)
    text = "Your old link and all my earlier mails no longer work."
    if locked.prompted:  # asked by mail, so the answer carries the link
        return f"{text} Use this one from now on."
    notice = Notice(
        subject="your new link",
        paragraphs=(f"{text} Use this one from now on.",),
        links=(Link("Open your seat", reverse("seat", args=[player.link_key])),),
    )
    outbox.notify(player.address, "new_link", notice, game=locked.row, player=player)
    return f"{text} The new link is on its way to your inbox."
