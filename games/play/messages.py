"""What play says to a seat: its orders read back, and remarks. Refusals and questions have their own modules."""

from dataclasses import KW_ONLY

from games.orders.kinds import Order, TurnOrders
from games.orders.turns import describe
from games.words import N_, Message, Prompt, Reason, Words
from games.words import gettext as _


class PlayPrompt(Prompt):
    """A question to a seat, and what the answer would set going."""

    _rest: KW_ONLY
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
    later: tuple[TurnOrders, ...] = ()

    def say(self, words: Words) -> str:
        return describe(self.orders, words.edition, self.later)


class Planned(Message):
    turn: Message
    text = N_("next turn, {turn}")


class ShowingCard(Message):
    card: str
    to: str
    text = N_("show {card:the} to {to:seat}")


class Peeking(Message):
    text = N_("look in the envelope")


class NothingPlayed(Message):
    text = N_("Very well: nothing was played.")


class PlanCancelled(Message):
    text = N_("Your plan is dropped.")


class NoPlanToCancel(Message):
    text = N_("You had no plan.")


class WillCheckAccusation(Message):
    text = N_("When your turn comes, I will check with you before I make that accusation.")


class RestIsPlanned(Message):
    text = N_("You had too few points left for the rest, so it is your plan for next turn.")


class NotThereYet(Message):
    room: str
    square: str
    steps: int | None  # from where the turn began: 0 from the room itself, None if there was no way

    def template(self, words: Words) -> str:
        if self.steps is None:
            why = _("Other tokens blocked the way into {room:the}.")
        elif self.steps:
            why = _("It was {steps} steps to {room:the}, too far for one turn.")
        else:
            why = _("You stepped out of {room:the}.")
        # A page keeps its answer while play goes on, and shows the plan as it stands.
        return why if words.on_page else f"{why} {_('Your plan takes you on from {square}.')}"


class PlanWentOn(Message):
    room: str
    text = N_("You were summoned to {room:the}, so your plan went on from there.")


class PlanStoppedToAsk(Message):
    text = N_("Your plan has stopped, to check with you.")


class PlanRefused(Message):
    reason: Message
    plan: Message
    text = N_("Your plan has stopped. {reason} The plan was: {plan}.")


class PlanSetAside(Message):
    plan: Message
    text = N_("Nobody could disprove your suggestion, so I have dropped the rest of your plan. It was: {plan}.")


class LaterTurnsNotKept(Message):
    plan: Message
    text = N_("This turn still needs its move, so I have not kept what was to follow: {plan}.")


class StandInFinished(Message):
    plan: Message
    reason: Message | None = None

    def template(self, words: Words) -> str:
        if self.reason:
            return _("Your orders ({plan}) could not be played, so a stand-in took the turn. {reason}")
        return _("Your orders ({plan}) left the turn unfinished, so a stand-in finished it.")
