"""A player's own settings, and the pencil marks in their notebook."""

from typing import Any

from django.db.models import Model

from games.messages import gameplay as m
from games.messages.mail_amount import MailAmountSet
from games.messages.person import NameSet
from games.messages.rounds import PreferenceSet, PreferNotHeld
from games.orders import kinds as o
from games.services.accounts.people import clean_name
from games.services.clocks.quiet_hours import LONGEST_QUIET, MINUTES_A_DAY
from games.services.gameplay.handlers import DailyLimit, InPerson, Result, Seated, handler
from games.services.refused import Refused
from games.wording import ref

NAMES_A_DAY = 5  # each is announced to the table


@handler()
def set_auto(sender: Seated, order: o.Auto) -> Result:
    return Result(m.AutoSet(order.on), changed=update(sender.player.seat, auto=order.on))


@handler()
def set_manual(sender: Seated, order: o.Manual) -> Result:
    return Result(m.ManualSet(order.on), changed=update(sender.player.seat, manual=order.on))


@handler()
def set_preference(sender: Seated, order: o.Prefer) -> Result:
    seat = sender.player.seat
    hand = sender.locked.live.view(seat.suspect).hand
    if others := tuple(card for card in order.cards if card not in hand):
        raise Refused(PreferNotHeld(others))
    return Result(PreferenceSet(order.cards), changed=update(seat, prefers=list(order.cards)))


@handler()
def set_mail_amount(sender: Seated, order: o.MailAmount) -> Result:
    return Result(MailAmountSet(order.amount), changed=update(sender.player, mail_amount=order.amount))


@handler()
def set_time_zone(sender: Seated, order: o.Timezone) -> Result:
    locked, everywhere = sender.locked, sender.origin.proves_inbox
    changed = set_own(sender, time_zone=order.zone)
    if everywhere and sender.address == locked.row.host and update(locked.row, time_zone=order.zone):
        followers = [player for player in locked.roster.players if player.address and not player.named_zone]
        if followers and not locked.over:
            locked.announce(m.TableZoneSet(order.zone))
            for player in filter(lambda player: player.present, followers):
                locked.update_for(player).remarks.append(m.TableZoneSet(order.zone))
    return Result(m.ZoneSet(order.zone), *[m.ForThisSeatOnly()] * (not everywhere), changed=changed)


@handler()
def set_quiet_hours(sender: Seated, order: o.Quiet) -> Result:
    start, end = _quiet_hours(order)
    changed, everywhere = set_own(sender, quiet_start=start, quiet_end=end), sender.origin.proves_inbox
    return Result(m.QuietHoursSet(start, end), *[m.ForThisSeatOnly()] * (not everywhere), changed=changed)


def _quiet_hours(order: o.Quiet) -> tuple[int, int]:
    start, end = order.start % MINUTES_A_DAY, order.end % MINUTES_A_DAY
    if (end - start) % MINUTES_A_DAY > LONGEST_QUIET:
        raise Refused(m.TooQuiet(start, end, LONGEST_QUIET // 60))
    return start, end


@handler()
def set_for_the_person(sender: InPerson, order: o.Timezone | o.Quiet | o.MailAmount | o.CallMe) -> Result:
    person = sender.address.person
    match order:
        case o.Timezone(zone):
            return Result(m.ZoneSet(zone), changed=update(person, time_zone=zone))
        case o.Quiet():
            start, end = _quiet_hours(order)
            return Result(m.QuietHoursSet(start, end), changed=update(person, quiet_start=start, quiet_end=end))
        case o.MailAmount(amount):
            return Result(MailAmountSet(amount), changed=update(person, mail_amount=amount))
        case o.CallMe(name):
            return Result(NameSet(ref(person)), changed=update(person, name=clean_name(name), chose_name=True))


def set_own(sender: Seated, **values: Any) -> bool:
    """By mail for all their games; through a link, which may have been passed on, for its seat alone."""
    if not sender.origin.proves_inbox:
        return update(sender.player, **values)
    unset = {name: "" if isinstance(value, str) else None for name, value in values.items()}
    return update(sender.address.person, **values) | update(sender.player, **unset)


@handler(limit=DailyLimit(NAMES_A_DAY, m.TooManyNames(NAMES_A_DAY)))
def rename(sender: Seated, order: o.CallMe) -> Result:
    player = sender.player
    before, name = player.name, clean_name(order.name)
    if changed := update(player, name=name):
        sender.locked.announce(m.Renamed(ref(player), before, name))
    return Result(m.KnownAs(ref(player)), changed=changed)


@handler()
def mark(sender: Seated, order: o.Mark) -> Result:
    table, seat = sender.locked.live.game.table, sender.player.seat
    if order.card not in table.edition.cards or order.holder not in (*table.hand_sizes, "envelope"):
        raise Refused(m.NoSuchCell())
    marks = {**seat.marks}
    row = {**marks.pop(order.card, {}), order.holder: order.mark}
    if row := {holder: sign for holder, sign in row.items() if sign}:
        marks[order.card] = row
    return Result(m.Marked(rubbed_out=not order.mark), changed=update(seat, marks=marks))


def update(row: Model, **values: Any) -> bool:
    """Returns whether anything changed."""
    changed = [name for name, value in values.items() if getattr(row, name) != value]
    for name in changed:
        setattr(row, name, values[name])
    row.save(update_fields=changed)
    return bool(changed)
