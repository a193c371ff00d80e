"""Clubs to test with. Their games are dealt by chance, since arranged ones do not count."""

from games.models import Club
from games.rules.options import choose_options
from games.services.gameplay import deal
from tests.helpers import NAMES, Inbox, Party, person, work


def dealt(names=NAMES[:3], *options, bots=()):
    row = deal.start([*map(person, names), *(deal.Entrant(bot=level) for level in bots)], choose_options(options))
    work()
    return Party(row.id)


def in_turn(party):
    return next(each for each in party.detectives if each.suspect == party.table.turn.seat)


def latest_of(inbox, game_id):
    """Their last mail of that game."""
    return [mail for mail in inbox.mails if game_id in mail["List-Id"]][-1]


def accuse(party, rightly=True):
    """By whoever has the turn. Returns them."""
    detective, (suspect, weapon, room) = in_turn(party), party.game.deal.envelope
    view, turn = detective.view, party.table.turn.number
    if not rightly:
        suspect = next(each for each in view.edition.suspects if each != suspect)
    detective.reply(f"accuse {suspect} with the {weapon} in the {room}, confirm", latest_of(detective, party.id))
    if not party.table.over and party.table.turn.number == turn:  # it names a card of their own
        detective.reply("confirm")
    return detective


def a_club(names=NAMES[:3], *options):
    """Ann has won one game, kept its table as Sunday club, and everyone has joined."""
    party = dealt(names[:6], *options)
    accuse(party)
    party.ann.reply("keep this table as Sunday club")
    for name in names[6:]:
        party.ann.reply(f"invite {name} <{name.lower()}@example.com> to the club")
    for name in names[1:]:
        Inbox(name).reply("join")
    return party, Club.objects.get()


def running(club):
    return [Party(row.id) for row in club.games.filter(status="running").order_by("title")]


def member(club, inbox):
    return club.members.get(address__email=inbox.address)
