"""The site's own settings, with less patience for the mail server, so that a hang and a lost lease take seconds."""

import os

from clue_site.settings import *  # noqa: F403

EMAIL_TIMEOUT = int(os.environ["DRILL_EMAIL_TIMEOUT"])
