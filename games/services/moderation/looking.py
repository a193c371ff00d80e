"""The two ways to learn about a game's secrets: the server's verdict, or a look that the table is told of."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User

from games import store
from games.deduction import solutions_left
from games.display.voice import Voice, counted
from games.models import Game, Message
from games.models.moderation import Dispute
from games.orders.turns import describe
from games.play.verify import faults
from games.rules import events as e
from games.rules.words import listing
from games.services.desk import Desk, open_desk
from games.services.moderation import words
from games.services.moderation.moderators import Moderator, at_table
from games.services.refused import Refused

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


def _voice(desk: Desk) -> Voice:
    return Voice(desk.sitting.game.view(None), desk.sitting.names)


def _hands(desk: Desk) -> Iterator[str]:
    voice = _voice(desk)
    for holder, hand in desk.sitting.game.deal.hands.items():
        yield f"{voice.subject(holder)} holds {voice.cards(voice.edition.in_order(hand))}."


def _envelope(desk: Desk) -> Iterator[str]:
    yield f"It was {_voice(desk).theory(desk.sitting.game.deal.envelope)}."


def _shown(desk: Desk) -> Iterator[str]:
    voice = _voice(desk)
    for event in desk.sitting.game.events:
        if isinstance(event, e.Shown):
            yield f"{voice.subject(event.seat)} showed {voice.name(event.to)} {voice.edition.the(event.card)}."


def _knowledge(desk: Desk) -> Iterator[str]:
    game, voice = desk.sitting.game, _voice(desk)
    for seat in game.table.seats:
        accused = next((x for x in e.in_force(game.events) if isinstance(x, e.Accused) and x.seat == seat), None)
        left = counted(solutions_left((game.until(accused.n - 1) if accused else game).view(seat)), "possible solution")
        how = f"accused {'rightly' if accused.correct else 'wrongly'} with" if accused else "has"
        yield f"{voice.subject(seat)} {how} {left} left, going by their own cards and what they have seen."


def _private(desk: Desk) -> Iterator[str]:
    for seat, chair in desk.sitting.chairs.items():
        if chair.plan:
            yield f"{desk.sitting.names[seat]} plans to {describe(chair.plan.orders, desk.sitting.game.table.edition)}."
    private = desk.row.messages.filter(channel__in=(Message.Channel.WHISPER, Message.Channel.NOTE))
    for message in private.select_related("player").order_by("id"):
        yield f"A {message.channel} by {message.player}: {words.without_keys(message.text)}"


@dataclass(frozen=True)
class Secret:
    label: str
    lines: Callable[[Desk], Iterator[str]]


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
    with open_desk(game.id) as desk:
        moderator, reason = at_table(user, desk.row), words.clean(reason, "reason")
        require_may_look(moderator)  # a seat may have been taken while we waited for the lock
        seen = {SECRETS[name].label: list(SECRETS[name].lines(desk)) for name in which}
        what = listing(list(seen))
        desk.announce(f"{moderator.introduced} has looked at {what}. The reason: {reason}", mail=True)
        moderator.record("look", f"Looked at {what}", reason, dispute)
    return seen
