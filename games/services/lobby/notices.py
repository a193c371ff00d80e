"""The mail that a lobby sends."""

from games import scores
from games.messages import lobby as say
from games.messages import lobby_notices as mail
from games.messages.clubs import MoreThanOneTable
from games.messages.rounds import LikelyLength
from games.models import Game
from games.models.lobby import Guest
from games.rules.options import Options
from games.services.lobby import seats
from games.services.lobby.transaction import GOOD_FOR, LockedLobby, State
from games.services.notifications import notify
from games.wording import ref
from games.words import Message


def house_rules(options: Options) -> list[say.HouseRule]:
    """Each option that is not as in the box, and always the pace."""
    return [say.HouseRule(name, value) for name, value in (options.changed() | {"pace": options.pace}).items()]


def with_address(guest: Guest) -> Message:
    return say.NameAndAddress(ref(guest), ref(guest.address)) if guest.address else seats.sitters([guest])


def ask_host(lobby: LockedLobby, *remarks: Message) -> None:
    host, friends = lobby.host, tuple(map(with_address, lobby.guests(State.LISTED)))
    details = (*remarks, *_table(lobby), *house_rules(lobby.game.house_rules), *_lengths(lobby))
    notify(host.address, mail.ConfirmGame(host.link_key, friends, details), game=lobby.game)


def _lengths(lobby: LockedLobby) -> list[Message]:
    """Of the chosen preset and, unless the game is in rounds, of the one that is."""
    presets = (lobby.row.preset, *["one_week"] * (not lobby.game.house_rules.in_rounds))
    return [LikelyLength(preset) for preset in dict.fromkeys(presets)]


def invite(lobby: LockedLobby, guest: Guest) -> None:
    host, game = lobby.host, lobby.game
    member = scores.member_for(game, guest.address)
    score = scores.score_for(game, member)
    invitation = mail.Invitation(
        key=guest.link_key,
        host=ref(host),
        sender=with_address(host),
        rematch=bool(lobby.row.rematch_of_id and guest.suspect),
        kept=guest.suspect,
        details=(*_table(lobby), *house_rules(lobby.game.house_rules)),
        days=GOOD_FOR.days,
        choices=_guest_choices(lobby, guest),
        note=lobby.row.note,
        club=ref(member.club) if member else "",
        score=score,
    )
    notify(guest.address, invitation, game=lobby.game)


def ask_joiner(lobby: LockedLobby, guest: Guest) -> None:
    notify(guest.address, mail.ConfirmSeat(guest.link_key, ref(lobby.host), say.WhatItIs()), game=lobby.game)


def report(lobby: LockedLobby, guest: Guest, subject: Message, *remarks: Message) -> None:
    """How the lobby stands, and what the reader can do next."""
    hosts = lobby.hosts(guest)
    choices = _host_choices(lobby) if hosts else _guest_choices(lobby, guest)
    share_key = lobby.row.share_key if hosts else ""
    notice = mail.LobbyReport(subject, (*remarks, *_table(lobby, guest)), choices, guest.link_key, share_key)
    notify(guest.address, notice, game=lobby.game)


def send_current(lobby: LockedLobby, guest: Guest, *why: Message) -> None:
    if lobby.row.confirmed:
        report(lobby, guest, mail.LobbySubject("answer_here"), *why)
    else:
        ask_host(lobby, *why)


def last_word(row: Game, guest: Guest, subject: Message, *remarks: Message) -> None:
    notify(guest.address, mail.LobbyWord(subject, remarks), game=row)


def _table(lobby: LockedLobby, reader: Guest | None = None) -> list[Message]:
    seated = tuple(seats.sitters(sharing, sharing[0].suspect) for sharing in lobby.seats())
    lines: list[Message] = [say.TableSoFar(seated)] if seated else []
    if reader and (invited := lobby.guests(State.INVITED)):
        lines.append(say.YetToAnswer(tuple(map(ref, invited))))
    if reader and lobby.hosts(reader):
        if unconfirmed := lobby.guests(State.KNOCKING):
            lines.append(say.YetToConfirm(tuple(map(with_address, unconfirmed))))
        if unseated := lobby.guests(State.FULL):
            lines.append(say.FoundTableFull(tuple(map(ref, unseated))))
        if bounced := lobby.guests(State.BOUNCED):
            lines.append(say.InvitationsBounced(tuple(ref(guest.address) for guest in bounced if guest.address)))
        if declined := lobby.guests(State.DECLINED):
            lines.append(say.NotPlaying(tuple(map(ref, declined))))
    if lobby.game.club_id and len(lobby.guests(State.LISTED, State.INVITED)) + len(seated) > lobby.capacity:
        lines.append(MoreThanOneTable(lobby.capacity))
    return [*lines, say.BotsWillFill()] if lobby.row.fill else lines


def _host_choices(lobby: LockedLobby) -> mail.HostChoices:
    return mail.HostChoices(can_start=not lobby.objection(len(lobby.seats())))


def _guest_choices(lobby: LockedLobby, guest: Guest) -> mail.GuestChoices:
    others = [other for other in seats.holders(lobby) if other != guest]
    free = [suspect for suspect in seats.free_suspects(lobby, others) if suspect != guest.suspect]
    adult = next((other for other in others if other.address and other.suspect and other.state == State.JOINED), None)
    partner = (ref(adult), adult.suspect) if adult else ("", "")
    return mail.GuestChoices(guest.state == State.JOINED, free[-1] if free else "", *partner)
