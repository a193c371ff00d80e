from django.db import models
from django.utils import timezone


class Heartbeat(models.Model):
    """When a recurring job last ran."""

    name = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()

    class Meta:
        db_table = "games_pulse"

    def __str__(self) -> str:
        return self.name


class RateCounter(models.Model):
    """How often something that is limited has been used in its current period."""

    key = models.CharField(primary_key=True, max_length=64)  # a digest of what, and whose
    used = models.PositiveIntegerField(default=0)
    resets = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class SpentTicket(models.Model):
    """A form that has been sent, so that it counts once."""

    key = models.CharField(primary_key=True, max_length=64)  # a digest
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class LocalLogin(models.Model):
    """A link into the admin that `serve` has printed. It works once."""

    key = models.CharField(primary_key=True, max_length=64)  # a digest
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key


class SiteAddress(models.Model):
    """An address that the site has sent mail from."""

    email = models.CharField(primary_key=True, max_length=254)
    replaced = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.email
