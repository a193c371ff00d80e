from typing import Any

from games.management.serving.roles import Role
from games.management.serving.supervisor import Supervisor
from games.management.serving.workers import keep_time


class Command(Role):
    help = "Queue the sweep every second. One is enough; a second does no harm."

    def handle(self, *args: Any, **given: Any) -> None:
        supervisor = Supervisor()
        supervisor.start("clock", lambda: keep_time(supervisor))
        supervisor.wait()
