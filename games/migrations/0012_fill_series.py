from typing import Any

from django.db import migrations


def note_series(apps: Any, schema_editor: Any) -> None:
    """A rematch used to know only the game before it."""
    earlier = dict(apps.get_model("games", "Lobby").objects.exclude(rematch_of=None).values_list("game", "rematch_of"))
    for game_id, first in earlier.items():
        while first in earlier:
            first = earlier[first]
        apps.get_model("games", "Game").objects.filter(id=game_id).update(series=first)


class Migration(migrations.Migration):
    dependencies = [("games", "0011_people_clubs_and_channels")]

    operations = [migrations.RunPython(note_series, migrations.RunPython.noop)]
