"""The API's JSON. Keys are only ever added."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec
from pydantic import BaseModel, Field

from games.deduction import notebook
from games.display.board_text import whereabouts
from games.display.grid import left_lines, open_marks, pencil_lines
from games.display.prompts import distance_lines
from games.orders.turns import describe
from games.rules.choices import Step
from games.rules.events import as_json
from games.services.notifications.fanout import Update
from games.web.seat_context import SeatContext
from games.wording import words_for


class Orders(BaseModel):
    text: str = Field(examples=["library, suggest plum with the rope"])


class Reason(BaseModel):
    code: str
    message: str


class Failure(BaseModel):
    error: Reason


class Owed(BaseModel):
    to: str
    cards: list[str] = Field(description="The cards that this seat could show.")


class Detective(BaseModel):
    suspect: str
    name: str
    cards: int = Field(description="The size of its hand.")
    bot: bool
    out: bool = Field(description="It has accused wrongly.")


class Seat(BaseModel):
    game: str
    seat: str
    over: bool
    winner: str | None
    turn: str = Field(description="Whose turn it is, or was last while the table waits for a card.")
    step: Step | None = Field(description="What this seat is asked now. `close` is to accuse or end the turn.")
    dice: list[int] | None = Field(description="This seat's roll, during its turn.")
    destinations: list[str] = Field(description="The rooms and squares that it can walk to. Empty before a roll.")
    passage: str | None = Field(description="The room that it can reach by secret passage now.")
    may_stay: bool
    boxed_in: bool = Field(description="It cannot walk, so it may end its turn with `done`.")
    points: int | None = Field(description="Left this turn, with nine moves.")
    hand: list[str]
    face_up: list[str]
    envelope: list[str] | None = Field(description="Null until seen.")
    tokens: dict[str, str]
    weapons: dict[str, str]
    key_holder: str | None = Field(description="Who has the skeleton key.")
    locked: list[str]
    owed: list[Owed] = Field(description="What this seat owes.")
    plan: str | None = Field(description="Its orders for its next turns, up to three, in words.")
    question: Reason | None = Field(description="What `yes` or `no` would answer.")
    deadline: datetime | None = Field(description="When a stand-in acts for this seat.")
    round_open: bool = Field(description="In a game in rounds: a turn is wanted as a plan, though `step` is null.")
    paused: bool
    seats: list[Detective] = Field(description="In playing order.")
    cards: dict[str, list[str]] = Field(description="The edition's card ids, under `suspect`, `weapon` and `room`.")
    options: dict[str, Any] = Field(description="The house rules.")
    events: list[dict[str, Any]] = Field(description="Those of the record that this seat may see.")


class Answer(BaseModel):
    understood: list[str] = Field(description="The orders, read back.")
    remarks: list[str]
    skipped: list[str] = Field(description="Sentences that were not understood.")
    looked_up: list[str] = Field(description="For `notebook` and `board`: each in words, line by line.")


class Answered(Seat):
    answer: Answer


def answer_of(update: Update, here: SeatContext) -> Answer:
    words = words_for(here.roster, here.player)
    return Answer(
        understood=[*map(words, update.understood)],
        remarks=[*map(words, update.remarks)],
        skipped=list(update.skipped),
        looked_up=[*_looked_up(update, here)],
    )


def _looked_up(update: Update, here: SeatContext) -> Iterator[str]:
    if "notebook" in update.extras and here.player:
        book = notebook(here.view, here.names)
        yield from (*left_lines(here.view, book), *book.lines)
        yield from pencil_lines(here.view, here.names, open_marks(book, here.player.seat.marks))
    if "board" in update.extras:
        yield from (*distance_lines(here.view, here.briefing, here.names), *whereabouts(here.view, here.names))


def seat_of(here: SeatContext) -> Seat:
    view, table, edition = here.view, here.view.table, here.view.edition
    asked = here.question
    return Seat(
        game=here.game.id,
        seat=view.me,
        over=table.over,
        winner=table.winner,
        turn=table.turn.seat,
        step=view.step,
        dice=list(view.dice) if view.dice else None,
        destinations=list(view.reach),
        passage=view.passage,
        may_stay=view.may_stay,
        boxed_in=view.boxed_in,
        points=here.briefing.points,
        hand=list(view.hand),
        face_up=list(table.face_up),
        envelope=list(view.envelope) if view.envelope else None,
        tokens=dict(table.tokens),
        weapons=dict(table.weapons),
        key_holder=table.key_holder,
        locked=list(edition.in_order(table.locked)),
        owed=[Owed(to=debt.to, cards=list(view.showable(debt))) for debt in view.owed],
        plan=describe(here.plan.orders, edition, here.plan.later) if here.plan else None,
        question=Reason(code=asked.code, message=words_for(here.roster, here.player)(asked.says)) if asked else None,
        deadline=here.deadline_of(view.me),
        round_open=view.between_rounds,
        paused=here.paused,
        seats=[
            Detective(suspect=s, name=here.names[s], cards=table.hand_sizes[s], bot=bool(row.bot), out=s in table.out)
            for s, row in here.roster.seats.items()
        ],
        cards={kind: list(deck) for kind, deck in edition.decks.items()},
        options=msgspec.structs.asdict(view.options),
        events=[as_json(event) for event in view.events],
    )
