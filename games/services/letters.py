"""Who is mailed after a change, and what their one mail holds."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Max

from games.models import Address, Clock, Pending, Player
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
        last_message = self.company.game.messages.aggregate(last=Max("id"))["last"] or 0 if due else 0
        for player, kind in due.items():
            self._post(player, kind, last_message)
        for player in due:
            player.seat.remarks = []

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

    def _post(self, player: Player, kind: str, last_message: int) -> None:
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
        outbox.post(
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
        player.told_event, player.told_message = game.n, last_message
        player.save(update_fields=["told_event", "told_message"])
