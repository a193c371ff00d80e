import re
from email import message_from_bytes, policy

import pytest
from django.contrib.auth.models import User
from django.test import Client

from games.messages import clubs as m
from games.messages.accounts import CannotBeInvited
from games.messages.dispatch import OnlyTheHost
from games.messages.guesses import DidYouMean
from games.models import Address, Club, LocalMail, Member
from games.services import dispatch
from games.services.accounts import permissions
from games.services.gameplay.handlers import Origin
from games.services.moderation import bans
from games.services.privacy import erasure, traces
from tests import friends
from tests.clubs import a_club, accuse, dealt, latest_of, member
from tests.friends import ann, answer, ben, cat, zoe
from tests.helpers import Inbox, Party, pass_time, words_of, work

pytestmark = pytest.mark.usefixtures("db")


def names(club):
    return [each.name for each in Club.objects.get(id=club.id).joined]


def test_only_the_host_keeps_a_table_and_nobody_is_a_member_unasked():
    party = dealt()
    assert OnlyTheHost in answer(party.ben, "keep this table as Ben's lot")
    assert m.ClubFounded in answer(party.ann, "keep this table as Sunday club")
    club = Club.objects.get()
    assert names(club) == ["Ann"] and party.row.club == club and ben.was_told(m.ClubInvitation)
    assert m.JoinedClub in answer(ben, "Yes please, I'd love to!")
    invitation = cat.last
    assert m.DeclinedClub in answer(cat, "no") and names(club) == ["Ann", "Ben"]
    assert m.AskedToClubAlready in answer(ann, "invite cat@example.com to the club")
    assert m.NoSuchClub in answer(cat, "standings", invitation)
    assert m.JoinedClub in answer(cat, "join", invitation)


def test_invitations_lapse_and_come_under_the_sites_limits(time_machine, monkeypatch):
    time_machine.move_to("2027-01-04 12:00Z", tick=False)
    _, club = a_club()
    assert m.OnlyTheClubsHost in answer(ben, "invite zoe@example.com")
    assert m.MembersInvited in answer(ann, "invite Zoe <zoe@example.com>")
    pass_time(time_machine, days=15)
    assert m.ClubInvitationLapsed in answer(zoe, "join")
    monkeypatch.setattr(permissions, "RECEIVED_A_DAY", 0)
    assert CannotBeInvited in answer(ann, "invite gus@example.com")
    assert names(club) == ["Ann", "Ben", "Cat"]


def test_whoever_is_out_loses_the_page_and_whoever_unsubscribed_is_not_asked_again():
    _, club = a_club()
    pages = [friends.link_in(each, "club") for each in (ben, cat)]
    assert m.MemberRemoved in answer(ann, "remove Ben") and ben.was_told(m.RemovedFromClub)
    assert m.ClubInvitationLapsed in answer(ben, "join")
    assert not cat.reply("unsubscribe") and names(club) == ["Ann"]
    assert [Client().get(page).status_code for page in pages] == [404, 404]
    assert m.AskedToClubAlready in answer(ann, "invite cat@example.com")
    assert m.LeftClub in answer(ann, "leave the club") and not Club.objects.exists()


@pytest.mark.parametrize("how", ["leaves", "is banned", "is erased"])
def test_the_longest_member_takes_over_when_the_host(how):
    _, club = a_club()
    ann.reply("call the club Ann's Irregulars")
    address = Address.objects.get(email=ann.address)
    if how == "leaves":
        ann.reply("I'd like to leave the club")
    elif how == "is banned":
        bans.set_banned(User.objects.create_superuser("mod"), address.person, True, "Spam")
    else:
        ann.reply("new game")
        erasure.erase(address)
    work()
    club.refresh_from_db()
    assert club.host.email == ben.address and ben.was_told(m.NowHostOfClub) and names(club) == ["Ben", "Cat"]
    if how == "is erased":
        assert friends.traces(r"\bann\b") == set()
        assert m.StandingsAfter in answer(ben, "standings") and "Ann" not in ben.reads


def test_a_member_with_no_game_is_not_tidied_away():
    a_club()
    ann.reply("invite zoe@example.com")
    zoe.reply("join")
    Address.objects.get(email=zoe.address).mails.all().delete()
    assert not traces.passers_by().exists()


