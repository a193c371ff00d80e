"""Random names. Migrations refer to these functions."""

import secrets

from games.mailmarks import KEY_ALPHABET, KEY_LENGTH


def new_key() -> str:
    """130 bits, safe in a link and in an address, and the same in any letter case."""
    bits = secrets.randbits(5 * KEY_LENGTH)
    return "".join(KEY_ALPHABET[bits >> 5 * at & 31] for at in range(KEY_LENGTH))


def new_game_id() -> str:
    return new_key()[:12]
