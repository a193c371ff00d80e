"""Questions about the board: where things are, how far, and how they got there."""

from collections.abc import Iterator, Mapping

from games.answers import turn
from games.answers.base import AnswerLine, Standpoint
from games.orders.kinds import Ask
from games.rules import choices
from games.rules import events as e
from games.rules.cards import Edition
from games.rules.messages import RoomLocked
from games.rules.movement import movement_of
from games.rules.view import SeatView
from games.words import N_, Message, Words, ngettext

NEAREST = 3  # rooms


class StepsTo(Message):
    place: str
    steps: int

    def template(self, words: Words) -> str:
        return ngettext("{steps} step to {place:the}", "{steps} steps to {place:the}", self.steps)


class AboutReach(AnswerLine):
    sentences = {
        "rooms": N_("You can walk into {cards:the or} this turn."),
        "no_room": N_("No room is in reach this turn."),
        "heading": N_("Name any room, and I will walk you there over the next turns."),
        "stay": N_("You may stay in {cards:the}, and suggest there."),
        "passage": N_("You can take the secret passage to {cards:the}."),
        "roll": N_("To walk, name a room, and I will roll for you."),
        "boxed_in": N_("Every way out on foot is blocked this turn."),
        "moved": N_("You have made this turn's move."),
        "nearest": N_("From where you are, it is {items}."),
        "on_foot": N_("On foot it is {items}."),
        "too_far": N_("That is out of reach this turn."),
        "here": N_("You are in {cards:the} now."),
        "no_way": N_("No walk leads from here to {cards:the}."),
        "in_reach": N_("You can get there this turn."),
        "shortcut": N_("Or it is {items}, whose secret passage leads there."),
    }


def _steps(view: SeatView) -> Mapping[str, int]:
    """To each place. Tokens are walked around only on the seat's own move, since by then they may have gone."""
    board = view.edition.board
    around = board.distances(view.place, choices.blocked(view.table, view.me)) if view.step == "move" else {}
    return {**board.distances(view.place), **around}


def _nearest(view: SeatView, most: int | None = None) -> Iterator[Message]:
    steps, barred = _steps(view), choices.barred(view.table, view.me)
    rooms = sorted((room for room in view.edition.rooms if room in steps and room not in barred), key=steps.__getitem__)
    if rooms:
        yield AboutReach("nearest", items=tuple(StepsTo(room, steps[room]) for room in rooms[:most]))


def reach(here: Standpoint, ask: Ask) -> Iterator[Message]:
    view = here.view
    if view.table.over or view.me in view.table.out:
        yield from turn.todo(here, ask)
    elif ask.cards:
        yield from distance(here, ask)
    elif view.step == "move":
        yield from (*_this_move(view), *_nearest(view, NEAREST))
    else:
        yield from [AboutReach("moved")] * bool(view.step)
        yield from _nearest(view, NEAREST)
        if room := view.edition.board.passages.get(view.place):
            yield AboutPassage("here", (view.place, room))


def _this_move(view: SeatView) -> Iterator[Message]:
    if view.may_stay:
        yield AboutReach("stay", (view.place,))
    if view.passage:
        yield AboutReach("passage", (view.passage,))
    if view.boxed_in:
        yield AboutReach("boxed_in")
    elif view.must_roll:
        yield AboutReach("roll")
    elif rooms := tuple(place for place in view.reach if place in view.edition.rooms):
        yield AboutReach("rooms", rooms)
    else:
        yield from (AboutReach("no_room"), AboutReach("heading"))


def distance(here: Standpoint, ask: Ask) -> Iterator[Message]:
    """To a suspect or a weapon, it is the way to where they are."""
    view = here.view
    places = dict.fromkeys(_place_of(view, card) for card in (*ask.cards, *ask.seats) if card != view.me)
    for place in places:
        yield from _way_to(view, place)
    if not places:
        yield from _nearest(view)


def _way_to(view: SeatView, place: str) -> Iterator[Message]:
    steps, passages = _steps(view), view.edition.board.passages
    if place == view.place:
        yield AboutReach("here", (place,))
        return
    other_end = passages.get(place)
    if other_end == view.place:
        yield AboutPassage("here", (view.place, place))
    if place in steps:
        yield AboutReach("on_foot" if other_end == view.place else "nearest", items=(StepsTo(place, steps[place]),))
    if place in choices.barred(view.table, view.me):
        yield RoomLocked(place)
    elif place in view.reach:
        yield AboutReach("in_reach")
    elif other_end != view.place:
        yield from [AboutReach("too_far")] * bool(view.reach)
        if other_end and other_end in steps and steps[other_end] < steps.get(place, len(steps)):
            yield AboutReach("shortcut", items=(StepsTo(other_end, steps[other_end]),))
        elif place not in steps:
            yield AboutReach("no_way", (place,))


