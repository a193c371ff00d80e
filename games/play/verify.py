"""Check a game against its seed and its hands. No fault's wording names a card."""

from collections.abc import Iterator

from games.rules import chance
from games.rules import events as e
from games.rules.deal import Deal, deal
from games.rules.movement import movement_of
from games.rules.state import Game


def faults(game: Game, fingerprint: str) -> list[str]:
    """Empty if the seed is the published one, the deal and dice follow from it, and every answer was truthful."""
    seed, table = game.deal.seed, game.table
    if len(seed) != 64:
        return ["The record has no seed."]
    found = []
    if chance.fingerprint(seed) != fingerprint.strip().lower():
        found.append("The seed does not match the published fingerprint.")
    if _cards(game, deal(table.edition, table.options, table.seats, seed, game.deal.setup)) != _cards(game, game.deal):
        found.append("The deal does not follow from the seed.")
    return [*found, *_dice_faults(game), *_answer_faults(game)]


def _cards(game: Game, dealt: Deal) -> object:
    in_order = game.table.edition.in_order
    hands = {holder: in_order(hand) for holder, hand in dealt.hands.items()}
    return dealt.envelope, hands, in_order(dealt.face_up), dealt.tokens, dealt.weapons


def _dice_faults(game: Game) -> Iterator[str]:
    beginnings: list[int] = []
    for event in game.events:
        match event:
            case e.TurnBegan():
                beginnings.append(event.n)
            case e.Rewound():
                beginnings = [n for n in beginnings if n <= event.to]
            case e.Rolled() if event.dice != game.deal.dice(len(beginnings), movement_of(game.table.options).dice):
                yield f"The roll of turn {len(beginnings)} does not follow from the seed."


def _answer_faults(game: Game) -> Iterator[str]:
    hands = game.deal.hands
    asked: dict[int, set[str]] = {}
    latest: set[str] = set()
    for event in game.events:
        match event:
            case e.Suggested():
                latest = asked[event.n] = set(event.cards)
            case e.Passed() | e.Disproved() if latest.isdisjoint(hands[event.seat]) != isinstance(event, e.Passed):
                yield f"The answer in event {event.n} was not truthful."
            case e.Shown() if event.card not in asked.get(event.suggestion, set()).intersection(hands[event.seat]):
                yield f"The card shown in event {event.n} was not one that could be shown."
            case e.Accused() if event.correct != (event.cards == game.deal.envelope):
                yield f"The accusation in event {event.n} was misjudged."
