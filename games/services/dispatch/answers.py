"""Handle a reply to a mail that went to no player: once, in one transaction, and only if it is theirs."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q

from games import store
from games.models import Address, Game, Inbound, Mail
from games.models.lobby import Handover, Lobby
from games.orders import Reading, Vocabulary, parse
from games.orders import kinds as o
from games.outbound.facts import Notice
from games.rules.editions import load_edition
from games.rules.refusal import Refusal
from games.services.accounts import permissions, rate_limits
from games.services.dispatch import inbox, replies, vouching
from games.services.gameplay.transaction import LockedGame, locked_game
from games.services.hosting import handovers, orders
from games.services.lobby import guest_orders
from games.services.lobby.transaction import LockedLobby, State
from games.services.notifications.mail import outbox
from games.services.privacy import erasure
from games.services.privacy.unsubscribe import unsubscribe
from games.services.refused import Refused

OFFERS = ("seat_offer", "confirm_address")
BEFORE_THE_DEAL = ("confirm_game", "confirm_join", "invitation", "lobby")
YES, NO = {o.Confirm(), o.Join()}, {o.No(), o.Cancel()}


@dataclass
class Writer:
    """Who has written, and about which game."""

    address: Address
    row: Game | None

    def may_answer(self) -> bool:
        return rate_limits.take("idle answer", self.address.person_id, rate_limits.IDLE_ANSWERS)

    def tell(self, kind: str, subject: str, text: str, *choices: tuple[str, str], idle: bool = True) -> None:
        if not idle or self.may_answer():
            notice = Notice(subject=subject, paragraphs=(text,), replies=choices)
            outbox.notify(self.address, kind, notice, game=self.row)


@transaction.atomic
def take_answer(inbound: Inbound, reply: inbox.Reply) -> None:
    row = store.lock(inbound.game_id) if inbound.game_id else None
    if not inbox.claim(inbound):
        return
    mail = Mail.objects.select_related("address__person", "question").filter(id=inbound.mail_id or 0).first()
    if not mail or mail.revoked or not mail.address or mail.address.person.banned:
        inbox.settle(inbound, "dead_key")
        return
    reading = read(row, reply)
    said = set(reading.orders)
    if o.Unsubscribe() in said:  # like the one-click link, this needs only the key
        unsubscribe(mail)
        inbox.settle(inbound, "accepted", reading.orders)
    elif vouching.is_theirs(inbound, mail, bool(said) and said <= YES | NO):
        inbox.settle(inbound, _route(Writer(mail.address, row), mail, reading), reading.orders)
    elif said:
        vouching.ask_owner(inbound, mail)
    else:
        inbox.settle(inbound, "ignored")


def read(row: Game | None, reply: inbox.Reply) -> Reading:
    if reply.problem:
        return Reading(problem=Refusal("unreadable", reply.problem))
    if not row:
        return parse(reply.typed, Vocabulary(load_edition("classic")))
    people = dict(store.roster(row).people)
    for guest in row.guests.filter(state=State.JOINED, bot="") if not row.started else ():
        people[guest.suspect] = (*people.get(guest.suspect, ()), guest.name)
    return parse(reply.typed, Vocabulary(store.edition_of(row), None, people))


def _route(writer: Writer, mail: Mail, reading: Reading) -> str:
    said, row = set(reading.orders), writer.row
    if not (said or reading.problem or reading.skipped or _is_awaited(writer)):
        return "ignored"
    if o.Erase() in said:
        erasure.ask(writer.address)
        return "asked"
    if mail.kind == "confirm_erase" and said == {o.Confirm()}:
        erasure.erase(writer.address.person)
        return "accepted"
    if mail.question and mail.question.code == "alias" and said in ({o.Confirm()}, {o.No()}):
        return "accepted" if vouching.take_word(mail, o.Confirm() in said) else "ignored"
    if row and row.started:
        with locked_game(row.id) as locked:
            return _after_the_deal(locked, writer, mail, reading)
    lobby = LockedLobby.of(row) if row and Lobby.objects.filter(game=row).exists() else None
    if lobby and (guest := lobby.guest(writer.address)):
        return guest_orders.obey(lobby, guest, reading, writer.may_answer)
    return "ignored"


def _is_awaited(writer: Writer) -> bool:
    """If so, a mere "OK" is asked what it means, or its writer would think that they were in."""
    lobbies = Lobby.objects.filter(game=writer.row, game__started=None, closed=False)
    asked = Q(game__guests__state__in=(State.INVITED, State.KNOCKING)) | Q(confirmed=False)
    return lobbies.filter(asked, game__guests__address=writer.address).exists()


def _after_the_deal(locked: LockedGame, writer: Writer, mail: Mail, reading: Reading) -> str:
    offers = list(locked.row.handovers.filter(address=writer.address).order_by("-id")) if mail.kind in OFFERS else []
    offer = next(filter(handovers.is_open, offers), offers[0] if offers else None)
    player = next((player for player in locked.roster.players if player.address == writer.address), None)
    if player and not (offer and handovers.is_open(offer)):
        replies.send_current(locked, player, "You have your seat, and that mail was from before")
        return "resent"
    try:
        with locked.all_or_nothing():
            if offer:
                return _answer_offer(locked, writer, mail, offer, reading)
            if locked.row.host == writer.address:
                return _obey_host(locked, writer, reading)
    except Refused as refused:
        writer.tell(mail.kind, "that did not work", str(refused))
        return "refused"
    if mail.kind not in BEFORE_THE_DEAL or not reading.orders or set(reading.orders) <= NO:
        return "ignored"
    text = "The game began before your answer came, so I could not seat you. The host may invite you to the next one."
    writer.tell("lobby", "the game has begun", text)
    return "refused"


def _answer_offer(locked: LockedGame, writer: Writer, mail: Mail, offer: Handover, reading: Reading) -> str:
    said = {o.Join() if isinstance(order, o.Join) else order for order in reading.orders}
    if said & YES and not said & NO:
        handovers.accept(locked, offer)
    elif said and said <= NO:
        handovers.decline(locked, offer)
    elif handovers.is_open(offer):
        choices = (("To accept", "confirm"), ("To decline", "no"))
        writer.tell(mail.kind, "yes or no?", "I found neither a yes nor a no in that mail.", *choices)
        return "refused"
    return "accepted"


def _obey_host(locked: LockedGame, writer: Writer, reading: Reading) -> str:
    """A host with no seat keeps their powers, even where the site has no pages."""
    wishes = [order for order in reading.orders if isinstance(order, orders.HostOrder)]
    if not wishes or len(wishes) < len(reading.orders):
        powers = "The game has begun. As its host you can nudge, pause, resume, extend, replace and mend."
        raise Refused("no_seat", reading.problem.message if reading.problem else powers)
    permissions.welcome_back(writer.address, locked.row)
    done = " ".join([orders.obey_host(locked, wish) for wish in wishes])
    writer.tell("to_host", "done as you asked", done, idle=False)
    return "accepted"
