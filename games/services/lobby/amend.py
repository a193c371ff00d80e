"""The host's second thoughts about a game's title, rules and bots."""

import msgspec

from games import store
from games.messages.lobby_orders import NowCalled, RulesAreSent
from games.models.game import TITLE_LENGTH
from games.orders import kinds as o
from games.rules.options import choose_options, find_preset
from games.services.accounts.people import one_line
from games.services.gameplay import deal
from games.services.lobby import seats
from games.services.lobby.transaction import LockedLobby, refusing_bad_setups
from games.services.refused import Refused
from games.words import Message


def amend(lobby: LockedLobby, wish: o.NewGame) -> list[Message]:
    """`wish` holds only what is to change. Raises Refused."""
    if wish.options or wish.preset:
        _change_rules(lobby, wish)
    if wish.title:
        lobby.game.title = one_line(wish.title, "title", TITLE_LENGTH)
        lobby.game.save(update_fields=["title"])
    if wish.suspect:
        seats.seat(lobby, lobby.host, wish.suspect)
    for level in wish.bots:
        seats.add_bot(lobby, level)
    lobby.row.fill = wish.fill or lobby.row.fill
    lobby.save()
    return [NowCalled(lobby.game.title)] if wish.title else []


def _change_rules(lobby: LockedLobby, wish: o.NewGame) -> None:
    game = lobby.game
    kept = () if wish.preset else tuple(f"{name}={value}" for name, value in game.house_rules.changed().items())
    changing = {choice.partition("=")[0] for choice in wish.options}
    with refusing_bad_setups():
        lobby.row.preset = find_preset(wish.preset or lobby.row.preset).name
        options = choose_options(
            [*(c for c in kept if c.partition("=")[0] not in changing), *wish.options], wish.preset or "classic"
        )
        edition = deal.edition_for(options)
    # Guests have answered to the rules in their invitation, and seats go by suspect.
    if lobby.row.confirmed or any(guest.suspect not in ("", *edition.suspects) for guest in lobby.guests()):
        raise Refused(RulesAreSent())
    game.options, game.edition = msgspec.to_builtins(options), store.freeze(edition)
    game.save(update_fields=["options", "edition"])
