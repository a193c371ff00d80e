"""Games to measure with: real ones, played through the services, and copies of them made in SQL."""

from collections import Counter
from dataclasses import dataclass
from email.utils import make_msgid
from random import Random
from unittest import mock

from django.db import connection, transaction
from django.db.models import BigAutoField, Max
from django.utils import timezone

from games import models, store
from games.inbound.handle import handle_in_order
from games.inbound.receive import receive
from games.orders import kinds as o
from games.orders import spell
from games.play.follow import Context, follow
from games.play.live_game import LiveGame, SeatControl
from games.play.simulate import seed_for
from games.rules import Options
from games.rules.actions import Roll
from games.services.accounts.people import address_for
from games.services.gameplay import deal
from games.services.notifications.mail import delivery
from tests.servers.site import NAMES

SEATS = 4
STRIDE = 10**7  # between the ids of a row and of its copy
OF_GAMES = "game_id = ANY(%(games)s)"
ADDRESSES = f"FROM games_address WHERE id IN (SELECT address_id FROM games_player WHERE {OF_GAMES})"
COPIED = {
    models.Person: f"id IN (SELECT person_id {ADDRESSES})",
    models.Address: f"id IN (SELECT id {ADDRESSES})",
    models.Game: "id = ANY(%(games)s)",
    **dict.fromkeys(
        (models.Secret, models.Seat, models.Player, models.Event, models.Clock, models.Mail, models.Inbound), OF_GAMES
    ),
}


@dataclass
class Table:
    """A stored game, and the same game in memory, which tells what to type and what must come of it."""

    id: str
    addresses: dict
    live: LiveGame

    @property
    def n(self):
        return self.live.game.n

    @property
    def asked(self):
        """The address of the player whose turn it is."""
        return self.addresses[self.live.game.table.turn.seat]

    def play(self):
        """The words for one whole turn. Nobody accuses, and a card owed is shown by playing on."""
        game = self.live.game
        seat, edition = game.table.turn.seat, game.table.edition
        orders = self._orders(seat, Random(f"{game.deal.seed} {game.n}"))
        outcome = follow(self.live, seat, orders, Context())
        assert not outcome.snag, outcome.snag
        self.live = outcome.live
        return ", ".join(spell(order, edition) for order in orders)

    def _orders(self, seat, luck):
        view = self.live.game.view(seat)
        edition, board = view.edition, view.edition.board
        suggestion = (o.Suggest(luck.choice(edition.suspects), luck.choice(edition.weapons)), o.Done())
        if view.may_stay or (view.passage and (view.boxed_in or luck.random() < 0.7)):
            return (o.Go((o.STAY if view.may_stay else o.PASSAGE,)), *suggestion)
        if view.boxed_in:
            return (o.Done(),)
        reach = (self.live.must(Roll(seat), "person").game.view(seat) if view.must_roll else view).reach
        if rooms := sorted(place for place in reach if board.is_room(place)):
            return (o.Go((luck.choice(rooms),)), *suggestion)
        others = [room for room in edition.rooms if room != view.place]
        return (o.Go((min(sorted(reach), key=lambda square: min(map(board.distances(square).get, others))),)),)


def start(number, until):
    """A game that has been played by mail up to event `until`. Only the mail that asks something is really sent."""
    people = [deal.Entrant(name, address_for(f"{name}@table{number}.example", name)) for name in NAMES[:SEATS]]
    with mock.patch("secrets.token_hex", return_value=seed_for(0, number)):
        row = deal.start(people, Options())
    addresses = {player.seat.suspect: player.address.email for player in store.roster(row).players}
    table = Table(row.id, addresses, LiveGame(store.load(row), {seat: SeatControl() for seat in addresses}))
    while table.n < until:
        sender = table.asked
        key = row.mails.filter(address__email=sender).latest("id").reply_key
        raw = f"From: {sender}\r\nMessage-ID: {make_msgid(domain='client.example')}\r\n\r\n{table.play()}\r\n"
        handle_in_order(receive(raw.encode(), sender, f"clue+{key}@game.example").id)
    assert store.load(row).n == table.n, "the stored game went another way"
    asking = row.mails.filter(player__seat__asked=True).values("player").annotate(last=Max("id"))
    lasts = [mail["last"] for mail in asking]
    row.mails.exclude(id__in=lasts).update(state=models.Mail.State.SENT, sent=timezone.now(), due_at=None)
    for mail_id in lasts:
        delivery.deliver(mail_id, 0)
    return table


def fill(originals, total):
    """Copy these games, with all their rows, until about so many are stored."""
    copies = (total - models.Game.objects.count()) // len(originals)
    first = models.Event.objects.latest("id").id // STRIDE + 1
    values = {"games": [table.id for table in originals], "first": first, "last": first + copies - 1}
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # checking each foreign key takes minutes
        for model, which in COPIED.items():
            name, fields = model._meta.db_table, model._meta.concrete_fields
            columns, copied = ", ".join(f'"{field.column}"' for field in fields), ", ".join(map(_copy_of, fields))
            source = f"generate_series(%(first)s::bigint, %(last)s) k, (SELECT * FROM {name} WHERE {which}) original"
            cursor.execute(f"INSERT INTO {name} ({columns}) SELECT {copied} FROM {source} ORDER BY k", values)
            if isinstance(model._meta.pk, BigAutoField):
                cursor.execute(f"SELECT setval(pg_get_serial_sequence('{name}', 'id'), max(id)) FROM {name}")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # now, and not in the middle of a measurement
        cursor.execute("CHECKPOINT")


def _copy_of(field):
    column, target = f'original."{field.column}"', field.target_field if field.is_relation else field
    if target.model not in COPIED or not target.unique:
        return column
    if isinstance(target, BigAutoField):
        return f"{column} + k * {STRIDE}"
    if target.name == "email":
        return f"k || {column}"
    return f"left(md5({column} || k), {min(target.max_length, 32)})"


def storage():
    """Rows, and bytes on disk with indexes and dead rows, of the tables that grow with play."""
    found = Counter()
    for model in (models.Event, models.Mail, models.Inbound):
        with connection.cursor() as cursor:
            (size,) = cursor.execute("SELECT pg_total_relation_size(%s)", [model._meta.db_table]).fetchone()
        found.update(
            {f"{model.__name__.lower()} rows": model.objects.count(), f"{model.__name__.lower()} KB": size / 1000}
        )
    return found


def census():
    counted = (models.Game.objects.filter(status="running"), models.Event.objects, models.Mail.objects)
    return "{:,} running games, {:,} events, {:,} mails".format(*(rows.count() for rows in counted))
