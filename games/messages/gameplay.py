"""What `services.gameplay` says: of absence, settings, talk and time."""

from collections.abc import Iterable
from datetime import date, datetime

from games.messages.notices import Notice, Purpose
from games.words import N_, Message, Prompt, Reason, Words, ngettext, to_type
from games.words import gettext as _


class GameIsPaused(Reason):
    code = "paused"
    text = N_("The game is paused, and so is your clock. I will write when it goes on.")


class IsAway(Message):
    player: str
    text = N_("{player:person} is away for now.")


class IsBack(Message):
    player: str
    text = N_("{player:person} is back.")


class UnreadDate(Reason):
    code = "bad_date"
    text = N_("I could not tell which day you come back. Name the month, as in 3 January.")


class DateOutOfRange(Reason):
    days: int
    code = "bad_date"
    text = N_("Name a day from tomorrow to {days} days ahead, or resign.")


class YouAreAway(Message):
    until: date | None = None

    def template(self, words: Words) -> str:
        if self.until:
            return _(
                "You are away until {until:day}. Meanwhile a stand-in plays your turns and never accuses. "
                "To come back sooner, play a turn or say BACK."
            )
        return _(
            "You are away until you play again or say BACK. Meanwhile a stand-in plays your turns and never accuses."
        )


class YouWillBeAway(Message):
    first: date
    back: date | None = None

    def template(self, words: Words) -> str:
        if self.back:
            return _(
                "You will be away from {first:day}, and back on {back:day}. Meanwhile a stand-in plays your turns "
                "and never accuses. To call it off, say BACK."
            )
        return _(
            "You will be away from {first:day}. A stand-in then plays your turns until you play again or say BACK."
        )


class AbsenceCalledOff(Message):
    text = N_("You will not be away after all.")


class StillAway(Message):
    text = N_("You are still away, and a stand-in plays for you. To come back, play a turn or say BACK.")


class StillUnsubscribed(Message):
    text = N_("You still get no other mail from this game. To get it again, play a turn or say BACK.")


class AtTheTable(Message):
    text = N_("You are at the table.")


class WelcomeBack(Message):
    text = N_("Welcome back: your seat is yours again.")


class Unsubscribed(Message):
    text = N_(
        "You will get no more mail from this game: a stand-in plays your turns and never accuses. "
        "To come back, play a turn or say BACK."
    )


class AskToResign(Prompt):
    partnered: bool = False
    code = "resign"

    def template(self, words: Words) -> str:
        stake = (
            _("Resigning hands your seat to your partners for good.")
            if self.partnered
            else _("Resigning hands your seat to a bot for good.")
        )
        return f"{stake} {_('Choose Yes to resign.') if words.on_page else _('Reply CONFIRM to resign.')}"


class SeatKept(Message):
    text = N_("You keep your seat.")


class PlaysOn(Message):
    """A clause: who has the seat that somebody has left. With no heirs, a bot."""

    heirs: tuple[str, ...]

    def say(self, words: Words) -> str:
        names = " & ".join(words.format_field(heir, "person") for heir in self.heirs)
        if not self.heirs:
            return _("a bot plays on")
        return ngettext("{names} plays on", "{names} play on", len(self.heirs)).format(names=names)


class HasResigned(Message):
    player: str
    heir: Message
    text = N_("{player:person} has resigned, and {heir}.")


class YouResigned(Notice):
    heir: Message
    purpose = Purpose.FAREWELL
    subject = N_("you have resigned")
    text = N_("You have left the game, and {heir}. Your link and these mails no longer work.")


class AutoSet(Message):
    on: bool

    def template(self, words: Words) -> str:
        if self.on:
            return _("Auto is on: I will show your default card without asking.")
        return _("Auto is off: I will ask you which card to show.")


class ManualSet(Message):
    on: bool

    def template(self, words: Words) -> str:
        if self.on:
            return _(
                "Manual is on: you get a full clock for cards owed, a stand-in only walks, "
                "and a summons stops your plan."
            )
        return _("Manual is off: plans and stand-ins keep the game moving.")


class ZoneSet(Message):
    zone: str
    text = N_("Your time zone is now {zone}.")


class TableZoneSet(Message):
    zone: str
    text = N_(
        "The host has moved this game to the time zone {zone}. "
        "Deadlines and quiet hours follow it for everyone who has not named a time zone of their own."
    )


