"""One language for mail, the page's command box and the API. Names outside `__all__` are internal."""

from games.orders.dates import read_date
from games.orders.kinds import Order
from games.orders.parser import parse
from games.orders.reading import Reading, Vocabulary
from games.orders.spelling import spell

__all__ = ["Order", "Reading", "Vocabulary", "parse", "read_date", "spell"]
