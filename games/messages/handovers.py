"""What `services.hosting` says when a seat goes to a newcomer, or its mail to another address."""

from collections.abc import Iterator

from django.urls import reverse

from games.messages.notices import Link, Notice, Purpose
from games.words import N_, Message, Reason, Words, gettext, to_type


class NobodySitsThere(Reason):
    seats: tuple[str, ...]
    code = "no_such_seat"
    text = N_("Nobody sits there. The seats at this table are {seats:short commas}.")


class AddressHasLooked(Reason):
    code = "has_looked"
    text = N_("That address belongs to a moderator who has looked at this game's secrets.")


class AddressHasSat(Reason):
    email: str
    code = "has_sat"
    text = N_("{email} belongs to someone who has had another seat in this game.")


class AddressWasRemoved(Reason):
    email: str
    code = "removed"
    text = N_("A moderator has removed {email} from this game.")


class AddressHasTheSeat(Reason):
    email: str
    code = "same_address"
    text = N_("{email} has that seat already.")


class OfferTakenAlready(Reason):
    code = "taken"
    text = N_("The seat is yours already. To play, use my latest mail about the game.")


class OfferLapsed(Reason):
    code = "lapsed"
    text = N_("That offer is no longer open.")


class NoOfferOpen(Reason):
    code = "no_offer"
    text = N_("You have no such offer open.")


class WhichOffer(Reason):
    seats: tuple[str, ...]
    code = "which_offer"
    text = N_("You have offers open for {seats:short}. Name the seat whose offer you withdraw.")


class OfferWithdrawn(Message):
    suspect: str
    text = N_("The host has withdrawn the offer for the seat of {suspect:name}.")


class Offer(Notice):
    key: str
    host: Message | None  # None if a moderator or the player asked

    def links(self, words: Words) -> Iterator[Link]:
        yield Link(gettext("Answer on the web"), reverse("take-seat", args=[self.key]))


class OfferDeclined(Notice):
    address: str
    suspect: str
    purpose = Purpose.TO_HOST
    subject = N_("your offer was declined")
    text = N_("{address:person} declined the seat of {suspect:name}.")


class OfferBounced(Notice):
    address: str
    purpose = Purpose.TO_HOST
    subject = N_("that address does not work")
    text = N_("My mail to {address:person} came back. Check it, and ask again.")


class MoveBounced(OfferBounced):
    purpose = Purpose.ADDRESS_BOUNCED


# A replacement


class StillPlaying(Reason):
    seat: str
    code = "seat_in_use"
    text = N_(
        "{seat:seat} is still playing. A host can give away only a seat that is resigned, absent or bouncing, "
        "or has kept a game with no deadlines waiting for a week."
    )


class HasComeBack(Reason):
    seat: str
    code = "seat_in_use"
    text = N_("{seat:seat} has come back, so the seat is no longer free.")


class SeatOffer(Offer):
    suspect: str
    others: tuple[str, ...]  # seats
    purpose = Purpose.SEAT_OFFER
    subject = N_("will you take over a seat?")

    def template(self, words: Words) -> str:
        if self.host:
            who = gettext(
                "{host} invites you to take over the seat of {suspect:name} in a game of Clue that is played by email."
            )
        else:
            who = gettext(
                "A moderator invites you to take over the seat of {suspect:name} in a game of Clue that is played by "
                "email."
            )
        rest = gettext(
            "At the table with you would be {others:seat}.\n\n"
            "You would get the seat's cards and notebook, and a mail whenever it is your turn. "
            "If you do nothing, you will hear no more of it."
        )
        return f"{who} {rest}"

    def replies(self, words: Words) -> Iterator[tuple[str, str]]:
        yield gettext("To take the seat"), to_type("join")
        yield gettext("To decline"), to_type("no")


class SeatOffered(Message):
    who: str
    suspect: str
    text = N_("{who:person} has been invited to take over the seat of {suspect:name}.")


class ReplacementInvited(Message):
    who: Message
    suspect: str
    text = N_("I have invited {who}. The seat of {suspect:name} is theirs as soon as they accept.")


