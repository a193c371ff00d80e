"""Orders for all one person's games. They come from that person's own mailbox, or with a sign-in."""

from collections.abc import Sequence

from django.db import transaction

from games import store
from games.guess import Situation, Understanding
from games.messages.person import SayItInAReply
from games.models import Address, Game, Player, Question
from games.orders import Vocabulary
from games.orders import kinds as o
from games.rules.editions import load_edition
from games.services.dispatch.club_names import understand_member
from games.services.dispatch.orders import Answer, carry_out
from games.services.gameplay import absence, holidays
from games.services.gameplay.handlers import InPerson, Origin, Seated
from games.services.gameplay.transaction import LockedGame
from games.services.notifications import overview
from games.services.refused import Refused
from games.words import Message, dump

IN_EACH_SEAT = (o.Timezone, o.Quiet, o.MailAmount, o.CallMe, o.Back, o.Language)


def read_in_person(text: str, address: Address, asked: bool = False) -> Understanding:
    """Words that belong to no game. `asked` is whether they answer a question of ours."""
    vocabulary = Vocabulary(load_edition("classic"), language=address.speaks)
    situation = Situation(vocabulary, name=address.person.name, role="player", asked=() if asked else None)
    return understand_member(text, situation, address)


def lock_games(address: Address) -> list[Game]:
    """Their running games, in the order of their ids."""
    seats = address.players.filter(left="", game__status=Game.Status.RUNNING)
    return [store.lock(game_id) for game_id in sorted(set(seats.values_list("game", flat=True)))]


@transaction.atomic
def from_person(address: Address, orders: Sequence[object], origin: Origin) -> Answer:
    """First for the person, and then in each seat, which keeps its own checks: a muted player is not renamed."""
    rows = lock_games(address)
    answer = carry_out(InPerson(address, origin), orders)
    for row in () if answer.snag else rows:
        with LockedGame(row) as locked:
            for player_id in [player.id for player in locked.roster.players if player.address == address]:
                _in_seat(locked, player_id, orders, answer)
    return answer


def _in_seat(locked: LockedGame, player_id: int, orders: Sequence[object], answer: Answer) -> None:
    """One by one, and a new name first: a refusal reads the game again, and would forget what the others announced."""
    for order in sorted(orders, key=lambda order: not isinstance(order, o.CallMe)):
        player = locked.roster.player(player_id)
        assert player and player.address
        absence.keep_dates(locked, player)
        if not _is_for(order, player, locked):
            continue
        there = carry_out(Seated(player.address, answer.sender.origin, locked, player), [order])
        there.update.wanted = False
        answer.changed |= there.changed
        if there.snag and there.snag not in answer.update.remarks:
            answer.update.remarks.append(there.snag)


def _is_for(order: object, player: Player, locked: LockedGame) -> bool:
    if isinstance(order, o.Back):
        return player.absence != Player.Absence.UNSUBSCRIBED
    shares_inbox = sum(each.address == player.address for each in locked.roster.players) > 1
    return isinstance(order, IN_EACH_SEAT) and not (shares_inbox and isinstance(order, o.CallMe))


def send_overview(address: Address, *remarks: Message, unsure: Sequence[o.Order] = ()) -> None:
    """`unsure` are orders that were only guessed, or came on the word of a From line. A holiday needs just a yes."""
    question = None
    if away := next((order for order in unsure if isinstance(order, o.Away | o.Holiday)), None):
        try:
            offer = holidays.offer_for(address, away)
            question = Question.objects.create(code=offer.code, data=dump(offer))
        except Refused as refused:
            remarks = (*remarks, refused.reason)
    elif unsure:
        remarks = (*remarks, SayItInAReply())
    overview.send(address, *remarks, question=question)
