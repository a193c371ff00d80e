"""The two ways to learn about a game's secrets: the server's verdict, or a look that the table is told of."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from django.contrib.auth.models import User

from games import store
from games.deduction import solutions_left
from games.messages import admin as a
from games.messages.moderation import TableWasLookedAt
from games.models import ChatMessage, Game
from games.models.moderation import Dispute
from games.play.verify import faults
from games.rules import events as e
from games.services.accounts import rate_limits
from games.services.gameplay.transaction import LockedGame, locked_game
from games.services.moderation import own_words
from games.services.moderation.moderators import Moderator, at_table
from games.services.refused import Refused
from games.wording import ref
from games.words import Message


def recheck(user: User, game: Game, dispute: Dispute | None = None) -> a.AuditChecked:
    """Record the verdict, which names no card."""
    moderator = at_table(user, game)
    moderator.require("view_game")
    if not game.started:
        raise Refused(a.NothingToModerate())
    state = store.load(game)
    found, arranged = faults(state, state.view(None).fingerprint), bool(state.deal.setup and state.deal.setup.dice)
    verdict = a.AuditChecked(state.table.turn.number, tuple(found), arranged)
    moderator.record("fault" if found else "check", verdict, dispute=dispute)
    return verdict


def _hands(locked: LockedGame) -> Iterator[Message]:
    game = locked.live.game
    for holder, hand in game.deal.hands.items():
        yield a.SecretHand(holder, tuple(game.table.edition.in_order(hand)))


def _envelope(locked: LockedGame) -> Iterator[Message]:
    yield a.SecretEnvelope(*locked.live.game.deal.envelope)


def _shown(locked: LockedGame) -> Iterator[Message]:
    return (a.SecretShown(x.seat, x.to, x.card) for x in locked.live.game.events if isinstance(x, e.Shown))


def _knowledge(locked: LockedGame) -> Iterator[Message]:
    game = locked.live.game
    for seat in game.table.seats:
        accused = next((x for x in e.in_force(game.events) if isinstance(x, e.Accused) and x.seat == seat), None)
        left = solutions_left((game.until(accused.n - 1) if accused else game).view(seat))
        yield a.SecretKnowledge(seat, left, accused.correct if accused else None)


def _private(locked: LockedGame) -> Iterator[Message]:
    for seat, control in locked.live.controls.items():
        if control.plan:
            yield a.SecretPlan(seat, control.plan.says)
    private = locked.row.messages.filter(channel__in=(ChatMessage.Channel.WHISPER, ChatMessage.Channel.NOTE))
    for message in private.select_related("player").order_by("id"):
        if message.player:
            yield a.SecretTalk(message.channel, ref(message.player), own_words.without_keys(message.text))


# The seed, links and reply addresses are not here: no dispute needs them, and they would let one play for others.
SECRETS: Mapping[str, Callable[[LockedGame], Iterator[Message]]] = {
    "knowledge": _knowledge,
    "shown": _shown,
    "hands": _hands,
    "envelope": _envelope,
    "private": _private,
}


def require_may_look(moderator: Moderator) -> None:
    if moderator.own:
        raise Refused(a.SitsAtTable())
    if moderator.seated:
        raise Refused(a.AccountLacksEmail())
    if not moderator.user.has_perm("games.look_at_secrets"):
        raise Refused(a.MayNotLook())
    if not moderator.game.started:
        raise Refused(a.NothingToModerate())


def look(
    user: User, game: Game, which: Sequence[str], reason: str, dispute: Dispute | None = None, ticket: str | None = None
) -> dict[str, list[Message]]:
    """The secrets are returned only once the record and the mail to the table are committed; once for a `ticket`."""
    require_may_look(at_table(user, game))
    with locked_game(game.id) as locked:
        moderator, reason = at_table(user, locked.row), own_words.one_paragraph(reason)
        require_may_look(moderator)  # a seat may have been taken while we waited for the lock
        if ticket is not None and not rate_limits.spend_ticket(("look", user.id, game.id, ticket)):
            raise Refused(a.LookedAlready())
        seen = {name: list(SECRETS[name](locked)) for name in which}
        locked.announce(TableWasLookedAt(moderator.introduced, tuple(seen), reason), mail=True)
        moderator.record("look", a.AuditLooked(tuple(seen)), reason, dispute)
    return seen
