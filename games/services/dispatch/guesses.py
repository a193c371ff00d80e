"""The reader's side of a message: the situation that it is read in, and the questions that a guess leads to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from games import store
from games.guess import Situation, Understanding, understand
from games.guess.detecting import plainly_in
from games.guess.examples import choices_for
from games.guess.moves import accuses
from games.guess.understand import secrets
from games.messages import guesses as m
from games.models import Address, Game, Inbound, Question
from games.models.lobby import Guest, Lobby
from games.orders import Reading, Vocabulary, parse
from games.orders import kinds as o
from games.play.messages import PlayPrompt
from games.rules.cards import KINDS
from games.rules.editions import load_edition
from games.services.accounts import rate_limits
from games.services.dispatch.club_names import understand_member
from games.services.gameplay.handlers import Result, Seated, Sender, handler
from games.services.gameplay.turns import open_question
from games.services.lobby.transaction import game_of
from games.services.refused import Refused
from games.words import Prompt, Reason, dump, language
from games.words.folders import ENGLISH

OFFERED, TAKEN_UP, UNREAD = "offered", "taken_up", "unread"  # outcomes of a reply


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

    @property
    def rejects_guess(self) -> bool:
        """A no to "Did you mean to join?" declines. Any other no leaves everything as it was before the guess."""
        situation = self.situation
        return bool(situation and situation.offered and situation.asked != (o.Join(),)) and self.reading.orders == (
            o.No(),
        )


def unreadable(reason: Reason) -> Typed:
    return Typed(Understanding(Reading(reason=reason)))


def read(sender: Sender, text: str) -> Typed:
    if isinstance(sender, Seated):
        return _read_at_table(sender, text)
    return read_about(game_of(sender), text, sender.address)


def _read_at_table(sender: Seated, text: str) -> Typed:
    locked, player, origin = sender.locked, sender.player, sender.origin
    by_program = origin.channel == "api"
    question = next((q for q in locked.roster.questions_to(player) if q.id == origin.question_id or by_program), None)
    situation = with_question(_at_table(sender), question)
    if origin.proves_inbox:
        return Typed(understand_member(text, situation, sender.address), situation, question)
    if not by_program or situation.offered:
        return Typed(understand(text, situation), situation, question)
    # A program gets just what the grammar reads. Only where that is nothing is it offered a guess.
    exact = parse(text, situation.vocabulary)
    if exact.orders or exact.draft or exact.excluded:
        return Typed(Understanding(exact), situation, question)
    meant = understand(text, situation)
    asks = tuple(order for order in meant.reading.orders if isinstance(order, o.Ask))
    offer = (*(order for order in meant.reading.orders if order not in asks), *meant.offer)
    reading = Reading(orders=asks) if asks or offer else exact
    return Typed(Understanding(reading, offer), situation, question, exact.reason.code if exact.reason else "no_orders")


def read_about(
    game: Game | None,
    text: str,
    writer: Address | None = None,
    question: Question | None = None,
    invited: bool = False,
    asked_in: str = ENGLISH,
) -> Typed:
    """For a writer who has no seat there, or has not shown it. They are `invited` to a game that has begun.

    `asked_in` is the language of the mail that they answer.
    """
    spoken = (writer.person.language if writer else "") or (game.language if game else plainly_in(text) or ENGLISH)
    spoken = spoken if asked_in == ENGLISH else asked_in
    if not game:
        return Typed(Understanding(parse(text, Vocabulary(load_edition("classic"), language=spoken))))
    people = dict(store.roster(game).people) if game.started else {}
    guests = [] if game.started else list(game.guests.filter(bot=""))
    for joined in (guest for guest in guests if guest.state == Guest.State.JOINED):
        people[joined.suspect] = (*people.get(joined.suspect, ()), joined.name)
    guest = next((guest for guest in guests if writer and guest.address_id == writer.id), None)
    situation = Situation(
        Vocabulary(store.edition_of(game), None, people, spoken),
        name=guest.name if guest else writer.person.name if writer else "",
        joined=bool(guest and guest.state == Guest.State.JOINED),
        role="player" if game.started and not invited else "guest",
        hosts=bool(writer and game.host_id == writer.id and not invited),
        asked=() if Lobby.objects.filter(game=game, confirmed=False).exists() else None,
    )
    question = question if question and question.open else None
    situation = with_question(situation, question)
    meant = understand_member(text, situation, writer) if writer else understand(text, situation)
    return Typed(meant, situation, question)


def held_back(sender: Sender, orders: Sequence[object]) -> Typed | None:
    """Talk from the page's own box needs a yes like any other, if it would give a card away."""
    match orders:
        case [o.Talk("say") as talk] if isinstance(sender, Seated) and sender.origin.channel == "web":
            situation = _at_table(sender)
            return Typed(Understanding(offer=(talk,)), situation) if secrets((talk,), situation) else None
    return None


