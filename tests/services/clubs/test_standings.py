import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Club, Game, Player
from games.services.clubs.results import results_of
from games.services.clubs.standings import standings_of
from games.services.moderation.remedies import decisions
from games.services.moderation.remedies.pace import Annul, CallOff, StandInNow
from games.services.moderation.remedies.rewind import Rewind
from tests import friends
from tests.clubs import a_club, accuse, copy_game, member, running
from tests.friends import ann, ben, cat, zoe
from tests.helpers import start_party, work

pytestmark = pytest.mark.usefixtures("db")


def figures(club):
    return {each.member.name: each.figures for each in standings_of(club).ranked}


def next_game(club):
    ann.reply("new game for the club")
    for each in (ben, cat):
        each.reply("join")
    return running(club)[0]


def remedy(party, which):
    user = User.objects.filter(username="mod").first() or User.objects.create_superuser("mod", "mod@example.org")
    decisions.decide(user, party.row, which, "Fair play")
    work()


def test_a_rewind_and_an_annulment_correct_the_figures_and_a_running_game_shows_nothing():
    _, club = a_club()
    before, party = figures(club), next_game(club)
    accuse(party, rightly=False)
    remedy(party, StandInNow())
    assert figures(club) == before
    remedy(party, Rewind(1))
    remedy(party, StandInNow())
    accuse(party, rightly=False)
    accuse(party)
    after = figures(club)
    assert {name: (f.games, f.wins, f.wrong, f.own_turns) for name, f in after.items()} == {
        "Ann": (2, 1, 0, 50),
        "Ben": (2, 0, 1, 100),
        "Cat": (2, 1, 0, 100),
    }
    assert after["Ben"].by_chance == pytest.approx(2 / 3) and after["Ann"].guesses == 1
    assert [(rival.name, *wins) for rival, *wins in standings_of(club).rivals(member(club, ben))] == [
        ("Cat", 0, 1),
        ("Ann", 0, 1),
    ]
    remedy(party, Annul())
    assert figures(club) == before


def test_called_off_and_arranged_games_do_not_count():
    party = start_party(people=3)
    accuse(party)
    party.ann.reply("keep this table as Sunday club")
    club = Club.objects.get()
    for each in (ben, cat):
        each.reply("join")
    remedy(next_game(club), CallOff())
    assert club.games.filter(status="ended").count() == 2 and not figures(club)


def test_a_seat_that_moved_to_another_address_still_counts_for_its_member():
    _, club = a_club()
    party = next_game(club)
    ann.reply(f"change my address to {zoe.address}")
    zoe.reply("yes")
    zoe.reply("accuse {} with the {} in the {}, confirm".format(*party.game.deal.envelope))
    assert figures(club)["Ann"].wins == 2


def test_the_page_takes_as_many_queries_with_200_games_as_with_two():
    party, _ = a_club()
    counts = []
    for more in (1, 198):
        copy_game(party.row, more)
        with CaptureQueriesContext(connection) as queries:
            page = Client().get(friends.link_in(ann, "club"))
        counts.append(len(queries))
    assert counts[0] == counts[1] and page.context["standings"].ranked[0].figures.wins == 200


@pytest.mark.parametrize("waited", [0, 1])
def test_turns_are_counted_from_the_proof_to_the_solution(party, waited):
    party.ann.reply("library, suggest plum with the knife")  # which nobody can disprove
    if waited:
        party.ann.reply("done")
        for _ in range(3):
            accuse(party, rightly=False)
    accuse(party)
    (winner,) = (result for result in results_of(Game.objects.all()) if result.won)
    assert (winner.waited, winner.guessed, winner.turns, winner.own_turns) == (waited, False, 1 + waited, 1 + waited)


def test_a_seat_that_changed_hands_gives_each_their_own_turns(time_machine):
    time_machine.move_to("2027-01-04 12:00Z", tick=False)
    party = start_party()
    party.ann.reply("library, suggest plum with the rope, done")
    accuse(party, rightly=False)
    party.cat.reply("away")
    time_machine.shift(60)
    party.ann.reply(f"replace cat with Zoe <{zoe.address}>")
    zoe.reply("yes")
    time_machine.shift(60)
    for _ in range(2):
        accuse(party, rightly=False)
    zoe.reply(friends.SOLVE.partition(", ")[2])
    results = {Player.objects.get(id=each.player).name: each for each in results_of(Game.objects.all())}
    assert [(results[name].won, results[name].turns, results[name].own_turns) for name in ("Cat", "Zoe")] == [
        (False, 1, 0),
        (True, 1, 1),
    ]
