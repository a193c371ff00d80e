"""From the page's forms to orders. Whether they are legal is the referee's business."""

from collections.abc import Callable, Container, Mapping
from datetime import time

from django.http import QueryDict

from games.orders import kinds as o
from games.orders.zones import find_zone
from games.play.answers import Orders
from games.rules.cards import KINDS, Edition
from games.services.refused import Refused

Form = Callable[[QueryDict, Edition], Orders | str]

BUTTONS: Mapping[str, o.Order] = {
    "yes": o.Confirm(), "no": o.No(), "cancel": o.Cancel(), "peek": o.Peek(), "back": o.Back(), "resign": o.Resign(),
    "auto-on": o.Auto(True), "auto-off": o.Auto(False), "manual-on": o.Manual(True), "manual-off": o.Manual(False),
    "unsubscribe": o.Unsubscribe(), "new-link": o.NewLink(), "erase": o.Erase(), "rematch": o.Rematch(),
}  # fmt: skip


def orders_from(form: QueryDict, edition: Edition) -> Orders | str:
    """Order objects, or the text of the box for typed orders. Raises Refused."""
    do = _text(form, "do")
    if do in BUTTONS:
        return (BUTTONS[do],)
    if do not in FORMS:
        raise _damaged()
    return FORMS[do](form, edition)


def number(form: QueryDict, name: str) -> int | None:
    text = _text(form, name)
    return int(text) if text.isdecimal() and len(text) < 18 else None


def _damaged() -> Refused:
    return Refused("damaged_form", "That form did not fit this game, so nothing was played. Please choose again.")


def _text(form: QueryDict, name: str) -> str:
    return form.get(name, "").strip()


def _one_of(value: str, allowed: Container[str]) -> str | None:
    if value and value not in allowed:
        raise _damaged()
    return value or None


def _key(form: QueryDict, edition: Edition) -> Orders:
    verb, _, room = _text(form, "key").partition(" ")
    if not _one_of(room, edition.rooms):
        return ()
    return (o.Lock(room) if verb == "lock" else o.Unlock(room),)


def _turn(form: QueryDict, edition: Edition) -> Orders:
    place = _one_of(_text(form, "room"), edition.board.neighbours)
    suspect, weapon = _one_of(_text(form, "suspect"), edition.suspects), _one_of(_text(form, "weapon"), edition.weapons)
    orders = (*_key(form, edition), *([o.Go((place,))] if place else []))
    if place in edition.board.squares or not (suspect or weapon):  # with a square, the page hides the other two
        if not orders:
            raise Refused("incomplete", "Nothing was chosen, so nothing was played.")
        return orders
    if not (suspect and weapon):
        raise Refused("incomplete", f"A suggestion also names a {'weapon' if suspect else 'suspect'}. Choose one.")
    return (*orders, o.Suggest(suspect, weapon), *([o.AccuseIfUndisproved()] if "if_undisproved" in form else []))


def _accuse(form: QueryDict, edition: Edition) -> Orders:
    """Sent only by the page that says what a wrong guess costs."""
    cards = tuple(_text(form, kind) for kind in KINDS)
    if not edition.is_triple(cards):
        raise _damaged()
    return o.Accuse(*cards), o.Confirm(warned="warned" in form)


def _show(form: QueryDict, edition: Edition) -> Orders:
    return (o.Show(_one_of(_text(form, "show"), edition.cards), _one_of(_text(form, "to"), edition.suspects)),)


def _mark(form: QueryDict, edition: Edition) -> Orders:
    match _text(form, "mark").split():
        case [card, holder]:
            return (o.Mark(card, holder, None),)
        case [card, holder, "yes" | "no" | "maybe" as sign]:
            return (o.Mark(card, holder, "yes" if sign == "yes" else "no" if sign == "no" else "maybe"),)
    raise _damaged()


def _words(form: QueryDict, name: str) -> str:
    if not _text(form, name):
        raise Refused("empty", "The box was empty, so nothing was sent.")
    return _text(form, name)


def _time_zone(form: QueryDict, edition: Edition) -> Orders:
    zone = find_zone(_words(form, "zone")[:100])
    if not zone:
        raise Refused("no_such_zone", "I do not know that time zone. Name a large city near you, such as Chicago.")
    return (o.Timezone(zone),)


def _quiet(form: QueryDict, edition: Edition) -> Orders:
    try:
        start, end = (time.fromisoformat(_text(form, name)) for name in ("quiet_start", "quiet_end"))
    except ValueError:
        raise Refused("bad_time", "Quiet hours need two times of day, such as 22:00 and 08:00.") from None
    return (o.Quiet(start.hour * 60 + start.minute, end.hour * 60 + end.minute),)


FORMS: Mapping[str, Form] = {
    "turn": _turn,
    "roll": lambda form, edition: (*_key(form, edition), o.Go((o.ROLL,))),
    "done": lambda form, edition: (*_key(form, edition), o.Done()),
    "accuse": _accuse,
    "show": _show,
    "mark": _mark,
    "typed": lambda form, _: _words(form, "typed"),
    "say": lambda form, _: (o.Talk("say", _words(form, "words")),),
    "whisper": lambda form, _: (o.Talk("whisper", _words(form, "words")),),
    "note": lambda form, _: (o.Talk("note", _words(form, "note")),),
    "name": lambda form, _: (o.CallMe(_words(form, "name")),),
    "address": lambda form, _: (o.ChangeAddress(_words(form, "address")),),
    "away": lambda form, _: (o.Away(_text(form, "until")[:100] or None),),
    "zone": _time_zone,
    "quiet": _quiet,
}