def test_a_seats_link_opens_no_club():
    party, _ = a_club()
    for typed in ("standings", "leave the club", "new game for the club", "play every game"):
        assert dispatch.from_seat(party.ben.player, typed, Origin("web")).snag == m.ClubNeedsInbox()


def test_a_fresh_mail_gets_standings_but_changes_nothing_until_its_yes():
    _, club = a_club()
    ann.reply("call the club The Irregulars")
    ben.send(ben.compose("", subject="Standings?"))
    assert ben.was_told(m.MemberFigures)
    ben.send(ben.compose("See you all in the library.\nBen", subject="New quick game for the irregulars"))
    assert ben.was_told(DidYouMean) and ben.was_told(m.AskedInYourName) and club.games.count() == 1
    question = ben.last
    ben.reply("yes")
    assert club.games.get(started=None).lobby.preset == "quick"
    ben.reply("cancel")
    ben.reply("yes", question)
    assert club.games.count() == 2
    zoe.send(zoe.compose("standings"))
    assert not zoe.mails


def test_own_words_are_confirmed_and_two_clubs_are_told_apart():
    _, sunday = a_club()
    assert DidYouMean in answer(cat, "Sorry, please take me off the club")
    assert m.LeftClub in answer(cat, "yes")
    other = dealt(["Ann", "Ben"])
    other.ann.reply("keep this table as Duel club")
    ben.reply("join")
    assert m.ClubNameTaken in answer(ann, "call the club the sunday club")
    third = dealt(["Ben", "Dev"])
    assert m.WhichClub in answer(third.ben, "play every game")
    third.ben.reply("play every game in Sunday club")
    assert Member.objects.get(every_game_since__isnull=False) == member(sunday, ben)
    accuse(other)
    assert "Duel club" in ben.reads and "Sunday club" not in ben.reads


def test_a_clubs_name_needs_no_quotes_in_a_reply_to_any_mail_unless_it_is_a_cards():
    party, club = a_club()
    ann.reply("call the club The Irregulars")
    ben.reply("en français", latest_of(ben, party.id))
    assert m.StandingsAfter in answer(ben, "classement pour Irregulars", latest_of(ben, party.id))
    assert m.PlaysEveryGame in answer(cat, "play every game in the irregulars", latest_of(cat, party.id))
    cat.reply("New quick game for the Irregulars", latest_of(cat, party.id))
    assert club.games.get(started=None).lobby.preset == "quick"
    assert m.AutomaticGamesSet in answer(ann, "automatic games off for The Irregulars")  # to the invitation
    assert m.MembersInvited in answer(ann, "invite Zoe <zoe@example.com> to the Irregulars")
    assert m.JoinedClub in answer(zoe, "join the Irregulars") and m.LeftClub in answer(zoe, "leave Irregulars")
    ann.reply("call the club The Library")
    cat.reply("leave the library", latest_of(cat, party.id))
    assert "Cat" in names(club)


def test_whoever_asks_an_invitation_something_can_still_answer_it():
    a_club()
    ann.reply("invite zoe@example.com")
    assert answer(zoe, "who is this?") and [*map(type, zoe.told)].count(m.ClubMembers) == 1
    zoe.reply("language spanish")
    assert zoe.row.notice.language == "es"
    assert m.JoinedClub in answer(zoe, "sí")


def test_the_post_office_forgets_a_member_in_club_mail_and_in_games_that_they_missed():
    a_club()
    ann.reply("invite Gus <gus@example.com>")
    ben.reply("standings")
    ben.reply("new game")
    ann.reply("no")
    cat.reply("join")
    accuse(Party(friends.newest().id))
    for inbox in (ann, ben, cat):
        LocalMail.objects.bulk_create(LocalMail(recipient=inbox.address, raw=mail.as_bytes()) for mail in inbox.mails)
    for inbox in (Inbox("Gus"), ann):
        erasure.erase(Address.objects.get(email=inbox.address))
        copies = [message_from_bytes(bytes(each.raw), policy=policy.default) for each in LocalMail.objects.all()]
        assert copies and not [words_of(copy) for copy in copies if re.search(rf"\b{inbox.name}\b", words_of(copy))]
    assert not friends.traces(r"gus@")
