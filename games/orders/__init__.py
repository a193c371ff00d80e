"""One language for mail, the page's command box and the API. Names outside `__all__` are internal."""

from games.orders.dates import read_date
from games.orders.kinds import Order, TurnOrders
from games.orders.parser import parse
from games.orders.reading import Reading, Vocabulary
from games.orders.spelling import spell
from games.orders.turns import orders_of

__all__ = ["Order", "Reading", "TurnOrders", "Vocabulary", "orders_of", "parse", "read_date", "spell"]
