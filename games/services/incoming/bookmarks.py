"""Where the collection of each IMAP folder has got to."""

from games.models.mailbox import Bookmark


def move(mark: Bookmark, uid: int, troubled: dict[str, list[float]]) -> None:
    values = {"validity": mark.validity, "uid": uid, "troubled": troubled}
    Bookmark.objects.update_or_create(folder=mark.folder, defaults=values)
