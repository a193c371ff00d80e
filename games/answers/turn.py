"""Questions about the run of play: who plays, whose turn it is, and what the seat can do."""

from collections.abc import Iterator

from games.answers.base import AnswerLine, Standpoint
from games.orders.kinds import Ask
from games.play.messages import WholeTurn
from games.rules.cards import DUMMY
from games.words import N_, Message, Words, ngettext
from games.words import gettext as _


class AboutTurn(AnswerLine):
    sentences = {
        "you_won": N_("The game is over, and you won."),
        "won": N_("The game is over: it was won by {seats:seat}."),
        "unsolved": N_("The game is over, and nobody won."),
        "paused": N_("The game is paused, so nobody is to play just now."),
        "round": N_("Everyone is asked at once: the next round is open for orders."),
        "yours": N_("It is your turn."),
        "theirs": N_("It is {seats:seat}'s turn."),
        "their_card": N_("The table is waiting for {seats:seat} to show a card."),
        "your_card": N_("The table is waiting for you to show a card."),
        "you_are_next": N_("You are next."),
        "you_follow": N_("You play after {seats:seat}."),
        "you_owe": N_("You also owe a card to {seats:seat}."),
    }


def whose_turn(here: Standpoint, ask: Ask) -> Iterator[Message]:
    view, table = here.view, here.view.table
    if table.over:
        case = "you_won" if table.winner == view.me else "won" if table.winner else "unsolved"
        yield AboutTurn(case, seats=(table.winner,) if table.winner else ())
        return
    yield from [AboutTurn("paused")] * here.paused
    if view.between_rounds:
        yield AboutTurn("round")
    elif awaited := table.awaited_card():
        yield AboutTurn("your_card" if awaited.holder == view.me else "their_card", seats=(awaited.holder,))
    else:
        yield AboutTurn("yours" if table.turn.seat == view.me else "theirs", seats=(table.turn.seat,))
    if view.me in table.in_play and (table.turn.seat != view.me or table.turn.over):
        order = [seat for seat in (*table.left_of(table.turn.seat), table.turn.seat) if seat in table.in_play]
        before = tuple(order[: order.index(view.me)])
        yield AboutTurn("you_follow" if before else "you_are_next", seats=before)
    if askers := tuple(debt.to for debt in view.owed if debt != awaited):
        yield AboutTurn("you_owe", seats=askers)


class SeatInOrder(Message):
    seat: str
    cards: int
    out: bool

    def template(self, words: Words) -> str:
        if self.seat == DUMMY:
            return ngettext("the dummy hand ({cards} card)", "the dummy hand ({cards} cards)", self.cards)
        if self.out:
            return _("{seat:seat} ({seat:short}, out)")
        return ngettext(
            "{seat:seat} ({seat:short}, {cards} card)", "{seat:seat} ({seat:short}, {cards} cards)", self.cards
        )


class AboutPlayers(AnswerLine):
    sentences = {
        "you": N_("You are {cards:name}."),
        "played": N_("{cards:name} is played by {cards:seat}, with {number} cards."),
        "unplayed": N_("Nobody plays {cards:name}, who is a suspect all the same."),
        "order": N_("In playing order: {items}."),
    }


def players(here: Standpoint, ask: Ask) -> Iterator[Message]:
    view, table = here.view, here.view.table
    named = [suspect for suspect in dict.fromkeys((*ask.seats, *ask.cards)) if suspect in view.edition.suspects]
    for suspect in named:
        case = "you" if suspect == view.me else "played" if suspect in table.seats else "unplayed"
        yield AboutPlayers(case, (suspect,), number=table.hand_sizes.get(suspect, 0))
    seats = tuple(SeatInOrder(seat, size, seat in table.out) for seat, size in table.hand_sizes.items())
    yield AboutPlayers("order", items=seats)


def me(here: Standpoint, ask: Ask) -> Iterator[Message]:
    yield AboutPlayers("you", (here.view.me,))


