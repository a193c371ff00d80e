"""A player's own settings, and the pencil marks in their notebook."""

from typing import Any

from django.db.models import Model

from games.models import Player
from games.orders import kinds as o
from games.services.accounts.people import clean_name
from games.services.clocks.quiet_hours import LONGEST_QUIET, MINUTES_A_DAY
from games.services.gameplay.handlers import Done
from games.services.gameplay.transaction import LockedGame
from games.services.refused import Refused


def set_auto(locked: LockedGame, player: Player, order: o.Auto) -> Done:
    text = "I will show your default card without asking." if order.on else "I will ask you which card to show."
    return Done(f"Auto is {_state(order.on)}: {text}", _update(player.seat, auto=order.on))


def set_manual(locked: LockedGame, player: Player, order: o.Manual) -> Done:
    text = (
        "you get a full clock for cards owed, a stand-in only walks, and a summons stops your plan."
        if order.on
        else "plans and stand-ins keep the game moving."
    )
    return Done(f"Manual is {_state(order.on)}: {text}", _update(player.seat, manual=order.on))


def set_time_zone(locked: LockedGame, player: Player, order: o.Timezone) -> Done:
    assert player.person
    changed = _update(player.person, time_zone=order.zone)
    if locked.row.host and locked.row.host.person_id == player.person.id:
        locked.row.host.person = player.person
    return Done(f"Your time zone is now {order.zone}.", changed)


def set_quiet_hours(locked: LockedGame, player: Player, order: o.Quiet) -> Done:
    assert player.person
    start, end = order.start % MINUTES_A_DAY, order.end % MINUTES_A_DAY
    hours = "from {:02}:{:02} to {:02}:{:02}".format(*divmod(start, 60), *divmod(end, 60))
    if (end - start) % MINUTES_A_DAY > LONGEST_QUIET:
        raise Refused("too_quiet", f"Quiet hours can last {LONGEST_QUIET // 60} hours at most, and {hours} is longer.")
    text = f"Your clock now stops {hours}." if start != end else "Your clock now runs day and night."
    return Done(text, _update(player.person, quiet_start=start, quiet_end=end))


def rename(locked: LockedGame, player: Player, order: o.CallMe) -> Done:
    if player.muted:
        raise Refused("muted", "A moderator has muted you in this game, so your name stays as it is.")
    before, name = player.name, clean_name(order.name)
    if changed := _update(player, name=name):
        locked.announce(f"{before} now goes by {name}.")
    return Done(f"The table now knows you as {name}.", changed)


def mark(locked: LockedGame, player: Player, order: o.Mark) -> Done:
    table = locked.live.game.table
    if order.card not in table.edition.cards or order.holder not in (*table.hand_sizes, "envelope"):
        raise Refused("no_such_cell", "The notebook has a column for each hand at the table, and for the envelope.")
    marks = {**player.seat.marks}
    row = {**marks.pop(order.card, {}), order.holder: order.mark}
    if row := {holder: sign for holder, sign in row.items() if sign}:
        marks[order.card] = row
    return Done(
        "Your notebook is marked." if order.mark else "The mark is rubbed out.", _update(player.seat, marks=marks)
    )


def _state(on: bool) -> str:
    return "on" if on else "off"


def _update(row: Model, **values: Any) -> bool:
    """Returns whether anything changed."""
    changed = [name for name, value in values.items() if getattr(row, name) != value]
    for name in changed:
        setattr(row, name, values[name])
    row.save(update_fields=changed)
    return bool(changed)
