from typing import Any

from django.apps import AppConfig, apps
from django.contrib.admin.apps import SimpleAdminConfig
from django.db.models.signals import post_migrate


class ModerationConfig(SimpleAdminConfig):
    """Nothing is discovered: a table is in the admin only if `lists.py` lists it."""

    default_site = "games.admin.site.ModerationSite"

    def ready(self) -> None:
        super().ready()
        post_migrate.connect(_keep_group, sender=apps.get_app_config("games"))


def _keep_group(app_config: AppConfig, using: str, **signal: Any) -> None:
    # Late, because models cannot be imported while the apps load.
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group

    from games.services.moderation.moderators import GROUP, POWERS, permissions

    try:
        signal.get("apps", apps).get_model("auth", "Group")
    except LookupError:  # migrated only part of the way
        return
    create_permissions(app_config, using=using, **signal)
    Group.objects.using(using).get_or_create(name=GROUP)[0].permissions.set(permissions(*POWERS).using(using))
