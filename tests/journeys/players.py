"""People who think like a bot and answer their latest mail in words, each in their language."""

from random import Random

from games.bots import decide
from games.orders import kinds as o
from games.orders import spell
from games.orders.turns import orders_of
from games.wording import speaking


def words_for(view, luck, level="normal"):
    orders = [o.Show(luck.choice(view.showable(debt)), debt.to) for debt in view.owed]
    if view.step:
        orders += orders_of(decide(level, view, luck))
    return "\n".join(spell(order, view.edition) for order in orders)


def play_by_mail(party, replies, seed=1, after_each=lambda: None):
    """So many replies, each from someone who is asked; then the next in turn accuses rightly."""
    luck = Random(seed)
    for number in range(replies + 20):
        game = party.game
        if game.table.over:
            break
        views = {detective: game.view(detective.suspect) for detective in party.detectives}
        detective = luck.choice([detective for detective, view in views.items() if view.step or view.owed])
        view, mails = views[detective], len(detective.mails)
        if number >= replies and view.step:
            detective.reply("accuse {} with the {} in the {}, confirm".format(*game.deal.envelope))
        else:
            with speaking(detective.player.speaks):
                typed = words_for(view, luck)
            answer = detective.reply(typed)
            if detective.row.question and detective.row.question.code == "must_leave":
                answer, mails = detective.reply("yes"), mails + 1
            assert party.game.n > game.n, f"{typed!r} was answered: {answer}"
        assert len(detective.mails) == mails + 1
        after_each()
    assert party.row.winner and party.row.status == "ended"
