"""Who is mailed after a change, and what their one mail holds."""

from dataclasses import dataclass, field
from datetime import datetime

from games.messages.notices import Extra, PlayFacts, Purpose
from games.models import Address, Clock, Player, Question, sql
from games.play.live_game import LiveGame
from games.play.messages import WholeTurn
from games.rules.events import Ended, Shown
from games.services.notifications.notify import Notification, post
from games.store import Roster
from games.words import Message, load


@dataclass
class Update:
    """What one player is to be told, beyond what their view shows."""

    kind: str = ""
    understood: list[Message] = field(default_factory=list)
    refusal: Message | None = None
    remarks: list[Message] = field(default_factory=list)
    skipped: tuple[str, ...] = ()
    extras: list[Extra] = field(default_factory=list)
    question: Question | None = None
    idle: bool = False
    wanted: bool = True  # if not, it is sent only should play give them a mail anyway


@dataclass
class Round:
    """One change's mail."""

    roster: Roster
    live: LiveGame
    clocks: list[Clock]
    new_clocks: list[Clock]
    questions: dict[str, Question]
    updates: dict[int, Update]
    prompted: datetime | None

    def post(self) -> None:
        due = {player: kind for player in self.roster.players if (kind := self._kind(player))}
        if not due:
            return
        ((last,),) = sql.run("SELECT COALESCE(MAX(id), 0) FROM games_message WHERE game_id = %s", self.roster.game.id)
        awaited = self.live.game.table.turn.seat
        in_order = sorted(due, key=lambda player: player.seat.suspect != awaited)  # whoever has the turn hears first
        post([self._draft(player, due[player], last) for player in in_order])
        told, ids = self.live.game.n, [player.id for player in due]
        telling = f"UPDATE games_player SET told_event = %s, told_message = %s WHERE id IN ({sql.marks(ids)})"
        sql.run(telling, told, last, *ids)
        for player in due:
            player.told_event, player.told_message, player.seat.remarks = told, last, []

    def _kind(self, player: Player) -> str | None:
        address, update = player.address, self.updates.get(player.id)
        if not address or address.standing == Address.Standing.COMPLAINED:
            return None
        events = [event for event, _ in self.live.causes]
        if events and isinstance(events[-1], Ended) and player.absence != Player.Absence.UNSUBSCRIBED:
            return "ending"
        if player.present and player.told_event < 0:
            return "opening"
        if update and update.wanted and update.kind:
            return update.kind
        asked = {clock.kind for clock in self.new_clocks if clock.seat_id == player.seat_id}
        if player.present and asked:
            return "turn" if Clock.Kind.TURN in asked else "owed"
        if player.present and any(isinstance(e, Shown) and e.to == player.seat.suspect for e in events):
            return "shown"
        return "news" if update and update.wanted else None

    def _draft(self, player: Player, kind: str, last_message: int) -> Notification:
        assert player.address
        game, seat = self.live.game, player.seat
        update = self.updates.get(player.id) or Update()
        plan = self.live.controls[seat.suspect].plan
        question = update.question or self.questions.get(seat.suspect)
        facts = PlayFacts(
            since_event=max(player.told_event, 0),
            since_message=player.told_message,
            until_message=last_message,
            understood=tuple(update.understood),
            refusal=update.refusal,
            remarks=(*update.remarks, *load(seat.remarks, list[Message])),
            skipped=update.skipped,
            question=question.says if question else None,
            plan=WholeTurn(plan.orders) if plan and not game.table.over else None,
            extras=tuple(dict.fromkeys(update.extras)),
            clocks=tuple(clock.id for clock in self.clocks if clock.seat_id == seat.id),
        )
        return Notification(
            Purpose(kind),
            player.address,
            facts,
            game=self.roster.game,
            player=player,
            as_of=game.n,
            question=question,
            idle=update.idle,
            prompted=self.prompted,
        )
