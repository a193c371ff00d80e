"""The questions that play puts to a seat. In mail they are answered by a word, and on a page by a button."""

from typing import Literal

from games.play.messages import PlayPrompt
from games.rules.cards import Kind, Triple
from games.words import N_, Message, Words
from games.words import gettext as _


class AskWhichCard(PlayPrompt):
    to: str
    choice: tuple[str, ...]
    code = "which_card"
    text = N_("You must show {to:seat} a card. Your choice: {choice:the or}.")


class AskToShowThis(PlayPrompt):
    card: str
    code = "this_card"

    def template(self, words: Words) -> str:
        if words.on_page:
            return _("Shall I show {card:the}, then? Choose Yes, or name the card.")
        return _("Shall I show {card:the}, then? Reply YES, or name the card.")


class AskShowWhom(PlayPrompt):
    askers: tuple[str, ...]
    code = "show_whom"
    text = N_("You owe a card to {askers:seat}. Say which card goes to whom.")


class AskShowOrGo(PlayPrompt):
    to: str
    room: str
    code = "show_or_go"
    text = N_("Show {to:seat} the {room:short} card, or walk to the {room:short}? Start with SHOW or with GO.")


class AskForMissing(PlayPrompt):
    slots: tuple[Kind, ...]
    accusing: bool = False
    code = "incomplete"

    def template(self, words: Words) -> str:
        questions = {"suspect": _("Which suspect?"), "weapon": _("With which weapon?"), "room": _("In which room?")}
        opening = [_("An accusation names three cards.")] * self.accusing
        return " ".join(opening + [questions[slot] for slot in self.slots])


class AskWhichRoom(PlayPrompt):
    rooms: tuple[str, ...]
    code = "incomplete"
    text = N_("In {rooms:the or}?")


class AskToStepOut(PlayPrompt):
    room: str
    code = "must_leave"

    def template(self, words: Words) -> str:
        if words.on_page:
            return _(
                "You must leave {room:the} before you can suggest there again. "
                "Name another room, or choose Yes to step out and come back, which takes two turns."
            )
        return _(
            "You must leave {room:the} before you can suggest there again. "
            "Name another room, or reply YES to step out and come back, which takes two turns."
        )


class KnownInnocent(Message):
    card: str
    how: Literal["held", "seen", "face_up"]

    def template(self, words: Words) -> str:
        return {
            "held": _("you hold {card:the}"),
            "seen": _("you have been shown {card:the}"),
            "face_up": _("{card:the} is lying face up"),
        }[self.how]


class AskToAccuse(PlayPrompt):
    cards: Triple
    innocent: tuple[Message, ...]
    has_suggested: bool
    code = "confirm_accusation"

    def template(self, words: Words) -> str:
        if self.innocent:
            warning = _(
                "Accusing {cards[0]:the} with {cards[1]:the} in {cards[2]:the} would be wrong, as {innocent}. "
                "You would be out of the game."
            )
        else:
            warning = _(
                "Accusing {cards[0]:the} with {cards[1]:the} in {cards[2]:the} is your one final guess. "
                "If it is wrong, you are out of the game."
            )
        if words.on_page:
            how = _("Choose Yes to accuse.")
        elif self.has_suggested:
            how = _("Reply CONFIRM to accuse, or DONE to end your turn.")
        else:
            how = _("Reply CONFIRM to accuse, or SUGGEST to ask it as a suggestion.")
        return f"{warning} {how}"


class AskToGoAhead(PlayPrompt):
    plan: Message
    card: str  # the room that the seat was summoned to, or a card that it has been shown
    summoned: bool
    code = "plan_stopped"

    def template(self, words: Words) -> str:
        if self.summoned:
            why = _("Your plan has stopped, because you were summoned to {card:the}. The plan was: {plan}.")
        else:
            why = _("Your plan has stopped, because you have since been shown {card:the}. The plan was: {plan}.")
        if words.on_page:
            return f"{why} {_('Send new orders, or choose Yes to go ahead.')}"
        return f"{why} {_('Send new orders, or reply YES to go ahead.')}"


class AskAfterStanding(PlayPrompt):
    plan: Message
    suggester: str
    code = "plan_stopped"

    def template(self, words: Words) -> str:
        why = _("Your plan has stopped, because nobody could disprove {suggester:seat}. The plan was: {plan}.")
        if words.on_page:
            return f"{why} {_('Send new orders, or choose Yes to go ahead.')}"
        return f"{why} {_('Send new orders, or reply YES to go ahead.')}"


class AskToChangePlan(PlayPrompt):
    suspect: str
    weapon: str
    code = "change_plan"

    def template(self, words: Words) -> str:
        if words.on_page:
            return _("Shall I change your plan, and ask about {suspect:the} with {weapon:the}? Choose Yes.")
        return _("Shall I change your plan, and ask about {suspect:the} with {weapon:the}? Reply YES.")


class AskIfStillMeant(PlayPrompt):
    stale: Message
    offer: Literal["now", "next_turn", "show"]
    code = "stale"

    def template(self, words: Words) -> str:
        if words.on_page:
            return {
                "now": _("{stale} Choose Yes to do this now."),
                "next_turn": _("{stale} Choose Yes to do this on your next turn."),
                "show": _("{stale} Choose Yes to show that card now."),
            }[self.offer]
        return {
            "now": _("{stale} Reply YES to do this now."),
            "next_turn": _("{stale} Reply YES to do this on your next turn."),
            "show": _("{stale} Reply YES to show that card now."),
        }[self.offer]
