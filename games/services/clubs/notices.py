"""The mail that a club sends. It belongs to no game."""

from games.messages import clubs as m
from games.messages.lobby import NameAndAddress
from games.models import Club, Member, Question
from games.models.club import INVITATION_GOOD_FOR
from games.services.lobby.notices import house_rules
from games.services.notifications import notify
from games.wording import ref
from games.words import Message


def invite(member: Member) -> None:
    club, host = member.club, member.club.hosting_member
    says = (
        m.InvitedToClub(NameAndAddress(ref(host), ref(host.address)), ref(club)),
        m.WhatAClubIs(INVITATION_GOOD_FOR.days),
        members_of(club),
        *house_rules(club.house_rules),
    )
    notify(member.address, m.ClubInvitation(member.id, ref(club), member.link_key, says, _language(member), ref(host)))


def tell(member: Member, about: str, *says: Message, question: Question | None = None) -> None:
    """With what they can do next."""
    offers = ("yes",) if question else _offers(member, about)
    notice = m.ClubMail(
        member.id, ref(member.club), member.link_key if offers else "", says, _language(member), about, offers
    )
    notify(member.address, notice, question=question)


def members_of(club: Club) -> Message:
    return m.ClubMembers(tuple(map(ref, club.joined)))


def _language(member: Member) -> str:
    return member.address.person.language or member.club.language


def _offers(member: Member, about: str) -> tuple[str, ...]:
    if about == "out" or member.state != Member.State.JOINED:
        return ("join",) * (member.is_invited and about != "out")
    if about == "standings":
        return ("new game",)
    every_game = "ask me each time" if member.every_game_since else "play every game"
    last = "invite Zoe <zoe@example.com>" if member.hosts else "leave the club"
    return "new game", every_game, "standings", last
