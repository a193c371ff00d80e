"""Questions become typed prompts, and the tally becomes one counter for each limit. Old sentences stay as they are."""

from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.db.models import Count, Min
from django.utils import timezone

PERSONAL = {
    "resign": "AskToResign",
    "erase": "AskToErase",
    "alias": "AskAboutAlias",
    "share": "AskToShare",
    "release": "AskToRelease",
    "remedy": "AskAboutRemedy",
}


def type_questions(apps: Any, _: object) -> None:
    for question in apps.get_model("games", "Question").objects.iterator():
        if question.seat_id:
            asked = question.data["question"]
            facts = {"kind": "VerbatimPrompt", "sentence": question.text, "set_aside": question.data.get("rest", [])}
            question.data = facts | {key: asked[key] for key in ("code", "on_yes", "draft") if key in asked}
        else:
            question.data |= {"kind": PERSONAL[question.code]}
        question.save(update_fields=["data"])


def count_tallies(apps: Any, _: object) -> None:
    counter, day = apps.get_model("games", "RateCounter"), timedelta(days=1)
    today = apps.get_model("games", "Tally").objects.filter(at__gt=timezone.now() - day)
    uses = today.values("key").annotate(used=Count("id"), first=Min("at"))
    counter.objects.bulk_create((counter(use["key"], use["used"], use["first"] + day) for use in uses), 500)


def renamed(old: str, new: str) -> migrations.SeparateDatabaseAndState:
    """The table keeps its name."""
    table = migrations.AlterModelTable(old, f"games_{old.lower()}")
    return migrations.SeparateDatabaseAndState(state_operations=[table, migrations.RenameModel(old, new)])


def key() -> "tuple[str, models.CharField[str, str]]":
    return "key", models.CharField(max_length=64, primary_key=True, serialize=False)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        renamed("Pending", "Question"),
        renamed("Message", "ChatMessage"),
        renamed("Letter", "LocalMail"),
        renamed("Pulse", "Heartbeat"),
        migrations.AlterField("question", "text", models.TextField(blank=True)),
        migrations.AlterField("chatmessage", "text", models.TextField(blank=True)),
        migrations.AddField("chatmessage", "notice", models.JSONField(blank=True, null=True)),
        migrations.AlterField("audit", "detail", models.TextField(blank=True, verbose_name="what")),
        migrations.AddField("audit", "facts", models.JSONField(blank=True, null=True)),
        migrations.CreateModel(
            "RateCounter",
            [key(), ("used", models.PositiveIntegerField(default=0)), ("resets", models.DateTimeField(db_index=True))],
        ),
        migrations.CreateModel(
            "SpentTicket", [key(), ("at", models.DateTimeField(db_index=True, default=timezone.now))]
        ),
        migrations.CreateModel("LocalLogin", [key(), ("at", models.DateTimeField(default=timezone.now))]),
        migrations.RunPython(count_tallies),
        migrations.DeleteModel("Tally"),
        migrations.RunPython(type_questions),
    ]
