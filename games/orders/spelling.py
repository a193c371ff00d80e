"""The plain form of an order in the reader's language, which reads back as that order."""

from functools import partial, reduce
from itertools import groupby

from games.orders import kinds as o
from games.orders.kinds import Order
from games.orders.lexicon import lexicon
from games.rules.cards import Edition
from games.words import O_, language, to_type
from games.words.folders import order_for

PLAIN: dict[type[Order], str] = {
    o.AccuseIfUndisproved: O_("accuse if nobody disproves"),
    o.Back: O_("back"),
    o.Cancel: O_("cancel"),
    o.Confirm: O_("confirm"),
    o.Done: O_("done"),
    o.Erase: O_("erase me"),
    o.History: O_("history"),
    o.NewLink: O_("new link"),
    o.NextTurn: O_("after that"),
    o.No: O_("no"),
    o.Nudge: O_("nudge"),
    o.Pass: O_("pass"),
    o.Peek: O_("peek"),
    o.Rematch: O_("rematch"),
    o.Resign: O_("resign"),
    o.Status: O_("status"),
    o.Unsubscribe: O_("unsubscribe"),
}
WAYS = {o.STAY: O_("stay"), o.PASSAGE: O_("passage"), o.ROLL: O_("roll")}
TOPICS = {
    "rules": O_("rules"),
    "hint": O_("hint"),
    "notebook": O_("notebook"),
    "board": O_("board"),
    "score": O_("score"),
    "games": O_("my games"),
}
TALK = {
    "say": O_("say: {text}"),
    "whisper": O_("whisper: {text}"),
    "note": O_("note: {text}"),
    "dispute": O_("dispute: {text}"),
}
MARKS = {
    "yes": O_("mark {card:the} {holder} yes"),
    "no": O_("mark {card:the} {holder} no"),
    "maybe": O_("mark {card:the} {holder} maybe"),
    None: O_("unmark {card:the} {holder}"),
}
HOLDERS = {"envelope": O_("envelope"), "dummy": O_("dummy")}
ROUNDS = {"twice_a_day": O_("rounds on"), "daily": O_("rounds daily"), "off": O_("rounds off")}
MAIL = {"full": O_("mail full"), "less": O_("mail less"), "usual": O_("mail usual")}


def spell(order: Order, edition: Edition) -> str:
    """Join several with line breaks, and put talk last. `round_trip` and `warned` have no words, and are left out."""
    if text := _for_a_club(order) or _template(order):
        return to_type(text, edition, **{name: getattr(order, name) for name in order.__struct_fields__})
    return _of_parts(order, edition) or _in_english(order, edition)


def _template(order: Order) -> str | None:
    """Its placeholders are the order's fields."""
    match order:
        case o.Lock():
            return O_("lock {room:the}")
        case o.Unlock():
            return O_("unlock {room:the}")
        case o.Mention():
            return "{card:the}"
        case o.Show(None, to):
            return O_("show a card to {to:short}") if to else O_("show")
        case o.Show(_, to):
            return O_("show {card:the} to {to:short}") if to else O_("show {card:the}")
        case o.Join(str(), partner):
            return O_("join with {suspect:short}") if partner else O_("join as {suspect:short}")
        case o.Join():
            return O_("join")
        case o.Ask(topic, (), ()):
            return TOPICS.get(topic)
        case o.Withdraw(seat):
            return O_("withdraw the offer for {seat:short}") if seat else O_("withdraw the offer")
        case o.Mend(str()):
            return O_("mend {seat:short} {address}")
        case o.Talk(channel):
            return TALK[channel]
        case o.Help(tips, full):
            return O_("help tips") if tips else O_("help all") if full else O_("help")
        case o.Auto(on):
            return O_("auto on") if on else O_("auto off")
        case o.Manual(on):
            return O_("manual on") if on else O_("manual off")
        case o.Prefer(cards):
            return O_("prefer {cards:the commas}") if cards else O_("prefer no card")
        case o.Rounds(often):
            return ROUNDS[often]
        case o.MailAmount(amount):
            return MAIL[amount]
        case o.Timezone():
            return O_("timezone {zone}")
        case o.CallMe():
            return O_('call me "{name}"')
        case o.ChangeAddress():
            return O_("change my address to {address}")
        case o.Remove():
            return O_('remove "{who}"')
        case o.Pause(on):
            return O_("pause") if on else O_("resume")
        case o.Extend(hours) if hours != 1:
            return O_("extend {hours} hours") if hours else O_("extend")
        case o.Extend():
            return O_("extend 1 hour")
        case o.Start((), None):
            return O_("start")
        case o.NewGame() if order == o.NewGame():
            return O_("new game")
    return PLAIN.get(type(order))


