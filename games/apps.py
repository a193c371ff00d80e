from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Clue by Mail"
    default_auto_field = "django.db.models.BigAutoField"
