"""What follows from a remedy, and what the table is told. A text without `N_` is for the admin alone."""

from games.messages.notices import Notice, Purpose
from games.words import N_, Message, Prompt, Words, gettext, ngettext


class WouldLeaveSeat(Message):
    partnered: bool

    def template(self, words: Words) -> str:
        return f"{'Their partners keep' if self.partnered else 'A bot takes'} the seat, with its hand and notebook."


class WouldLoseHosting(Message):
    text = "They lose the host's powers, and any pause of theirs ends."


class WouldLeaveOnlyBots(Message):
    text = "No other person can still win, so the bots will finish the game at once."


class WouldBePresent(Message):
    text = "They no longer count as absent, so the stand-in waits for them again."


class WouldUndoTurns(Message):
    first: int
    last: int
    suspect: str

    def template(self, words: Words) -> str:
        turns = "Turns {first} to {last} are" if self.last > self.first else "Turn {last} is"
        return turns + " undone, and {suspect:seat} is to play."


class WouldForgiveTimeouts(Message):
    players: tuple[str, ...]
    text = "The timeouts of {players:person} are forgiven."


class WouldLeaveGame(Message):
    title: str
    text = 'They are removed from "{title}", and that table is mailed the reason.'


class WouldLeaveLobby(Message):
    title: str
    hosted: bool

    def template(self, words: Words) -> str:
        if self.hosted:
            return '"{title}" has not begun, so it is called off, and its guests are told.'
        return 'They lose their place in "{title}", which has not begun.'


class WouldStopHosting(Message):
    title: str
    text = 'They lose the host\'s powers in "{title}", and any pause of theirs ends.'


class SentMailKeepsIt(Message):
    text = N_("Mail that has gone out still has it.")


class EveryoneSeesAll(Message):
    text = N_("Everyone is shown the envelope and all the hands.")


class AddressSeesHand(Message):
    email: str
    holders: Message
    text = N_("Whoever reads {email} sees the hand and notebook of {holders}.")


class SuggestionStaysKnown(Message):
    seat: str
    turn: int
    passed: tuple[str, ...]
    disprover: str | None

    def template(self, words: Words) -> str:
        if not self.disprover:
            return gettext("Everyone knows what {seat:seat} asked in turn {turn}, and that nobody disproved it.")
        if not self.passed:
            return gettext(
                "Everyone knows what {seat:seat} asked in turn {turn}, and that {disprover:seat} disproved it."
            )
        return gettext(
            "Everyone knows what {seat:seat} asked in turn {turn}, and the answers: "
            "{passed:seat} passed; {disprover:seat} disproved it."
        )


class CardStaysSeen(Message):
    to: str
    seat: str
    text = N_("{to:seat} has seen a card from {seat:seat}.")


class AccusationStaysKnown(Message):
    seat: str
    turn: int
    text = N_("Everyone knows that the accusation of {seat:seat} in turn {turn} was wrong.")


class RollsStayKnown(Message):
    text = N_("Everyone knows the rolls that will come again.")


class RemedyDecided(Message):
    moderator: Message
    deed: Message
    reason: str
    agreed: str | None = None

    def template(self, words: Words) -> str:
        if self.agreed:
            return gettext("{moderator} has decided to {deed}, and {agreed:person} has agreed. The reason: {reason}")
        return gettext("{moderator} has decided to {deed}. The reason: {reason}")


class RemedyProposed(Message):
    moderator: Message
    deed: Message
    reason: str
    text = N_("{moderator} asks to {deed}. The reason: {reason}")


class AskAboutRemedy(Prompt):
    proposal: int
    terms: tuple[Message, ...]  # the deed, and then what cannot be unlearned
    moderator: str = ""
    code = "remedy"

    def say(self, words: Words) -> str:
        deed, *for_good = self.terms
        question = words.fill(gettext("May {moderator:person} {deed}?"), moderator=self.moderator, deed=deed)
        how = [] if words.on_page else [gettext("Reply YES to allow it, or NO.")]
        return " ".join((question, *map(words, for_good), gettext("It takes one other player's agreement."), *how))


class ProposalLapsed(Message):
    text = N_("That request has lapsed, so nothing was done.")


class PartnerCannotAgree(Message):
    text = N_("You share a seat with that moderator, so another player has to agree.")


class ProposalHasChanged(Message):
    text = N_("Play has gone on since I asked, so I have done nothing yet, and must ask you again.")


class OthersMayAgree(Message):
    players: tuple[str, ...]
    text = N_("You have said no. It can still go ahead if {players:person or} agrees.")


class ProposalDropped(Message):
    moderator: str
    deed: Message
    turned_down: bool

    def template(self, words: Words) -> str:
        if self.turned_down:
            return gettext("The request of {moderator:person} to {deed} was turned down.")
        return gettext("The request of {moderator:person} to {deed} can no longer be met.")


class RewindDroppedPlan(Message):
    text = N_("Your plan was dropped, as the game has gone back.")


class BeforeRewind(Message):
    remark: Message
    text = N_("From before the rewind: {remark}")


class RemovedByModerator(Notice):
    heirs: tuple[str, ...]  # the partners who play on; with none, a bot does
    remarks: tuple[Message, ...]
    purpose = Purpose.FAREWELL
    subject = N_("you have been removed")

    def paragraphs(self, words: Words) -> list[str]:
        return [words(self), *map(words, self.remarks)]

    def template(self, words: Words) -> str:
        removed = (
            ngettext(
                "A moderator has removed you from the game, and {heirs:person} plays on.",
                "A moderator has removed you from the game, and {heirs:person} play on.",
                len(self.heirs),
            )
            if self.heirs
            else gettext("A moderator has removed you from the game, and a bot plays on.")
        )
        return f"{removed} {gettext('Your link and these mails no longer work.')}"
