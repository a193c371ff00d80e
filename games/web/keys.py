"""Keys and ids as they come in a URL."""

from games.mailmarks import KEY_ALPHABET
from games.models import Game, Player
from games.wording import speak


def clean_key(key: str) -> str:
    """Keys are read in any letter case. Anything else matches nothing, and never reaches the database."""
    return key.lower() if set(key.lower()) <= set(KEY_ALPHABET) else ""


def number(text: str | None) -> int | None:
    """An id from a URL or a form."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 18 else None


def find_player(link_key: str) -> Player | None:
    """The rest of the page is then in their language."""
    players = Player.objects.select_related("game__secret", "game__host__person", "seat", "address__person")
    player = players.filter(link_key=clean_key(link_key), left="").exclude(game__status=Game.Status.LOBBY).first()
    speak(player.chosen_language if player else None)
    return player
