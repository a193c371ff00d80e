"""The mail that a lobby sends."""

from django.urls import reverse

from games.models import Game
from games.models.lobby import Guest
from games.outbound.facts import Link, Notice
from games.rules.options import OPTIONS, Options
from games.services.lobby import seats
from games.services.lobby.transaction import GOOD_FOR, LockedLobby, State
from games.services.notifications.mail import outbox
from games.words import listing

WHAT_IT_IS = "You get a mail when it is your turn, and you play by replying. There is nothing to install."
Replies = tuple[tuple[str, str], ...]


def house_rules(options: Options) -> list[str]:
    """A sentence or two for each option that is not as in the box, and always for the pace."""
    chosen = options.changed() | {"pace": options.pace}
    return [f"{OPTIONS[name].title}: {OPTIONS[name].values.get(value, f'{value}.')}" for name, value in chosen.items()]


def ask_host(lobby: LockedLobby, *remarks: str) -> None:
    friends = [f"{guest.name} ({guest.address})" for guest in lobby.guests(State.LISTED)]
    then = f"Once you agree, I will invite {listing(friends)}." if friends else "You have named nobody to invite yet."
    paragraphs = (
        "A new game of Clue was asked for in your name. If that was not you, do nothing: nobody else has been mailed.",
        then,
        *remarks,
        *_table(lobby),
        *house_rules(lobby.game.house_rules),
    )
    replies = (("To open the game", "confirm"), ("To drop it", "no"))
    _send(lobby, lobby.host, "confirm_game", "please confirm your new game", paragraphs, replies)


def invite(lobby: LockedLobby, guest: Guest) -> None:
    host = lobby.host
    again = lobby.row.rematch_of_id and guest.suspect
    what = "a rematch." if again else f"a game of Clue, played by email. {WHAT_IT_IS}"
    paragraphs = (
        f"{host.name} ({host.address}) invites you to {what}",
        *([f"The seat of {lobby.edition.name(guest.suspect)} is kept for you."] if guest.suspect else []),
        *_table(lobby),
        *house_rules(lobby.game.house_rules),
        f"This invitation is good until the game begins, for {GOOD_FOR.days} days at most. "
        "If you do nothing, you will hear no more of it.",
    )
    subject = f"{host.name} invites you to {'a rematch' if again else 'play'}"
    _send(lobby, guest, "invitation", subject, paragraphs, _choices(lobby, guest))


def ask_joiner(lobby: LockedLobby, guest: Guest) -> None:
    paragraphs = (
        f"This address was given for a seat in a game of Clue that {lobby.host.name} hosts. {WHAT_IT_IS}",
        "If that was not you, do nothing, and you will hear no more of it.",
    )
    replies = (("To take your seat", "confirm"), ("To decline", "no"))
    _send(lobby, guest, "confirm_join", "please confirm your seat", paragraphs, replies)


def report(lobby: LockedLobby, guest: Guest, subject: str, *remarks: str) -> None:
    """How the lobby stands, and what the reader can do next."""
    paragraphs = (*remarks, *_table(lobby, guest))
    _send(lobby, guest, "lobby", subject, paragraphs, _choices(lobby, guest))


def last_word(row: Game, guest: Guest, subject: str, *paragraphs: str) -> None:
    outbox.notify(guest.address, "lobby", Notice(subject=subject, paragraphs=paragraphs), game=row)


def _send(
    lobby: LockedLobby, guest: Guest, kind: str, subject: str, paragraphs: tuple[str, ...], replies: Replies
) -> None:
    pages = [Link("Your page" if kind == "lobby" else "Answer on the web", reverse("lobby", args=[guest.link_key]))]
    if kind == "lobby" and lobby.hosts(guest):
        pages.append(Link("A link to share with friends", reverse("join", args=[lobby.row.share_key])))
    notice = Notice(subject=subject, paragraphs=paragraphs, replies=replies, links=tuple(pages))
    outbox.notify(guest.address, kind, notice, game=lobby.game)


def _table(lobby: LockedLobby, reader: Guest | None = None) -> list[str]:
    edition = lobby.edition
    seated = [
        " & ".join(f"{'an' if g.bot[0] in 'aeiou' else 'a'} {g}" if g.bot else g.name for g in sharing)
        + (f" as {edition.name(sharing[0].suspect)}" if sharing[0].suspect else "")
        for sharing in lobby.seats()
    ]
    lines = [f"At the table so far: {listing(seated)}."] if seated else []
    shown = {State.INVITED: "Yet to answer"} if reader else {}
    if reader and lobby.hosts(reader):
        shown |= {State.BOUNCED: "My mail came back from", State.DECLINED: "Not playing"}
    for state, label in shown.items():
        if names := [str(g.address if state == State.BOUNCED else g) for g in lobby.guests(state)]:
            lines.append(f"{label}: {listing(names)}.")
    return [*lines, "Bots will take the seats that stay empty."] if lobby.row.fill else lines


def _choices(lobby: LockedLobby, guest: Guest) -> Replies:
    edition, others = lobby.edition, [other for other in seats.holders(lobby) if other != guest]
    if lobby.hosts(guest):
        ready = () if lobby.objection(len(lobby.seats())) else (("To begin with those who are in", "start"),)
        return (
            *ready,
            ("To begin with bots in the empty seats", "start with bots"),
            ("To invite someone", "invite Zoe <zoe@example.com>"),
            ("To call it off", "cancel"),
        )
    choices = [] if guest.state == State.JOINED else [("To take a seat", "join")]
    if free := [suspect for suspect in seats.free_suspects(lobby, others) if suspect != guest.suspect]:
        choices.append(("To choose your suspect", f"join as {edition.short(free[-1]).lower()}"))
    if adult := next((other for other in others if other.address and other.state == State.JOINED), None):
        choices.append((f"To share a seat with {adult.name}", f"join with {edition.short(adult.suspect).lower()}"))
    return (*choices, ("To drop out" if guest.state == State.JOINED else "To decline", "no"))
