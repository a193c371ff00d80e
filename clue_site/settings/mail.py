"""How mail goes out and comes in."""

from clue_site.settings.base import CLUE_POST_OFFICE, env

EMAIL_TIMEOUT = 20
IMAP_URL: str = env.str("IMAP_URL", "")
CLUE_ESP: str = env.str("CLUE_ESP", "").lower()
if CLUE_POST_OFFICE:
    EMAIL_BACKEND = "games.outbound.post_office.PostOfficeBackend"
elif not CLUE_ESP:
    vars().update(env.email_url("EMAIL_URL"))
