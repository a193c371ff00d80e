"""The reader's side of a message: the situation that it is read in, and the questions that a guess leads to."""

import math
from dataclasses import dataclass, replace

from games import store
from games.guess import Situation, Understanding, understand
from games.guess.examples import choices_for
from games.guess.moves import accuses
from games.guess.situation import Orders
from games.guess.understand import secrets
from games.messages import guesses as m
from games.models import Address, Game, Inbound, Question
from games.models.lobby import Guest, Lobby
from games.orders import Reading, Vocabulary, parse
from games.orders import kinds as o
from games.play.messages import PlayPrompt
from games.rules.editions import load_edition
from games.services.gameplay.handlers import InGame, Result, Seated, Sender, handler
from games.services.gameplay.turns import open_question
from games.services.lobby.transaction import InLobby
from games.words import Prompt, Reason, dump

UNREAD = "unread"  # the outcome of a reply of which nothing could be made


@dataclass(frozen=True)
class Typed:
    """What somebody's words came to."""

    meant: Understanding
    situation: Situation | None = None  # None if the words could not even be got at
    question: Question | None = None  # the open one that they answer
    code: str | None = None  # the refusal that a program written for the exact grammar expects

    @property
    def reading(self) -> Reading:
        return self.meant.reading


def unreadable(reason: Reason) -> Typed:
    return Typed(Understanding(Reading(reason=reason)))


def read(sender: Sender, text: str) -> Typed:
    if isinstance(sender, Seated):
        return _read_at_table(sender, text)
    game = (
        sender.locked.row if isinstance(sender, InGame) else sender.lobby.game if isinstance(sender, InLobby) else None
    )
    return read_about(game, text, sender.address)


def _read_at_table(sender: Seated, text: str) -> Typed:
    locked, player, origin = sender.locked, sender.player, sender.origin
    seat, by_program = player.seat.suspect, origin.channel == "api"
    question = next((q for q in locked.roster.questions_to(player) if q.id == origin.question_id or by_program), None)
    view, plan = locked.live.game.view(seat), locked.live.controls[seat].plan
    vocabulary = Vocabulary(view.edition, seat, locked.roster.people)
    seated = Situation(
        vocabulary, view, player.name, hosts=locked.row.host_id == sender.address.id, plan=plan and plan.orders
    )
    situation = _asked(seated, question)
    if not by_program or situation.offered:
        return Typed(understand(text, situation), situation, question)
    # A program gets just what the grammar reads. Only where that is nothing is it offered a guess.
    exact = parse(text, vocabulary)
    if exact.orders or exact.draft or exact.excluded:
        return Typed(Understanding(exact), situation, question)
    meant = understand(text, situation)
    asks = tuple(order for order in meant.reading.orders if isinstance(order, o.Ask))
    offer = (*(order for order in meant.reading.orders if order not in asks), *meant.offer)
    reading = Reading(orders=asks) if asks or offer else exact
    return Typed(Understanding(reading, offer), situation, question, exact.reason.code if exact.reason else "no_orders")


def read_about(
    game: Game | None, text: str, writer: Address | None = None, question: Question | None = None, invited: bool = False
) -> Typed:
    """For a writer who has no seat there, or has not shown it. They are `invited` to a game that has begun."""
    if not game:
        return Typed(Understanding(parse(text, Vocabulary(load_edition("classic")))))
    people = dict(store.roster(game).people) if game.started else {}
    guests = [] if game.started else list(game.guests.filter(bot=""))
    for guest in (guest for guest in guests if guest.state == Guest.State.JOINED):
        people[guest.suspect] = (*people.get(guest.suspect, ()), guest.name)
    name = next((g.name for g in guests if writer and g.address_id == writer.id), writer.person.name if writer else "")
    situation = Situation(
        Vocabulary(store.edition_of(game), None, people),
        name=name,
        role="player" if game.started and not invited else "guest",
        hosts=bool(writer and game.host_id == writer.id and not invited),
        asked=() if Lobby.objects.filter(game=game, confirmed=False).exists() else None,
    )
    question = question if question and question.open else None
    situation = _asked(situation, question)
    return Typed(understand(text, situation), situation, question)


