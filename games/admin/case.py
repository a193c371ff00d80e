"""The case screen. Without a dispute it is the game's own page."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import mark_safe

from games.admin import dashboard, drafts, timeline
from games.admin.blind import screen, user_of
from games.admin.checks import CHECKS
from games.admin.complaints import likely_complaint
from games.admin.moderator_view import ModeratorView
from games.admin.remedy_forms import OFFERS, on_offer
from games.display.board_svg import board_svg
from games.display.board_text import whereabouts
from games.display.narration import verdict
from games.models import Game, Player
from games.models.moderation import Dispute, Statement
from games.rules.voice import Voice
from games.services.moderation import disputes, own_words, rulings
from games.services.moderation.evidence import typed_in
from games.services.moderation.moderators import at_table
from games.services.moderation.remedies import decisions
from games.words import Words

ABSENCES = {"timeouts": "absent after two timeouts", "undeliverable": "absent, as their mail does not arrive"}


@dataclass(frozen=True)
class ShownStatement:
    at: datetime
    heading: str
    kind: str
    text: str | None  # None if it is kept from this moderator
    read_as: str = ""
    about: str = ""  # the part of the story that it points at


def standing_of(game: Game) -> str:
    return "Annulled" if game.annulled else "Not begun" if not game.started else game.get_status_display()


def page(request: HttpRequest, game: Game, dispute: Dispute | None) -> HttpResponse:
    if not game.started:
        return screen(request, "admin/lobby.html", game.title, game=game, standing=standing_of(game))
    case = ModeratorView(at_table(user_of(request), game), dispute)
    earlier, lines, later = timeline.folded(case)
    statements = list(_statements(case))
    queue = Dispute.objects.filter(status=Dispute.Status.OPEN).order_by("opened")
    offered, typed = _draft(dispute, case.words) if dispute else "", drafts.kept(request, dispute) if dispute else {}
    return screen(
        request,
        "admin/case.html",
        f"{dispute}: {game.title}" if dispute else game.title,
        case=case,
        game=game,
        dispute=dispute,
        standing=standing_of(game),
        state=list(_state(case)),
        stall=dashboard.why_stalled(game),
        about=timeline.told(case.entry) if case.entry else "",
        statements=statements,
        likely=likely_complaint(statements[0].text or "") if statements else "",
        words=case.words,
        offered=offered,
        typed=typed,
        no_upholding=dispute and rulings.objection(case.moderator, dispute, upheld=True),
        no_dismissal=dispute and rulings.objection(case.moderator, dispute, upheld=False),
        next_dispute=queue.first() if dispute and not dispute.unsettled else None,
        awaited=disputes.awaited(dispute) if dispute and dispute.unsettled else (),
        checks=[find(case) for find in CHECKS],
        verdict=(dispute or game).audit.filter(action__in=("check", "fault")).last(),
        board=mark_safe(board_svg(case.then)),
        whereabouts=whereabouts(case.then, case.names),
        turn=case.then.table.turn.number,
        seats=list(_seats(case)),
        askable=[player for player in case.roster.players if player.address],
        remedies=on_offer(case),
        proposals=decisions.waiting(game),
        others=game.disputes.exclude(id=dispute.id if dispute else 0).select_related("player").order_by("id"),
        earlier=earlier,
        lines=lines,
        later=later,
        longest=own_words.LONGEST,
        recheck_url=case.url("recheck"),
        look_url=case.url("look"),
    )


def _state(case: ModeratorView) -> Iterator[str]:
    view = case.view
    if view.solution:
        yield verdict(view, case.names)
        yield f"It was {Voice(view, case.names).theory(view.solution.envelope)}."
        return
    yield f"This is turn {view.table.turn.number}."
    yield from (f"It is {hold}." for hold in case.game.holds.filter(ends=None))
    yield from (text for _, text in timeline.waiting_for(case))


def _draft(dispute: Dispute, words: Words) -> str:
    """A ruling to start from: the re-check's verdict, and the reasons for remedies, which the table has been told."""
    entries = dispute.audit.order_by("id")
    verdicts = [words(entry.says) for entry in entries if entry.action in ("check", "fault")]
    reasons = [entry.reason for entry in entries if entry.action in OFFERS]
    return " ".join((*verdicts[-1:], *dict.fromkeys(reasons)))[: own_words.LONGEST]


def _statements(case: ModeratorView) -> Iterator[ShownStatement]:
    for is_ruling, group in groupby(case.statements, lambda statement: statement.kind == Statement.Kind.RULING):
        # Each reader of a ruling has a copy.
        for statement in [max(group, key=case.moderator.may_read)] if is_ruling else group:
            yield _shown(case, statement)


def _shown(case: ModeratorView, statement: Statement) -> ShownStatement:
    player = case.players.get(statement.player_id)
    heading = {
        "words": f"{player} wrote",
        "mail": f"{player} released a mail",
        "question": f"{statement.moderator} asked {player}",
        "ruling": f"{statement.moderator} ruled",
        "reopened": f"{statement.moderator or player} reopened the dispute",
    }[statement.kind]
    if statement.kind != Statement.Kind.REOPENED and not case.moderator.may_read(statement):
        return ShownStatement(statement.created, heading, statement.kind, None)
    if statement.kind == Statement.Kind.MAIL:
        heading += f" of {timeline.when(statement.inbound.received)}" if statement.inbound else ""
        typed, read_as = case.words(typed_in(statement.inbound)), "; ".join(map(case.words, statement.read_as))
        return ShownStatement(statement.created, heading, statement.kind, typed, read_as)
    entry = case.entry_at(statement.event) if statement.event else None
    return ShownStatement(
        statement.created, heading, statement.kind, statement.text, about=timeline.told(entry) if entry else ""
    )


def _seats(case: ModeratorView) -> Iterator[tuple[str, list[tuple[Player, str]], str]]:
    """Each suspect, its people with anything to note about them, and a note on the seat."""
    for suspect, seat in case.roster.seats.items():
        people = [player for player in case.players.values() if player.seat_id == seat.id]
        notes = (seat.bot and f"a bot, {seat.bot}", "accused wrongly" * (suspect in case.view.table.out))
        name = case.view.edition.name(suspect)
        yield name, [(player, _about(case, player)) for player in people], ", ".join(filter(None, notes))


def _about(case: ModeratorView, player: Player) -> str:
    notes = (
        "you" * (player.id in case.moderator.own),
        "host" * bool(player.address and player.address_id == case.game.host_id),
        player.left or ABSENCES.get(player.absence, player.absence),
        "muted" * player.muted,
        "banned" * bool(player.person and player.person.banned),
    )
    return ", ".join(filter(None, notes))
