"""The loop around the rules: orders, plans, default cards and bots. Names outside `__all__` are internal."""

from games.play.record import read_record, record_of
from games.play.simulate import play_out

__all__ = ["play_out", "read_record", "record_of"]
