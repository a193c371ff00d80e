"""The games of one address, and which of them wait for it. Each function is one query, however many there are."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Subquery

from games.messages.notices import Purpose
from games.models import Address, Clock, Game, Hold, Mail, Player


class Place(NamedTuple):
    player: Player
    paused: bool
    due: datetime | None  # when the stand-in steps in

    @property
    def waits(self) -> bool:
        return self.player.seat.asked and self.player.present and not self.paused


def places_of(address: Address) -> list[Place]:
    """In running games. Those that wait come first, and of them the one with the nearest deadline."""
    deadlines = Clock.objects.filter(seat=OuterRef("seat"), binding=True, due_at__isnull=False).order_by("due_at")
    players = (
        address.players.filter(left="", game__status=Game.Status.RUNNING)
        .select_related("game", "seat")
        .annotate(
            paused=Exists(Hold.open_pauses().filter(game=OuterRef("game"))),
            due=Subquery(deadlines.values("due_at")[:1]),
        )
        .order_by(F("due").asc(nulls_last=True), "id")
    )
    return sorted((Place(player, player.paused, player.due) for player in players), key=lambda place: not place.waits)


def next_game(player: Player) -> Player | None:
    """Their seat in the most urgent of the other games that wait."""
    places = places_of(player.address) if player.address else ()
    return next((place.player for place in places if place.waits and place.player.game_id != player.game_id), None)


def mail_to_answer(overview: Mail, player_id: int | None, game_id: str | None = None) -> Mail | None:
    """The mail whose reply address an overview gives for a seat or, with no seat, for a lobby or an offer."""
    earlier = Mail.objects.filter(address=overview.address_id, player=player_id, id__lt=overview.id, revoked=False)
    kinds = [each for each in Purpose if (each.is_play if player_id else each.is_before_the_deal or each.offers_a_seat)]
    which = earlier if player_id else earlier.filter(game=game_id)
    return which.filter(kind__in=kinds).select_related("game", "player", "question").order_by("-id").first()
