"""For load balancers and monitors."""

from datetime import timedelta

import redis
from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.services import pulse

LONGEST_SILENCE = timedelta(minutes=1)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        database, swept = True, pulse.last(pulse.SWEEP)
    except Error:
        database, swept = False, None
    sweep = swept is not None and timezone.now() - swept < LONGEST_SILENCE
    parts = {"database": database, "broker": _broker_answers(), "sweep": sweep}
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


def _broker_answers() -> bool:
    if not settings.REDIS_URL:
        return bool(settings.CLUE_HAS_BROKER)
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1) as broker:
            return bool(broker.ping())
    except redis.RedisError:
        return False


urlpatterns = [path("healthz", healthz, name="healthz")]
