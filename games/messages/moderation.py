"""What `services.moderation` says of disputes and bans."""

from datetime import datetime

from games.words import N_, Message, Prompt, Reason, Words, gettext, ngettext


class TheModerator(Message):
    """Always the subject of its sentence."""

    who: str
    seated: bool

    def template(self, words: Words) -> str:
        if self.seated:
            return gettext("The moderator {who:person}, who sits at this table,")
        return gettext("The moderator {who:person}")


class NoComplaint(Reason):
    code = "empty"
    text = N_("Say what is wrong, after the word DISPUTE.")


class NothingWritten(Reason):
    code = "empty"
    text = N_("Nothing is written there yet.")


class TooMuchWritten(Reason):
    most: int
    length: int
    code = "too_long"
    text = N_("That can have {most} characters, and this one has {length}.")


class NoSuchEvent(Reason):
    code = "no_such_event"
    text = N_("There is no such event in this game.")


class TooManyDisputes(Reason):
    most: int
    code = "too_many_disputes"
    text = N_("You can open {most} disputes a day. Please try again tomorrow.")


class TooManyStatements(Reason):
    most: int
    code = "too_many_statements"
    text = N_("You can add {most} statements a day.")


class DisputeIsSettled(Reason):
    code = "settled"
    text = N_("That dispute has been settled. You can open a new one.")


class NoOpenDispute(Reason):
    code = "no_dispute"
    text = N_("You have no open dispute. First write DISPUTE and then what is wrong.")


class NothingToReopen(Reason):
    code = "no_dispute"
    text = N_("You have no dispute that can be reopened. To open a new one, write DISPUTE and then what is wrong.")


class NoMailToRelease(Reason):
    code = "no_mail"
    text = N_("I have no earlier mail from you in this game.")


class NotYourMail(Reason):
    code = "not_yours"
    text = N_("That is not a mail of yours from this game.")


class ReleasedEnough(Reason):
    most: int
    code = "released"
    text = N_("You have released {most} mails for this dispute already.")


class TableHasDispute(Message):
    text = N_("A dispute has been opened, and the moderators will look into it.")


class TableHasDisputeAgain(Message):
    text = N_("A dispute has been reopened.")


class DisputeOpened(Message):
    text = N_("Your dispute is with the moderators. The table learns that there is one, but not what you wrote.")


class DisputeReopened(Message):
    text = N_("Your dispute is open again, and the moderators are told.")


class DisputeStopsClock(Message):
    text = N_("Your clock stops until the ruling, for a day at most, and you can go on playing.")


class DisputeLeavesClock(Message):
    text = N_("Your clock keeps running: disputes have stopped it twice in this game already.")


class MindYourCards(Message):
    text = N_("Moderators see your words as you typed them, so name a card of yours only if you must.")


class NothingInItPlayed(Message):
    text = N_("All that you wrote there is for the moderators, so none of it was played.")


class HowToRelease(Message):
    def template(self, words: Words) -> str:
        if words.on_page:
            return gettext("On the page for disputes, you can show them what you typed in a mail.")
        return gettext('To show them what you typed in your last mail, reply "dispute release".')


class HowToWriteToModerators(Message):
    text = N_("If that was meant for the moderators, send it again with the word DISPUTE in front.")


class StatementAdded(Message):
    text = N_("Your words are added to the open dispute. The table does not see them.")


class StatementRepeated(Message):
    text = N_("The moderators have those words from you already.")


class ModeratorsSitHere(Message):
    users: tuple[str, ...]
    alone: bool

    def template(self, words: Words) -> str:
        seated = ngettext(
            "{users:person} moderates, and also sits at this table, so your words are kept from them unless you agree.",
            "{users:person} moderate, and also sit at this table, so your words are kept from them unless you agree.",
            len(self.users),
        )
        return f"{seated} {gettext('There is no other moderator.')}" if self.alone else seated


class AskToShare(Prompt):
    dispute: int
    users: tuple[int, ...]
    alone: bool = False
    code = "share"

    @property
    def why(self) -> ModeratorsSitHere:
        return ModeratorsSitHere(tuple(f"user:{user}" for user in self.users), self.alone)

    def say(self, words: Words) -> str:
        if words.on_page:
            return f"{words(self.why)} {gettext('May they read what you write in this dispute?')}"
        return f"{words(self.why)} {gettext('Reply YES to let them read what you write in this dispute.')}"


class StatementsShared(Message):
    text = N_("The moderators at this table can now read what you write in this dispute.")


class StatementsKept(Message):
    text = N_("Your words stay hidden from everyone at this table.")


class AskToRelease(Prompt):
    dispute: int
    inbound: int
    received: datetime | None = None
    typed: str = ""  # its beginning
    code = "release"

    def template(self, words: Words) -> str:
        what = gettext(
            "The moderators would see all that you typed in your mail of {received:day} at {received:time}, "
            'with any card that it names, and how I read it. It begins: "{typed}"'
        )
        if words.on_page:
            return f"{what} {gettext('Shall I release it?')}"
        return f"{what} {gettext('Reply YES to release it, or NO if it is not the one.')}"


class TypedInMail(Message):
    words: str

    def say(self, words: Words) -> str:
        return self.words


class MailIsDeleted(Message):
    text = N_("(This mail has since been deleted.)")


class MailIsBlank(Message):
    text = N_("(Nothing was typed.)")


class MailReleased(Message):
    text = N_("The moderators can now read what you typed in that mail, and how I read it, but not its quote.")


class MailKept(Message):
    text = N_("Your mail stays private.")


class TableHasRuling(Message):
    moderator: Message
    upheld: bool

    def template(self, words: Words) -> str:
        if self.upheld:
            return gettext("{moderator} has upheld a dispute.")
        return gettext("{moderator} has dismissed a dispute.")


class TableWasLookedAt(Message):
    moderator: Message
    secrets: tuple[str, ...]
    reason: str
    text = N_("{moderator} has looked at {secrets}. The reason: {reason}")

    def say(self, words: Words) -> str:
        labels = [gettext(SECRET_LABELS[name]) for name in self.secrets]
        return words.fill(gettext(self.text), **vars(self) | {"secrets": labels})


SECRET_LABELS = {
    "knowledge": N_("how much each seat could know"),
    "shown": N_("the cards that were shown"),
    "hands": N_("the hands"),
    "envelope": N_("the envelope"),
    "private": N_("plans, notes and whispers"),
}