class SeatTakenOver(Message):
    who: str
    suspect: str
    text = N_("{who:person} has taken over the seat of {suspect:name}.")


class YouTookOver(Message):
    suspect: str
    text = N_("You have taken over the seat of {suspect:name}, with its cards and notebook.")


class YouWereReplaced(Notice):
    who: str
    by_moderator: bool
    purpose = Purpose.FAREWELL
    subject = N_("your seat has a new player")

    def template(self, words: Words) -> str:
        if self.by_moderator:
            return gettext(
                "{who:person} has taken over your seat, invited by a moderator. "
                "Your link and earlier mails no longer work."
            )
        return gettext(
            "{who:person} has taken over your seat, invited by the host. Your link and earlier mails no longer work."
        )


# Another address, or another link


class NotBouncing(Reason):
    who: str
    code = "not_bouncing"
    text = N_("Mail to {who:person} is not bouncing. Only they can change an address that works.")


class TooManyAddresses(Reason):
    most: int
    code = "too_many_changes"
    text = N_("A seat can try {most} new addresses a day. Try again tomorrow.")


class TooManyLinks(Reason):
    most: int
    code = "too_many_changes"
    text = N_("You can have {most} new links a day. Try again tomorrow.")


class SeatChangedHands(Reason):
    code = "lapsed"
    text = N_("That seat has changed hands since I wrote.")


class OldAddressWorks(Reason):
    code = "lapsed"
    text = N_("The old address works again, so the game's mail stays there.")


class ConfirmAddress(Offer):
    who: str
    by_moderator: bool
    purpose = Purpose.CONFIRM_ADDRESS
    subject = N_("is this your address?")

    def paragraphs(self, words: Words) -> Iterator[str]:
        if self.host:
            given = gettext(
                "{host} has given this as the address of {who:person}, in a game of Clue that is played by email."
            )
        elif self.by_moderator:
            given = gettext(
                "A moderator has given this as the address of {who:person}, in a game of Clue that is played by email."
            )
        else:
            given = gettext(
                "A player has given this as the address of {who:person}, in a game of Clue that is played by email."
            )
        yield words.fill(given, host=self.host, who=self.who)
        yield gettext("If that is not you, do nothing, and you will hear no more of it.")

    def replies(self, words: Words) -> Iterator[tuple[str, str]]:
        yield gettext("To get the game's mail here"), to_type("confirm")
        yield gettext("To decline"), to_type("no")


class NewAddressGiven(Message):
    who: str
    by_moderator: bool

    def template(self, words: Words) -> str:
        if self.by_moderator:
            return gettext("A moderator has given a new address for {who:person}, which has yet to confirm.")
        return gettext("The host has given a new address for {who:person}, which has yet to confirm.")


class MendAsked(Message):
    who: str
    address: str
    text = N_("I have asked {address:person} to confirm. {who:person}'s mail goes there once it has.")


class MoveAsked(Message):
    address: str
    text = N_("I have written to {address:person}. Once you answer from there, this game's mail goes there instead.")


class MailMoved(Message):
    who: str
    text = N_("{who:person}'s mail now goes to a new address.")


class MailComesHere(Message):
    text = N_("The game's mail now comes to this address. Earlier links and mails no longer work.")


class AddressChanged(Notice):
    who: str
    address: str
    purpose = Purpose.FAREWELL
    subject = N_("your address has changed")
    text = N_(
        "{who:person}'s mail in this game now goes to {address:person}. Your link and earlier mails no longer work.\n\n"
        "If that is not your doing or your wish, tell the host or whoever runs this server."
    )


class LinkReplaced(Message):
    text = N_("Your old link and all my earlier mails no longer work. Use this one from now on.")


class NewLinkMailed(Message):
    text = N_("Your old link and all my earlier mails no longer work. The new link is on its way to your inbox.")


class YourNewLink(Notice):
    key: str
    purpose = Purpose.NEW_LINK
    subject = N_("your new link")
    text = LinkReplaced.text

    def links(self, words: Words) -> Iterator[Link]:
        yield Link(gettext("Open your seat"), reverse("seat", args=[self.key]))
