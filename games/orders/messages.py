"""Why a text gives no orders. A field called `words` is the writer's own, as `echo` quotes them."""

from games.orders.spelling import TALK
from games.rules.cards import Kind
from games.words import N_, Reason, Words, languages, to_type
from games.words import gettext as _
from games.words.folders import order_for


class TextTooLong(Reason):
    kilobytes: int
    code = "too_long"
    text = N_("That is more than the {kilobytes} KB of text that I read. Please send just your orders.")


class TooManyOrders(Reason):
    most: int
    code = "too_many_orders"
    text = N_("That is more than the {most} orders that I take at once. Please send fewer.")


class OurOwnExample(Reason):
    code = "example"
    text = N_('That is my own example. To play it, send it without the word "Example".')


class TakenBack(Reason):
    words: str
    code = "taken_back"
    text = N_(
        "You seem to take something back in {words}, so I played nothing. Please send just the orders that you mean."
    )


class YesAndNo(Reason):
    code = "taken_back"
    text = N_("You wrote both yes and no, so I did nothing. Which is it?")


class UnreadCard(Reason):
    words: str
    three_cards: bool  # listed with slashes, as our own mail does
    code = "unread_card"

    def template(self, words: Words) -> str:
        if self.three_cards:
            advice = _("To ask about three cards, put the word SUGGEST in front.")
        else:
            advice = _("Please send your orders again without it, or in plainer words.")
        return f"{_('I could not follow {words}. As it names a card, I played nothing.')} {advice}"


class AmbiguousCard(Reason):
    words: str
    cards: tuple[str, ...]
    code = "ambiguous_card"
    text = N_("By {words}, do you mean {cards:the or}?")


class AmbiguousPlayer(Reason):
    words: str
    seats: tuple[str, ...]
    code = "ambiguous_player"
    text = N_("More than one player is called {words}. Do you mean {seats:the or}?")


class TwoForOneSlot(Reason):
    accusing: bool
    slot: Kind
    cards: tuple[str, ...]
    code = "two_cards"

    def template(self, words: Words) -> str:
        if self.accusing:
            return {
                "suspect": _("An accusation names just one suspect. Do you mean {cards:the or}?"),
                "weapon": _("An accusation names just one weapon. Do you mean {cards:the or}?"),
                "room": _("An accusation names just one room. Do you mean {cards:the or}?"),
            }[self.slot]
        return {
            "suspect": _("A suggestion names just one suspect. Do you mean {cards:the or}?"),
            "weapon": _("A suggestion names just one weapon. Do you mean {cards:the or}?"),
            "room": _("A suggestion names just one room. Do you mean {cards:the or}?"),
        }[self.slot]


class CannotChoose(Reason):
    cards: tuple[str, ...]
    code = "two_cards"
    text = N_("I cannot choose for you. Do you mean {cards:the or}?")


class TwoToShow(Reason):
    cards: tuple[str, ...]
    code = "two_cards"
    text = N_("You show just one card. Do you mean {cards:the or}?")


class OnlyExcluded(Reason):
    code = "excluded"
    text = N_("That says which card you do not want. Please name the one that you do.")


class EmptyTalk(Reason):
    verb: str
    code = "empty_talk"

    def say(self, words: Words) -> str:
        verb = to_type(TALK[self.verb.lower()], text="").strip(" :").upper()
        return _("There were no words after {verb}, so nothing was done.").format(verb=verb)


class NoSuchLanguage(Reason):
    code = "unknown_language"

    def say(self, words: Words) -> str:
        return words.fill(_("To choose a language, write {orders: or}."), orders=[*map(order_for, languages())])


class UnreadTimeZone(Reason):
    words: str
    code = "unknown_timezone"
    text = N_("I know no time zone called {words}. Please name a big city near you.")


class WhichTimeZone(Reason):
    words: str
    choices: tuple[str, ...]
    code = "unknown_timezone"
    text = N_("Clocks differ among the places that {words} could mean. Please name one, such as {choices:or}.")


class UnreadTimeOfDay(Reason):
    words: str
    code = "unknown_time"
    text = N_("I cannot read {words} as a time of day, such as 23:00 or 11pm.")


class NameOrGuest(Reason):
    name: str
    address: str
    code = "name_or_guest"
    text = N_(
        "Is {name} the name of {address}, or another guest? For a name, leave out the comma. "
        "Another guest needs an address of their own."
    )


class ImpossibleBotCount(Reason):
    code = "how_many_bots"
    text = N_("No table has room for that number of bots.")
