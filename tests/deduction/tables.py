"""Games of suggestions alone: the solver has no use for the board."""

from hashlib import sha256
from random import Random

from msgspec.structs import replace

from games.rules import Options, Setup, load_edition, new_game
from games.rules import events as e
from games.rules.cards import parse_edition

CLASSIC = load_edition("classic")


def seed_of(label):
    return sha256(str(label).encode()).hexdigest()


def small_edition(suspects, weapons, rooms):
    """Rooms in a row, above one corridor."""
    marks = "ABCDEFGHIJKLMNOP"[:rooms]
    width = max(rooms, suspects)
    lines = ['title = "Small"', f"board = '''\n{marks:#<{width}}\n{'^' * rooms:.<{width}}\n{'.' * width}\n'''"]
    for at in range(suspects):
        lines.append(f'[[suspects]]\nid = "s{at}"\nname = "S{at}"\ncolour = "#000000"\nstart = "{chr(65 + at)}3"')
    lines += [f'[[weapons]]\nid = "w{at}"\nname = "W{at}"' for at in range(weapons)]
    lines += [f'[[rooms]]\nid = "r{at}"\nname = "R{at}"\nmark = "{mark}"' for at, mark in enumerate(marks)]
    return parse_edition("\n".join(lines))


def then(game, *events):
    return game.after(replace(event, n=game.n + at) for at, event in enumerate(events, 1))


def ask(game, seat, *cards, show=None):
    n, events = game.n + 1, [e.Suggested(seat, cards)]
    for asked in game.table.asked_after(seat):
        if held := [card for card in cards if card in game.deal.hands[asked]]:
            events += [e.Disproved(asked, seat), e.Shown(asked, seat, show or held[0], n), e.Settled(asked, seat)]
            break
        events.append(e.Passed(asked))
    return then(game, *events)


def random_positions(edition, seats, label, suggestions, **options):
    """The game after each of some random suggestions, with a wrong accusation now and then."""
    luck = Random(label)
    game = new_game(edition, Options(**options), edition.suspects[:seats], seed_of(label))
    yield game
    for turn in range(suggestions):
        seat = game.table.seats[turn % seats]
        game = ask(game, seat, *(luck.choice(deck) for deck in edition.decks.values()))
        near_miss = tuple(
            luck.choice((card, card, luck.choice(deck)))
            for card, deck in zip(game.deal.envelope, edition.decks.values(), strict=True)
        )
        if luck.random() < 0.2 and near_miss != game.deal.envelope:
            game = then(game, e.Accused(seat, near_miss, False))
        yield game


def true_places(game):
    places = {card: holder for holder, hand in game.deal.hands.items() for card in hand}
    return places | dict.fromkeys(game.deal.envelope, "envelope") | dict.fromkeys(game.deal.face_up, "face_up")


NAMES = {"scarlet": "Ann", "mustard": "Ben", "white": "Cat", "green": "Dev"}


def sunday_game(**options):
    """Green, the Revolver and the Hall are in the envelope."""
    hands = {
        "scarlet": ("peacock", "rope", "wrench", "kitchen", "study"),
        "mustard": ("mustard", "knife", "ballroom", "library", "dining"),
        "white": ("plum", "pipe", "conservatory", "billiard"),
        "green": ("scarlet", "white", "candlestick", "lounge"),
    }
    face_up = ()
    if options.get("leftovers") == "face_up":
        face_up = ("study", "dining")
        hands = {seat: hand[:4] for seat, hand in hands.items()}
    setup = Setup(envelope=("green", "revolver", "hall"), hands=hands, face_up=face_up)
    return new_game(CLASSIC, Options(**options), NAMES, seed_of("sunday"), setup)
