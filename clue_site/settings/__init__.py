"""Settings, from environment variables or a `.env` file. docs/settings.md lists them."""

from clue_site.settings.admin import *  # noqa: F403
from clue_site.settings.base import *  # noqa: F403
from clue_site.settings.logs import *  # noqa: F403
from clue_site.settings.mail import *  # noqa: F403
from clue_site.settings.production import *  # noqa: F403
from clue_site.settings.queues import *  # noqa: F403
from clue_site.settings.storage import *  # noqa: F403
from clue_site.settings.web import *  # noqa: F403
