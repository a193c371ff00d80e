"""What `services.dispatch` says: of who may write, and of mail that it could not take."""

from collections.abc import Iterable

from games.messages.notices import Notice, Purpose
from games.words import N_, Message, Prompt, Reason, Words, to_type
from games.words import gettext as _


class NoSeat(Reason):
    code = "no_seat"
    text = N_("You no longer have a seat in this game.")


class SenderIsBanned(Reason):
    code = "banned"
    text = N_("You cannot play on this server.")


class SenderIsMuted(Reason):
    renaming: bool
    code = "muted"

    def template(self, words: Words) -> str:
        if self.renaming:
            return _("A moderator has muted you in this game, so your name stays as it is.")
        return _("A moderator has muted you in this game, so your words were not passed on.")


class SenderIsRemoved(Reason):
    hosted: bool
    code = "removed"

    def template(self, words: Words) -> str:
        if self.hosted:
            return _("A moderator has removed you from this game, so you no longer host it.")
        return _("The host has withdrawn your invitation.")


class OnlyTheHost(Reason):
    host: str | None = None  # named in a lobby
    code = "not_host"

    def template(self, words: Words) -> str:
        return _("Only the host, {host:person}, can do that.") if self.host else _("Only the host can do that.")


class NoHost(Reason):
    code = "not_host"
    text = N_("This game no longer has a host.")


class SentTwice(Reason):
    code = "sent_twice"
    text = N_("That was sent twice, and counted only the first time. This is how things stand now.")


class NoOrders(Reason):
    code = "no_orders"
    text = N_("I found no orders in that, so nothing was played.")


class NoAnswer(Reason):
    code = "no_orders"
    text = N_("I could not tell what you want, so nothing has changed.")


class NeitherYesNorNo(Reason):
    code = "no_orders"
    text = N_("I found neither a yes nor a no in that mail.")


class BothYesAndNo(Reason):
    code = "unclear"
    text = N_("You wrote both yes and no, so I did nothing. Which is it?")


class NotInPlay(Reason):
    code = "not_here"
    text = N_("That order has no use in a game that has begun.")


class NotBeforeTheDeal(Reason):
    code = "too_soon"
    text = N_("Part of that works only once the game has begun, so I did none of it. Please answer again without it.")


class OnlyAsHost(Reason):
    code = "no_seat"
    text = N_("The game has begun. As its host you can nudge, pause, resume, extend, replace and mend.")


class RestSetAside(Message):
    waits: bool

    def template(self, words: Words) -> str:
        if self.waits:
            return _("The rest of your message waits for your answer.")
        return _("The rest of your message was left undone too.")


class MailIsDead(Reason):
    code = "dead_key"
    text = N_("You answered a mail that no longer works, so nothing was played. Reply to this one.")


class MailIsFromBefore(Reason):
    code = "stale"
    text = N_("You have your seat, and that mail was from before, so nothing was played. Reply to this one.")


class MailNamedNoGame(Reason):
    code = "no_key"
    text = N_("Your mail did not say which game it was for, so nothing was played. Reply to this one.")


class ReplyToOurs(Message):
    text = N_(
        "Anyone can put your name on a mail, so your answer counts only as a reply to one of mine, such as this one."
    )


class LastAnswer(Message):
    text = N_(
        "Your mails look like a machine's to me, so I will answer no more like this one until tomorrow. "
        "Orders that can be played still work."
    )


class MayBeAMachine(Notice):
    player: str
    purpose = Purpose.TO_HOST
    subject = N_("{player:person} may have an auto-responder")
    text = N_(
        "Mail from {player:person} keeps coming as a machine's would, so I have stopped answering such mail for today. "
        "Their orders still work. If they seem stuck, a word from you may help."
    )


class Apology(Notice):
    purpose = Purpose.APOLOGY
    subject = N_("please send that again")
    text = N_("A fault on our side kept me from reading your last mail, and nothing was played.")


class AskAboutAlias(Prompt):
    email: str
    seated: bool = False
    code = "alias"

    def template(self, words: Words) -> str:
        if self.seated:
            return _("A reply to one of your mails came from {email}, and I have not played it yet. Was that you?")
        return _("An answer to my mail to you came from {email}, and I have not acted on it yet. Was that you?")


class WasThatYou(Notice):
    email: str
    seated: bool
    purpose = Purpose.ALIAS
    subject = N_("was that you?")

    def paragraphs(self, words: Words) -> Iterable[str]:
        yield words(AskAboutAlias(self.email, self.seated))
        if self.seated:
            yield _("If it was not, someone has seen a mail of yours, and you may want a new link.")
        else:
            yield _("If you passed my mail on to a friend, the host can send them an invitation of their own.")

    def replies(self, words: Words) -> Iterable[tuple[str, str]]:
        yes = _("To play it and trust that address") if self.seated else _("To let it count and trust that address")
        return (yes, to_type("confirm")), (_("To discard it"), to_type("no"))


class AliasNeedsReply(Reason):
    code = "needs_mail"
    text = N_("That address would count as yours in all your games, so please say yes by replying to my mail about it.")


class AliasAnswered(Message):
    email: str
    trusted: bool

    def template(self, words: Words) -> str:
        if self.trusted:
            return _("I now take replies from {email} as yours. The answer to the one that waited follows.")
        return _("I have discarded the mail from {email}.")


class HostAnswered(Notice):
    """To a host with no seat."""

    says: Message
    purpose = Purpose.TO_HOST
    subject = N_("done as you asked")

    def paragraphs(self, words: Words) -> Iterable[str]:
        return [words(self.says)]


class HostRefused(HostAnswered):
    subject = N_("that did not work")


class OfferRefused(HostRefused):
    purpose = Purpose.SEAT_OFFER


class OfferUnanswered(Notice):
    purpose = Purpose.SEAT_OFFER
    subject = N_("yes or no?")
    text = NeitherYesNorNo.text

    def replies(self, words: Words) -> Iterable[tuple[str, str]]:
        return (_("To accept"), to_type("confirm")), (_("To decline"), to_type("no"))


class AnsweredTooLate(Notice):
    purpose = Purpose.LOBBY
    subject = N_("the game has begun")
    text = N_(
        "The game began before your answer came, so I could not seat you. The host may invite you to the next one."
    )


class MailIsBouncing(Notice):
    player: str
    address: str
    suspect: str
    purpose = Purpose.TO_HOST
    subject = N_("mail to {player:person} is bouncing")
    text = N_("My mail to {address:person} came back. If that goes on for a day, a stand-in plays for {player:person}.")

    def replies(self, words: Words) -> Iterable[tuple[str, str]]:
        edition, seat = words.edition, self.suspect
        yield _("To mend the address"), to_type("mend {seat:short} new@example.com", edition, seat=seat)
        replace = to_type("replace {seat:short} with Zoe <zoe@example.com>", edition, seat=seat)
        yield _("To invite someone else"), replace
