"""What play says to a seat: its orders read back, remarks, refusals and questions."""

from dataclasses import KW_ONLY

from games.orders.kinds import Order, TurnOrders
from games.orders.turns import describe
from games.words import N_, Message, Prompt, Reason, Words


class PlayPrompt(Prompt):
    """A question to a seat, and what the answer would set going."""

    _: KW_ONLY
    on_yes: tuple[Order, ...] = ()
    draft: tuple[Order, ...] = ()  # what one more card would complete
    set_aside: tuple[Order, ...] = ()  # the talk and settings that came with the orders that we ask about


class VerbatimPrompt(PlayPrompt):
    """One that release 1.0.0 stored."""

    code: str  # type: ignore[misc]
    sentence: str

    def say(self, words: Words) -> str:
        return self.sentence


class AskWhatWasMeant(PlayPrompt):
    """The parser's doubt about one card, kept open so that the answer completes the draft."""

    doubt: Message

    @property
    def code(self) -> str:  # type: ignore[override]
        assert isinstance(self.doubt, Reason)
        return self.doubt.code

    def say(self, words: Words) -> str:
        return words(self.doubt)


class WholeTurn(Message):
    """As in "go to the Hall, then suggest Plum with the Rope"."""

    orders: TurnOrders

    def say(self, words: Words) -> str:
        return describe(self.orders, words.edition)


class Planned(Message):
    turn: Message
    text = N_("next turn, {turn}")
