"""Before the deal, and after the end: answers to an invitation, and requests for a game."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.guess.language import DROPPED, PLAYED
from games.guess.phrase import Phrase
from games.guess.settings import invitations_in
from games.guess.situation import Guess, Situation
from games.orders import kinds as o
from games.orders.tokens import PLAYER, SUSPECT

FAINT, LIKELY, SURE = 0.15, 0.4, 0.75
MOST_BOTS = 9


def _most(phrases: Sequence[Phrase], *purposes: str) -> float:
    return max((phrase.chance(*purposes) for phrase in phrases), default=0.0)


def guests_answer(phrases: Sequence[Phrase], reply: Sequence[Phrase], joined: bool) -> Guess:
    joins, declines = _most(phrases, "join", "yes"), _most(phrases, "decline", "no")
    wavers = _most(reply, "later") > 0.25 or any(
        p.says("unsure") or (p.has("?") and p.chance("join") < 0.9) for p in reply
    )
    # "What fun! But I can't." is a no. "I'd love to. We used to play a lot." is no such thing.
    refusing = [p for p in phrases if p.chance("decline", "no") > LIKELY and (p.says("refusing") or joins < LIKELY)]
    refusing = [phrase for phrase in refusing if not phrase.says("double_no")]
    if refusing and (declines > joins or _most(refusing, "decline") > SURE):
        last = [phrase for phrase in phrases if phrase.chance("join", "yes") > LIKELY or phrase in refusing][-1]
        plain = _most([phrase for phrase in refusing if phrase.says("refusing")], "decline", "no") > 0.55
        return Guess((o.No(),), plain and not joined and last in refusing and not wavers and joins < 0.97)
    if joins < max(2 * FAINT, _most(reply, "later") - LIKELY):
        return Guess((o.No(),)) if declines > FAINT and not joined else Guess()
    wish = _seat_wanted(phrases)
    if joined and wish == o.Join():
        return Guess()
    named = {name for phrase in reply for name in phrase.cards}
    doubts = wavers or declines > FAINT or any(p.says("refusing") and p.chance("chat") < SURE for p in reply)
    plain = (
        _most(
            [phrase for phrase in phrases if phrase.means("joining") and not phrase.says("undecided_word")],
            "join",
            "yes",
        )
        > 0.9
    )
    return Guess((wish,), plain and not doubts and not wish.partner and named <= {wish.suspect})


def _seat_wanted(phrases: Sequence[Phrase]) -> o.Join:
    names = [name for phrase in phrases if phrase.purpose != "wish" or phrase.cards for name in phrase.names]
    for name in names:
        if name.word == PLAYER and name.phrase.says("partner") and name.phrase.purpose == "join":
            return o.Join(name.value, partner=True)
    suspects = [name for name in names if name.word == SUSPECT and name.roles[DROPPED] < 0.4]
    suspects = [name for name in suspects if name.phrase.chance("join", "new_game") + name.roles[PLAYED] > LIKELY]
    best = max(suspects, key=lambda name: name.roles[PLAYED] - 0.3 * suspects.index(name), default=None)
    return o.Join(best.value if best else None)


def hosts_answer(phrases: Sequence[Phrase], situation: Situation) -> Guess:
    """A NewGame here holds only what is to change."""
    orders: list[o.Order] = [
        invite for phrase in phrases if phrase.purpose != "address" for invite in invitations_in(phrase)
    ]
    wish, seat = _wishes(phrases), _seat_wanted(phrases)
    if _most(phrases, "start") > LIKELY:
        orders.append(o.Start(wish.bots, wish.fill))
    elif wish != o.NewGame():
        orders.append(replace(wish, suspect=seat.suspect))
    elif seat.suspect:
        orders.append(seat)
    elif not orders and _most(phrases, "yes", "join") > LIKELY and situation.asked is not None:
        return Guess((o.Confirm(),), all(phrase.chance("yes", "join", "chat") > SURE for phrase in phrases))
    # Until the host confirms, each change is answered by that question again, which shows it.
    return Guess(tuple(orders), situation.asked == () and all(isinstance(order, o.NewGame) for order in orders))


def request_in(phrases: Sequence[Phrase]) -> Guess:
    """Its writer is asked before anybody is invited, so the guess needs no question of its own."""
    if _most(phrases, "new_game") < SURE:
        return Guess()
    wish = replace(_wishes(phrases), suspect=_seat_wanted(phrases).suspect)
    return Guess((wish, *(invite for phrase in phrases for invite in invitations_in(phrase))), sure=True)


def rematch_in(phrases: Sequence[Phrase]) -> Guess:
    if _most(phrases, "rematch", "new_game") < LIKELY:
        return Guess()
    return Guess((o.Rematch(), *(invite for phrase in phrases for invite in invitations_in(phrase))))


def _wishes(phrases: Sequence[Phrase]) -> o.NewGame:
    wish = o.NewGame()
    for phrase in phrases:
        for choice in (choice for choice, cue in phrase.language.wishes.items() if cue.search(phrase.symbols)):
            name, _, value = choice.partition("=")
            wish = replace(wish, preset=value) if name == "preset" else replace(wish, options=(*wish.options, choice))
        if title := phrase.values("title").get("title"):
            wish = replace(wish, title=title.strip('"“”„«» '))
        if phrase.says("bots") and not phrase.says("negation"):
            bots = phrase.values("bots")
            level = next((level for level in ("easy", "sharp") if level in bots), "normal")
            number = phrase.number(bots.get("number", ""))
            wish = replace(wish, bots=(level,) * min(number, MOST_BOTS)) if number else replace(wish, fill=level)
    return wish
