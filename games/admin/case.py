"""The case screen. Without a dispute it is the game's own page."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import mark_safe

from games.admin import attention, timeline
from games.admin.blind import screen, user_of
from games.admin.findings import FINDINGS
from games.admin.gist import gist
from games.admin.remedy_forms import OFFERS, on_offer
from games.admin.sight import Sight
from games.display.board_svg import board_svg
from games.display.board_text import whereabouts
from games.display.narration import verdict
from games.display.voice import Voice
from games.models import Game, Player
from games.models.moderation import Dispute, Statement
from games.services.moderation import disputes, own_words
from games.services.moderation.moderators import at_table
from games.services.moderation.remedies import decisions
from games.web.disputes.released import typed_in

ABSENCES = {"timeouts": "absent after two timeouts", "undeliverable": "absent, as their mail does not arrive"}


@dataclass(frozen=True)
class Said:
    at: datetime
    heading: str
    kind: str
    text: str | None  # None if it is kept from this moderator
    read_as: str = ""


def standing_of(game: Game) -> str:
    return "Annulled" if game.annulled else "Not begun" if not game.started else game.get_status_display()


def page(request: HttpRequest, game: Game, dispute: Dispute | None) -> HttpResponse:
    if not game.started:
        return screen(request, "admin/lobby.html", game.title, game=game, standing=standing_of(game))
    sight = Sight(at_table(user_of(request), game), dispute)
    earlier, lines, later = timeline.folded(sight)
    statements = list(_statements(sight))
    queue = Dispute.objects.filter(status=Dispute.Status.OPEN).order_by("opened")
    return screen(
        request,
        "admin/case.html",
        f"{dispute}: {game.title}" if dispute else game.title,
        sight=sight,
        game=game,
        dispute=dispute,
        standing=standing_of(game),
        state=list(_state(sight)),
        stall=attention.why_stalled(game),
        about=timeline.told(sight.entry) if sight.entry else "",
        statements=statements,
        likely=gist(statements[0].text or "") if statements else "",
        draft=_draft(dispute) if dispute else "",
        next_dispute=queue.first() if dispute and not dispute.unsettled else None,
        awaited=disputes.awaited(dispute) if dispute and dispute.unsettled else (),
        findings=[find(sight) for find in FINDINGS],
        verdict=game.audit.filter(action__in=("check", "fault")).last(),
        board=mark_safe(board_svg(sight.then)),
        whereabouts=whereabouts(sight.then, sight.names),
        turn=sight.then.table.turn.number,
        seats=list(_seats(sight)),
        askable=[player for player in sight.roster.players if player.address],
        remedies=on_offer(sight),
        proposals=decisions.waiting(game),
        others=game.disputes.exclude(id=dispute.id if dispute else 0).select_related("player").order_by("id"),
        earlier=earlier,
        lines=lines,
        later=later,
        longest=own_words.LONGEST,
        recheck_url=sight.url("recheck"),
        look_url=sight.url("look"),
    )


def _state(sight: Sight) -> Iterator[str]:
    view = sight.view
    if view.solution:
        yield verdict(view, sight.names)
        yield f"It was {Voice(view, sight.names).theory(view.solution.envelope)}."
        return
    yield f"This is turn {view.table.turn.number}."
    yield from (f"It is {hold}." for hold in sight.game.holds.filter(ends=None))
    yield from (text for _, text in timeline.waiting_for(sight))


def _draft(dispute: Dispute) -> str:
    """A ruling to start from: the re-check's verdict, and the reasons for remedies, which the table has been told."""
    entries = dispute.audit.order_by("id")
    verdicts = [entry.detail for entry in entries if entry.action in ("check", "fault")]
    reasons = [entry.reason for entry in entries if entry.action in OFFERS]
    return " ".join((*verdicts[-1:], *dict.fromkeys(reasons)))[: own_words.LONGEST]


def _statements(sight: Sight) -> Iterator[Said]:
    rulings = [s for s in sight.statements if s.kind == Statement.Kind.RULING]
    rulings.sort(key=lambda ruling: not sight.moderator.may_read(ruling))  # each reader has a copy
    for statement in [*(s for s in sight.statements if s not in rulings), *rulings[:1]]:
        player, readable = sight.players.get(statement.player_id), sight.moderator.may_read(statement)
        heading = {
            "words": f"{player} wrote",
            "mail": f"{player} released a mail",
            "question": f"{statement.moderator} asked {player}",
            "ruling": f"{statement.moderator} ruled",
        }[statement.kind]
        if not readable:
            yield Said(statement.created, heading, statement.kind, None)
        elif statement.kind == Statement.Kind.MAIL:
            sent = f" of {timeline.when(statement.inbound.received)}" if statement.inbound else ""
            yield Said(statement.created, heading + sent, statement.kind, typed_in(statement.inbound), statement.text)
        else:
            yield Said(statement.created, heading, statement.kind, statement.text)


def _seats(sight: Sight) -> Iterator[tuple[str, list[tuple[Player, str]], str]]:
    """Each suspect, its people with anything to note about them, and a note on the seat."""
    for suspect, seat in sight.roster.seats.items():
        people = [player for player in sight.players.values() if player.seat_id == seat.id]
        notes = (seat.bot and f"a bot, {seat.bot}", "accused wrongly" * (suspect in sight.view.table.out))
        name = sight.view.edition.name(suspect)
        yield name, [(player, _about(sight, player)) for player in people], ", ".join(filter(None, notes))


def _about(sight: Sight, player: Player) -> str:
    notes = (
        "you" * (player.id in sight.moderator.own),
        "host" * bool(player.address and player.address_id == sight.game.host_id),
        player.left or ABSENCES.get(player.absence, player.absence),
        "muted" * player.muted,
        "banned" * bool(player.person and player.person.banned),
    )
    return ", ".join(filter(None, notes))
