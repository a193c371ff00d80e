from django.contrib.admin.apps import AdminConfig


class ModerationConfig(AdminConfig):
    pass
