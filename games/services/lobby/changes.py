"""What follows from any change to a lobby: the deal, if that was all it waited for, or a word to those it affects."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.messages import lobby as say
from games.messages.lobby_notices import LobbySubject
from games.models.lobby import Guest
from games.services.lobby import notices, start
from games.services.lobby.transaction import LockedLobby, State
from games.wording import ref
from games.words import Message

News = Iterator[tuple[Guest, LobbySubject, Message]]


def snapshot(lobby: LockedLobby) -> object:
    """Differs after any change that its guests can see."""
    guests = list(lobby.game.guests.order_by("id").values_list("name", "state", "suspect", "picked"))
    return guests, lobby.row.confirmed, lobby.is_open


@contextmanager
def changed_by(lobby: LockedLobby, actor: Guest) -> Iterator[None]:
    """The actor gets an answer of their own, so they are told nothing here."""
    before, guests, was_answered = snapshot(lobby), lobby.guests(), start.all_answered(lobby)
    yield
    if not lobby.is_open or snapshot(lobby) == before:
        return
    news = [*_seats_come_free(lobby, guests), *_joined_by_link(lobby, guests), *_new_partners(lobby, guests)]
    if start.start_if_ready(lobby):
        return
    if start.all_answered(lobby) and not was_answered:
        news.append((lobby.host, LobbySubject("answered"), say.EveryoneAnswered(start.not_ready(lobby))))
    for guest, subject in {guest: subject for guest, subject, _ in reversed(news) if guest != actor}.items():
        notices.report(lobby, guest, subject, *(remark for whose, _, remark in news if whose == guest))


def _seats_come_free(lobby: LockedLobby, before: list[Guest]) -> News:
    was_full = {guest for guest in before if guest.state == State.FULL}
    if was_full and len(lobby.seats()) < lobby.capacity:
        for guest in was_full.intersection(lobby.guests(State.FULL)):
            guest.state = State.INVITED
            guest.save(update_fields=["state"])
            yield guest, LobbySubject("asked"), say.SeatCameFree()


def _joined_by_link(lobby: LockedLobby, before: list[Guest]) -> News:
    for guest in {guest for guest in before if guest.state == State.KNOCKING}.intersection(lobby.guests(State.JOINED)):
        lobby.row.starts_itself = False  # more may come that way, so nobody can tell when everyone has answered
        lobby.save()
        yield lobby.host, LobbySubject("joined", ref(guest)), say.JoinedByLink(notices.with_address(guest))


def _new_partners(lobby: LockedLobby, before: list[Guest]) -> News:
    """Partners see each other's cards, so nobody gains or loses one unawares."""
    now = lobby.guests()
    for guest in now:
        was = next((earlier for earlier in before if earlier == guest), None)
        stayed = guest.address and was and was.state == guest.state == State.JOINED
        if stayed and was and (partners := _partners(guest, now)) != _partners(was, before):
            yield guest, LobbySubject("partners"), say.PartnersNow(guest.suspect, tuple(map(ref, partners)))


def _partners(guest: Guest, guests: list[Guest]) -> list[Guest]:
    return [other for other in guests if other != guest and other.address and other.suspect == guest.suspect != ""]
