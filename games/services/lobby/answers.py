"""The mail that answers a reply from somebody in a lobby."""

from games.messages import lobby_orders as m
from games.messages.lobby import NoSeatLeft
from games.messages.lobby_notices import LobbySubject
from games.services.lobby import notices
from games.services.lobby.transaction import InLobby, State
from games.services.notifications.fanout import Update


def answer_by_mail(sender: InLobby, update: Update, passed_over: bool) -> None:
    """`passed_over` is whether skipped sentences are worth a word."""
    lobby, guest, refused = sender.lobby, sender.guest, bool(update.refusal)
    guest.refresh_from_db()
    if lobby.game.started and guest.state == State.JOINED:
        return  # their opening mail is the answer
    remarks = [update.refusal] if update.refusal else update.remarks or [m.HowItStands(bool(lobby.game.started))]
    if lobby.game.started and guest.state == State.FULL:
        remarks = [NoSeatLeft()]
    remarks += [m.SentencesPassedOver()] if passed_over and update.skipped else []
    hosting, joined = lobby.hosts(guest), guest.state == State.JOINED
    gone = guest.state == State.REMOVED or (guest.state == State.DECLINED and not hosting and not refused)
    if not lobby.is_open or gone:
        about = "begun" if lobby.game.started else "out" if gone else "off"
        notices.last_word(lobby.game, guest, LobbySubject(about), *remarks)
    elif not lobby.row.confirmed:
        notices.ask_host(lobby, *remarks)
    elif refused:
        about = "not_in" if guest.state in (State.INVITED, State.KNOCKING, State.FULL) else "refused"
        notices.report(lobby, guest, LobbySubject(about), *remarks)
    else:
        remarks += [m.BeginsWhen(lobby.row.starts_itself, hosting)] if joined and lobby.guests(State.INVITED) else []
        notices.report(lobby, guest, LobbySubject("open" if hosting else "in" if joined else "asked"), *remarks)
