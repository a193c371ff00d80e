"""After a backup is restored, a game is not where its players' inboxes say it is."""

from datetime import datetime

from django.utils import timezone

from games.messages.restores import GameRestored, WhatARestoreUndoes
from games.models import Game, Player
from games.services import outages
from games.services.clocks import heartbeat
from games.services.gameplay.transaction import locked_game


def tell_players(saved: datetime | None) -> int:
    """Each is told where things stand, and whoever is asked something has a full clock. Returns how many games."""
    heartbeat.beat(heartbeat.SWEEP, timezone.now(), outages.make_up_for)
    running = list(Game.objects.filter(status=Game.Status.RUNNING).values_list("id", flat=True))
    for game_id in running:
        with locked_game(game_id) as locked:
            locked.announce(GameRestored(saved))
            locked.drop_clocks()
            for player in locked.roster.players:
                if player.absence != Player.Absence.UNSUBSCRIBED:
                    update = locked.update_for(player)
                    update.remarks += (GameRestored(saved), WhatARestoreUndoes())
                    update.extras.append("status")
    return len(running)
