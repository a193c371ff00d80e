"""Who is mailed after a change, and what their one mail holds."""

from dataclasses import dataclass, field
from datetime import datetime

from games.models import Address, Clock, Mail, Pending, Player, sql
from games.orders.turns import describe
from games.outbound.facts import Extra, PlayFacts
from games.play.sitting import Sitting
from games.rules.events import Ended, Shown
from games.services import outbox
from games.store import Company


@dataclass
class Letter:
    """What one player is to be told, beyond what their view shows."""

    kind: str = ""
    understood: list[str] = field(default_factory=list)
    refusal: str | None = None
    remarks: list[str] = field(default_factory=list)
    skipped: tuple[str, ...] = ()
    extras: list[Extra] = field(default_factory=list)
    question: Pending | None = None
    idle: bool = False
    wanted: bool = True  # if not, it is sent only should play give them a mail anyway


@dataclass
class Round:
    """One change's mail."""

    company: Company
    sitting: Sitting
    clocks: list[Clock]
    new_clocks: list[Clock]
    questions: dict[str, Pending]
    letters: dict[int, Letter]
    prompted: datetime | None

    def post(self) -> None:
        due = {player: kind for player in self.company.players if (kind := self._kind(player))}
        if not due:
            return
        ((last,),) = sql.run("SELECT COALESCE(MAX(id), 0) FROM games_message WHERE game_id = %s", self.company.game.id)
        awaited = self.sitting.game.table.turn.seat
        in_order = sorted(due, key=lambda player: player.seat.suspect != awaited)  # whoever has the turn hears first
        outbox.post([self._draft(player, due[player], last) for player in in_order])
        told, ids = self.sitting.game.n, [player.id for player in due]
        telling = f"UPDATE games_player SET told_event = %s, told_message = %s WHERE id IN ({sql.marks(ids)})"
        sql.run(telling, told, last, *ids)
        for player in due:
            player.told_event, player.told_message, player.seat.remarks = told, last, []

    def _kind(self, player: Player) -> str | None:
        address, letter = player.address, self.letters.get(player.id)
        if not address or address.standing == Address.Standing.COMPLAINED:
            return None
        events = [event for event, _ in self.sitting.causes]
        if events and isinstance(events[-1], Ended) and player.absence != Player.Absence.UNSUBSCRIBED:
            return "ending"
        if player.present and player.told_event < 0:
            return "opening"
        if letter and letter.wanted and letter.kind:
            return letter.kind
        asked = {clock.kind for clock in self.new_clocks if clock.seat_id == player.seat_id}
        if player.present and asked:
            return "turn" if Clock.Kind.TURN in asked else "owed"
        if player.present and any(isinstance(e, Shown) and e.to == player.seat.suspect for e in events):
            return "shown"
        return "news" if letter and letter.wanted else None

    def _draft(self, player: Player, kind: str, last_message: int) -> Mail:
        assert player.address
        game, seat = self.sitting.game, player.seat
        letter = self.letters.get(player.id) or Letter()
        plan = self.sitting.chairs[seat.suspect].plan
        question = letter.question or self.questions.get(seat.suspect)
        facts = PlayFacts(
            since_event=max(player.told_event, 0),
            since_message=player.told_message,
            until_message=last_message,
            understood=tuple(letter.understood),
            refusal=letter.refusal,
            remarks=(*letter.remarks, *seat.remarks),
            skipped=letter.skipped,
            question=question.text if question else None,
            plan=describe(plan.orders, game.table.edition) if plan and not game.table.over else None,
            extras=tuple(dict.fromkeys(letter.extras)),
            clocks=tuple(clock.id for clock in self.clocks if clock.seat_id == seat.id),
        )
        return outbox.draft(
            kind,
            facts,
            player.address,
            game=self.company.game,
            player=player,
            as_of=game.n,
            question=question,
            idle=letter.idle,
            prompted=self.prompted,
        )
