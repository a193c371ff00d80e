"""Preview a remedy, apply it, or put it to the other players."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import store
from games.models import Game, Pending, Player
from games.models.moderation import Dispute, Proposal
from games.rules.words import listing
from games.services.desk import Desk, open_desk
from games.services.handling import Done
from games.services.moderation import words
from games.services.moderation.moderators import Moderator, at_table, staff
from games.services.moderation.reaching import Mend, Replace
from games.services.moderation.remedy import Remedy, Terms
from games.services.moderation.rewinding import Rewind
from games.services.refused import Refused

Proposable = Rewind | Mend | Replace
OPEN_FOR = timedelta(days=3)  # a proposal that waits for a yes
MOVED_ON = (
    "Something has changed since your preview, so here it is afresh. "
    "If you pressed the button twice, the first press counted."
)


@dataclass(frozen=True)
class Preview:
    terms: Terms
    asks: tuple[str, ...]  # the players of whom one has to say yes
    seal: str  # changes with the terms, and with every remedy applied, so that a form sent twice counts once


def preview(user: User, game: Game, remedy: Remedy) -> Preview:
    """It is really applied, and then undone, so that whatever would be refused is refused now."""
    _require_started(game)
    with transaction.atomic():
        desk = Desk(store.lock(game.id))
        found = _weigh(desk, at_table(user, desk.row), remedy)
        remedy.apply(desk)
        transaction.set_rollback(True)
    return found


def decide(
    user: User, game: Game, remedy: Remedy, reason: str, dispute: Dispute | None = None, seal: str | None = None
) -> Preview:
    """Apply the remedy, or propose it if it needs a yes. With a `seal`, only on the terms that were previewed."""
    _require_started(game)
    with open_desk(game.id) as desk:
        moderator, reason = at_table(user, desk.row), words.clean(reason, "reason")
        found = _weigh(desk, moderator, remedy)
        if seal not in (None, found.seal):
            raise Refused("moved_on", MOVED_ON)
        if found.asks:
            _propose(desk, moderator, remedy, found.terms, reason, dispute)
        else:
            _carry_out(desk, moderator, remedy, found.terms, reason, dispute)
    return found


def _require_started(game: Game) -> None:
    if not game.started:
        raise Refused("not_started", "This game has not begun.")


def _weigh(desk: Desk, moderator: Moderator, remedy: Remedy) -> Preview:
    moderator.require("apply_remedy")
    if not (remedy.once_over if desk.over else remedy.while_running):
        raise Refused("wrong_time", "The game is over." if desk.over else "The game is still running.")
    terms = remedy.terms(desk, moderator)
    seal = hashlib.sha256(repr((remedy, terms, desk.row.audit.count())).encode()).hexdigest()[:16]
    if not (remedy.needs_a_yes and moderator.seated):
        return Preview(terms, (), seal)
    if not moderator.user.email:
        raise Refused("no_email", "Your account needs an email address first, so that I can tell where you sit.")
    if not (others := _others(desk, moderator)):
        raise Refused("nobody_to_ask", "You sit at this table, so this needs another player's yes, and none is here.")
    return Preview(terms, tuple(player.name for player in others), seal)


def _others(desk: Desk, moderator: Moderator) -> list[Player]:
    """Not the moderator's partners, past or present."""
    seats = set(desk.row.players.filter(id__in=moderator.own).values_list("seat_id", flat=True))
    return [player for player in desk.company.players if player.present and player.seat_id not in seats]


def _carry_out(
    desk: Desk,
    moderator: Moderator,
    remedy: Remedy,
    terms: Terms,
    reason: str,
    dispute: Dispute | None,
    agreed: Player | None = None,
) -> None:
    agreement = f", and {agreed.name} has agreed" if agreed else ""
    news = f"{moderator.introduced} has decided to {terms.deed}{agreement}. The reason: {reason}"
    desk.announce(news, mail=True)
    remedy.apply(desk)
    for player in desk.company.players:  # the remedy may have brought someone back
        if player.present and news not in desk.letter(player).remarks:
            desk.letter(player).remarks.insert(0, news)
    moderator.record(remedy.action, f"Decided to {_in_full(terms)}{agreement}", reason, dispute)


def _propose(
    desk: Desk, moderator: Moderator, remedy: Remedy, terms: Terms, reason: str, dispute: Dispute | None
) -> None:
    _withdraw(desk)
    proposal = desk.row.proposals.create(
        dispute=dispute, moderator=moderator.user, remedy=msgspec.to_builtins(remedy), reason=reason, deed=terms.deed
    )
    desk.announce(f"{moderator.introduced} asks to {terms.deed}. The reason: {reason}", mail=True)
    for player in _others(desk, moderator):
        _ask(desk, player, moderator, proposal, terms)
    moderator.record("propose", f"Asked the other players' leave to {_in_full(terms)}", reason, dispute)


def _in_full(terms: Terms) -> str:
    return f"{terms.deed} ({terms.address})" if terms.address else terms.deed


def _ask(desk: Desk, player: Player, moderator: Moderator, proposal: Proposal, terms: Terms) -> None:
    text = " ".join(
        (
            f"May {moderator.name} {terms.deed}?",
            *terms.for_good,
            "It takes one other player's agreement. Reply YES to allow it, or NO.",
        )
    )
    desk.ask_player(player, "remedy", text, proposal=proposal.id, terms=[terms.deed, *terms.for_good])


def _withdraw(desk: Desk) -> None:
    desk.row.questions.filter(code="remedy").update(open=False)
    desk.row.proposals.all().delete()


def waiting(game: Game) -> QuerySet[Proposal]:
    return game.proposals.filter(created__gt=timezone.now() - OPEN_FOR, game__status=Game.Status.RUNNING)


def answer(desk: Desk, player: Player, question: Pending, yes: bool) -> Done:
    """Everything is checked again: the moderator, the player and the game may all have changed since."""
    proposal = waiting(desk.row).filter(id=question.data["proposal"], moderator__in=staff()).first()
    if not proposal:
        return Done("That request has lapsed, so nothing was done.", changed=False)
    moderator, remedy = at_table(proposal.moderator, desk.row), msgspec.convert(proposal.remedy, Proposable)
    if not yes:
        return _decline(desk, moderator, proposal)
    if player not in _others(desk, moderator):
        return Done("You share a seat with that moderator, so another player has to agree.", changed=False)
    try:
        terms = _weigh(desk, moderator, remedy).terms
    except Refused as refused:
        _drop(desk, moderator, proposal, f"can no longer be met. {refused}")
        return Done()
    if [terms.deed, *terms.for_good] != question.data["terms"]:
        _ask(desk, player, moderator, proposal, terms)
        return Done("Play has gone on since I asked, so I have done nothing yet, and must ask you again.")
    _withdraw(desk)
    _carry_out(desk, moderator, remedy, terms, proposal.reason, proposal.dispute, player)
    return Done()


def _decline(desk: Desk, moderator: Moderator, proposal: Proposal) -> Done:
    left = desk.row.questions.filter(code="remedy", open=True).select_related("player")
    if names := [question.player.name for question in left if question.player]:
        return Done(f"You have said no. It can still go ahead if {listing(names, 'or')} agrees.")
    _drop(desk, moderator, proposal, "was turned down.")
    return Done()


def _drop(desk: Desk, moderator: Moderator, proposal: Proposal, fate: str) -> None:
    _withdraw(desk)
    desk.announce(f"The request of {moderator.name} to {proposal.deed} {fate}", mail=True)
    moderator.record("lapse", f"The request to {proposal.deed} {fate}", dispute=proposal.dispute)
