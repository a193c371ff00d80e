"""The plain form of an order, which reads back as that order."""

from itertools import groupby

from games.orders import kinds
from games.orders.kinds import Order
from games.rules.cards import Edition

PLAIN: dict[type[Order], str] = {
    kinds.AccuseIfUndisproved: "accuse if nobody disproves",
    kinds.NextTurn: "after that",
    kinds.NewLink: "new link",
    kinds.Erase: "erase me",
}


def spell(order: Order, edition: Edition) -> str:
    """Join several with line breaks, and put talk last. `round_trip` and `warned` have no words, and are left out."""
    return " ".join(filter(None, _play(order, edition) or _other(order, edition)))


def _play(order: Order, edition: Edition) -> list[str | None]:
    def the(card: str | None, before: str = "") -> str | None:
        return card and f"{before} {edition.the(card)}".strip()

    match order:
        case kinds.Go(ways):
            return [" or ".join(_way(way, edition, first=at == 0) for at, way in enumerate(ways))]
        case kinds.Suggest(suspect, weapon, room, again=True):
            but = "but" if suspect or weapon or room else None
            return ["same again", but, the(suspect), the(weapon, "with"), the(room, "in")]
        case kinds.Suggest(suspect, weapon, room) | kinds.Accuse(suspect, weapon, room):
            return [_verb(order), the(suspect), the(weapon, "with"), the(room, "in")]
        case kinds.Lock(room) | kinds.Unlock(room):
            return [_verb(order), the(room)]
        case kinds.Mention(card):
            return [the(card)]
        case kinds.Show(card, to):
            return ["show", the(card) or (to and "a card"), the(to, "to")]
        case kinds.Mark(card, holder, mark):
            return ["mark" if mark else "unmark", the(card), the(holder) if holder in edition.cards else holder, mark]
        case kinds.Join(suspect, partner):
            return ["join", the(suspect, "with" if partner else "as")]
        case kinds.Replace(seat, address, name):
            return ["replace", the(seat), "with", _person(name, address)]
        case kinds.Ask(topic, (), ()) if topic in kinds.ONE_WORD_TOPICS:
            return [topic]
        case kinds.Ask("games", (), ()):
            return ["my games"]
        case kinds.Ask(topic, cards, seats):
            return [f"question={topic}", *map(the, cards), *(the(seat, "for") for seat in seats)]
        case kinds.Withdraw(seat):
            return ["withdraw the offer", the(seat, "for")]
        case kinds.Mend(seat, address):
            return ["mend", the(seat), address]
    return []


def _other(order: Order, edition: Edition) -> list[str | None]:
    match order:
        case kinds.Talk(channel, text):
            return [f"{channel}:", text]
        case kinds.Help(tips, full):
            return ["help", "tips" if tips else "all" if full else None]
        case kinds.Auto(on) | kinds.Manual(on):
            return [_verb(order), "on" if on else "off"]
        case kinds.Prefer(cards):
            return ["prefer", ", ".join(map(edition.the, cards)) or "no card"]
        case kinds.Rounds(often):
            return ["rounds", "on" if often == "twice_a_day" else often]
        case kinds.MailAmount(amount):
            return ["mail", amount]
        case kinds.Away(until, since) if since:
            return [f"away from {since}", until and (until if until.lower().startswith("for ") else f"to {until}")]
        case kinds.Away(until):
            return ["away", until and (until if until.lower().startswith("for ") else f"until {until}")]
        case kinds.Holiday(until, since):
            return [*_other(kinds.Away(until, since), edition), "in all my games"]
        case kinds.Timezone(zone):
            return ["timezone", zone]
        case kinds.Quiet(start, end):
            return ["quiet", f"{start // 60}:{start % 60:02}-{end // 60}:{end % 60:02}"]
        case kinds.CallMe(name):
            return ["call me", f'"{name}"']
        case kinds.ChangeAddress(address):
            return ["change my address to", address]
        case kinds.NewGame(title, preset, options, bots, suspect, fill):
            seat = suspect and f"as {edition.the(suspect)}"
            details = [preset and f"preset {preset}", *options, _bots(bots, fill), seat]
            return [", ".join(filter(None, ["new game", *details, title and f'called "{title}"']))]
        case kinds.Invite(address, name):
            return ["invite", _person(name, address)]
        case kinds.Remove(who):
            return ["remove", f'"{who}"']
        case kinds.Start(bots, fill):
            return ["start", _bots(bots, fill)]
        case kinds.Pause(on):
            return ["pause" if on else "resume"]
        case kinds.Extend(hours):
            return ["extend", f"{hours} hour{'s' * (hours != 1)}" if hours else None]
    return [PLAIN.get(type(order)) or _verb(order)]


def _verb(order: Order) -> str:
    return type(order).__name__.lower()


def _way(way: str, edition: Edition, first: bool) -> str:
    if way in (kinds.STAY, kinds.PASSAGE, kinds.ROLL):
        return way
    return "go to " * first + (edition.the(way) if way in edition.cards else way)


def _person(name: str, address: str) -> str:
    return f'"{name}" <{address}>' if name else address


def _bots(levels: tuple[str, ...], fill: str | None = None) -> str:
    counted = [(len(list(same)), level) for level, same in groupby(levels)]
    groups = [f"{fill} bots"] * bool(fill) + [f"{n} {level} bot{'s' * (n > 1)}" for n, level in counted]
    return f"with {' and '.join(groups)}" if groups else ""
