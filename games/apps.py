from django.apps import AppConfig
from django.utils import translation

from games.words import i18n


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Clue by Mail"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        i18n.use(translation)
