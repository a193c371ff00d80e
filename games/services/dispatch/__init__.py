"""One message from a person, by any way in: who sent it, whether they may, and which handler takes it."""

from importlib import import_module

from games.services.dispatch.links import from_address, from_guest, from_seat
from games.services.dispatch.orders import Answer

__all__ = ["Answer", "from_address", "from_guest", "from_seat"]

# Importing a module registers its handlers.
for _module in (
    "answers.seated",
    "answers.seatless",
    "clubs.orders",
    "dispatch.aliases",
    "dispatch.chat",
    "dispatch.reports",
    "gameplay.absence",
    "gameplay.holidays",
    "gameplay.languages",
    "gameplay.notes",
    "gameplay.preferences",
    "gameplay.talk",
    "gameplay.turns",
    "hosting.orders",
    "lobby.orders",
    "moderation.orders",
    "privacy.orders",
):
    import_module(f"games.services.{_module}")
