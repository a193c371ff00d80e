"""What `services.lobby` answers and remarks. Its mail is in `lobby_notices`."""

from games.rules.options import OPTIONS
from games.words import N_, Message, Reason, Words, gettext

# Refusals. One that a request for a new game can meet names no row and no card, since no game is left to look in.


class AlreadyBegun(Reason):
    code = "begun"
    text = N_("The game has begun, so its seats are settled.")


class LobbyClosed(Reason):
    code = "closed"
    text = N_("That game was called off before it began.")


class BadSetup(Reason):
    why: Message
    code = "bad_setup"
    text = "{why}"

    def template(self, words: Words) -> str:
        return self.text


class UnfitTable(BadSetup):
    code = "not_ready"


class NobodySeated(Reason):
    code = "not_ready"
    text = N_("A game needs at least one person at the table.")


class TooFewSeats(Reason):
    fewest: int
    code = "not_ready"
    text = N_("A game needs at least {fewest} seats, and only one is taken.")


class LobbyUnconfirmed(Reason):
    code = "unconfirmed"
    text = N_("The game is not open yet: it needs your confirmation first.")


class InvitationWithdrawn(Reason):
    code = "removed"
    text = N_("The host has withdrawn your invitation.")


class NoSuchBotLevel(Reason):
    level: str
    levels: tuple[str, ...]
    code = "no_such_bot"
    text = N_("There is no bot called '{level}'. Choose from: {levels:commas}.")


class NoRoomForBot(Reason):
    seats: int
    code = "full"
    text = N_("This game has {seats} seats, which leaves no room for another bot.")


class TableFull(Reason):
    seats: int
    code = "full"
    text = N_("All {seats} seats are taken, but you can share one as a partner.")


class TooManyGuests(Reason):
    most: int
    code = "crowded"
    text = N_("One game can invite {most} people at most.")


class ListTooLong(TooManyGuests):
    text = N_("That list is too long. One game can invite {most} people at most.")


class NoSuchGuest(Reason):
    who: tuple[str, ...]
    code = "no_such_guest"
    text = N_("I could not tell who that is. On the list are {who:person}.")


class SeveralGuests(Reason):
    who: tuple[Message, ...]
    code = "several_guests"
    text = N_("That could be {who: or}. Give the address, or the whole name.")


class OffTheListAlready(Reason):
    code = "gone"
    text = N_("They are off the list already.")


class NoPartnerThere(Reason):
    suspect: str
    code = "no_partner"
    text = N_("No other person plays {suspect:name} yet, so you cannot share.")


class SuspectTaken(Reason):
    suspect: str
    owners: Message
    free: tuple[str, ...]
    code = "taken"

    def template(self, words: Words) -> str:
        if self.free:
            return gettext("{suspect:name} is taken by {owners}. Still free: {free:short commas}.")
        return gettext("{suspect:name} is taken by {owners}. None is free.")


class SuspectNotInEdition(Reason):
    names: tuple[str, ...]
    code = "no_such_suspect"
    text = N_("This edition has no such suspect. Choose from: {names:commas}.")


class InvitedAlready(Reason):
    email: str
    state: str  # of the guest
    code = "invited_already"

    def template(self, words: Words) -> str:
        return {
            "invited": gettext("{email} has not answered, and gets no second invitation."),
            "joined": gettext("{email} is in, and gets no second invitation."),
            "declined": gettext("{email} is not playing, and gets no second invitation."),
        }.get(self.state) or gettext("{email} has had an invitation to this game, and gets only one.")


class LinkOverused(Reason):
    code = "too_many_knocks"
    text = N_("This link has been used too often today. Ask the host to invite you.")


class UnreadRequest(Reason):
    problem: Message | None = None
    code = "unread"

    def template(self, words: Words) -> str:
        if self.problem:
            return "{problem}"
        return gettext(
            'I could not read that. A request looks like this: "new quick game with 2 bots, called Sunday night".'
        )


# The table


class Sitters(Message):
    """Those who share a seat, or its bot."""

    people: tuple[str, ...]
    bot: str = ""
    suspect: str = ""  # named too, if given

    def say(self, words: Words) -> str:
        bots = {"easy": gettext("an easy bot"), "normal": gettext("a normal bot"), "sharp": gettext("a sharp bot")}
        who = bots.get(self.bot) or " & ".join(words.fill("{who:person}", who=who) for who in self.people)
        return words.fill(gettext("{who} as {suspect:name}"), who=who, suspect=self.suspect) if self.suspect else who


