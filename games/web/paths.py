"""The pages of one game, under a seat's link or the spectators'."""

from dataclasses import dataclass

from django.urls import reverse

from games.web.keys import clean_key

FOR_A_SEAT = {
    "table": "seat", "pulse": "pulse", "story": "story", "accuse": "accuse", "dispute": "dispute", "host": "host",
    "review": "review", "step": "review-step", "record": "review-record",
}  # fmt: skip


@dataclass(frozen=True)
class Paths:
    """In a template: `{{ paths.story }}`."""

    key: str
    watching: bool = False

    def __getitem__(self, page: str) -> str:
        route = FOR_A_SEAT[page]
        if self.watching:
            route = "watch" if page == "table" else f"watch-{route}"
        return reverse(route, args=[clean_key(self.key)])
