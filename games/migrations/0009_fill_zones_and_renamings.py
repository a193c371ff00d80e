from typing import Any

from django.db import migrations, models


def note_time_zones(apps: Any, schema_editor: Any) -> None:
    """Games used to follow their host's, wherever it went."""
    zone = apps.get_model("games", "Person").objects.filter(addresses=models.OuterRef("host")).values("time_zone")
    apps.get_model("games", "Game").objects.exclude(started=None).exclude(host=None).update(
        time_zone=models.Subquery(zone)
    )


def type_renamings(apps: Any, schema_editor: Any) -> None:
    """Release 1.0.0 kept a player's earlier names only in this sentence, and erasure has to know them."""
    notices = apps.get_model("games", "ChatMessage").objects.filter(channel="notice", text__contains=" now goes by ")
    for game_id in notices.values_list("game", flat=True).distinct():
        called = dict(apps.get_model("games", "Player").objects.filter(game=game_id).values_list("id", "name"))
        for notice in notices.filter(game=game_id).order_by("-id"):
            for player, after in called.items():
                if notice.text.endswith(ending := f" now goes by {after}."):
                    called[player] = before = notice.text.removesuffix(ending)
                    notice.notice = {"kind": "Renamed", "player": f"player:{player}", "before": before, "after": after}
                    notice.save(update_fields=["notice"])
                    break


class Migration(migrations.Migration):
    dependencies = [("games", "0008_lobby_seat_hours_and_erasure")]

    operations = [
        migrations.RunPython(note_time_zones, migrations.RunPython.noop),
        migrations.RunPython(type_renamings, migrations.RunPython.noop),
    ]
