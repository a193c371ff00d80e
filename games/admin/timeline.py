"""One timeline of a game: public events, mail out and in, talk, clocks, stand-ins and moderators."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.utils import timezone
from django.utils.dateformat import format as format_date

from games.admin.dashboard import LATE
from games.admin.moderator_view import ModeratorView
from games.display.narration import Entry
from games.display.narrator import throw
from games.models import ChatMessage, Clock, Hold, Inbound, Mail, Player
from games.models.lobby import Handover
from games.rules import events as e
from games.services.moderation.own_words import without_keys
from games.words import listing

# In their order within one moment, each with the filter that keeps it.
SOURCES = {
    "Mail in": "mail", "Play": "play", "Talk": "talk", "Dispute": "dispute", "Moderator": "dispute",
    "Notice": "dispute", "Mail out": "mail", "Clock": "clock",
}  # fmt: skip
BEFORE, AFTER = 20, 30  # lines shown around the disputed event; the rest are folded away
MAILS = {
    "opening": "The opening mail", "turn": "A turn mail", "owed": "A request for a card", "shown": "Word of a card",
    "answer": "An answer", "news": "News", "reminder": "A reminder", "ending": "The closing mail",
    "ruling": "A ruling", "question": "A moderator's question", "alias": "A check on another address",
}  # fmt: skip
ORDERS = {
    "go": "a move", "roll": "a roll", "suggest": "a suggestion", "accuse": "an accusation", "done": "end of turn",
    "show": "a card", "mention": "a name", "confirm": "a yes", "no": "a no", "say": "talk", "whisper": "private talk",
    "note": "private talk", "dispute": "a dispute",
}  # fmt: skip
OUTCOMES = {
    "": "not read yet", "asked": "we asked a question back", "stale": "not played, as it answered an old mail",
    "ignored": "nothing to do", "machine": "an automatic reply, ignored", "bounce": "a bounce",
    "dead_key": "not played, as its reply address no longer works", "fault": "lost to a fault on our side",
    "other_address": "held, as it came from another address", "disowned": "discarded, as the player disowned it",
    "offered": "we offered a reading of it", "taken_up": "it agreed to our reading", "unread": "not understood",
}  # fmt: skip


@dataclass(frozen=True)
class TimelineRow:
    at: datetime
    source: str
    text: str
    mark: str = ""  # disputed, undone or bad
    n: int = 0

    @property
    def topic(self) -> str:
        return "clock play" if self.mark == "stand-in" else SOURCES[self.source]


def when(moment: datetime) -> str:
    return format_date(timezone.localtime(moment), "D j M, H:i")


def told(entry: Entry) -> str:
    return " ".join(line if line.endswith((".", "!")) else f"{line}." for line in entry.lines)


def folded(case: ModeratorView) -> tuple[list[TimelineRow], list[TimelineRow], list[TimelineRow]]:
    """Oldest first: the earlier lines, those that matter most, and the later ones."""
    found = (*_play(case), *_traffic(case), *_talk(case), *_clocks(case), *_moderators(case))
    lines = sorted(found, key=lambda line: (line.at, [*SOURCES].index(line.source), line.n))
    focus = next((at for at, line in enumerate(lines) if line.mark == "disputed"), len(lines) - AFTER)
    start, stop = max(focus - BEFORE, 0), max(focus + AFTER, BEFORE + AFTER)
    return lines[:start], lines[start:stop], lines[stop:]


def _play(case: ModeratorView) -> Iterator[TimelineRow]:
    times = dict(case.game.events.values_list("n", "at"))
    # Of the causes, only this one may be shown: the others tell who had a plan.
    stood_in = set(case.game.events.filter(cause="stand_in").values_list("n", flat=True))
    for entry in case.story:
        mark = "disputed" if entry is case.entry else "undone" * entry.undone
        yield TimelineRow(times[entry.n], "Play", told(entry), mark, entry.n)
    turns: list[e.TurnBegan] = []
    in_force = {event.n for event in e.in_force(case.view.events)}
    for event, following in zip(case.view.events, (*case.view.events[1:], None), strict=True):
        if isinstance(event, e.Rewound):
            turns = [turn for turn in turns if turn.n <= event.to]
        elif isinstance(event, e.TurnBegan):
            turns.append(event)
            roll = f", who rolled {throw(following.dice)}" if isinstance(following, e.Rolled) else ""
            text = f"Turn {len(turns)} began for {case.names[event.seat]}{roll}."
            yield TimelineRow(times[event.n], "Play", text, "undone" * (event.n not in in_force), event.n)
        elif isinstance(event, e.TurnEnded) and event.n in stood_in:
            text = f"A stand-in played turn {len(turns)} for {case.names[event.seat]}."
            yield TimelineRow(times[event.n], "Play", text, "stand-in", event.n)


def mail_out(case: ModeratorView, mail: Mail) -> str:
    what, fate = _what_and_fate(case, mail)
    return f"{what} to {case.players[mail.player_id].name}: {fate}."


def offer_out(offer: Handover, mail: Mail) -> str:
    what = "An offer of a seat" if offer.kind == Handover.Kind.REPLACE else f"A request to confirm for {offer.name}"
    return f"{what}, to {offer.address.email}: {_fate(mail)}."


def _what_and_fate(case: ModeratorView, mail: Mail) -> tuple[str, str]:
    return MAILS.get(mail.kind, "A notice") if case.follows(mail.player_id) else "A mail", _fate(mail)


def _fate(mail: Mail) -> str:
    cause = without_keys(mail.error).removeprefix("bounced").strip()
    error = f" ({cause})" if cause else ""
    late = mail.sent and mail.sent - mail.created > LATE and f" late, on {when(mail.sent)}"
    return {
        "queued": f"queued, and not sent yet{error}",
        "sent": f"sent{late or ''}",
        "bounced": f"bounced{error}",
        "failed": f"given up after {mail.attempts} tries{error}",
        "dropped": "dropped before it was sent",
    }[mail.state]


def mail_in(inbound: Inbound, player: Player) -> str:
    kinds = listing(list(dict.fromkeys(ORDERS.get(kind, kind.replace("_", " ")) for kind in inbound.orders.split())))
    outcome = OUTCOMES.get(inbound.outcome, inbound.outcome.replace("_", " "))
    return f"From {player.name}{f', with {kinds}' * bool(kinds)}: {outcome}."


def _traffic(case: ModeratorView) -> Iterator[TimelineRow]:
    def alike(mail: Mail) -> tuple[str, int, str, str]:
        return when(mail.created), mail.as_of, *_what_and_fate(case, mail)

    for (*_, what, fate), batch in groupby(case.mails_out, alike):
        first, *others = batch
        readers = listing([case.players[mail.player_id].name for mail in (first, *others)])
        bad = first.state in (Mail.State.BOUNCED, Mail.State.FAILED) or first.error
        yield TimelineRow(first.created, "Mail out", f"{what} to {readers}: {fate}.", "bad" * bool(bad), first.id)
    for offer, mail in case.seat_offers:
        yield TimelineRow(mail.created, "Mail out", offer_out(offer, mail), "bad" * bool(mail.error), mail.id)
    for inbound, player in case.mails_in:
        yield TimelineRow(inbound.received, "Mail in", mail_in(inbound, player), "bad" * (inbound.outcome == "fault"))


def _talk(case: ModeratorView) -> Iterator[TimelineRow]:
    for message in case.game.messages.filter(channel__in=(ChatMessage.Channel.SAY, ChatMessage.Channel.NOTICE)):
        text = without_keys(case.words(message.says))
        if message.channel == ChatMessage.Channel.SAY:
            speaker = case.players.get(message.player_id, "Someone")
            yield TimelineRow(message.created, "Talk", f"{speaker}{' (hidden)' * message.hidden}: {text}", n=message.id)
        else:
            yield TimelineRow(message.created, "Notice", text, n=message.id)


def waiting_for(case: ModeratorView) -> Iterator[tuple[Clock, str]]:
    seats = {seat.id: case.names[suspect] for suspect, seat in case.roster.seats.items()}
    for clock in case.game.clocks.filter(binding=True).order_by("id"):
        until = f"until {when(clock.due_at)}" if clock.due_at else "with the clock stopped"
        until = until if clock.since else "whose clock starts once the mail is sent"
        until = until if clock.allowed else "with no deadline"
        yield clock, f"The table waits for a {clock.kind} from {seats[clock.seat_id]}, {until}."


def _clocks(case: ModeratorView) -> Iterator[TimelineRow]:
    for clock, text in waiting_for(case):
        yield TimelineRow(clock.since or timezone.now(), "Clock", text)
    game, now = case.game, timezone.now()
    seats = {seat.id: case.names[suspect] for suspect, seat in case.roster.seats.items()}
    everywhere = Hold.objects.filter(game=None, ends__gt=game.started, began__lt=game.ended or now)
    for hold in (*game.holds.order_by("id"), *everywhere):
        whose = f"The clock of {seats[hold.seat_id]}" if hold.seat_id else "Every clock"
        until = f"until {when(hold.ends)}" if hold.ends else "until further notice"
        yield TimelineRow(hold.began, "Clock", f"{whose} stopped {until}: {hold.get_reason_display()}.")


def _moderators(case: ModeratorView) -> Iterator[TimelineRow]:
    """The dispute itself, and what moderators did without a notice to the table."""
    if dispute := case.dispute:
        text = f"{case.players[dispute.player_id].name} opened this dispute."
        yield TimelineRow(dispute.opened, "Dispute", text, "opened" if case.entry else "disputed")
    for entry in case.game.audit.filter(action__in=("check", "fault", "ask", "reopen", "ban", "unban")):
        yield TimelineRow(
            entry.at, "Moderator", f"{entry.moderator}: {case.words(entry.says)}", "bad" * (entry.action == "fault")
        )
