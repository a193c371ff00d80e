"""Proposals and released mail hold messages, a dispute can be reopened, and a ban covers a mailbox."""

import hashlib
from typing import Any

from django.db import migrations, models


def ban_mailboxes(apps: Any, _: object) -> None:
    def mailbox(email: str) -> str:
        local, _, domain = email.partition("@")
        local = local.partition("+")[0]
        is_gmail = domain in ("gmail.com", "googlemail.com")
        return f"{local.replace('.', '')}@gmail.com" if is_gmail else f"{local}@{domain}"

    address, person, ban = (apps.get_model("games", name) for name in ("Address", "Person", "BannedMailbox"))
    banned = {mailbox(each.email) for each in address.objects.filter(person__banned=True)}
    ban.objects.bulk_create(ban(hashlib.sha256(each.encode()).hexdigest()) for each in banned)
    # A ban takes seats away, which a migration cannot do. So whoever plays or hosts is left to a moderator.
    idle = address.objects.exclude(players__game__status="running").filter(hosted=None)
    person.objects.filter(id__in=[a.person_id for a in idle.iterator() if mailbox(a.email) in banned]).update(
        banned=True
    )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_typed_messages"),
    ]

    operations = [
        migrations.CreateModel(
            name="BannedMailbox",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="proposal",
            name="facts",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="statement",
            name="event",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="statement",
            name="understood",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="proposal",
            name="deed",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="statement",
            name="kind",
            field=models.CharField(
                choices=[
                    ("words", "Words"),
                    ("mail", "Mail"),
                    ("question", "Question"),
                    ("ruling", "Ruling"),
                    ("reopened", "Reopened"),
                ],
                default="words",
                max_length=8,
            ),
        ),
        migrations.RunPython(ban_mailboxes),
    ]
