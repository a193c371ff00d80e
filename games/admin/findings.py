"""The six usual complaints, each with what the server can say about it blind, and what can be done."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations

from games import store
from games.admin import timeline
from games.admin.sight import Sight
from games.deduction import solutions_left
from games.display.voice import Voice, counted
from games.models import Address, ChatMessage, Mail, Player
from games.models.moderation import Statement
from games.rules import events as e
from games.services.moderation.moderators import mailbox, mailboxes_at
from games.services.moderation.own_words import without_keys
from games.words import listing

Offer = tuple[str, str]  # a label and a URL
LATEST = 8


@dataclass(frozen=True)
class Fact:
    text: str
    offers: tuple[Offer, ...] = ()
    bad: bool = False


@dataclass
class Finding:
    key: str
    complaint: str
    answer: str = ""  # in one line
    advice: str = ""
    facts: list[Fact] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    rechecks: bool = False

    @property
    def bad(self) -> bool:
        return any(fact.bad for fact in self.facts)


def _offers(sight: Sight, *offers: Offer, once_over: bool = False) -> tuple[Offer, ...]:
    allowed = sight.moderator.user.has_perm("games.apply_remedy") and (once_over or not sight.view.table.over)
    return offers if allowed else ()


def _people(sight: Sight) -> list[Player]:
    """The complainant first."""
    complainant = sight.dispute and sight.dispute.player_id
    return sorted((p for p in sight.roster.players if p.address), key=lambda player: player.id != complainant)


def _rewind(sight: Sight) -> tuple[Offer, ...]:
    """To the disputed turn or, if none was named, to the latest in which the complainant did something."""
    began = [(number, turn) for number, turn in enumerate(sight.turns, 1) if turn.n <= sight.event]
    seat = sight.dispute and not sight.entry and sight.players[sight.dispute.player_id].seat.suspect
    played = began[:-1] if isinstance(sight.then.events[-1], e.TurnBegan | e.Rolled) else began
    number = next((number for number, turn in reversed(played) if turn.seat == seat), len(began) or 1)
    return _offers(sight, (f"Rewind to turn {number}", sight.remedy_url("rewind", turn=number)))


def _mail(sight: Sight) -> Finding:
    finding = Finding("mail", "I never got the mail")
    finding.advice = "Sent means that the next mail server took it, so ask them to look in their spam folder."
    for player in _people(sight):
        assert player.address
        mails = [mail for mail in sight.mails_out if mail.player_id == player.id]
        standing, troubled = player.address.standing, [m for m in mails if m.error and m.state != Mail.State.SENT]
        state = {"bouncing": " This address bounces.", "complained": " They marked our mail as spam."}.get(standing, "")
        sent = sum(mail.state == Mail.State.SENT for mail in mails)
        trouble = f" {timeline.mail_out(sight, troubled[-1])}" if troubled else ""
        latest = "".join(f" The latest left on {timeline.when(at)}." for at in [m.sent for m in mails if m.sent][-1:])
        offers = _offers(
            sight,
            ("Resend", sight.remedy_url("resend", player=player.id)),
            ("Mend the address", sight.remedy_url("mend", player=player.id)),
        )
        text = f"{player.name}, {player.address.email}: {sent} of {len(mails)} sent.{latest}{state}{trouble}"
        finding.facts.append(Fact(text, offers, bool(troubled) or standing != Address.Standing.GOOD))
    failing = [player.name for player, fact in zip(_people(sight), finding.facts, strict=True) if fact.bad]
    finding.answer = f"Mail to {listing(failing)} has failed." if failing else "No mail has bounced or failed."
    finding.offers += (*_offers(sight, ("Extend the deadline", sight.remedy_url("extend"))), *_rewind(sight))
    return finding


def _typed(sight: Sight) -> Finding:
    released = [sight.players[s.player_id].name for s in sight.statements if s.kind == Statement.Kind.MAIL]
    finding = Finding("typed", "That's not what I typed")
    if released:
        finding.answer = f"{listing(released)} released a mail. It is with the statements."
        finding.advice = "Compare what was typed with how it was read. If we misread it, rewind."
    else:
        finding.answer = "No mail has been released."
        finding.advice = (
            'Only its writer can show you a mail: on their dispute page, or by replying "dispute release". '
            "You can ask them to, below."
        )
    theirs = [(m, player) for m, player in sight.mails_in if not sight.dispute or player.id == sight.dispute.player_id]
    finding.facts += (Fact(f"{timeline.when(m.received)}. {timeline.mail_in(m, p)}") for m, p in theirs[-LATEST:])
    finding.offers += _rewind(sight)
    return finding


def _card(sight: Sight) -> Finding:
    finding = Finding("card", "He must have had that card", rechecks=True)
    finding.answer = "Nobody can pass by choice."
    finding.advice = "The server answers for all. Only the first who holds a card shows one; nobody later is asked."
    voice = Voice(sight.view, sight.names)
    for inquiry in sight.then.inquiries[-LATEST:]:
        passed = f"{voice.subject(*inquiry.passed)} passed. " if inquiry.passed else ""
        result = f"{voice.subject(inquiry.disprover)} disproved it." if inquiry.disprover else "Nobody disproved it."
        answered = (*inquiry.passed, inquiry.disprover)
        spared = [voice.name(seat) for seat in sight.view.table.asked_after(inquiry.seat) if seat not in answered]
        not_asked = f" Not asked: {listing(spared)}." * bool(spared)
        asked = f"{voice.subject(inquiry.seat)} asked: {voice.slashed(inquiry.cards)}."
        finding.facts.append(Fact(f"{asked} {passed}{result}{not_asked}"))
    return finding


def _dice(sight: Sight) -> Finding:
    finding = Finding("dice", "The dice are rigged", rechecks=True)
    rolls = [event for event in e.in_force(sight.view.events) if isinstance(event, e.Rolled)]
    faces = Counter(face for roll in rolls for face in roll.dice)
    if not faces:
        finding.answer = "No die has been rolled."
        return finding
    average = sum(faces.elements()) / faces.total()
    finding.answer = f"{counted(len(rolls), 'roll')}, {average:.1f} a die on average. Fair dice tend to 3.5."
    finding.advice = (
        "Every roll was fixed by the seed before play began. The opening mail has the seed's fingerprint, and the "
        "closing mail has the seed, so anyone can check."
    )
    for seat in sight.view.table.seats:
        if theirs := [str(sum(roll.dice)) for roll in rolls if roll.seat == seat]:
            finding.facts.append(Fact(f"{sight.names[seat]} rolled {', '.join(theirs)}."))
    if sight.view.arranged:
        finding.facts.append(Fact("This game is arranged: whoever set it up may have chosen its first rolls."))
    finding.facts.append(Fact(f"Fingerprint: {sight.view.fingerprint}"))
    return finding


def _sharing(sight: Sight) -> Finding:
    finding = Finding("sharing", "Those two are sharing their hands")
    inboxes, people = mailboxes_at(sight.game), _people(sight)
    senders = {(player.id, mailbox(inbound.sender)) for inbound, player in sight.mails_in}
    for one, other in combinations(people, 2):
        if one.seat_id == other.seat_id:
            continue
        if inboxes[one.id] & inboxes[other.id]:
            finding.facts.append(Fact(f"{one.name} and {other.name} use the same inbox.", bad=True))
            continue
        for reader, owner in ((one, other), (other, one)):
            if any((owner.id, email) in senders for email in inboxes[reader.id]):
                text = f"A mail to {owner.name} was answered from the address of {reader.name}."
                finding.facts.append(Fact(text, bad=True))
    finding.answer = finding.facts[0].text if finding.facts else "No two seats share an inbox or a sender."
    finding.advice = (
        "The server cannot see what is said outside the game. Ask both. A right accusation while many solutions "
        "were left is a sign, though never proof; a look at how much each seat could know shows that and no card."
    )
    for event in e.in_force(sight.view.events) if sight.view.table.over else ():
        if isinstance(event, e.Accused):
            left = counted(solutions_left(store.view(sight.game, event.seat, event.n - 1)), "possible solution")
            how = "rightly" if event.correct else "wrongly"
            finding.facts.append(Fact(f"{sight.names[event.seat]} accused {how}, with {left} left."))
    finding.offers += [("Look at secrets", sight.url("look"))]
    finding.offers += _offers(
        sight, ("Remove a player", sight.remedy_url("remove")), ("Call the game off", sight.remedy_url("calloff"))
    )
    if sight.game.winner and not sight.game.annulled:
        finding.offers += _offers(sight, ("Annul the result", sight.remedy_url("annul")), once_over=True)
    return finding


def _talk(sight: Sight) -> Finding:
    said = sight.game.messages.filter(channel=ChatMessage.Channel.SAY).order_by("-id")
    finding = Finding("talk", "Someone is being rude", f"{counted(said.count(), 'message')} to the table.")
    finding.advice = "These are the latest, and the timeline has them all. Partners' whispers stay private."
    for message in reversed(said[: 2 * LATEST]):
        speaker, offers = sight.players.get(message.player_id), []
        if not message.hidden:
            offers.append(("Hide", sight.remedy_url("hide", message=message.id)))
        if speaker and not speaker.left and not speaker.muted:
            offers.append(("Mute", sight.remedy_url("mute", player=speaker.id)))
        if speaker and speaker.person and not speaker.person.banned:
            offers.append(("Ban", sight.url("ban", speaker.person.id)))
        text = f"{speaker or 'Someone'}{' (hidden)' * message.hidden}: {without_keys(message.text)}"
        finding.facts.append(Fact(text, _offers(sight, *offers, once_over=True)))
    return finding


FINDINGS: tuple[Callable[[Sight], Finding], ...] = (_mail, _typed, _card, _dice, _sharing, _talk)