class AboutPlace(AnswerLine):
    sentences = {
        "you_in_room": N_("You are in {cards[1]:the}."),
        "you_on_square": N_("You are in the corridor, on {cards[1]}."),
        "suspect_in_room": N_("{cards[0]:name} is in {cards[1]:the}."),
        "suspect_on_square": N_("{cards[0]:name} is in the corridor, on {cards[1]}."),
        "player_in_room": N_("{cards[0]:name}, played by {cards[0]:seat}, is in {cards[1]:the}."),
        "player_on_square": N_("{cards[0]:name}, played by {cards[0]:seat}, is in the corridor, on {cards[1]}."),
        "weapon_in_room": N_("The {cards[0]:short} is in {cards[1]:the}."),
        "no_clue": N_("Where a weapon lies is no clue to the murder."),
    }


def _place_of(view: SeatView, card: str) -> str:
    return view.table.tokens.get(card) or view.table.weapons.get(card, card)


def where(here: Standpoint, ask: Ask) -> Iterator[Message]:
    view = here.view
    for card in dict.fromkeys((*ask.seats, *ask.cards)) or (view.me,):
        if card in view.edition.rooms:
            yield from _way_to(view, card)
            continue
        place = _place_of(view, card)
        who = "you" if card == view.me else "player" if card in ask.seats else view.edition.kinds[card]
        yield AboutPlace(f"{who}_{'in_room' if place in view.edition.rooms else 'on_square'}", (card, place))
    if not view.table.weapons.keys().isdisjoint(ask.cards):
        yield AboutPlace("no_clue")


class AboutArriving(AnswerLine):
    sentences = {
        "start": N_("You have not moved yet."),
        "walk": N_("You walked to {cards:the} on your own turn."),
        "passage": N_("You took the secret passage to {cards:the} on your own turn."),
        "door": N_("You stepped into {cards:the} after your accusation, to leave its door free."),
        "summons": N_("You were brought to {cards:the} by {seats:seat}, whose suggestion named your suspect."),
        "may_stay": N_("On your turn you may stay there and suggest, or move on."),
    }


def moved(here: Standpoint, ask: Ask) -> Iterator[Message]:
    view = here.view
    move = next((event for event in here.events if isinstance(event, e.Moved) and event.token == view.me), None)
    if not move:
        yield AboutArriving("start")
        yield from where(here, Ask("where"))
        return
    before = (event.seat for event in here.events if isinstance(event, e.Suggested) and event.n < move.n)
    yield AboutArriving(move.by, (move.to,), (next(before),) if move.by == "summons" else ())
    if view.me in view.table.may_stay and view.me in view.table.in_play and view.step in (None, "move"):
        yield from [AboutArriving("may_stay")] * (not view.table.over and not view.dice)


class AboutRoll(AnswerLine):
    sentences = {
        "no_dice": N_("There are no dice in this game: a walk may be up to {number} steps."),
        "now": N_("You rolled {number}."),
        "last": N_("Your last roll was {number}."),
        "theirs": N_("The last roll by {seats:seat} was {number}."),
        "not_yet": N_("You have not rolled yet: you first choose whether to walk. Name a room, or write ROLL."),
        "never": N_("There has been no roll for {seats:seat} yet."),
        "never_you": N_("You have not rolled yet. I roll for you when your turn comes."),
    }


def die(here: Standpoint, ask: Ask) -> Iterator[Message]:
    view, movement = here.view, movement_of(here.view.options)
    seat = next(iter(here.seats_in(ask)), view.me)
    roll = next((sum(event.dice) for event in here.events if isinstance(event, e.Rolled) and event.seat == seat), 0)
    if not movement.dice:
        yield AboutRoll("no_dice", number=movement.longest)
    elif seat != view.me:
        yield AboutRoll("theirs" if roll else "never", seats=(seat,), number=roll)
    elif view.must_roll:
        yield AboutRoll("not_yet")
    else:
        yield AboutRoll("now" if view.dice else "last" if roll else "never_you", number=roll)
        yield from _this_move(view) if view.step == "move" else ()


class AboutPassage(AnswerLine):
    sentences = {
        "here": N_("The secret passage from {cards[0]:the} leads to {cards[1]:the}."),
        "pair": N_("A secret passage joins {cards[0]:the} and {cards[1]:the}."),
        "none": N_("There is no secret passage in this house."),
        "how": N_("Taking one is your move for the turn, in place of a walk."),
    }


def passage(here: Standpoint, ask: Ask) -> Iterator[Message]:
    return about_passages(here.view.edition, *ask.cards, here.view.place)


def about_passages(edition: Edition, *places: str) -> Iterator[Message]:
    """That of the first of these places to have one, or else all."""
    passages = edition.board.passages
    if start := next((place for place in places if place in passages), None):
        yield AboutPassage("here", (start, passages[start]))
    else:
        yield from (AboutPassage("pair", pair) for pair in passages.items() if pair == edition.in_order(pair))
    yield AboutPassage("how" if passages else "none")
