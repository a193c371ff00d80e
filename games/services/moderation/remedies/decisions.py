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
from games.messages import admin as a
from games.messages import remedies as m
from games.models import Game, Player
from games.models.moderation import Dispute, Proposal
from games.rules.messages import GameOver
from games.services.accounts.people import address_for
from games.services.gameplay.handlers import Result
from games.services.gameplay.transaction import LockedGame, locked_game
from games.services.moderation import own_words
from games.services.moderation.moderators import Moderator, at_table, staff
from games.services.moderation.remedies.base import Remedy, Terms
from games.services.moderation.remedies.contact import MendAddress, ReplacePlayer
from games.services.moderation.remedies.rewind import Rewind
from games.services.refused import Refused
from games.wording import ref, words_for
from games.words import dump

Proposable = Rewind | MendAddress | ReplacePlayer
OPEN_FOR = timedelta(days=3)  # a proposal that waits for a yes


@dataclass(frozen=True)
class Preview:
    terms: Terms
    asks: tuple[Player, ...]  # of whom one has to say yes
    seal: str  # changes with the terms, and with every remedy applied, so that a form sent twice counts once


@dataclass(frozen=True)
class Decision:
    moderator: Moderator
    remedy: Remedy
    terms: Terms
    reason: str
    dispute: Dispute | None

    def address(self) -> str | None:
        """By its row, so that erasing its owner takes it out of the audit log."""
        return ref(address_for(self.terms.email)) if self.terms.email else None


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
        moderator, reason = at_table(user, locked.row), own_words.one_paragraph(reason)
        found = _weigh(locked, moderator, remedy)
        if seal not in (None, found.seal):
            raise Refused(a.PreviewIsOld())
        (_propose if found.asks else _carry_out)(locked, Decision(moderator, remedy, found.terms, reason, dispute))
    return found


def _require_started(game: Game) -> None:
    if not game.started:
        raise Refused(a.NothingToModerate())


def _weigh(locked: LockedGame, moderator: Moderator, remedy: Remedy) -> Preview:
    moderator.require("apply_remedy")
    if not (remedy.once_over if locked.over else remedy.while_running):
        raise Refused(GameOver() if locked.over else a.NotOverYet())
    terms = remedy.terms(locked, moderator)
    seal = hashlib.sha256(repr((remedy, terms, locked.row.audit.count())).encode()).hexdigest()[:16]
    if not (remedy.needs_a_yes and moderator.seated):
        return Preview(terms, (), seal)
    if not moderator.user.email:
        raise Refused(a.AccountLacksEmail())
    if not (others := _others(locked, moderator)):
        raise Refused(a.NobodyToAgree())
    return Preview(terms, tuple(others), seal)


def _others(locked: LockedGame, moderator: Moderator) -> list[Player]:
    """Not the moderator's partners, past or present."""
    seats = set(locked.row.players.filter(id__in=moderator.own).values_list("seat_id", flat=True))
    return [player for player in locked.roster.players if player.present and player.seat_id not in seats]


def _carry_out(locked: LockedGame, decision: Decision, agreed: str | None = None) -> None:
    moderator, deed = decision.moderator, decision.terms.deed
    news = m.RemedyDecided(moderator.introduced, deed, decision.reason, agreed)
    locked.announce(news, mail=True)
    decision.remedy.apply(locked)
    for player in locked.roster.players:  # the remedy may have brought someone back
        if player.present and news not in locked.update_for(player).remarks:
            locked.update_for(player).remarks.insert(0, news)
    entry = a.AuditDecided(deed, decision.address(), agreed)
    moderator.record(decision.remedy.action(), entry, decision.reason, decision.dispute)


def _propose(locked: LockedGame, decision: Decision) -> None:
    moderator, deed, reason = decision.moderator, decision.terms.deed, decision.reason
    _withdraw(locked)
    proposal = locked.row.proposals.create(
        dispute=decision.dispute,
        moderator=moderator.user,
        remedy=msgspec.to_builtins(decision.remedy),
        reason=reason,
        facts=dump(deed),
    )
    locked.announce(m.RemedyProposed(moderator.introduced, deed, reason), mail=True)
    for player in _others(locked, moderator):
        locked.ask_player(player, _question(proposal, decision.terms))
    moderator.record("propose", a.AuditProposed(deed, decision.address()), reason, decision.dispute)


def _question(proposal: Proposal, terms: Terms) -> m.AskAboutRemedy:
    return m.AskAboutRemedy(proposal.id, (terms.deed, *terms.for_good), ref(proposal.moderator))


def _withdraw(locked: LockedGame) -> None:
    for player in locked.roster.players:
        locked.close_questions(player, lambda prompt: isinstance(prompt, m.AskAboutRemedy))
    locked.row.proposals.all().delete()


def waiting(game: Game) -> QuerySet[Proposal]:
    return game.proposals.filter(created__gt=timezone.now() - OPEN_FOR, game__status=Game.Status.RUNNING)


def answer(locked: LockedGame, player: Player, prompt: m.AskAboutRemedy, yes: bool) -> Result:
    """Everything is checked again: the moderator, the player and the game may all have changed since."""
    proposal = waiting(locked.row).filter(id=prompt.proposal, moderator__in=staff()).first()
    if not proposal:
        return Result(m.ProposalLapsed(), changed=False)
    moderator, remedy = at_table(proposal.moderator, locked.row), msgspec.convert(proposal.remedy, Proposable)
    if not yes:
        left = locked.row.questions.filter(code=prompt.code, open=True).exclude(player=player).order_by("id")
        if others := tuple(ref(question.player) for question in left if question.player):
            return Result(m.OthersMayAgree(others))
        return _drop(locked, moderator, proposal, turned_down=True)
    if player not in _others(locked, moderator):
        return Result(m.PartnerCannotAgree(), changed=False)
    try:
        terms = _weigh(locked, moderator, remedy).terms
    except Refused:
        return _drop(locked, moderator, proposal, turned_down=False)
    now, words = _question(proposal, terms), words_for(locked.roster)
    if [*map(words, now.terms)] != [*map(words, prompt.terms)]:  # in words, as release 1.0.0 kept no more than that
        locked.ask_player(player, now)
        return Result(m.ProposalHasChanged())
    _withdraw(locked)
    _carry_out(locked, Decision(moderator, remedy, terms, proposal.reason, proposal.dispute), ref(player))
    return Result()


def _drop(locked: LockedGame, moderator: Moderator, proposal: Proposal, turned_down: bool) -> Result:
    _withdraw(locked)
    news = m.ProposalDropped(ref(moderator.user), proposal.says, turned_down)
    locked.announce(news, mail=True)
    moderator.record("lapse", news, dispute=proposal.dispute)
    return Result()
