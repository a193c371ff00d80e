"""For the drill and the benchmarks, which use the product's own code on a running site's database."""

import os

import django

from tests.servers.site import OUR_VARIABLES


def enter(site):
    """Set Django up in this process with the site's settings, but no broker: the site's sweep finds what is due."""
    for name in filter(OUR_VARIABLES.match, [*os.environ]):
        del os.environ[name]
    os.environ.update(site.env, DJANGO_SETTINGS_MODULE="clue_site.settings", REDIS_URL="")
    django.setup()
