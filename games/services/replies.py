"""Handle a player's reply by mail: once, in order of arrival, and only if it is theirs."""

from games.models import Inbound, Player, sql
from games.orders.reading import Reading
from games.rules.refusal import Refusal
from games.services import aliases, outbox, rations
from games.services.desk import Desk, open_desk
from games.services.inbox import Reply, claim, settle
from games.services.letters import Letter
from games.services.obeying import obey, read
from games.services.playing import Origin

LAST_ANSWER = (
    "That is the tenth mail from you today that changed nothing, so I will answer no more of them until tomorrow, "
    "in case a machine is sending them. Orders that can be played still work."
)


def take_reply(inbound: Inbound, reply: Reply) -> None:
    """`inbound.mail` went to a player of a game that has started."""
    assert inbound.game_id and inbound.mail
    with open_desk(inbound.game_id) as desk:
        if not claim(inbound):
            return
        mail = inbound.mail
        live = sql.run("SELECT 1 FROM games_mail WHERE id = %s AND NOT revoked", mail.id)  # now that we have the lock
        player = desk.company.player(mail.player_id)
        if not player or not player.person or player.person.banned:
            settle(inbound, "dead_key")
        elif not live:
            settle(inbound, "dead_key")
            if inbound.sender == str(player.address):
                send_current(desk, player, "You answered a mail that no longer works")
        elif not aliases.is_theirs(player, inbound):
            aliases.ask_owner(desk, player, inbound)
        else:
            _answer(desk, player, inbound, reply)


def _answer(desk: Desk, player: Player, inbound: Inbound, reply: Reply) -> None:
    assert inbound.mail
    desk.prompted = inbound.received
    reading = (
        Reading(problem=Refusal("unreadable", reply.problem)) if reply.problem else read(desk, player, reply.typed)
    )
    written = min(reply.date or inbound.received, inbound.received)
    answer = obey(desk, player, reading, Origin("mail", inbound.mail.as_of, inbound.mail.question_id, written))
    if answer.silent:
        answer.letter.wanted = False
    elif not answer.changed:
        ration(desk, player, answer.letter)
    settle(inbound, "ignored" if answer.silent else answer.outcome, reading.orders)


def ration(desk: Desk, player: Player, letter: Letter) -> None:
    """Limit the answers to mail that changed nothing, so that an unmarked auto-responder cannot start a loop."""
    assert player.address
    left = rations.take("idle answer", player.address.person_id, rations.IDLE_ANSWERS)
    letter.idle, letter.wanted = True, left is not None
    if left == 0:
        letter.remarks.insert(0, LAST_ANSWER)
        if desk.row.host != player.address:
            outbox.tell_host(
                desk.row,
                f"{player.name} may have an auto-responder",
                f"Ten mails from {player.name} have changed nothing today, so I have stopped answering such mail. "
                "Their orders still work. If they seem stuck, a word from you may help.",
            )


def resend(game_id: str, player_id: int) -> None:
    """Send a player their current mail again, as they wrote with no key."""
    with open_desk(game_id) as desk:
        if player := desk.company.player(player_id):
            send_current(desk, player, "Your mail did not say which game it was for")


def send_current(desk: Desk, player: Player, why: str) -> None:
    letter = desk.letter(player)
    letter.kind, letter.refusal = "answer", f"{why}, so nothing was played. Reply to this one."
    ration(desk, player, letter)