def _for_a_club(order: Order) -> str | None:
    match order:
        case o.KeepClub(name):
            return O_('keep this table as "{name}"') if name else O_("keep this table as a club")
        case o.RenameClub():
            return O_('call the club "{name}"')
        case o.ClubGame() if order == o.ClubGame():
            return O_("new game for the club")
        case o.Standings(club):
            return O_('standings for the club "{club}"') if club else O_("standings")
        case o.JoinClub(club):
            return O_('join the club "{club}"') if club else O_("join the club")
        case o.LeaveClub(club):
            return O_('leave the club "{club}"') if club else O_("leave the club")
        case o.EveryGame(on, ""):
            return O_("play every game") if on else O_("ask me each time")
        case o.Chat("", None):
            return O_("chat off")
        case o.Chat("", ""):
            return O_("chat off for the club")
        case o.AutomaticGames(on, ""):
            return O_("automatic games on") if on else O_("automatic games off")
    return None


def _of_parts(order: Order, edition: Edition) -> str | None:
    match order:
        case o.Go(ways):
            said = [_way(way, edition, first=at == 0) for at, way in enumerate(ways)]
            return reduce(lambda first, second: to_type("{first} or {second}", first=first, second=second), said)
        case o.Suggest(None, None, None, again=True):
            return to_type("same again")
        case o.Suggest(again=True):
            return to_type("same again but {case}", case=_case(order, edition))
        case o.Suggest():
            return to_type("suggest {case}", case=_case(order, edition)).strip()
        case o.Accuse():
            return to_type("accuse {case}", case=_case(order, edition)).strip()
        case o.Mark(card, holder, mark):
            column = edition.short(holder) if holder in edition.cards else to_type(HOLDERS[holder])
            return to_type(MARKS[mark], edition, card=card, holder=column)
        case o.Replace(str(seat), address, name):
            return to_type("replace {seat:short} with {person}", edition, seat=seat, person=_person(name, address))
        case o.Invite(address, name):
            return to_type("invite {person}", person=_person(name, address))
        case o.Away(until, since):
            return _away(until, since)
        case o.Holiday(until, since):
            return to_type("{away} in all my games", away=_away(until, since))
        case o.Language(code):
            return order_for(code)
        case o.Quiet(start, end):
            return to_type("quiet {span}", span=f"{start // 60}:{start % 60:02}-{end // 60}:{end % 60:02}")
    return None


def _in_english(order: Order, edition: Edition) -> str:
    """These hold English of their own: a topic or an option. English orders work in any language."""
    words: list[str | None]
    match order:
        case o.Ask(topic, cards, seats):
            words = [f"question={topic}", *map(edition.the, cards), *(f"for {edition.the(seat)}" for seat in seats)]
        case o.NewGame(title, preset, options, bots, suspect, fill):
            opening = f"new game for {_club(order.club)}" if isinstance(order, o.ClubGame) else "new game"
            seat = suspect and f"as {edition.the(suspect)}"
            details = [preset and f"preset {preset}", *options, _bots(bots, fill), seat]
            words = [", ".join(filter(None, [opening, *details, title and f'called "{title}"']))]
        case o.EveryGame(on, club):
            words = ["play every game in" if on else "ask me each time in", _club(club)]
        case o.AutomaticGames(on, club):
            words = ["automatic games", "on in" if on else "off in", _club(club)]
        case o.InviteToClub(address, name, club):
            words = ["invite", _person(name, address), "to", _club(club)]
        case o.RemoveFromClub(who, club):
            words = ["remove", f'"{who}"', "from", _club(club)]
        case o.Chat(url, club):
            words = ["chat", url or "off", None if club is None else f"for {_club(club)}"]
        case o.Start(bots, fill):
            words = ["start", _bots(bots, fill)]
        case _:
            words = [type(order).__name__.lower()]
    return " ".join(filter(None, words))


def _away(until: str | None, since: str | None) -> str:
    said = lexicon(language()).date_said
    first = to_type("away from {since}", since=said(since)) if since else to_type("away")
    if not until or until.lower().startswith("for "):
        return f"{first} {said(until)}" if until else first
    if since:
        return to_type("away from {since} to {until}", since=said(since), until=said(until))
    return to_type("away until {until}", until=said(until))


def _case(order: o.Suggest | o.Accuse, edition: Edition) -> str:
    said = partial(to_type, suspect=order.suspect, weapon=order.weapon, room=order.room)
    parts = (
        (order.suspect, "{suspect:the}"),
        (order.weapon, O_("with {weapon:the}")),
        (order.room, O_("in {room:the}")),
    )
    return " ".join(said(text, edition) for card, text in parts if card)


def _way(way: str, edition: Edition, first: bool) -> str:
    return to_type(WAYS.get(way) or (O_("go to {way:the}") if first else "{way:the}"), edition, way=way)


def _club(name: str) -> str:
    return f'the club "{name}"' if name else "the club"


def _person(name: str, address: str) -> str:
    return f'"{name}" <{address}>' if name else address


def _bots(levels: tuple[str, ...], fill: str | None = None) -> str:
    counted = [(len(list(same)), level) for level, same in groupby(levels)]
    groups = [f"{fill} bots"] * bool(fill) + [f"{n} {level} bot{'s' * (n > 1)}" for n, level in counted]
    return f"with {' and '.join(groups)}" if groups else ""
