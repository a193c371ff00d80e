"""What only moderators read, and so stays English: refusals, the audit log, and secrets that they look at."""

from typing import Literal

from games.messages.moderation import SECRET_LABELS
from games.words import Message, Reason, Words, listing

AccountChange = Literal["Added", "Changed", "Changed the password of", "Deleted"]


class AdminReason(Reason):
    code = "moderation"


class LacksPermission(AdminReason):
    text = "You do not have the permission for that."


class MayNotLook(AdminReason):
    text = "Looking at secrets takes a permission of its own, which a superuser can give."


class SitsAtTable(AdminReason):
    text = "You have or had a seat in this game, so you cannot look at its secrets."


class AccountLacksEmail(AdminReason):
    text = "Your account needs an email address first, so that I can tell where you sit."


class LookedAlready(AdminReason):
    text = "That page is shown once. To look again, send the form afresh: the table is then told again."


class NothingToModerate(AdminReason):
    text = "This game has not begun."


class NotOverYet(AdminReason):
    text = "The game is still running."


class PreviewIsOld(AdminReason):
    text = (
        "Something has changed since your preview, so here it is afresh. "
        "If you pressed the button twice, the first press counted."
    )


class NobodyToAgree(AdminReason):
    text = "You sit at this table, so this needs another player's yes, and none is here."


class PlayerHasLeft(AdminReason):
    text = "That player has left the game."


class ReplyIsWaiting(AdminReason):
    text = "A reply has just arrived and has not been read yet. Try again in a moment."


class NothingToHide(AdminReason):
    text = "That message is not at the table, or is hidden already."


class PersonIsAlready(AdminReason):
    who: str
    state: Literal["muted", "banned"]
    text = "{who:person} is {state} already."


class PersonIsNot(AdminReason):
    who: str
    state: Literal["muted", "banned"]
    text = "{who:person} is not {state}."


class SameAsBefore(AdminReason):
    text = "That would change nothing."


class GetsNoMail(AdminReason):
    text = "That player gets no mail from this game: they have no address, or have asked for no more mail."


class ModeratorsOwnAddress(AdminReason):
    text = "That address is your own. A moderator cannot hand a seat to themselves."


class ResumeFirst(AdminReason):
    text = "The game is paused already."


class NoPauseToEnd(AdminReason):
    text = "The game is not paused."


class HoursOutOfRange(AdminReason):
    most: int
    text = "Give from 1 to {most} hours."


class TableWaitsForNobody(AdminReason):
    text = "The table is not waiting for anyone."


class NoWinToAnnul(AdminReason):
    text = "Nobody won this game, or the result has been annulled already."


class RuledAlready(AdminReason):
    status: str
    text = "This dispute has been {status} already."


class StillUnsettled(AdminReason):
    text = "The complainant has an open dispute already."


class LeaveItToAnother(AdminReason):
    others: tuple[str, ...]
    text = "You sit at this table, so the dispute may be about you. Leave the ruling to {others:person or}."


class CannotDismissTwice(AdminReason):
    text = (
        "You sit at this table, and the complainant has asked for a second look. "
        "Only a moderator who does not play here can dismiss it now."
    )


class AuditDecided(Message):
    deed: Message
    address: str | None = None  # a new one, which the table is not told
    agreed: str | None = None

    def template(self, words: Words) -> str:
        address, agreed = " ({address:person})", ", and {agreed:person} has agreed"
        return "Decided to {deed}" + address * bool(self.address) + agreed * bool(self.agreed)


class AuditProposed(Message):
    deed: Message
    address: str | None = None

    def template(self, words: Words) -> str:
        return "Asked the other players' leave to {deed}" + " ({address:person})" * bool(self.address)


class AboutStatement(Message):
    """The words themselves may name a card, so they stay in the statement, for those who may read that."""

    dispute: int
    player: str
    statement: int | None


class AuditAsked(AboutStatement):
    text = "Put a question to {player:person} in dispute {dispute}"


class AuditRuled(AboutStatement):
    upheld: bool

    def template(self, words: Words) -> str:
        return ("Upheld" if self.upheld else "Dismissed") + " dispute {dispute}, from {player:person}"


class AuditReopened(AboutStatement):
    text = "Reopened dispute {dispute}, from {player:person}"


class AuditLooked(Message):
    secrets: tuple[str, ...]

    def say(self, words: Words) -> str:
        return f"Looked at {listing([SECRET_LABELS[name] for name in self.secrets])}"


class AuditChecked(Message):
    turn: int
    faults: tuple[str, ...]  # as `verifygame` prints them
    arranged: bool

    def say(self, words: Words) -> str:
        source = "the seed or from the game's set-up" if self.arranged else "the seed"
        sound = f"Every pass and disproof was truthful; every die follows from {source}."
        return f"Checked up to turn {self.turn}: {' '.join(self.faults) or sound}"


class AuditAccount(Message):
    """It is the account as it was then, and has to outlive it."""

    change: AccountChange
    username: str
    marks: tuple[str, ...]
    text = "{change} the account {username} ({marks:commas})"


class SecretHand(Message):
    holder: str
    cards: tuple[str, ...]
    text = "{holder:seat} holds {cards:the}."


class SecretEnvelope(Message):
    suspect: str
    weapon: str
    room: str
    text = "It was {suspect:the} with {weapon:the} in {room:the}."


class SecretShown(Message):
    seat: str
    to: str
    card: str
    text = "{seat:seat} showed {to:seat} {card:the}."


class SecretKnowledge(Message):
    seat: str
    left: int
    correct: bool | None  # their accusation, if they made one

    def template(self, words: Words) -> str:
        how = {None: "has", True: "accused rightly with", False: "accused wrongly with"}[self.correct]
        left = f"{self.left} possible solution{'s' * (self.left != 1)}"
        return f"{{seat:seat}} {how} {left} left, going by their own cards and what they have seen."


class SecretPlan(Message):
    seat: str
    plan: Message
    text = "{seat:seat} plans to {plan}."


class SecretTalk(Message):
    channel: str
    who: str
    said: str
    text = "A {channel} by {who:person}: {said}"


class WouldLeaveClub(Message):
    name: str
    hosts: bool

    def template(self, words: Words) -> str:
        return (
            "They leave the club {name}, and another member becomes its host."
            if self.hosts
            else "They leave the club {name}."
        )


class AuditClub(Message):
    club: str  # its id: its name may be the very trouble
    closed: bool

    def template(self, words: Words) -> str:
        return "Closed the club {club}." if self.closed else "Renamed the club {club}."
