import pytest

from games.inbound.handle import handle_in_order
from games.inbound.receive import receive
from games.messages import remedies as r
from games.models import Inbound, Mail, Question, Seat
from games.play.verify import faults
from games.rules.messages import EnvelopeSeen, GameOver, NoSuchTurn
from games.services.moderation.remedies import decisions
from games.services.moderation.remedies.pace import StandInNow
from games.services.moderation.remedies.rewind import Rewind
from games.wording import ref, words_for
from tests.admin.moderators import decide, moderator, refused_as
from tests.helpers import pass_time, start_party, work


@pytest.fixture
def played(party):
    """Ann has seen Cat's Candlestick, and it is Ben's turn."""
    party.ann.reply("library, suggest plum with the candlestick")
    party.cat.reply("show candlestick")
    return party


def test_the_turn_comes_again_with_the_same_roll_and_everyone_is_mailed_once(played):
    had = [len(detective.mails) for detective in played.detectives]
    decide(moderator(), played, Rewind(1), "Ann's phone mangled it.")
    assert (played.table.turn.number, played.table.turn.dice, played.table.tokens["scarlet"]) == (1, (5,), "P17")
    assert [len(detective.mails) - 1 for detective in played.detectives] == had
    assert all("back to the start of turn 1. The reason: Ann's phone" in d.reads for d in played.detectives)
    assert played.ann.view.seen == {"candlestick": "white"}


def test_the_preview_says_what_cannot_be_unlearned_names_no_card_and_changes_nothing(played):
    before, mails = played.game.events, Mail.objects.count()
    terms = decisions.preview(moderator(), played.row, Rewind(1)).terms
    assert tuple(map(words_for(played.row), terms.for_good)) == (
        "Everyone knows what Ann asked in turn 1, and the answers: Ben passed; Cat disproved it.",
        "Ann has seen a card from Cat.",
        "Everyone knows the rolls that will come again.",
    )
    assert "candlestick" not in repr(terms).lower()
    assert (played.game.events, Mail.objects.count()) == (before, mails)


@pytest.mark.parametrize("handled_first", [False, True])
def test_a_reply_that_arrives_just_after_a_rewind_is_stale(played, handled_first):
    """Even where it would be legal: it is Ben's turn again, with the same roll."""
    reply = played.ben.draft("dining room, suggest green with the rope")
    if not handled_first:
        receive(reply.as_bytes(), played.ben.address, str(reply["To"]))
    decisions.decide(moderator(), played.row, Rewind(2), "Once more.")
    n = played.game.n
    played.ben.send(reply)
    assert Inbound.objects.latest("id").outcome == "stale"
    assert "before the game was rewound" in played.ben.reads
    assert played.game.n == n


def test_plans_and_questions_are_dropped(played):
    played.dev.reply("ballroom, suggest plum with the rope")
    played.ben.reply("accuse plum with the rope in the hall")
    asked = played.ben.last
    assert Seat.objects.exclude(plan=None).exists() and Question.objects.filter(open=True).exists()
    decide(moderator(), played, Rewind(2))
    assert not Seat.objects.exclude(plan=None).exists()
    assert played.dev.was_told(r.RewindDroppedPlan)
    assert not played.cat.was_told(r.RewindDroppedPlan)
    played.ben.reply("confirm", to=asked)
    assert not played.events("accused")


def test_unsent_mail_is_dropped_and_its_news_is_still_told(party):
    party.ann.reply("library, suggest plum with the candlestick")
    reply = party.cat.draft("show candlestick\n\nsay a zebra did it")
    handle_in_order(receive(reply.as_bytes(), party.cat.address, str(reply["To"])).id)
    unsent, had = Mail.objects.get(state="queued", player=party.ann.id), len(party.ann.mails)
    decide(moderator(), party, Rewind(1))
    assert Mail.objects.get(id=unsent.id).state == "dropped"
    assert len(party.ann.mails) == had + 1
    assert "Cat showed you the Candlestick" in party.ann.reads
    assert "a zebra did it" in party.ann.reads


def test_a_card_that_was_shown_stays_shown(played):
    decide(moderator(), played, Rewind(2))
    assert not played.table.debts
    assert played.ann.view.seen == {"candlestick": "white"}


def test_undone_timeouts_are_forgiven(db, clock):
    party = start_party()
    pass_time(clock, hours=25)
    assert party.ann.player.timeouts == 1
    assert r.WouldForgiveTimeouts((ref(party.ann.player),)) in decide(moderator(), party, Rewind(1)).terms.effects
    assert (party.ann.player.timeouts, party.table.turn.seat) == (0, "scarlet")


def test_no_rewind_past_a_look_in_the_envelope_or_after_the_end(party):
    mo = moderator()
    party.ann.reply("accuse green with the knife in the library, confirm")
    party.ann.reply("peek")
    with refused_as(EnvelopeSeen):
        decide(mo, party, Rewind(1))
    with refused_as(NoSuchTurn):
        decide(mo, party, Rewind(3))
    party.ben.reply("accuse plum with the knife in the library, confirm")
    with refused_as(GameOver):
        decide(mo, party, Rewind(2))


def test_a_rewound_game_rolls_the_same_dice_and_plays_to_its_end(db, clock):
    party, mo = start_party(people=1, bots=("normal", "normal")), moderator()
    while party.table.turn.number < 7:
        decide(mo, party, StandInNow())

    def rolls():
        return [(roll.seat, roll.dice) for roll in party.events("rolled") if roll.n > since]

    since = 0
    first, since = rolls(), party.game.n
    decide(mo, party, Rewind(1))
    decide(mo, party, StandInNow())
    assert rolls()[:3] == first[:3]
    party.ann.reply("resign")
    party.ann.reply("confirm")
    work()
    assert party.table.over
    assert faults(party.game, party.game.view(None).fingerprint) == []
