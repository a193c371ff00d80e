"""The two ways to learn about a game's secrets: the server's verdict, or a look that the table is told of."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User

from games import store
from games.deduction import solutions_left
from games.display.voice import Voice, counted
from games.models import ChatMessage, Game
from games.models.moderation import Dispute
from games.orders.turns import describe
from games.play.verify import faults
from games.rules import events as e
from games.services.gameplay.transaction import LockedGame, locked_game
from games.services.moderation import own_words
from games.services.moderation.moderators import Moderator, at_table
from games.services.refused import Refused
from games.words import listing

SOUND = "Every pass and disproof was truthful; every die follows from the seed."
SOUND_BUT_ARRANGED = "Every pass and disproof was truthful; every die follows from the seed or from the game's set-up."


def recheck(user: User, game: Game, dispute: Dispute | None = None) -> bool:
    """Record the verdict, which names no card. Returns whether the game is sound."""
    moderator = at_table(user, game)
    moderator.require("view_game")
    if not game.started:
        raise Refused("not_started", "This game has not begun.")
    state = store.load(game)
    found = faults(state, state.view(None).fingerprint)
    sound = SOUND_BUT_ARRANGED if state.deal.setup and state.deal.setup.dice else SOUND
    verdict = f"Checked up to turn {state.table.turn.number}: {' '.join(found) or sound}"
    moderator.record("fault" if found else "check", verdict, dispute=dispute)
    return not found


def _voice(locked: LockedGame) -> Voice:
    return Voice(locked.live.game.view(None), locked.live.names)


def _hands(locked: LockedGame) -> Iterator[str]:
    voice = _voice(locked)
    for holder, hand in locked.live.game.deal.hands.items():
        yield f"{voice.subject(holder)} holds {voice.cards(voice.edition.in_order(hand))}."


def _envelope(locked: LockedGame) -> Iterator[str]:
    yield f"It was {_voice(locked).theory(locked.live.game.deal.envelope)}."


def _shown(locked: LockedGame) -> Iterator[str]:
    voice = _voice(locked)
    for event in locked.live.game.events:
        if isinstance(event, e.Shown):
            yield f"{voice.subject(event.seat)} showed {voice.name(event.to)} {voice.edition.the(event.card)}."


def _knowledge(locked: LockedGame) -> Iterator[str]:
    game, voice = locked.live.game, _voice(locked)
    for seat in game.table.seats:
        accused = next((x for x in e.in_force(game.events) if isinstance(x, e.Accused) and x.seat == seat), None)
        left = counted(solutions_left((game.until(accused.n - 1) if accused else game).view(seat)), "possible solution")
        how = f"accused {'rightly' if accused.correct else 'wrongly'} with" if accused else "has"
        yield f"{voice.subject(seat)} {how} {left} left, going by their own cards and what they have seen."


def _private(locked: LockedGame) -> Iterator[str]:
    for seat, control in locked.live.controls.items():
        if control.plan:
            yield f"{locked.live.names[seat]} plans to {describe(control.plan.orders, locked.live.game.table.edition)}."
    private = locked.row.messages.filter(channel__in=(ChatMessage.Channel.WHISPER, ChatMessage.Channel.NOTE))
    for message in private.select_related("player").order_by("id"):
        yield f"A {message.channel} by {message.player}: {own_words.without_keys(message.text)}"


@dataclass(frozen=True)
class Secret:
    label: str
    lines: Callable[[LockedGame], Iterator[str]]


# The seed, links and reply addresses are not here: no dispute needs them, and they would let one play for others.
SECRETS: Mapping[str, Secret] = {
    "knowledge": Secret("how much each seat could know", _knowledge),
    "shown": Secret("the cards that were shown", _shown),
    "hands": Secret("the hands", _hands),
    "envelope": Secret("the envelope", _envelope),
    "private": Secret("plans, notes and whispers", _private),
}


def require_may_look(moderator: Moderator) -> None:
    if moderator.own:
        raise Refused("seated", "You have or had a seat in this game, so you cannot look at its secrets.")
    if moderator.seated:
        raise Refused("no_email", "Your account needs an email address first, so that I can tell where you sit.")
    if not moderator.user.has_perm("games.look_at_secrets"):
        raise Refused("not_allowed", "Looking at secrets takes a permission of its own, which a superuser can give.")
    if not moderator.game.started:
        raise Refused("not_started", "This game has not begun.")


def look(
    user: User, game: Game, which: Sequence[str], reason: str, dispute: Dispute | None = None
) -> dict[str, list[str]]:
    """The secrets are returned only once the record and the mail to the table are committed."""
    require_may_look(at_table(user, game))
    with locked_game(game.id) as locked:
        moderator, reason = at_table(user, locked.row), own_words.clean(reason, "reason")
        require_may_look(moderator)  # a seat may have been taken while we waited for the lock
        seen = {SECRETS[name].label: list(SECRETS[name].lines(locked)) for name in which}
        what = listing(list(seen))
        locked.announce(f"{moderator.introduced} has looked at {what}. The reason: {reason}", mail=True)
        moderator.record("look", f"Looked at {what}", reason, dispute)
    return seen
