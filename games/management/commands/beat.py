from typing import Any

from games.management.serving.crew import Crew
from games.management.serving.roles import Role
from games.management.serving.workers import keep_time


class Command(Role):
    help = "Queue the sweep every second. One is enough; a second does no harm."

    def handle(self, *args: Any, **given: Any) -> None:
        crew = Crew()
        crew.start("clock", lambda: keep_time(crew))
        crew.wait()
