"""The best legal move that the names in a reply add up to: a turn, a plan, an accusation, a card to show."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import log

from msgspec.structs import replace

from games.guess.certainty import is_sure
from games.guess.language import ASIDE, DROPPED, MEANS, PLAYED, SECOND_CHOICE, SELF, SHOWN
from games.guess.phrase import Name, Phrase
from games.guess.sentences import MOVES
from games.guess.situation import Guess, Orders, Situation
from games.orders import kinds as o
from games.orders import orders_of
from games.orders.ahead import join_turns, split_turns
from games.orders.tokens import CARDS, PLAYER, ROOM, SQUARE, SUSPECT, WEAPON
from games.rules.cards import KINDS
from games.rules.table import Debt
from games.rules.view import SeatView

BACKING_OUT = ("done", "no", "only_suggest", "cancel")
RIVALS = 3  # names that are tried for each part of a move
# What a reading gains, as a logarithm, by being the kind of thing that is due.
WHOLE_SUGGESTION, ITS_ROOM, CARD_OWED, HALF_A_SUGGESTION = 3.0, 1.5, 2.0, -1.0
CORRECTION, IN_REACH, ONLY_WAY = 2.5, 1.0, 1.5
PLAIN = 3.0  # no name gains more by itself
FAINT = 0.15


@dataclass(frozen=True)
class Choice:
    """Which name does what."""

    shown: Name | None
    suspect: Name | None
    weapon: Name | None
    place: Name | None

    @property
    def played(self) -> list[Name]:
        return [name for name in (self.suspect, self.weapon, self.place) if name]


class Moves:
    def __init__(self, phrases: Sequence[Phrase], situation: Situation, view: SeatView) -> None:
        self.phrases, self.situation, self.view = phrases, situation, view
        self.names = [name for phrase in phrases for name in phrase.names]
        self.earlier = situation.asked if situation.offered_a_move or situation.accusation else None
        if not self.earlier and situation.plan and not view.step:
            self.earlier = orders_of(situation.plan, *situation.later)
        # An amendment is to the first turn, and leaves the others as they are.
        first, *self.later = split_turns(self.earlier or ())
        self.earlier = first or None
        self.choice = self._choose()

    def guess(self, reply: Sequence[Phrase]) -> Guess:
        """`reply` has the phrases that were put to other uses too, any of which may be a reason to ask."""
        shows, turn = self._shows(), self._turn()
        if self.situation.offered_a_move and self.earlier and (shows or turn):
            shows = shows or tuple(order for order in self.earlier if isinstance(order, o.Show))
            turn = turn or tuple(
                order for order in self.earlier if isinstance(order, o.PlayOrder) and not isinstance(order, o.Show)
            )
        amends = len(self.choice.played) < len(KINDS) and turn and not any(isinstance(each, o.Accuse) for each in turn)
        orders = (*shows, *(join_turns((turn, *self.later)) if amends else turn))
        used = [*self.choice.played, *filter(None, [self.choice.shown])]
        return Guess(orders, not accuses(orders) and is_sure(orders, used, reply, self.situation))

    def _chance(self, name: Name, role: str) -> float:
        """The name's own surroundings, weighed with what its whole phrase is for."""
        roles, moving = name.roles, name.phrase.chance(*MOVES)
        if role == ASIDE:
            return roles[ASIDE] + roles[DROPPED] + roles[SECOND_CHOICE] + 0.5 * (1 - moving) + 0.01
        doubt = 0.5 if name.token.guessed else 1.0
        if name.word not in CARDS:
            return doubt * (roles[role] + 0.1 * name.phrase.chance("turn")) * (0.2 + moving) + 0.0001
        other, purposes = (PLAYED, ("show",)) if role == SHOWN else (SHOWN, ("turn", "accuse"))
        own = roles[role] + 0.1 * roles[other] + 0.8 * name.phrase.chance(*purposes) * (1 - roles[DROPPED]) ** 2
        return doubt * own * (0.1 + moving) + 0.001

    def _gain(self, name: Name, role: str) -> float:
        gain = min(log(self._chance(name, role) / self._chance(name, ASIDE)), PLAIN)
        corrects = (
            name.phrase is not self.names[0].phrase and name.phrase.says("correction") and name.roles[DROPPED] < 0.3
        )
        # Of two that are equally likely, the later is meant.
        return gain + CORRECTION * corrects + name.token.start * 1e-4

    def _choose(self) -> Choice:
        showable = {card for debt in self.view.owed for card in self.view.showable(debt)}

        def rivals(role: str, *words: str) -> list[Name | None]:
            names = [n for n in self.names if n.word in words and (role != SHOWN or n.value in showable)]
            names = [n for n in names if n.word in CARDS or n.roles[PLAYED] > (0.3 if n.word in SELF else 0.03)]
            return [None, *sorted(names, key=lambda name: -self._gain(name, role))[:RIVALS]]

        slots = (
            rivals(SHOWN, *CARDS),
            rivals(PLAYED, SUSPECT, PLAYER, *SELF),
            rivals(PLAYED, WEAPON),
            rivals(PLAYED, ROOM, SQUARE),
        )
        choices = (Choice(*names) for names in product(*slots) if not names[0] or names[0] not in names[1:])
        return max(choices, key=self._score)

    def _score(self, choice: Choice) -> float:
        score = sum(self._gain(name, PLAYED) for name in choice.played)
        if choice.shown:
            score += self._gain(choice.shown, SHOWN) + CARD_OWED
        elif self.view.owed and choice.played and not choice.place:
            score -= CARD_OWED
        if not self.view.step:  # the cards that were asked for are seldom a plan as well
            score -= CARD_OWED * sum(name.value in debt.cards for name in choice.played for debt in self.view.owed)
        if choice.suspect and choice.suspect.value == self.view.me:  # people play their part in the third person
            score -= 0.5
        if choice.suspect and choice.weapon:
            score += WHOLE_SUGGESTION
            if choice.place:
                elsewhere = self.earlier or self.view.may_stay or any(name.word in MEANS for name in self.names)
                score += ITS_ROOM + IN_REACH * (choice.place.value in self.view.reach) + ONLY_WAY * (not elsewhere)
        elif choice.played and self.earlier:
            score += 1.0
        elif choice.suspect or choice.weapon or (choice.place and self.view.owed and not choice.shown):
            score += HALF_A_SUGGESTION
        return score

    def _most(self, *purposes: str) -> float:
        return max((phrase.chance(*purposes) for phrase in self.phrases), default=0.0)

    def _says(self, purpose: str) -> bool:
        return self._most(purpose) > 0.5

    def _cued(self, cue: str) -> bool:
        return any(phrase.says(cue) for phrase in self.phrases)

    def _shows(self) -> Orders:
        owed = self.view.owed
        if len(owed) > 1:
            return tuple(o.Show(card, debt.to) for debt in owed if (card := self._card_for(debt)))
        if self.choice.shown:
            return (o.Show(self.choice.shown.value, owed[0].to),)
        return tuple(o.Show(card, debt.to) for debt in owed if (card := self._unnamed_card(debt)))

    def _card_for(self, debt: Debt) -> str | None:
        """With several cards owed, each goes to the player who is named beside it."""
        cards = [n for n in self.names if n.word in CARDS and n not in self.choice.played and n.roles[DROPPED] < 0.5]
        people = [name for name in self.names if name.word == PLAYER]
        if cards and len(cards) == len(people):
            cards = [card for card, person in zip(cards, people, strict=True) if person.value == debt.to]
        fitting = [name.value for name in cards if name.value in self.view.showable(debt)]
        return fitting[0] if fitting else None if cards or people else self._unnamed_card(debt)

    def _unnamed_card(self, debt: Debt) -> str | None:
        view, cards = self.view, self.view.showable(debt)
        left = [card for card in cards if not any(n.value == card and n.roles[DROPPED] > 0.4 for n in self.names)]
        agrees = self._most("show", "you_pick", "yes")
        if not left or agrees < (FAINT if len(cards) == 1 and not self.choice.played else 0.4):
            return None
        left = [card for card in left if self._cued(view.edition.kinds[card])] or left  # "the weapon"
        if self._cued("again"):
            named = {seat for phrase in self.phrases for seat in phrase.seats}
            left = [card for card in left if named.intersection(view.shown.get(card, ()))] or left
        return view.default_card(debt) if view.default_card(debt) in left else left[0]

    def _ways(self) -> tuple[str, ...]:
        view, place = self.view, self.choice.place
        means = [name for name in self.names if name.word in MEANS and self._gain(name, PLAYED) > -2]
        possible = {
            o.PASSAGE: view.place in view.edition.board.passages,
            o.STAY: view.place in view.edition.rooms,
            o.ROLL: not place and not self.choice.weapon,
        }
        means = sorted(
            (n for n in means if possible[n.word]), key=lambda n: 2 * (n.word == o.ROLL) - self._gain(n, PLAYED)
        )
        if means and (not place or (place.value == view.place and self._gain(means[0], PLAYED) > 0)):
            return (means[0].word,)
        if not place:
            return ()
        others = [
            n for n in self.names if n.word == ROOM and n is not self.choice.shown and n.roles[SECOND_CHOICE] > 0.4
        ]
        if place in others:  # both were taken for second choices, or the first for no choice at all
            others = [n for n in place.phrase.names if n.word == ROOM and n.roles[DROPPED] < 0.5]
            return tuple(dict.fromkeys(name.value for name in others)) or (place.value,)
        return tuple(dict.fromkeys(name.value for name in (place, *others)))

    def _turn(self) -> Orders:
        view, choice, ways = self.view, self.choice, self._ways()
        if view.me in view.table.out:
            return ()
        suspect = (view.me if choice.suspect.word in SELF else choice.suspect.value) if choice.suspect else None
        weapon = choice.weapon.value if choice.weapon else None
        room = ways[0] if ways and ways[0] in view.edition.rooms else None
        repeats = (suspect, weapon, room) == view.table.turn.suggestion and not self._cued("negation")
        ending = (self._says("done") and not repeats) or self._says("only_suggest")
        if accusation := None if ending else self._accusation(suspect, weapon, room):
            return (
                (accusation, o.Confirm())
                if all((accusation.suspect, accusation.weapon, accusation.room))
                else (accusation,)
            )
        if not (suspect or weapon or ways or (self.earlier and self._says("accuse_if"))):
            return self._without_names()
        if self.earlier and not self._cued("only_move"):
            before = next((order for order in self.earlier if isinstance(order, o.Suggest | o.Accuse)), o.Suggest())
            suspect, weapon = suspect or before.suspect, weapon or before.weapon
            went = (order.ways for order in self.earlier if isinstance(order, o.Go))
            ways = ways or next(went, (before.room,) if before.room else ())
        elif self._cued("again") and (last := [i.cards for i in view.inquiries if i.seat == view.me]):
            suspect, weapon = (suspect or last[-1][0], weapon or last[-1][1]) if suspect or weapon else (None, None)
        if view.step == "suggest" and room in (None, view.place):
            ways = ()
        elif not ways and view.may_stay:
            ways = (o.STAY,)
        elif not ways and view.passage:
            ways = (o.PASSAGE,)  # the one room that need not be named
        turn: list[o.Order] = [o.Done()] * (view.step == "close" or (view.step == "suggest" and bool(ways)))
        turn += [o.Go(ways)] * bool(ways)
        turn += [o.Suggest(suspect, weapon)] * bool(suspect or weapon)
        return (*turn, *[o.AccuseIfUndisproved()] * bool(weapon and self._says("accuse_if")))

    def _accusation(self, suspect: str | None, weapon: str | None, room: str | None) -> o.Accuse | None:
        view, turn = self.view, self.view.table.turn
        stood = turn.suggestion if view.step == "close" and not turn.disprover else None
        known = self.situation.accusation or o.Accuse(*stood or ())
        accusation = o.Accuse(suspect or known.suspect, weapon or known.weapon, room or known.room)
        named = bool(suspect or weapon or room)
        if known.room and accusation == known:
            meant = named or self._most("accuse", "yes", "accuse_if") > max(FAINT, self._most(*BACKING_OUT))
        elif self.situation.accusation:
            meant = not self._cued("ordering")
        else:
            meant = False
        meant |= any(p.chance("accuse") > (0.3 if p.says("accusing") else 0.7) for p in self.phrases) and (
            named or self._cued("accusing")
        )
        if not accusation.room and view.step in ("suggest", "close") and view.place in view.edition.rooms:
            accusation = replace(accusation, room=view.place)
        return accusation if meant else None

    def _without_names(self) -> Orders:
        view, asked = self.view, self.situation.accusation
        if self.situation.offered and self._says("no"):
            return ()
        if view.step in ("suggest", "close") and self._most(*BACKING_OUT) > (FAINT if view.step == "close" else 0.5):
            return (o.Done(),)
        if asked and self._most(*BACKING_OUT) > FAINT:
            return (o.Suggest(asked.suspect, asked.weapon, asked.room),)
        return ()


def accuses(orders: Orders) -> bool:
    return any(isinstance(order, o.Accuse | o.AccuseIfUndisproved) for order in orders)
