"""Remarks and questions that were true when they were made, and that play has since overtaken."""

from games.orders.kinds import Show
from games.play.live_game import LiveGame
from games.play.messages import NotThereYet, PlanSetAside, PlayPrompt, RestIsPlanned, WillCheckAccusation
from games.play.prompts import AskAfterStanding, AskShowOrGo, AskShowWhom, AskToChangePlan, AskWhichCard
from games.words import Message


def is_outdated(message: Message, live: LiveGame, seat: str) -> bool:
    table, plan = live.game.table, live.controls[seat].plan
    if isinstance(message, NotThereYet) and table.tokens[seat] != message.square:
        return True
    if isinstance(message, NotThereYet | RestIsPlanned | WillCheckAccusation):
        return table.over or not plan
    if isinstance(message, AskAfterStanding | PlanSetAside):
        return table.over or seat in table.out
    if not isinstance(message, PlayPrompt):
        return False
    owed = [debt for debt in table.debts if debt.holder == seat]
    # By code, since release 1.0.0 stored no kind.
    if message.code == AskShowWhom.code:
        return len(owed) < 2
    if message.code == AskToChangePlan.code:
        return not plan
    if isinstance(message, AskWhichCard | AskShowOrGo):
        return all(debt.to != message.to for debt in owed)
    held = (*message.on_yes, *message.draft)
    only_shows = bool(held) and all(isinstance(order, Show) for order in held)
    return (only_shows or message.code in (AskWhichCard.code, AskShowOrGo.code)) and not owed
