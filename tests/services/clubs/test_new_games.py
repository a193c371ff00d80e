import pytest

from games.messages import clubs as m
from games.messages.answers import CasesWon
from games.messages.dispatch import MailIsFromBefore
from games.messages.lobby_notices import Invitation
from games.messages.lobby_orders import YouCalledOff
from games.messages.rematch import RematchHasBegun, RematchJoined
from games.models import Club, Game
from games.services.clubs.new_games import start_next
from tests import friends
from tests.clubs import a_club, accuse, dealt, latest_of, member, running
from tests.friends import ann, answer, ben, cat
from tests.helpers import NAMES, Inbox, Party, pass_time

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def clock(time_machine):
    time_machine.move_to("2027-01-04 12:00Z", tick=False)
    return time_machine


def people(party):
    return {each.name for each in party.detectives}


def test_a_series_keeps_its_score_with_no_club(clock):
    first = dealt(["Ann", "Ben"])
    accuse(first)
    assert "Ann 1" not in ben.reads  # one game is no series
    clock.shift(60)
    first.ann.reply("rematch")
    assert ben.was_told(Invitation) and ben.was_told(CasesWon).wins == 1
    ben.reply("join")
    assert accuse(Party(friends.newest().id)).name == "Ben"
    assert "Ann 1, Ben 1" in ann.reads and "Ann 1, Ben 1" in ben.reads


def test_a_game_has_the_clubs_rules_and_invites_whoever_joins_late():
    party = dealt(NAMES[:3], "movement=two_dice", bots=["easy"])
    party.ann.reply("keep this table as Sunday club")
    invitation = cat.last
    ben.reply("join")
    ben.reply("new game")
    game = friends.newest()
    assert (game.title, game.house_rules.movement, game.host.email) == ("Sunday club #2", "two_dice", ben.address)
    assert m.ClubGameIsOpen in answer(ann, "new game for Sunday club")
    cat.reply("join", invitation)
    for each in (ann, cat):
        each.reply("join", latest_of(each, game.id))
    assert sorted(friends.seats(game).values()) == ["Ann", "Ben", "Cat", "easy"]


@pytest.mark.parametrize(("preset", "coming", "sizes"), [("classic", 8, [4, 4]), ("duel", 3, [2, 1])])
def test_whoever_joins_is_split_into_even_tables(preset, coming, sizes):
    _, club = a_club(NAMES[: coming + 1])
    ann.reply(f"new {preset} game for Sunday club")
    invitations = {name: Inbox(name).last for name in NAMES[1 : coming + 1]}
    for name, invitation in invitations.items():
        Inbox(name).reply("join" if name in NAMES[:coming] else "no", invitation)
    tables = running(club)
    assert [len(table.detectives) for table in tables] == sizes
    assert sorted(name for table in tables for name in people(table)) == NAMES[:coming]
    late = next(each for each in tables[-1].detectives if each.name != "Ann")
    assert MailIsFromBefore in answer(late, "join", invitations[late.name]) and late.row.game == tables[-1].row


def test_partners_stay_together_and_the_last_to_join_is_led_to_their_own_table(client):
    _, club = a_club(NAMES[:8])
    ann.reply("new game for the club")
    ben.reply("join with ann")
    for name in NAMES[2:7]:
        Inbox(name).reply("join")
    page = friends.link_in(Inbox("Hal"), "lobby")
    seat = friends.post(client, page, do="seat", suspect="white").context["player"]
    assert (seat.name, seat.seat.suspect) == ("Hal", "white")
    tables = [friends.seats(party.row).values() for party in running(club)]
    assert [*map(len, tables)] == [4, 3] and "Ann & Ben" in tables[0]


def test_leaving_the_club_answers_its_invitation_and_keeping_a_table_again_takes_its_rules():
    _, club = a_club()
    ann.reply("new game with two dice")
    cat.reply("leave the club")
    ben.reply("join")
    assert [people(party) for party in running(club)] == [{"Ann", "Ben"}]
    assert m.OnlyTheClubsHost in answer(ben, "keep this table as a club")
    assert m.ClubRulesChanged in answer(ann, "keep this table as a club")
    assert Club.objects.get(name="Sunday club").house_rules.movement == "two_dice"


def keen_club(*keen):
    party, club = a_club()
    for each in keen:
        each.reply("play every game")
    return party, club


def test_the_next_game_starts_once_and_only_for_those_who_opted_in(clock):
    party, club = keen_club(ben, cat)
    start_next(club.id)
    assert not running(club)  # not before its hour
    pass_time(clock, minutes=61)
    start_next(club.id)
    (second,) = running(club)
    assert people(second) == {"Ben", "Cat"} and second.row.host.email == ann.address
    assert RematchHasBegun in answer(ben, "rematch", latest_of(ben, party.id))
    accuse(second)
    pass_time(clock, minutes=61)
    assert len(running(club)) == 1 and club.games.count() == 3


def test_a_rematch_takes_the_place_of_the_next_game_and_the_other_way_round(clock):
    party, club = keen_club(ann, ben, cat)
    ben.reply("rematch", latest_of(ben, party.id))
    pass_time(clock, hours=2)
    assert club.games.count() == 2 and not running(club)
    assert YouCalledOff in answer(ben, "cancel", latest_of(ben, friends.newest().id))
    ann.reply("new game for the club", latest_of(ann, party.id))
    assert RematchJoined in answer(cat, "rematch", latest_of(cat, party.id)) and club.games.count() == 3


@pytest.mark.parametrize("stop", ["automatic games off", "ask me each time", "away until 20 january in all my games"])
def test_no_next_game_starts_after(clock, stop):
    _, club = keen_club(ann, ben)
    ann.reply(stop)
    pass_time(clock, days=1)
    assert club.games.count() == 1 and not Club.objects.get().next_at


def test_a_club_does_not_play_on_with_nobody_there(clock):
    _, club = keen_club(ben, cat)
    pass_time(clock, days=120)
    assert list(club.games.values_list("status", flat=True)) == [Game.Status.ENDED] * 2
    assert not member(club, ben).every_game_since and ben.was_told(m.NoLongerDealtIn)


def test_a_lobby_that_nobody_answers_holds_back_the_next_game_for_three_days_only(clock):
    party, club = keen_club(ann, cat)
    ben.reply("rematch", latest_of(ben, party.id))
    pass_time(clock, days=2)
    assert m.ClubGameIsOpen in answer(ann, "new game for the club") and not running(club)
    pass_time(clock, days=1, minutes=1)
    assert [people(each) for each in running(club)] == [{"Ann", "Cat"}]
    ann.reply("new game for the club")
    assert sorted(club.games.exclude(id=party.id).values_list("title", flat=True)) == [
        f"Sunday club #{number}" for number in (2, 3, 4)
    ]


def test_a_club_takes_no_rematch_that_went_on_without_its_host():
    first = dealt()
    Game.objects.update(host=first.ann.player.address)
    accuse(first)
    ben.reply("rematch")
    ann.reply("no")
    cat.reply("join")
    second = friends.newest()
    ann.reply("keep this table as Sunday club", latest_of(ann, first.id))
    assert second.started and list(Club.objects.get().games.all()) == [first.row]
