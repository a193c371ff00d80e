"""Handle a player's reply by mail: once, in order of arrival, and only if it is theirs."""

from games.models import Inbound, Player, sql
from games.orders.reading import Reading
from games.rules.refusal import Refusal
from games.services.accounts import rate_limits
from games.services.dispatch import aliases
from games.services.dispatch.inbox import Reply, claim, settle
from games.services.dispatch.orders import obey, read
from games.services.gameplay.handlers import Origin
from games.services.gameplay.transaction import LockedGame, locked_game
from games.services.notifications.fanout import Update
from games.services.notifications.mail import outbox

LAST_ANSWER = (
    "That is the tenth mail from you today that changed nothing, so I will answer no more of them until tomorrow, "
    "in case a machine is sending them. Orders that can be played still work."
)


def take_reply(inbound: Inbound, reply: Reply) -> None:
    """`inbound.mail` went to a player of a game that has started."""
    assert inbound.game_id and inbound.mail
    with locked_game(inbound.game_id) as locked:
        if not claim(inbound):
            return
        mail = inbound.mail
        live = sql.run("SELECT 1 FROM games_mail WHERE id = %s AND NOT revoked", mail.id)  # now that we have the lock
        player = locked.roster.player(mail.player_id)
        if not player or not player.person or player.person.banned:
            settle(inbound, "dead_key")
        elif not live:
            settle(inbound, "dead_key")
            if inbound.sender == str(player.address):
                send_current(locked, player, "You answered a mail that no longer works")
        elif not aliases.is_theirs(player, inbound):
            aliases.ask_owner(locked, player, inbound)
        else:
            _answer(locked, player, inbound, reply)


def _answer(locked: LockedGame, player: Player, inbound: Inbound, reply: Reply) -> None:
    assert inbound.mail
    locked.prompted = inbound.received
    reading = (
        Reading(problem=Refusal("unreadable", reply.problem)) if reply.problem else read(locked, player, reply.typed)
    )
    written = min(reply.date or inbound.received, inbound.received)
    answer = obey(locked, player, reading, Origin("mail", inbound.mail.as_of, inbound.mail.question_id, written))
    if answer.silent:
        answer.update.wanted = False
    elif not answer.changed:
        ration(locked, player, answer.update)
    settle(inbound, "ignored" if answer.silent else answer.outcome, reading.orders)


def ration(locked: LockedGame, player: Player, update: Update) -> None:
    """Limit the answers to mail that changed nothing, so that an unmarked auto-responder cannot start a loop."""
    assert player.address
    allowed = rate_limits.take("idle answer", player.address.person_id, rate_limits.IDLE_ANSWERS)
    update.idle, update.wanted = True, allowed
    if allowed and rate_limits.used("idle answer", player.address.person_id) == rate_limits.IDLE_ANSWERS:
        update.remarks.insert(0, LAST_ANSWER)
        if locked.row.host != player.address:
            outbox.tell_host(
                locked.row,
                f"{player.name} may have an auto-responder",
                f"Ten mails from {player.name} have changed nothing today, so I have stopped answering such mail. "
                "Their orders still work. If they seem stuck, a word from you may help.",
            )


def resend(game_id: str, player_id: int) -> None:
    """Send a player their current mail again, as they wrote with no key."""
    with locked_game(game_id) as locked:
        if player := locked.roster.player(player_id):
            send_current(locked, player, "Your mail did not say which game it was for")


def send_current(locked: LockedGame, player: Player, why: str) -> None:
    update = locked.update_for(player)
    update.kind, update.refusal = "answer", f"{why}, so nothing was played. Reply to this one."
    ration(locked, player, update)
