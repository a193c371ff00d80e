"""What a seat can ask the referee for."""

import msgspec

from games.rules.cards import Triple


class BaseAction(msgspec.Struct, frozen=True):
    seat: str


class Roll(BaseAction, frozen=True):
    pass


class Walk(BaseAction, frozen=True):
    to: str
    to_accuse: bool = False  # keeps the turn open in a corridor


class TakePassage(BaseAction, frozen=True):
    pass


class Stay(BaseAction, frozen=True):
    pass


class MakeSuggestion(BaseAction, frozen=True):
    cards: Triple


class ShowCard(BaseAction, frozen=True):
    to: str
    card: str


class MakeAccusation(BaseAction, frozen=True):
    cards: Triple


class EndTurn(BaseAction, frozen=True):
    pass


class LookInEnvelope(BaseAction, frozen=True):
    pass


class TurnKey(BaseAction, frozen=True):
    room: str
    lock: bool


Action = (
    Roll | Walk | TakePassage | Stay | MakeSuggestion | ShowCard | MakeAccusation | EndTurn | LookInEnvelope | TurnKey
)