class TableSoFar(Message):
    seats: tuple[Message, ...]
    text = N_("At the table so far: {seats}.")


class YetToAnswer(Message):
    who: tuple[str, ...]
    text = N_("Yet to answer: {who:person}.")


class YetToConfirm(Message):
    who: tuple[Message, ...]
    text = N_("Used your link, and yet to confirm their address: {who}.")


class FoundTableFull(Message):
    who: tuple[str, ...]
    text = N_("Found the table full: {who:person}.")


class InvitationsBounced(Message):
    who: tuple[str, ...]
    text = N_("My mail came back from: {who:person}.")


class NotPlaying(Message):
    who: tuple[str, ...]
    text = N_("Not playing: {who:person}.")


class BotsWillFill(Message):
    text = N_("Bots will take the seats that stay empty.")


class HouseRule(Message):
    option: str
    value: str

    @property
    def title(self) -> str:
        return OPTIONS[self.option].title

    @property
    def line(self) -> str:
        return OPTIONS[self.option].values.get(self.value, f"{self.value}.")

    def say(self, words: Words) -> str:
        return gettext("{option}: {meaning}").format(option=self.title, meaning=self.line)


class WhatItIs(Message):
    text = N_("You get a mail when it is your turn, and you play by replying. There is nothing to install.")


# Remarks


class NameAndAddress(Message):
    who: str
    address: str

    def template(self, words: Words) -> str:
        return "{who:person} ({address:person})"


class OnTheList(Message):
    guest: Message
    text = N_("{guest} is on the list.")


class GuestInvited(Message):
    guest: Message
    text = N_("I have invited {guest}.")


class GuestsInvited(Message):
    who: tuple[str, ...]
    text = N_("I have invited {who:person}.")


class JoinedByLink(Message):
    guest: Message
    text = N_("{guest} has joined by your link. The game begins when you say so.")


class EveryoneAnswered(Message):
    obstacle: Message | None

    def template(self, words: Words) -> str:
        if self.obstacle:
            return gettext("Everyone has answered. {obstacle}")
        return gettext("Everyone has answered. The game can begin whenever you say so.")


class PartnersNow(Message):
    suspect: str
    partners: tuple[str, ...]

    def template(self, words: Words) -> str:
        if self.partners:
            return gettext("You now share the seat and the cards of {suspect:name} with {partners:person}.")
        return gettext("Your partner has left your seat, so you now play {suspect:name} on your own.")


class SeatCameFree(Message):
    text = N_("A seat has come free since you found the table full.")


class NoSeatLeft(Message):
    text = N_("Every seat was taken, and the game has now begun. The host may invite you to the next one.")


class BeganWithoutYou(Message):
    text = N_("The game began before this address was confirmed, so you have no seat. You will hear no more of it.")


class LeftOut(Message):
    who: tuple[Message, ...]
    text = N_(
        "The game began without {who}, who used your link but had yet to confirm their address. I have said so to them."
    )


class InLobbyAlready(Message):
    text = N_("This address was given for a seat in this game, where you are on the list already.")


class AskToBeInvitedAgain(Message):
    text = N_(
        "This address was given for a seat, but the host has taken you off the list. If that was a slip, ask "
        "them to invite you again."
    )


class OpenAlready(Message):
    text = N_("You have opened this very game already, so I have made no second one.")


class TakenOffTheTable(Message):
    text = N_("The host has taken you off the table.")


class HostCalledOff(Message):
    text = N_("The host has called the game off.")


class HostGone(Message):
    text = N_("The host has left, so the game is off. You are welcome to start one of your own.")


class LobbyExpired(Message):
    days: int
    text = N_("The game did not begin within {days} days of the last invitation, so it is off.")


class InvitationUndelivered(Message):
    text = N_("An invitation could not be delivered. The game waits for your word, or for a better address.")


class LobbyStillWaits(Message):
    for_guests: bool

    def template(self, words: Words) -> str:
        if self.for_guests:
            return gettext("Your game has not begun. I send nobody a second invitation, so a word from you may help.")
        return gettext("Your game has not begun. It waits for you.")


class NoteWillGo(Message):
    start: str  # its first words
    text = N_(
        'Your own words, from "{start}" on, set nothing up: they go into the invitations as your note. '
        "To change that or anything below, reply with another request for a new game."
    )


class RequestPartlyRead(Message):
    start: str  # the first words that were passed over
    text = N_(
        'I passed over what I could not read as orders, from "{start}" on, so please check what follows. '
        "To change it, reply with another request for a new game."
    )
