"""What is said of a reply that was not plain orders: a guess to confirm, or a way to be understood."""

from collections.abc import Iterable
from functools import reduce

from games.messages.notices import Notice, Purpose
from games.orders import Order, spell
from games.orders import kinds as o
from games.orders.ahead import split_turns
from games.play.messages import PlayPrompt, ShowingCard, WholeTurn
from games.words import N_, Message, Reason, Words, to_type
from games.words import gettext as _
from games.words.signs import signs

MISSING = {"suspect": N_("Which suspect?"), "weapon": N_("With which weapon?"), "room": N_("In which room?")}


class OrdersSaid(Message):
    """As in "show the Rope to Ann, then go to the Hall". What has no wording of its own is spelled as an order."""

    orders: tuple[Order, ...]

    def say(self, words: Words) -> str:
        turns = [self._turn(part, words) for part in split_turns(self.orders) if part] or [_("confirm")]
        return reduce(lambda a, b: _("{first}; after that, {second}").format(first=a, second=b), turns)

    def _turn(self, orders: tuple[Order, ...], words: Words) -> str:
        said = [self._one(order, words) for order in orders if not isinstance(order, o.Confirm)]
        return reduce(lambda a, b: _("{first}, then {second}").format(first=a, second=b), said or [_("confirm")])

    def _one(self, order: Order, words: Words) -> str:
        match order:
            case o.Show(str(card), str(to)):
                return words(ShowingCard(card, to))
            case o.Go(ways):
                return words(WholeTurn(o.TurnOrders(ways=ways)))
            case o.Suggest(str(suspect), str(weapon), None):
                return words(WholeTurn(o.TurnOrders(suggestion=(suspect, weapon))))
            case o.Accuse(str(suspect), str(weapon), str(room)):
                return words(WholeTurn(o.TurnOrders(accusation=(suspect, weapon, room))))
            case o.Done():
                return words(WholeTurn(o.TurnOrders(done=True)))
            case o.Talk("say", text):
                return _('tell the table "{words}"').format(words=text)
            case o.Auto(True):
                return _("let me choose and show your cards from now on")
            case o.Away(None, None):
                return _("let a stand-in play for you until you are back")
            case o.Cancel():
                return _("cancel your plan")
            case o.Status() | o.Ask("turn"):
                return _("see where things stand")
            case o.Ask("possible"):
                return _("see what is still possible")
        return spell(order, words.edition)


class DidYouMean(PlayPrompt):
    """Our best guess. `on_yes` has its orders for play and `set_aside` the others."""

    orders: tuple[Order, ...]
    secrets: tuple[str, ...] = ()  # cards that its talk names, and that the writer holds or has seen
    lacking: tuple[str, ...] = ()  # the kinds of card that it still needs
    by_default: bool = False  # it is played if the deadline passes
    known_as: str = "did_you_mean"  # to a program, by the code of the refusal that this replaces
    or_accusing: o.Accuse | None = None  # what the words said, though they were taken for a suggestion

    @property
    def code(self) -> str:  # type: ignore[override]
        return self.known_as

    def say(self, words: Words) -> str:
        said = [words.fill(_("Did you mean: {orders}?"), orders=OrdersSaid(self.orders))]
        if any(isinstance(order, o.Accuse | o.AccuseIfUndisproved) for order in self.orders):
            said.append(_("An accusation is your one final guess. If it is wrong, you are out of the game."))
        if self.secrets:
            secret = _("Take care: everyone would read that, and it names {cards:the}, which you hold or have seen.")
            said.append(words.fill(secret, cards=self.secrets))
        said += self._how(words)
        if self.or_accusing:
            instead = _('That is only a suggestion. To make your one final accusation instead, write "{orders}".')
            said.append(instead.format(orders=spell(self.or_accusing, words.edition)))
        return " ".join(said)

    def _how(self, words: Words) -> list[str]:
        if self.lacking:
            return [_("If so, I need a little more."), *(_(MISSING[kind]) for kind in self.lacking)]
        how = _("Choose Yes, or type what to change.") if words.on_page else _("Reply YES, or tell me what to change.")
        return [how, *[_("If I hear nothing by your deadline, I will play that move.")] * self.by_default]


class GuessAsked(Notice):
    """In a lobby."""

    says: tuple[Message, ...]
    purpose = Purpose.LOBBY
    subject = N_("did I read you right?")

    def paragraphs(self, words: Words) -> Iterable[str]:
        return map(words, self.says)


class GuessAskedOfHost(GuessAsked):
    """One who has no seat in a game that has begun."""

    purpose = Purpose.TO_HOST


class NotUnderstood(Reason):
    example: Message
    known_as: str = "no_orders"
    text = N_('Sorry, I could not make that out, so nothing was played.\nRight now you could write: "{example}".')

    @property
    def code(self) -> str:  # type: ignore[override]
        return self.known_as


class Spelled(Message):
    """Orders as they may be typed."""

    orders: tuple[Order, ...]

    def say(self, words: Words) -> str:
        return ", ".join(
            to_type("yes") if order == o.Confirm() else spell(order, words.edition) for order in self.orders
        )


class ChooseByNumber(PlayPrompt):
    choices: tuple[tuple[Order, ...], ...]
    code = "no_orders"

    def say(self, words: Words) -> str:
        lines = (f"{number}. {words(OrdersSaid(orders))}" for number, orders in enumerate(self.choices, 1))
        if words.on_page:
            return "\n".join((_("Sorry, I still could not follow. Just type a number:"), *lines))
        return "\n".join((_("Sorry, I still could not follow. Just reply with a number:"), *lines))


class OfferLanguage(Message):
    """In the language that is offered, whichever the rest is in."""

    language: str

    def say(self, words: Words) -> str:
        return signs()[self.language].offer if self.language in signs() else ""


class NoHurry(Message):
    text = N_("Very well: I have played nothing, and will wait to hear from you.")


class GuessDropped(Message):
    text = N_("Very well: I have done none of that. Please tell me again in other words.")


class AnswerPlainly(Reason):
    code = "no_orders"

    def template(self, words: Words) -> str:
        if words.on_page:
            return _("I would rather be sure, so nothing has changed. Please choose Yes or No.")
        return _("I would rather be sure, so nothing has changed. Please reply with just YES or NO.")


class GuessPlayed(Message):
    orders: Message
    text = N_("Your time ran out, so I did what I took you to mean: {orders}.")
