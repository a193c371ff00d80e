"""Orders that are no move: absence, settings, pencil marks, and the host's."""

from typing import Literal

from games.guess.expected import FOR_THE_HOST
from games.guess.phrase import Phrase
from games.guess.situation import Guess, Orders, Situation
from games.orders import kinds as o
from games.orders.glossing import dated
from games.orders.tokens import ADDRESS, PLAYER
from games.orders.zones import read_zone

LIKELY, SURE = 0.45, 0.8
PLAIN: dict[str, o.Order] = {
    "auto_on": o.Auto(True),
    "auto_off": o.Auto(False),
    "back": o.Back(),
    "resign": o.Resign(),
    "peek": o.Peek(),
    "nudge": o.Nudge(),
    "pause": o.Pause(True),
    "resume": o.Pause(False),
    "chat_off": o.Chat(),
}
HARMLESS = ("mark", "less_mail", "more_mail")  # private, read back in the answer, and undone by one more word


def setting_in(phrase: Phrase, situation: Situation) -> Guess:
    purpose, view = phrase.purpose, situation.view
    if phrase.chance(purpose) < LIKELY or (purpose in FOR_THE_HOST and not situation.hosts):
        return Guess()
    if purpose == "peek" and not (view and view.me in view.table.out):
        return Guess()
    orders = (PLAIN[purpose],) if purpose in PLAIN else _with_values(purpose, phrase, situation)
    return Guess(orders, purpose in HARMLESS and phrase.chance(purpose) > SURE)


def _with_values(purpose: str, phrase: Phrase, situation: Situation) -> Orders:
    invited, seats = invitations_in(phrase), (*phrase.seats, *phrase.cards)
    seat = next((seat for seat in seats if seat in situation.vocabulary.players), None)
    match purpose:
        case "away":
            dates = phrase.values("away_between") or (
                phrase.values("away_since") | (phrase.values("away_until") or phrase.values("away_for"))
            )
            away = o.Holiday if phrase.says("all_games") else o.Away
            return (dated(away(**dates), phrase.language.lexicon),)
        case "zone":
            return zone_in(phrase)
        case "name" if name := phrase.values("own_name").get("name"):
            return (o.CallMe(name.strip('"“”„«» ')),)
        case "less_mail" | "more_mail":
            return (o.MailAmount("less" if purpose == "less_mail" else "full"),)
        case "mark":
            return _marks(phrase, situation)
        case "address" if invited:
            return (o.ChangeAddress(invited[0].address),)
        case "extend":
            span = phrase.values("hours")
            return (o.Extend((phrase.number(span["number"]) or 1) * (24 if "days" in span else 1) if span else None),)
        case "replace" if seat and invited:
            return (o.Replace(seat, invited[0].address, invited[0].name),)
        case "mend" if seat and invited:
            return (o.Mend(seat, invited[0].address),)
    return ()


def zone_in(phrase: Phrase) -> Orders:
    for start, end in phrase.spans("place"):
        runs = (phrase.part(at, stop).text for at in range(start + 1, end) for stop in range(end, at, -1))
        if zone := next(
            (zone for zone in map(read_zone, map(phrase.language.lexicon.place, runs)) if isinstance(zone, str)), None
        ):
            return (o.Timezone(zone),)
    return ()


def invitations_in(phrase: Phrase) -> tuple[o.Invite, ...]:
    """Each address, with the name just before it."""
    found, name = [], ""
    for at, token in enumerate(phrase.tokens):
        word = phrase.source[token.start : token.end]
        if token.symbol == ADDRESS:
            found.append(o.Invite(word, name))
        if token.symbol not in (",", ":"):
            is_name = at and word.istitle() and (token.symbol == PLAYER or token.symbol not in phrase.language.known)
            name = word if is_name and token.symbol != ADDRESS else ""
    return tuple(found)


def _marks(phrase: Phrase, situation: Situation) -> Orders:
    holders = phrase.seats or ("envelope",)
    if not situation.view or len(holders) > 1:
        return ()
    crossed_off = not phrase.seats and not phrase.says("envelope")
    mark: Literal["yes", "no", "maybe"]
    mark = "no" if crossed_off or phrase.says("has_not") else "maybe" if phrase.says("may_have") else "yes"
    return tuple(o.Mark(card, holders[0], mark) for card in phrase.cards)
