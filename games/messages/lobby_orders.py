"""What the handlers of orders in a lobby, and of orders about games and erasure, answer."""

from games.words import N_, Message, Reason, Words
from games.words import gettext as _


class YouPlay(Message):
    suspect: str
    picked: bool = True

    def template(self, words: Words) -> str:
        if not self.suspect:
            return _("You are in, and get your suspect when the tables are drawn.")
        if self.picked:
            return _("You play {suspect:name}.")
        return _("You play {suspect:name}, unless somebody asks for that suspect.")


class YouDeclined(Message):
    text = N_("You are not playing, and will hear no more of this game.")


class HostHasNoSeat(Message):
    text = N_("You are the host, and have no seat.")


class GuestRemoved(Message):
    who: str
    address: str
    text = N_("{who:person} ({address:person}) is off the list. If that was a slip, you can invite them again.")


class SeatCleared(Message):
    bot: bool

    def template(self, words: Words) -> str:
        return _("The bot is off the list.") if self.bot else _("That partner is off the list.")


class BotSeated(Message):
    text = N_("A bot has taken a seat.")


class PlaysWithYou(Message):
    who: str
    text = N_("{who:person} plays with you.")


class YouCalledOff(Message):
    text = N_("I have called the game off.")


class NotDealtYet(Message):
    text = N_("I have not dealt yet, as nobody has had time to answer.")


class UnclearNo(Reason):
    code = "unclear"
    text = N_("I was not sure what that refers to, so your game is still open.")


class HelpComesLater(Message):
    text = N_("The game has not begun. Once it has, every mail says what you can write.")


class WillBeKnownAs(Message):
    guest: str
    text = N_("The table will know you as {guest:person}.")


class SentencesPassedOver(Message):
    text = N_("I passed over the sentences that I did not understand.")


class HowItStands(Message):
    dealt: bool

    def template(self, words: Words) -> str:
        return _("The cards are dealt.") if self.dealt else _("This is how the lobby stands.")


class BeginsWhen(Message):
    by_itself: bool
    hosting: bool

    def template(self, words: Words) -> str:
        if self.by_itself and self.hosting:
            return _("The game begins when everyone has answered, or you say so.")
        if self.by_itself:
            return _("The game begins when everyone has answered, or the host says so.")
        return _("The game begins when you say so.") if self.hosting else _("The game begins when the host says so.")


class NewGameNeedsFreshMail(Reason):
    address: str
    code = "not_here"
    text = N_("Another game needs a fresh mail to {address}, not a reply, with friends in Cc.")


class BotHasNoAddress(Reason):
    code = "no_address"
    text = N_("A bot plays that seat, so it has no address to mend.")


class ErasureNotAsked(Reason):
    code = "not_asked"
    text = N_("I cannot send you the confirmation just now. Try again tomorrow.")


class ErasureMailed(Message):
    text = N_("Erasing covers all your games, so I have mailed you a question. Reply to it to be erased.")


class ErasureAnswered(Message):
    erased: bool

    def template(self, words: Words) -> str:
        return _("Your name and address are erased.") if self.erased else _("Nothing was erased.")


class NowCalled(Message):
    title: str
    text = N_('The game is now called "{title}".')


class RulesAreSent(Reason):
    code = "too_late"
    text = N_("It is too late to change the rules of this game. To play by others, call it off and start a new one.")
