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
from games.messages.moderation import AskAboutRemedy
from games.models import Game, Player
from games.models.moderation import Dispute, Proposal
from games.services.gameplay.handlers import Done
from games.services.gameplay.transaction import LockedGame, locked_game
from games.services.moderation import own_words
from games.services.moderation.moderators import Moderator, at_table, staff
from games.services.moderation.remedies.base import Remedy, Terms
from games.services.moderation.remedies.contact import Mend, Replace
from games.services.moderation.remedies.rewind import Rewind
from games.services.refused import Refused
from games.words import listing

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
        locked = LockedGame(store.lock(game.id))
        found = _weigh(locked, at_table(user, locked.row), remedy)
        remedy.apply(locked)
        transaction.set_rollback(True)
    return found


def decide(
    user: User, game: Game, remedy: Remedy, reason: str, dispute: Dispute | None = None, seal: str | None = None
) -> Preview:
    """Apply the remedy, or propose it if it needs a yes. With a `seal`, only on the terms that were previewed."""
    _require_started(game)
    with locked_game(game.id) as locked:
        moderator, reason = at_table(user, locked.row), own_words.clean(reason, "reason")
        found = _weigh(locked, moderator, remedy)
        if seal not in (None, found.seal):
            raise Refused("moved_on", MOVED_ON)
        if found.asks:
            _propose(locked, moderator, remedy, found.terms, reason, dispute)
        else:
            _carry_out(locked, moderator, remedy, found.terms, reason, dispute)
    return found


def _require_started(game: Game) -> None:
    if not game.started:
        raise Refused("not_started", "This game has not begun.")


def _weigh(locked: LockedGame, moderator: Moderator, remedy: Remedy) -> Preview:
    moderator.require("apply_remedy")
    if not (remedy.once_over if locked.over else remedy.while_running):
        raise Refused("wrong_time", "The game is over." if locked.over else "The game is still running.")
    terms = remedy.terms(locked, moderator)
    seal = hashlib.sha256(repr((remedy, terms, locked.row.audit.count())).encode()).hexdigest()[:16]
    if not (remedy.needs_a_yes and moderator.seated):
        return Preview(terms, (), seal)
    if not moderator.user.email:
        raise Refused("no_email", "Your account needs an email address first, so that I can tell where you sit.")
    if not (others := _others(locked, moderator)):
        raise Refused("nobody_to_ask", "You sit at this table, so this needs another player's yes, and none is here.")
    return Preview(terms, tuple(player.name for player in others), seal)


def _others(locked: LockedGame, moderator: Moderator) -> list[Player]:
    """Not the moderator's partners, past or present."""
    seats = set(locked.row.players.filter(id__in=moderator.own).values_list("seat_id", flat=True))
    return [player for player in locked.roster.players if player.present and player.seat_id not in seats]


def _carry_out(
    locked: LockedGame,
    moderator: Moderator,
    remedy: Remedy,
    terms: Terms,
    reason: str,
    dispute: Dispute | None,
    agreed: Player | None = None,
) -> None:
    agreement = f", and {agreed.name} has agreed" if agreed else ""
    news = f"{moderator.introduced} has decided to {terms.deed}{agreement}. The reason: {reason}"
    locked.announce(news, mail=True)
    remedy.apply(locked)
    for player in locked.roster.players:  # the remedy may have brought someone back
        if player.present and news not in locked.update_for(player).remarks:
            locked.update_for(player).remarks.insert(0, news)
    moderator.record(remedy.action, f"Decided to {_in_full(terms)}{agreement}", reason, dispute)


def _propose(
    locked: LockedGame, moderator: Moderator, remedy: Remedy, terms: Terms, reason: str, dispute: Dispute | None
) -> None:
    _withdraw(locked)
    proposal = locked.row.proposals.create(
        dispute=dispute, moderator=moderator.user, remedy=msgspec.to_builtins(remedy), reason=reason, deed=terms.deed
    )
    locked.announce(f"{moderator.introduced} asks to {terms.deed}. The reason: {reason}", mail=True)
    for player in _others(locked, moderator):
        _ask(locked, player, moderator, proposal, terms)
    moderator.record("propose", f"Asked the other players' leave to {_in_full(terms)}", reason, dispute)


def _in_full(terms: Terms) -> str:
    return f"{terms.deed} ({terms.address})" if terms.address else terms.deed


def _ask(locked: LockedGame, player: Player, moderator: Moderator, proposal: Proposal, terms: Terms) -> None:
    text = " ".join(
        (
            f"May {moderator.name} {terms.deed}?",
            *terms.for_good,
            "It takes one other player's agreement. Reply YES to allow it, or NO.",
        )
    )
    locked.ask_player(player, AskAboutRemedy(proposal.id, (terms.deed, *terms.for_good)), text)


def _withdraw(locked: LockedGame) -> None:
    locked.row.questions.filter(code="remedy").update(open=False)
    locked.row.proposals.all().delete()


def waiting(game: Game) -> QuerySet[Proposal]:
    return game.proposals.filter(created__gt=timezone.now() - OPEN_FOR, game__status=Game.Status.RUNNING)


def answer(locked: LockedGame, player: Player, prompt: AskAboutRemedy, yes: bool) -> Done:
    """Everything is checked again: the moderator, the player and the game may all have changed since."""
    proposal = waiting(locked.row).filter(id=prompt.proposal, moderator__in=staff()).first()
    if not proposal:
        return Done("That request has lapsed, so nothing was done.", changed=False)
    moderator, remedy = at_table(proposal.moderator, locked.row), msgspec.convert(proposal.remedy, Proposable)
    if not yes:
        return _decline(locked, moderator, proposal)
    if player not in _others(locked, moderator):
        return Done("You share a seat with that moderator, so another player has to agree.", changed=False)
    try:
        terms = _weigh(locked, moderator, remedy).terms
    except Refused as refused:
        _drop(locked, moderator, proposal, f"can no longer be met. {refused}")
        return Done()
    if (terms.deed, *terms.for_good) != prompt.terms:
        _ask(locked, player, moderator, proposal, terms)
        return Done("Play has gone on since I asked, so I have done nothing yet, and must ask you again.")
    _withdraw(locked)
    _carry_out(locked, moderator, remedy, terms, proposal.reason, proposal.dispute, player)
    return Done()


def _decline(locked: LockedGame, moderator: Moderator, proposal: Proposal) -> Done:
    left = locked.row.questions.filter(code="remedy", open=True).select_related("player")
    if names := [question.player.name for question in left if question.player]:
        return Done(f"You have said no. It can still go ahead if {listing(names, 'or')} agrees.")
    _drop(locked, moderator, proposal, "was turned down.")
    return Done()


def _drop(locked: LockedGame, moderator: Moderator, proposal: Proposal, fate: str) -> None:
    _withdraw(locked)
    locked.announce(f"The request of {moderator.name} to {proposal.deed} {fate}", mail=True)
    moderator.record("lapse", f"The request to {proposal.deed} {fate}", dispute=proposal.dispute)
