"""Answer a question from someone who has no cards: a guest before the deal, or a host with no seat."""

from collections.abc import Iterable

from games import store
from games.answers import cards, places, rules, turn
from games.messages import answers as m
from games.models import Game
from games.orders import kinds as o
from games.services.answers.seated import about_games, score
from games.services.gameplay.handlers import InGame, Result, Sender, handler
from games.services.lobby.transaction import InLobby, State
from games.wording import ref
from games.words import Message, Sentences


@handler()
def answer_guest(sender: InLobby, ask: o.Ask) -> Result:
    parts = _in_general(sender, sender.lobby.game, ask) or _about_the_lobby(sender, ask)
    return Result(Sentences(tuple(parts)), changed=False)


@handler()
def answer_host(sender: InGame, ask: o.Ask) -> Result:
    parts = _in_general(sender, sender.locked.row, ask) or [m.BeforeTheDeal("no_seat")]
    return Result(Sentences(tuple(parts)), changed=False)


def _in_general(sender: Sender, game: Game, ask: o.Ask) -> Iterable[Message] | None:
    match ask.topic:
        case "card":
            return cards.about_cards(store.edition_of(game), ask)
        case "passage":
            return places.about_passages(store.edition_of(game), *ask.cards)
        case "score":
            return [score(sender, game)]
        case "games":
            return [about_games(sender.origin)]
    rule = rules.explain("rule_absence" if ask.topic == "deadline" else ask.topic, game.house_rules)
    return [rule] if rule else None


def _about_the_lobby(sender: InLobby, ask: o.Ask) -> list[Message]:
    lobby, guest = sender.lobby, sender.guest
    if ask.topic in ("players", "turn"):
        joined = (each for each in lobby.guests(State.JOINED) if each != guest)
        invited = (each for each in lobby.guests(State.INVITED) if each != guest)
        return [m.WhoIsAsked(ref(lobby.host), tuple(map(ref, joined)), tuple(map(ref, invited)))]
    if ask.topic == "me" and guest.suspect and guest.state == State.JOINED:
        return [turn.AboutPlayers("you", (guest.suspect,))]
    if lobby.hosts(guest):
        standing = m.BeforeTheDeal("host" if lobby.row.confirmed else "confirm")
    else:
        standing = m.BeforeTheDeal({"joined": "joined", "declined": "declined"}.get(guest.state, "answer"))
    if ask.topic in ("todo", "worked", "undo"):
        return [standing]
    return [m.BeforeTheDeal("not_dealt"), *[standing] * (guest.state != State.JOINED)]