def _at_table(sender: Seated) -> Situation:
    locked, player = sender.locked, sender.player
    view, plan = locked.live.view(player.seat.suspect), locked.live.controls[player.seat.suspect].plan
    # A page may follow the browser, and must then understand the orders that it shows.
    spoken = language() if sender.origin.channel == "web" and language() != ENGLISH else player.speaks
    vocabulary = Vocabulary(view.edition, view.me, locked.roster.people, spoken)
    hosts = locked.row.host_id == sender.address.id
    return Situation(
        vocabulary, view, player.name, hosts=hosts, plan=plan.orders if plan else None, later=plan.later if plan else ()
    )


def offer_to_switch(sender: Sender, typed: Typed) -> list[m.OfferLanguage]:
    """Once a week, so that somebody who mixes languages is not nagged. It is no question, and takes no yes."""
    chooses = any(isinstance(order, o.Language) for order in typed.reading.orders)
    code = None if chooses else typed.meant.written_in
    due = code and rate_limits.take(f"offer {code}", sender.address.id, 1, timedelta(weeks=1))
    return [m.OfferLanguage(code)] if code and due else []


def close_if_settled(typed: Typed) -> None:
    """A guess is answered once. One that is amended, or followed by other orders, is not left for a later yes."""
    moves = any(isinstance(order, o.PlayOrder | o.Join) for order in typed.reading.orders)
    if (
        typed.question
        and typed.situation
        and typed.situation.offered
        and (typed.meant.taken_up or typed.meant.offer or moves)
    ):
        typed.question.open = False
        Question.objects.filter(id=typed.question.id).update(open=False)


def with_question(situation: Situation, question: Question | None) -> Situation:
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
    if orders == (o.No(),) or (orders == (o.Confirm(),) and isinstance(sender, Seated)):
        raise Refused(m.AnswerPlainly())  # "Did you mean no? Reply YES" would be a trap
    moves = tuple(order for order in orders if isinstance(order, o.PlayOrder))
    has_room = any(isinstance(order, o.Go) for order in moves) or bool(view and view.step == "suggest")
    lacking = tuple(kind for order in moves for kind in _lacking(order, has_room))
    timed = isinstance(sender, Seated) and any(
        c.seat_id == sender.player.seat_id and c.due_at for c in sender.locked.clocks
    )
    late = isinstance(sender, Seated) and (sender.origin.as_of or math.inf) < sender.player.seat.last_turn_end
    due = bool(
        view and not late and any(isinstance(order, o.Show) or view.step or view.between_rounds for order in moves)
    )
    prompt = m.DidYouMean(
        orders,
        secrets(orders, typed.situation),
        by_default=timed and due and not (lacking or accuses(orders) or o.Cancel() in orders),
        known_as=typed.code or ("confirm_accusation" if o.Confirm() in moves and accuses(moves) else "did_you_mean"),
        lacking=lacking,
        or_accusing=typed.meant.or_accusing,
        on_yes=moves,
        draft=moves if lacking else (),
        set_aside=tuple(order for order in orders if order not in moves),
    )
    if not isinstance(sender, Seated):
        return Question.objects.create(game=game_of(sender), code=prompt.code, data=dump(prompt))
    sender.locked.close_questions(sender.player, lambda earlier: isinstance(earlier, m.DidYouMean))
    if moves:
        return sender.locked.ask_seat(sender.player.seat.suspect, prompt)
    return sender.locked.ask_player(sender.player, replace(prompt, on_yes=orders, set_aside=()))


def _lacking(order: o.Order, has_room: bool) -> list[str]:
    if not isinstance(order, o.Suggest | o.Accuse):
        return []
    return [
        kind
        for kind in KINDS
        if not (getattr(order, kind) or (kind == "room" and has_room and isinstance(order, o.Suggest)))
    ]


@handler()
def answer_guess(sender: Seated, guess: m.DidYouMean, yes: bool) -> Result:
    """A button's yes or no to a guess that holds no move. A typed one is settled by the reader."""
    return Result(then=guess.orders, changed=False) if yes else Result(m.GuessDropped(), changed=False)


def not_understood(sender: Seated, typed: Typed) -> Reason | PlayPrompt:
    """An example the first time, and numbered choices if the player's last mail was not understood either."""
    code = typed.reading.reason.code if typed.reading.reason else "no_orders"
    question = typed.question or open_question(sender.locked, sender.player)
    asked = with_question(_at_table(sender), question).asked
    if asked is not None:  # the question is repeated under this
        return m.NotUnderstood(m.Spelled((o.Confirm() if asked and not accuses(asked) else o.No(),)), code)
    choices = choices_for(sender.locked.live.view(sender.player.seat.suspect))
    handled = Inbound.objects.filter(game=sender.locked.row, mail__player=sender.player, state=Inbound.State.HANDLED)
    if sender.origin.channel == "mail" and handled.order_by("-id").values_list("outcome", flat=True).first() == UNREAD:
        return m.ChooseByNumber(choices)
    return m.NotUnderstood(m.Spelled(choices[0]), code)
