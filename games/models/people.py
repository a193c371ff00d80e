from datetime import date

from django.db import models
from django.utils import timezone

NAME_LENGTH = 40
LANGUAGE_LENGTH = 12  # of a folder's name in games/languages


class Person(models.Model):
    """Someone who gets mail. Not the auth user, so no mailed link opens the admin."""

    class MailAmount(models.TextChoices):
        LESS = "less"  # no receipts for orders that did just what was asked
        USUAL = "usual"
        FULL = "full"  # the notebook and the board in every mail

    name = models.CharField(max_length=NAME_LENGTH)
    chose_name = models.BooleanField(default=False)  # if so, they join by it, whatever a host has called them
    time_zone = models.CharField(max_length=64, blank=True, help_text="If empty, the host's.")
    language = models.CharField(max_length=LANGUAGE_LENGTH, blank=True, help_text="If empty, that of each game.")
    quiet_start = models.PositiveSmallIntegerField(default=22 * 60, help_text="Minutes after midnight.")
    quiet_end = models.PositiveSmallIntegerField(default=8 * 60)
    mail_amount = models.CharField(max_length=8, choices=MailAmount, default=MailAmount.USUAL)  # for new seats
    holiday_first = models.DateField(null=True, blank=True)  # null for one that began as it was booked
    holiday_back = models.DateField(null=True, blank=True)  # the day of the return
    holiday_booked = models.DateTimeField(null=True, blank=True)
    banned = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "people"

    def __str__(self) -> str:
        return self.name

    def holiday_ends_after(self, day: date) -> bool:
        return self.holiday_back is not None and day < self.holiday_back

    def on_holiday(self, day: date) -> bool:
        return self.holiday_ends_after(day) and (self.holiday_first or day) <= day


class Address(models.Model):
    class Standing(models.TextChoices):
        GOOD = "good"
        BOUNCING = "bouncing"
        COMPLAINED = "complained"

    person = models.ForeignKey(Person, models.CASCADE, related_name="addresses")
    email = models.EmailField(unique=True)  # in lower case
    standing = models.CharField(max_length=12, choices=Standing, default=Standing.GOOD)
    failing_since = models.DateTimeField(null=True, blank=True)
    endings = models.JSONField(default=dict, editable=False)  # digests, by which its owner's signature is learnt

    class Meta:
        verbose_name_plural = "addresses"

    def __str__(self) -> str:
        return self.email

    @property
    def speaks(self) -> str:
        """Outside any game: their choice, else the language of the latest that they were invited to."""
        latest = self.guests.order_by("-id").values_list("game__language", flat=True)
        return self.person.language or latest.first() or "en"


class Alias(models.Model):
    """An address that a person replies from. Nothing is ever sent to it."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="aliases")
    email = models.EmailField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "email"], name="one_alias")]
        verbose_name_plural = "aliases"

    def __str__(self) -> str:
        return self.email