class ToDo(AnswerLine):
    sentences = {
        "rematch": N_("Write REMATCH for another case."),
        "paused": N_("Nothing, for now: the game is paused, and I will write when it goes on."),
        "question": N_("I am waiting for your answer to my question."),
        "show": N_("Show {seats:seat} one card: {cards:the or}."),
        "move": N_("It is your turn: choose a room, and suggest a suspect and a weapon there."),
        "suggest": N_("Suggest a suspect and a weapon, here in {cards:the}."),
        "close": N_("Write DONE to end your turn, or ACCUSE if you are sure. A wrong accusation puts you out."),
        "boxed_in": N_("Every way out is blocked, so write DONE to end your turn."),
        "out": N_(
            "You accused wrongly, so you take no more turns. You still show cards, and may PEEK in the envelope."
        ),
        "planned": N_("Nothing: your plan will play by itself when your turn comes."),
        "wait": N_("Nothing is asked of you now, but you can send your next two turns ahead, to play when they come."),
        "round": N_("Send your orders for the next round: one turn, or better two."),
        "suggesting": N_("For example: I suggest {cards[0]:the} with {cards[1]:the} in {cards[2]:the}"),
        "accusing": N_("For example: I accuse {cards[0]:the} with {cards[1]:the} in {cards[2]:the}"),
    }


def todo(here: Standpoint, ask: Ask) -> Iterator[Message]:
    view = here.view
    if view.table.over:
        yield from (*whose_turn(here, ask), ToDo("rematch"))
    elif here.paused or here.question:
        yield ToDo("paused" if here.paused else "question")
    else:
        yield from (ToDo("show", view.showable(debt), (debt.to,)) for debt in view.owed)
        if view.step or not view.owed:
            yield from _about_my_turn(here)


def _about_my_turn(here: Standpoint) -> Iterator[Message]:
    view = here.view
    if view.me in view.table.out or (here.plan and not view.step):
        yield ToDo("planned" if view.me in view.table.in_play else "out")
        return
    stuck = view.boxed_in and not (view.passage or view.may_stay)
    yield ToDo("boxed_in" if stuck else view.step or ("round" if view.planning else "wait"), (view.place,))
    example = here.briefing.example
    if example and example.suspect and example.weapon and example.room:
        cards = (example.suspect, example.weapon, example.room)
        yield ToDo("accusing" if example.kind == "accuse" else "suggesting", cards)


class AboutPlan(AnswerLine):
    sentences = {
        "plan": N_("Your plan is to {items}."),
        "none": N_("You have no plan."),
        "how": N_("Orders that you send before your turn become your plan, and play by themselves when it comes."),
        "can_change": N_("You can change your plan until it plays: new orders replace it, and CANCEL drops it."),
        "not_played": N_("Yes, nothing has been played yet: write NO to my question, or send other orders."),
        "too_late": N_("No: what has been played cannot be taken back. Only a plan can be changed, until it plays."),
        "dispute": N_("If I misread you, write DISPUTE and say what happened. A moderator can rewind the game."),
    }


def plan(here: Standpoint, ask: Ask) -> Iterator[Message]:
    view = here.view
    if here.plan and not view.table.over:
        yield from (AboutPlan("plan", items=(WholeTurn(here.plan, here.later),)), AboutPlan("can_change"))
        return
    yield AboutPlan("none")
    yield from todo(here, ask) if view.step or view.table.over or view.me in view.table.out else [AboutPlan("how")]


def undo(here: Standpoint, ask: Ask) -> Iterator[Message]:
    if here.view.table.over:
        yield from whose_turn(here, ask)
    elif here.question:
        yield AboutPlan("not_played")
    elif here.plan:
        yield from (AboutPlan("can_change"), AboutPlan("plan", items=(WholeTurn(here.plan, here.later),)))
    else:
        yield from (AboutPlan("too_late"), AboutPlan("dispute"))
