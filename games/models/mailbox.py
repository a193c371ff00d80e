"""Where the collection of an IMAP mailbox has got to."""

from django.db import models


class Bookmark(models.Model):
    """Every mail in the folder up to `uid` is stored, is not ours, or is in `troubled`."""

    folder = models.CharField(primary_key=True, max_length=64)  # a digest of the server, the user and its name
    validity = models.BigIntegerField()  # UIDs mean nothing once the folder's UIDVALIDITY has changed
    uid = models.BigIntegerField()
    troubled = models.JSONField(default=dict)  # for each UID: how often it failed, and when to try again

    def __str__(self) -> str:
        return f"bookmark at {self.uid}"
