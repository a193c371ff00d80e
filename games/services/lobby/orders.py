"""The orders and confirmations that this package takes from a seated player."""

from collections.abc import Mapping

from games.services.handling import Confirmation, Handler

HANDLERS: Mapping[str, Handler] = {}
CONFIRMATIONS: Mapping[str, Confirmation] = {}