class ForThisSeatOnly(Message):
    text = N_("That holds for this game. To set it for all your games, send it as a reply by mail.")


class QuietHoursSet(Message):
    start: int  # minutes after midnight
    end: int

    def template(self, words: Words) -> str:
        if self.start == self.end:
            return _("Your clock now runs day and night.")
        return _("Your clock now stops from {start:clock} to {end:clock}.")


class TooQuiet(Reason):
    start: int
    end: int
    hours: int
    code = "too_quiet"
    text = N_("Quiet hours can last {hours} hours at most, and from {start:clock} to {end:clock} is longer.")


class Renamed(Message):
    player: str
    before: str
    after: str
    text = N_("{before} now goes by {after}.")


class KnownAs(Message):
    player: str
    text = N_("The table now knows you as {player:person}.")


class TooManyNames(Reason):
    limit: int
    code = "too_many_changes"
    text = N_("You can change your name {limit} times a day. Try again tomorrow.")


class NoSuchCell(Reason):
    code = "no_such_cell"
    text = N_("The notebook has a column for each hand at the table, and for the envelope.")


class Marked(Message):
    rubbed_out: bool

    def template(self, words: Words) -> str:
        return _("The mark is rubbed out.") if self.rubbed_out else _("Your notebook is marked.")


class NoWords(Reason):
    code = "empty"
    text = N_("There are no words after that order. Put them on the same line.")


class TalkTooLong(Reason):
    limit: int
    length: int
    code = "too_long"
    text = N_("A message can have {limit} characters, and this one has {length}.")


class NobodyToWhisperTo(Reason):
    code = "no_partner"
    text = N_("A whisper goes to your partners, and you have none. Use SAY for the table.")


class TooMuchTalk(Reason):
    limit: int
    code = "too_much_talk"
    text = N_("You can send {limit} messages a day in one game.")


class SaidAlready(Message):
    text = N_("I have those words from you already.")


class TalkTaken(Message):
    channel: str

    def template(self, words: Words) -> str:
        if self.channel == "say":
            return _("The table will see your words on the page and in their next mail.")
        if self.channel == "whisper":
            return _("Your partners will see your words on the page and in their next mail.")
        return _("Your note is in your notebook.")


class DefaultShown(Message):
    to: str
    text = N_("The table was waiting, so I showed {to:seat} your default card.")


class StandInPlayed(Message):
    timed_out: bool

    def template(self, words: Words) -> str:
        if self.timed_out:
            return _("Your time ran out, so a stand-in played your turn. It never accuses.")
        return _("A moderator moved the game on, so a stand-in played your turn. It never accuses.")


class NowAbsent(Message):
    text = N_(
        "That is the second time in a row, so from now on the stand-in plays for you at once, "
        "and I will write only when the game ends. To come back, play a turn or say BACK."
    )


class SilentTooLong(Message):
    text = N_(
        "The table has waited four weeks, so from now on a stand-in plays for you. "
        "To come back, play a turn or say BACK."
    )


class PlayerIsSilent(Notice):
    player: str
    suspect: str
    purpose = Purpose.TO_HOST
    subject = N_("the table is waiting for {player:person}")
    text = N_(
        "{player:person} has not answered for a week, and I have sent a reminder. "
        "If that goes on for three more, a stand-in plays for them."
    )

    def replies(self, words: Words) -> Iterable[tuple[str, str]]:
        replace = to_type("replace {seat:short} with Zoe <zoe@example.com>", words.edition, seat=self.suspect)
        yield _("To invite someone else"), replace


class StillPaused(Message):
    days: int
    text = N_("The host paused this game {days} days ago. Any player can now end the pause with the word RESUME.")


class PauseRanOut(Message):
    days: int
    text = N_("The pause has lasted {days} days, which is the limit, so it is over.")


class AboutToGiveUp(Message):
    when: datetime
    text = N_("Everyone is away. Unless somebody plays a turn or says BACK by {when:day}, the case closes unsolved.")


class PartnerPlayed(Message):
    player: str
    understood: tuple[Message, ...]

    def say(self, words: Words) -> str:
        orders = "; ".join(map(words, self.understood))
        return words.fill(_("{player:person} played for your seat: {orders}."), player=self.player, orders=orders)
