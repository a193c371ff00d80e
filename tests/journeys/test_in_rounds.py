"""A whole game in rounds, from the deal to the winner, by mail alone."""

from datetime import UTC, datetime
from random import Random

from games.messages.rounds import MissedTheRound
from games.models import Mail
from games.orders import spell
from games.rules.options import PRESETS
from tests.bench.pace_people import KEEN, orders_for
from tests.helpers import pass_time, start_party


def test_three_friends_finish_a_game_in_rounds_although_one_misses_the_first(db, time_machine):
    time_machine.move_to(datetime(2027, 1, 4, 9, tzinfo=UTC), tick=False)
    party, luck = start_party(*(f"{k}={v}" for k, v in PRESETS["one_week"].options.items()), people=3), Random(1)

    def answer(detective):
        view = detective.view
        orders = orders_for(view, None, KEEN, luck, always_two=True)
        detective.reply("\n".join(spell(order, view.edition) for order in orders))
        if detective.row.question and detective.row.question.code == "must_leave":
            detective.reply("yes")

    answer(party.ann)
    answer(party.ben)
    pass_time(time_machine, hours=12)
    assert party.cat.was_told(MissedTheRound)
    for _ in range(80):
        if party.table.over:
            break
        answer(next(detective for detective in party.detectives if detective.player.seat.asked))
    assert party.row.winner and not any(mail.play.refusal for mail in Mail.objects.all())
    assert {mail.kind for mail in Mail.objects.all()}.isdisjoint({"owed", "shown", "reminder"})
