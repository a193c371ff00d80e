"""How games get their players. `obeying` imports this package, so nothing that it loads may import `obeying`."""

from games.services.lobby.leaving import unsubscribe

__all__ = ["unsubscribe"]
