"""The orders and answers that moderation takes from a seated player."""

import re
from dataclasses import dataclass

from games.messages import moderation as m
from games.messages.remedies import AskAboutRemedy
from games.models.moderation import Dispute
from games.orders import Reading
from games.orders import kinds as o
from games.services.gameplay.handlers import Result, Seated, handler
from games.services.moderation import disputes, evidence
from games.services.moderation.remedies import decisions
from games.services.refused import Refused

RELEASE = re.compile(r"(please )?release( my| the)?( last| latest)?( e-?mail| mail)?( please)?\W*", re.IGNORECASE)
REOPEN = re.compile(
    r"(?:please )?re-?open(?: it| my dispute| the dispute)?(?: please)? *(?:[\n.,:!]\s*|$)", re.IGNORECASE
)


@dataclass(frozen=True)
class Complaint:
    """What follows the word DISPUTE."""

    text: str
    is_answer: bool = False  # a reply to a moderator's question, which needs no such word


@dataclass(frozen=True)
class DisputeAction:
    """What a player did on the page for disputes."""

    dispute: int | None  # None opens one
    text: str | None = None
    event: int | None = None
    mail: int | None = None  # to release
    share: tuple[int, ...] = ()  # the seated moderators whom the page named
    reopen: bool = False


def answer_in(typed: str, reading: Reading, asks_yes_or_no: bool) -> Complaint | None:
    """A reply to a moderator's question is all for the moderators, whatever moves it quotes, with few exceptions."""
    only = reading.orders[0] if len(reading.orders) == 1 and not reading.skipped else None
    is_dispute = isinstance(only, o.Talk) and only.channel == "dispute"
    if not typed or is_dispute or only == o.Unsubscribe() or (asks_yes_or_no and only in (o.Confirm(), o.No())):
        return None
    return Complaint(typed, is_answer=True)


@handler()
def complain(sender: Seated, order: Complaint) -> Result:
    locked, player, text = sender.locked, sender.player, order.text.strip()
    if not text:
        raise Refused(m.NoComplaint())
    if order.is_answer and not disputes.current(player):
        raise Refused(m.DisputeIsSettled())
    if RELEASE.fullmatch(" ".join(text.partition("\n")[0].split())):
        return evidence.ask_to_release(locked, player)
    if reopen := REOPEN.match(text):
        case, result = disputes.appeal(locked, player)
        if why := text[reopen.end() :]:
            disputes.add_words(player, case, why)
    elif current := disputes.current(player):
        case, result = current, disputes.add_words(player, current, text)
    else:
        case, result = disputes.open_dispute(locked, player, text)
        result = Result(*result.says, m.HowToRelease())
    disputes.ask_to_share(locked, player, case)
    return Result(*result.says, *[m.NothingInItPlayed()] * (order.is_answer or "\n" in text), changed=result.changed)


@handler()
def act_on_page(sender: Seated, action: DisputeAction) -> Result:
    locked, player = sender.locked, sender.player
    if action.reopen:
        return disputes.appeal(locked, player)[1]
    if action.dispute is None:
        case, result = disputes.open_dispute(locked, player, action.text or "", action.event)
    else:
        case, result = _dispute(sender, action.dispute), Result()
        if action.mail is not None:
            result = evidence.release(player, case, action.mail)
        elif action.text is not None:
            result = disputes.add_words(player, case, action.text)
    needed = disputes.consent_needed(player, case)
    if needed and (agreed := tuple(user for user in needed.users if user in action.share)):
        return Result(*result.says, *disputes.share(locked, player, case, agreed).says)
    return result


@handler()
def answer_share(sender: Seated, prompt: m.AskToShare, yes: bool) -> Result:
    if not yes:
        return Result(m.StatementsKept(), changed=False)
    return disputes.share(sender.locked, sender.player, _dispute(sender, prompt.dispute), prompt.users)


@handler()
def answer_release(sender: Seated, prompt: m.AskToRelease, yes: bool) -> Result:
    locked, player, case = sender.locked, sender.player, _dispute(sender, prompt.dispute)
    if not yes:
        evidence.offer(locked, player, case, after=prompt.inbound)
        return Result(m.MailKept(), changed=False)
    result = evidence.release(player, case, prompt.inbound)
    disputes.ask_to_share(locked, player, case)
    return result


@handler()
def answer_remedy(sender: Seated, prompt: AskAboutRemedy, yes: bool) -> Result:
    return decisions.answer(sender.locked, sender.player, prompt, yes)


def _dispute(sender: Seated, dispute_id: int) -> Dispute:
    if not (dispute := sender.locked.row.disputes.filter(id=dispute_id).first()):
        raise Refused(m.NoOpenDispute())
    return dispute
