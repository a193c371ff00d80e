"""Mail about a club: a reply to one of its own, or a fresh one from a member."""

from dataclasses import replace
from typing import Literal

from django.db import transaction

from games.guess import Situation, Understanding, understand
from games.messages import clubs as m
from games.messages.dispatch import NoAnswer, OnlyAsHost
from games.models import Inbound, Mail, Member, Question
from games.orders import Reading, Vocabulary, parse
from games.orders import kinds as o
from games.rules.editions import load_edition
from games.services.accounts import rate_limits
from games.services.clubs import membership, notices
from games.services.clubs.orders import InClub
from games.services.dispatch import inbox, loops
from games.services.dispatch.club_names import marked, understand_member
from games.services.dispatch.guesses import Typed, unreadable, with_question
from games.services.dispatch.orders import Answer, carry_out
from games.services.gameplay.handlers import Origin
from games.words import Message

SUBJECTS = {m.StandingsAfter: "standings", m.NoStandingsYet: "standings", m.JoinedClub: "welcome"}


def take_reply(mail: Mail, inbound: Inbound, reply: inbox.Reply) -> str:
    """From the address that we wrote to. Returns the outcome."""
    assert isinstance(mail.notice, m.ClubNotice)
    member = Member.objects.select_related("club", "address__person").filter(id=mail.notice.member).first()
    if not member:
        return "dead_key"
    question = mail.question if mail.question and mail.question.open else None
    typed = unreadable(reply.problem) if reply.problem else _read(reply.typed, member, question)
    awaited = member.state == Member.State.INVITED
    if not (typed.reading.orders or typed.reading.reason or typed.reading.skipped or typed.meant.offer or awaited):
        return "ignored"
    answer = carry_out(InClub(member.address, Origin("mail"), member), typed)
    if answer.changed or loops.answers_left(member.address, inbound, reply) is not None:
        _answer(member, answer)
    return answer.outcome


def _read(text: str, member: Member, question: Question | None = None) -> Typed:
    role: Literal["guest", "player"] = "guest" if member.is_invited else "player"
    situation = with_question(Situation(_vocabulary(member), name=member.name, role=role), question)
    return Typed(understand_member(text, situation, member.address), situation, question)


def _vocabulary(member: Member) -> Vocabulary:
    return Vocabulary(load_edition("classic"), language=member.address.person.language or member.club.language)


def _answer(member: Member, answer: Answer, *more: Message) -> None:
    question, says = answer.update.question, answer.update.remarks
    says = [said for at, said in enumerate(says) if said not in says[:at]]
    if refusal := answer.update.refusal:
        says = [m.NotAClubOrder() if isinstance(refusal, OnlyAsHost | NoAnswer) else refusal]
    elif [*map(type, says)] == [m.ClubDetailsMailed] and not question:
        return  # that mail is the answer
    member = Member.objects.select_related("club", "address").filter(id=member.id).first() or member
    if question:
        notices.tell(member, "question", *says, question.prompt, *more, question=question)
    elif any(isinstance(said, m.LeftClub | m.DeclinedClub) for said in says):
        notices.tell(member, "out", *says)
    elif says:
        notices.tell(member, SUBJECTS.get(type(says[0]), "answer"), *says)


@transaction.atomic
def take_fresh(inbound: Inbound, texts: list[str], guessing: bool) -> bool:
    """Whether one of these readings of a mail with no key is about a club of its sender's.

    From is easily forged, so standings go only to the member's own address, and all else waits for their yes.
    """
    theirs = Member.objects.filter(address__email=inbound.sender, address__person__banned=False)
    members = [each for each in theirs.select_related("club", "address__person").order_by("id") if each.may_look]
    if not members:
        return False
    vocabulary = _vocabulary(members[0])
    names = [member.club.name for member in members]
    readings = [parse(marked(text, names, vocabulary), vocabulary).orders for text in texts]
    for text in texts[:1] if guessing else ():
        meant = understand(text, Situation(vocabulary))
        readings.append((*meant.reading.orders, *meant.offer))
    orders = next(
        filter(None, (tuple(each for each in read if isinstance(each, o.ClubOrder)) for read in readings)), ()
    )
    name = next(filter(None, (getattr(order, "club", "") for order in orders)), "")
    members = membership.named(members, name) if name else members
    if not (orders and members):
        return False
    if inbox.claim(inbound):
        allowed = rate_limits.take("club by mail", inbound.sender, rate_limits.IDLE_ANSWERS)
        for member in members if allowed else ():  # with several, they answer the one that they meant
            _ask(member, tuple(dict.fromkeys(orders)))
        inbox.settle(inbound, "asked" if allowed else "rationed", orders)
    return True


def _ask(member: Member, orders: tuple[o.Order, ...]) -> None:
    sender, blank = InClub(member.address, Origin("mail"), member), _read("", member)
    looks = all(isinstance(order, o.Standings) for order in orders)
    meant = Understanding(Reading(orders=orders)) if looks else Understanding(offer=orders)
    _answer(member, carry_out(sender, replace(blank, meant=meant)), m.AskedInYourName())
