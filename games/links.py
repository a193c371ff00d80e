"""The paths that mail links to. Mail already sent holds them, so they never change."""

from django.conf import settings


def absolute(path: str) -> str | None:
    """None where the game is played by mail alone."""
    return f"{settings.CLUE_URL}{path}" if settings.CLUE_URL else None


def seat(link_key: str) -> str:
    """The query may fill in the turn form: room, suspect, weapon; or show and to."""
    return f"/play/{link_key}/"


def review(link_key: str) -> str:
    return f"/play/{link_key}/review/"


def unsubscribe(reply_key: str) -> str:
    return f"/unsubscribe/{reply_key}/"


def lobby(link_key: str) -> str:
    return f"/lobby/{link_key}/"


def share(share_key: str) -> str:
    return f"/join/{share_key}/"


def handover(link_key: str) -> str:
    return f"/take-seat/{link_key}/"


def sign_in(link_key: str) -> str:
    return f"/sign-in/{link_key}/"


def watch(watch_key: str) -> str:
    return f"/watch/{watch_key}/"


HOW_TO_PLAY = "/how-to-play/"