def _asked(situation: Situation, question: Question | None) -> Situation:
    match question and question.prompt:
        case m.DidYouMean() as guess:
            return replace(situation, asked=guess.orders, offered=True)
        case m.ChooseByNumber() as listed:
            return replace(situation, choices=listed.choices)
        case PlayPrompt() as prompt:
            return replace(situation, asked=prompt.on_yes or None)
        case Prompt():
            return replace(situation, asked=())
    return situation


def ask(sender: Sender, typed: Typed) -> Question:
    """Put the guess to its writer. One about play is the seat's, since a partner or the deadline may settle it."""
    assert typed.situation
    orders, view = typed.meant.offer, typed.situation.view
    moves = tuple(order for order in orders if isinstance(order, o.PlayOrder))
    lacking = any(_lacks_a_card(order) for order in moves)
    timed = isinstance(sender, Seated) and any(
        c.seat_id == sender.player.seat_id and c.due_at for c in sender.locked.clocks
    )
    late = isinstance(sender, Seated) and (sender.origin.as_of or math.inf) < sender.player.seat.last_turn_end
    due = bool(view and not late and any(isinstance(order, o.Show) or view.step for order in moves))
    prompt = m.DidYouMean(
        orders,
        secrets(orders, typed.situation),
        by_default=timed and due and not (lacking or accuses(orders) or o.Cancel() in orders),
        known_as=typed.code or ("confirm_accusation" if o.Confirm() in moves and accuses(moves) else "did_you_mean"),
        on_yes=moves,
        draft=moves if lacking else (),
        set_aside=tuple(order for order in orders if order not in moves),
    )
    if not isinstance(sender, Seated):
        assert isinstance(sender, InGame | InLobby)
        game = sender.locked.row if isinstance(sender, InGame) else sender.lobby.game
        return game.questions.create(code=prompt.code, data=dump(prompt))
    sender.locked.close_questions(sender.player, lambda earlier: isinstance(earlier, m.DidYouMean))
    if moves:
        return sender.locked.ask_seat(sender.player.seat.suspect, prompt)
    return sender.locked.ask_player(sender.player, replace(prompt, on_yes=orders, set_aside=()))


def _lacks_a_card(order: o.Order) -> bool:
    if isinstance(order, o.Accuse) and not order.room:
        return True
    return isinstance(order, o.Suggest | o.Accuse) and not (order.suspect and order.weapon)


@handler()
def answer_guess(sender: Seated, guess: m.DidYouMean, yes: bool) -> Result:
    """A button's yes or no to a guess that holds no move. A typed one is settled by the reader."""
    return Result(then=guess.orders, changed=False) if yes else Result(m.GuessDropped(), changed=False)


def not_understood(sender: Seated, code: str) -> Reason | PlayPrompt:
    """An example the first time, and numbered choices if the player's last mail was not understood either."""
    choices: tuple[Orders, ...] = choices_for(sender.locked.live.game.view(sender.player.seat.suspect))
    asked = open_question(sender.locked, sender.player)
    prompt = asked and asked.prompt
    if isinstance(prompt, PlayPrompt) and prompt.on_yes:
        return m.NotUnderstood(m.Spelled((o.No() if accuses(prompt.on_yes) else o.Confirm(),)), code)
    handled = Inbound.objects.filter(game=sender.locked.row, mail__player=sender.player, state=Inbound.State.HANDLED)
    if sender.origin.channel == "mail" and handled.order_by("-id").values_list("outcome", flat=True).first() == UNREAD:
        return m.ChooseByNumber(choices)
    return m.NotUnderstood(m.Spelled(choices[0]), code)
