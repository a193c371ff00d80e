"""How long and how heavy the mail of a four-seat game is: `python -m tests.bench.mail [--games N] [--keep FOLDER]`.

The players tick off the cards that they see, send no plans and never talk. One of them accuses wrongly.
"""

import argparse
import os
import sys
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles
from unittest import mock

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core import mail as django_mail  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.test.utils import setup_test_environment  # noqa: E402

from games.play.simulate import seed_for  # noqa: E402
from games.rules.options import Options  # noqa: E402
from games.services.gameplay import deal  # noqa: E402
from tests.helpers import NAMES, Party, person, work  # noqa: E402

GAMES = 5
WRONG_AFTER, RIGHT_AFTER = 15, 90  # replies
MEDIAN_WORDS, P90_WORDS, MEAN_KB = 130, 220, 25


def reply_of(game, view, luck, replies):
    if view.owed and (not view.step or luck.random() < 0.7):
        return f"show {luck.choice(view.showable(view.owed[0]))} to {view.owed[0].to}"
    suspects, weapons, rooms = ([c for c in deck if c not in view.cleared] for deck in view.edition.decks.values())
    guess = luck.choice(suspects), luck.choice(weapons), luck.choice(rooms)
    accusation = "accuse {} with the {} in the {}, confirm"
    if len(suspects + weapons + rooms) == 3 or replies >= RIGHT_AFTER:
        return accusation.format(*game.deal.envelope)
    if replies >= WRONG_AFTER and not view.table.out and guess != game.deal.envelope:
        return accusation.format(*guess)

    def suggestion(room):
        return f"suggest {guess[0]} with the {guess[1]}" + ", accuse if nobody disproves" * (room in rooms)

    wanted = rooms if len(rooms) > 1 else view.edition.rooms
    if view.step == "suggest":
        return suggestion(view.place)
    for way, room in (("stay", view.may_stay and view.place), ("passage", view.passage)):
        if room and (room in wanted or view.boxed_in):
            return f"{way}, {suggestion(room)}"
    if view.step == "close" or view.boxed_in:
        return "done"
    if view.must_roll:
        return "roll"
    distances = view.edition.board.distances  # which leaves out the room that it starts from
    place = min(sorted(view.reach), key=lambda at: (min(distances(at).get(room, 0) for room in wanted), luck.random()))
    return f"go to {place}" + (f", {suggestion(place)}" if place in view.edition.rooms and luck.random() < 0.7 else "")


def mail_of_a_game(number):
    luck, sent_before = Random(number), len(django_mail.outbox)
    entrants = [person(name, address=f"{name.lower()}@table{number}.example") for name in NAMES[:4]]
    with mock.patch("secrets.token_hex", return_value=seed_for(1, number)):
        party = Party(deal.start(entrants, Options(), title="Sunday game").id)
    work()
    for replies in range(RIGHT_AFTER * 2):
        if (game := party.game).table.over:
            return django_mail.outbox[sent_before:]
        views = {detective: game.view(detective.suspect) for detective in party.detectives}
        detective = luck.choice([detective for detective, view in views.items() if view.step or view.owed])
        answer = detective.reply(typed := reply_of(game, views[detective], luck, replies))
        assert party.game.n > game.n, f"{typed!r} was answered: {answer}"
    raise AssertionError("the game does not end")


def main(games=GAMES, keep=None):
    setup_test_environment()
    call_command("migrate", verbosity=0)
    mails = [mail for number in range(games) for mail in mail_of_a_game(number)]
    raws = [mail.message().as_bytes(linesep="\r\n") for mail in mails]
    for at, raw in enumerate(raws if keep else ()):
        Path(keep, f"{at:03}.eml").write_bytes(raw)
    words = [len(mail.body.split()) for mail in mails]
    rows = (
        ("words in the text part, median", median(words), MEDIAN_WORDS),
        ("words in the text part, 90th percentile", quantiles(words, n=10)[-1], P90_WORDS),
        ("KB on the wire, mean", mean(map(len, raws)) / 1000, MEAN_KB),
    )
    print(f"{len(mails)} mails of {games} games")
    for what, figure, most in rows:
        print(f"  {what}: {figure:.1f} (at most {most}){'  MISSED' * (figure > most)}")
    return all(figure <= most for _, figure, most in rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--keep", metavar="FOLDER", help="write every mail there")
    sys.exit(not main(**vars(parser.parse_args())))
