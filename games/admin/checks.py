"""The six usual complaints, each with what the server can say about it blind, and what can be done."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations

from django.template.defaultfilters import pluralize

from games import store
from games.admin import timeline
from games.admin.moderator_view import ModeratorView
from games.deduction import solutions_left
from games.models import Address, ChatMessage, Mail, Player
from games.models.moderation import Statement
from games.rules import events as e
from games.rules.voice import Voice
from games.services.accounts.staff import mailbox
from games.services.moderation.moderators import mailboxes_at
from games.services.moderation.own_words import without_keys
from games.words import listing

Shortcut = tuple[str, str]  # a label and a URL
LATEST = 8


@dataclass(frozen=True)
class Fact:
    text: str
    offers: tuple[Shortcut, ...] = ()
    bad: bool = False


@dataclass
class ComplaintCheck:
    key: str
    complaint: str
    answer: str = ""  # in one line
    advice: str = ""
    facts: list[Fact] = field(default_factory=list)
    offers: list[Shortcut] = field(default_factory=list)
    rechecks: bool = False

    @property
    def bad(self) -> bool:
        return any(fact.bad for fact in self.facts)


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{pluralize(count)}"


def _offers(case: ModeratorView, *offers: Shortcut, once_over: bool = False) -> tuple[Shortcut, ...]:
    allowed = case.moderator.user.has_perm("games.apply_remedy") and (once_over or not case.view.table.over)
    return offers if allowed else ()


def _people(case: ModeratorView) -> list[Player]:
    """The complainant first."""
    complainant = case.dispute and case.dispute.player_id
    return sorted((p for p in case.roster.players if p.address), key=lambda player: player.id != complainant)


def _rewind(case: ModeratorView) -> tuple[Shortcut, ...]:
    """To the disputed turn or, if none was named, to the latest in which the complainant did something."""
    if all(event.n != case.event for event in e.in_force(case.view.events)) and case.dispute:
        return ()  # it has been undone already
    began = [(number, turn) for number, turn in enumerate(case.turns, 1) if turn.n <= case.event]
    seat = case.dispute and not case.entry and case.players[case.dispute.player_id].seat.suspect
    played = began[:-1] if isinstance(case.then.events[-1], e.TurnBegan | e.Rolled) else began
    number = next((number for number, turn in reversed(played) if turn.seat == seat), len(began) or 1)
    return _offers(case, (f"Rewind to turn {number}", case.remedy_url("rewind", turn=number)))


def _mail(case: ModeratorView) -> ComplaintCheck:
    check = ComplaintCheck("mail", "I never got the mail")
    check.advice = "Sent means that the next mail server took it, so ask them to look in their spam folder."
    for player in _people(case):
        assert player.address
        mails = [mail for mail in case.mails_out if (mail.player_id, mail.address_id) == (player.id, player.address_id)]
        standing, troubled = player.address.standing, [m for m in mails if m.error and m.state != Mail.State.SENT]
        state = {"bouncing": " This address bounces.", "complained": " They marked our mail as spam."}.get(standing, "")
        sent = sum(mail.state == Mail.State.SENT for mail in mails)
        trouble = f" {timeline.mail_out(case, troubled[-1])}" if troubled else ""
        latest = "".join(f" The latest left on {timeline.when(at)}." for at in [m.sent for m in mails if m.sent][-1:])
        offers = _offers(
            case,
            ("Resend", case.remedy_url("resend", player=player.id)),
            ("Mend the address", case.remedy_url("mend", player=player.id)),
        )
        text = f"{player.name}, {player.address.email}: {sent} of {len(mails)} sent.{latest}{state}{trouble}"
        check.facts.append(Fact(text, offers, bool(troubled) or standing != Address.Standing.GOOD))
    failing = [player.name for player, fact in zip(_people(case), check.facts, strict=True) if fact.bad]
    for offer, mail in case.seat_offers:
        bounced = mail.state in (Mail.State.BOUNCED, Mail.State.FAILED)
        fate = {"open": "It has not answered.", "taken": "It said yes.", "declined": "It said no."}.get(offer.state, "")
        check.facts.append(Fact(f"{timeline.offer_out(offer, mail)} {fate}".strip(), bad=bounced))
        failing += [offer.address.email] * bounced
    check.answer = f"Mail to {listing(failing)} has failed." if failing else "No mail has bounced or failed."
    check.offers += (*_offers(case, ("Extend the deadline", case.remedy_url("extend"))), *_rewind(case))
    return check


def _typed(case: ModeratorView) -> ComplaintCheck:
    released = [case.players[s.player_id].name for s in case.statements if s.kind == Statement.Kind.MAIL]
    check = ComplaintCheck("typed", "That's not what I typed")
    if released:
        check.answer = f"{listing(released)} released a mail. It is with the statements."
        check.advice = "Compare what was typed with how it was read. If we misread it, rewind."
    else:
        check.answer = "No mail has been released."
        check.advice = (
            'Only its writer can show you a mail: on their dispute page, or by replying "dispute release". '
            "You can ask them to, below."
        )
    theirs = [(m, player) for m, player in case.mails_in if not case.dispute or player.id == case.dispute.player_id]
    check.facts += (Fact(f"{timeline.when(m.received)}. {timeline.mail_in(m, p)}") for m, p in theirs[-LATEST:])
    check.offers += _rewind(case)
    return check


def _card(case: ModeratorView) -> ComplaintCheck:
    check = ComplaintCheck("card", "He must have had that card", rechecks=True)
    check.answer = "Nobody can pass by choice."
    check.advice = "The server answers for all. Only the first who holds a card shows one; nobody later is asked."
    voice = Voice(case.view, case.names)
    for inquiry in case.then.inquiries[-LATEST:]:
        passed = f"{voice.subject(*inquiry.passed)} passed. " if inquiry.passed else ""
        result = f"{voice.subject(inquiry.disprover)} disproved it." if inquiry.disprover else "Nobody disproved it."
        answered = (*inquiry.passed, inquiry.disprover)
        spared = [voice.name(seat) for seat in case.view.table.asked_after(inquiry.seat) if seat not in answered]
        not_asked = f" Not asked: {listing(spared)}." * bool(spared)
        asked = f"{voice.subject(inquiry.seat)} asked: {voice.slashed(inquiry.cards)}."
        check.facts.append(Fact(f"{asked} {passed}{result}{not_asked}"))
    return check


def _dice(case: ModeratorView) -> ComplaintCheck:
    check = ComplaintCheck("dice", "The dice are rigged", rechecks=True)
    rolls = [event for event in e.in_force(case.view.events) if isinstance(event, e.Rolled)]
    faces = Counter(face for roll in rolls for face in roll.dice)
    if not faces:
        check.answer = "No die has been rolled."
        return check
    average = sum(faces.elements()) / faces.total()
    check.answer = f"{counted(len(rolls), 'roll')}, {average:.1f} a die on average. Fair dice tend to 3.5."
    check.advice = (
        "Every roll was fixed by the seed before play began. The opening mail has the seed's fingerprint, and the "
        "closing mail has the seed, so anyone can check."
    )
    for seat in case.view.table.seats:
        if theirs := [str(sum(roll.dice)) for roll in rolls if roll.seat == seat]:
            check.facts.append(Fact(f"{case.names[seat]} rolled {', '.join(theirs)}."))
    if case.view.arranged:
        check.facts.append(Fact("This game is arranged: whoever set it up may have chosen its first rolls."))
    check.facts.append(Fact(f"Fingerprint: {case.view.fingerprint}"))
    return check


def _sharing(case: ModeratorView) -> ComplaintCheck:
    check = ComplaintCheck("sharing", "Those two are sharing their hands")
    inboxes, people = mailboxes_at(case.game), _people(case)
    senders = {(player.id, mailbox(inbound.sender)) for inbound, player in case.mails_in}
    for one, other in combinations(people, 2):
        if one.seat_id == other.seat_id:
            continue
        if inboxes[one.id] & inboxes[other.id]:
            check.facts.append(Fact(f"{one.name} and {other.name} use the same inbox.", bad=True))
            continue
        for reader, owner in ((one, other), (other, one)):
            if any((owner.id, email) in senders for email in inboxes[reader.id]):
                text = f"A mail to {owner.name} was answered from the address of {reader.name}."
                check.facts.append(Fact(text, bad=True))
    check.answer = check.facts[0].text if check.facts else "No two seats share an inbox or a sender."
    check.advice = (
        "The server cannot see what is said outside the game. Ask both. A right accusation while many solutions "
        "were left is a sign, though never proof; a look at how much each seat could know shows that and no card."
    )
    for event in e.in_force(case.view.events) if case.view.table.over else ():
        if isinstance(event, e.Accused):
            left = counted(solutions_left(store.view(case.game, event.seat, event.n - 1)), "possible solution")
            how = "rightly" if event.correct else "wrongly"
            check.facts.append(Fact(f"{case.names[event.seat]} accused {how}, with {left} left."))
    check.offers += [("Look at secrets", case.url("look"))]
    check.offers += _offers(
        case, ("Remove a player", case.remedy_url("remove")), ("Call the game off", case.remedy_url("calloff"))
    )
    if case.game.winner and not case.game.annulled:
        check.offers += _offers(case, ("Annul the result", case.remedy_url("annul")), once_over=True)
    return check


def _talk(case: ModeratorView) -> ComplaintCheck:
    said = case.game.messages.filter(channel=ChatMessage.Channel.SAY).order_by("-id")
    check = ComplaintCheck("talk", "Someone is being rude", f"{counted(said.count(), 'message')} to the table.")
    check.advice = "These are the latest, and the timeline has them all. Partners' whispers stay private."
    for message in reversed(said[: 2 * LATEST]):
        speaker, offers = case.players.get(message.player_id), []
        if not message.hidden:
            offers.append(("Hide", case.remedy_url("hide", message=message.id)))
        if speaker and not speaker.left and not speaker.muted:
            offers.append(("Mute", case.remedy_url("mute", player=speaker.id)))
        if speaker and speaker.person and not speaker.person.banned:
            offers.append(("Ban", case.url("ban", speaker.person.id)))
        text = f"{speaker or 'Someone'}{' (hidden)' * message.hidden}: {without_keys(message.text)}"
        check.facts.append(Fact(text, _offers(case, *offers, once_over=True)))
    names = (("Change a name", case.remedy_url("rename")), ("Change the title", case.remedy_url("retitle")))
    check.offers += _offers(case, *names, once_over=True)
    return check


CHECKS: tuple[Callable[[ModeratorView], ComplaintCheck], ...] = (_mail, _typed, _card, _dice, _sharing, _talk)
