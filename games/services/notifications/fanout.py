"""Who is notified after a change to a game, and what their one notification holds."""

from dataclasses import dataclass, field
from datetime import datetime

from games.messages.notices import Extra, PlayFacts, Purpose
from games.models import Address, Clock, Player, Question
from games.play.live_game import LiveGame
from games.play.loop import plays_on
from games.rules.events import Accused, Ended, Moved, Shown, Stayed, Suggested
from games.services.clocks import deadlines
from games.services.notifications import talk
from games.services.notifications.notify import Notification, post
from games.store import Roster
from games.words import Message, load


@dataclass
class Update:
    """What one person is to be told, beyond what their view shows."""

    purpose: Purpose | None = None
    understood: list[Message] = field(default_factory=list)
    refusal: Message | None = None
    remarks: list[Message] = field(default_factory=list)
    skipped: tuple[str, ...] = ()
    extras: list[Extra] = field(default_factory=list)
    question: Question | None = None
    idle: bool = False
    wanted: bool = True  # if not, it is sent only should play give them a mail anyway

    def make_answer(self) -> None:
        self.purpose = Purpose.ANSWER


@dataclass
class Fanout:
    roster: Roster
    live: LiveGame
    new_clocks: list[Clock]
    asked: dict[str, Question]  # by seat
    updates: dict[int, Update]  # by player
    prompted: datetime | None

    def post(self) -> None:
        due = {player: purpose for player in self.roster.players if (purpose := self._purpose(player))}
        if not due:
            return
        awaited = self.live.game.table.turn.seat
        in_order = sorted(due, key=lambda player: player.seat.suspect != awaited)  # whoever has the turn hears first
        post([self._notification(player, due[player]) for player in in_order])
        told, last = self.live.game.n, self.roster.last_message
        told_players = Player.objects.filter(id__in=[player.id for player in due])
        told_players.update(told_event=told, told_message=last, talk_due=None)
        for player in due:
            player.told_event, player.told_message, player.talk_due, player.seat.remarks = told, last, None, []

    def _purpose(self, player: Player) -> Purpose | None:
        address, update = player.address, self.updates.get(player.id)
        if not address or address.standing == Address.Standing.COMPLAINED:
            talk.forget(player)
            return None
        events = [event for event, _ in self.live.causes]
        if events and isinstance(events[-1], Ended) and player.absence != Player.Absence.UNSUBSCRIBED:
            return Purpose.ENDING
        if player.present and player.told_event < 0:
            return Purpose.OPENING
        if update and update.wanted and update.purpose:
            return update.purpose
        asked = {clock.kind for clock in self.new_clocks if clock.seat_id == player.seat_id}
        if player.present and asked and self._paused:
            return Purpose.NEWS
        if player.present and asked:
            return Purpose.OWED if asked == {Clock.Kind.CARD} else Purpose.TURN
        if self.live.game.table.options.in_rounds:
            if player.present and self._has_round_to_tell(player):
                return Purpose.NEWS
        elif player.present and any(isinstance(e, Shown) and e.to == player.seat.suspect for e in events):
            return Purpose.SHOWN
        if (update and update.wanted) or (player.present and player.seat.suspect in self.live.questions):
            return Purpose.NEWS
        return Purpose.TALK if talk.is_due(player) else None

    def _has_round_to_tell(self, player: Player) -> bool:
        """All of a round goes in one mail, even if it took several transactions to play."""
        untold = (event for event in self.live.game.events if event.n > player.told_event)
        return any(isinstance(e, Moved | Stayed | Suggested | Accused) for e in untold) and not plays_on(self.live)

    @property
    def _paused(self) -> bool:
        return deadlines.is_paused(self.roster.holds) and not self.live.game.table.over

    def _notification(self, player: Player, purpose: Purpose) -> Notification:
        assert player.address
        game, seat = self.live.game, player.seat
        update = self.updates.get(player.id) or Update()
        plan = self.live.controls[seat.suspect].plan
        question = update.question or self.asked.get(seat.suspect)
        facts = PlayFacts(
            since_event=max(player.told_event, 0),
            since_message=player.told_message,
            until_message=self.roster.last_message,
            understood=tuple(update.understood),
            refusal=update.refusal,
            remarks=(*update.remarks, *load(seat.remarks, list[Message])),
            skipped=update.skipped,
            question=question.says if question else None,
            plan=plan.says if plan and not game.table.over else None,
            extras=tuple(dict.fromkeys(update.extras)),
            paused=self._paused,
            clocks=tuple(clock.id for clock in self.roster.clocks if clock.seat_id == seat.id),
        )
        return Notification(
            purpose, player.address, facts, self.roster.game, player, question, game.n, update.idle, self.prompted
        )
