"""Clubs to test with. Their games are dealt by chance, since arranged ones do not count."""

from games.models import Club, Event, Game, Player, Seat, Secret
from games.models.review import Review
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


def copy_game(row, times):
    """Row for row, under new ids."""
    tables = {model: list(model.objects.filter(game=row)) for model in (Secret, Review, Seat, Player, Event)}
    suspects = {seat.id: seat.suspect for seat in tables[Seat]}
    players = [(player, suspects[player.seat_id]) for player in tables[Player]]

    def like(original, **changed):
        fields = (f for f in original._meta.concrete_fields if not (f.primary_key or f.unique or f.name in changed))
        return type(original)(**{f.attname: getattr(original, f.attname) for f in fields}, **changed)

    games = Game.objects.bulk_create(like(row) for _ in range(times))
    for model in (Secret, Review, Seat, Event):
        model.objects.bulk_create(like(each, game=game) for game in games for each in tables[model])
    seats = {(seat.game_id, seat.suspect): seat for seat in Seat.objects.filter(game__in=games)}
    Player.objects.bulk_create(
        like(p, game=game, seat=seats[game.id, suspect]) for game in games for p, suspect in players
    )
