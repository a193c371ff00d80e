"""For load balancers and monitors."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from math import ceil

from django.conf import settings
from django.db import Error
from django.db.models import Count, Min
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.registry import Collector

from games.models import Inbound, Mail
from games.services.clocks import heartbeat
from games.web.reply_shares import reply_counts

LONGEST_SILENCE = timedelta(minutes=1)
SAMPLE = 1000  # the newest mails, over which latency is given


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        database, swept = True, heartbeat.last(heartbeat.SWEEP)
    except Error:
        database, swept = False, None
    sweep = swept is not None and abs(timezone.now() - swept) < LONGEST_SILENCE
    parts = {"database": database, "broker": _broker_answers(), "sweep": sweep}
    response = JsonResponse(parts, status=200 if all(parts.values()) else 503)
    response._has_been_logged = True  # type: ignore[attr-defined]  # the monitor that asked will say so
    return response


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    """Read from the database at each scrape, so any web process speaks for the whole site."""
    key = settings.CLUE_METRICS_KEY
    if not key or not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {key}"):
        raise Http404
    return HttpResponse(generate_latest(Backlogs()), content_type=CONTENT_TYPE_LATEST)


class Backlogs(Collector):
    def collect(self) -> Iterator[Gauge]:
        now = timezone.now()

        def age(since: datetime | None) -> float:
            return (now - since).total_seconds() if since else 0

        out = Mail.objects.filter(due_at__isnull=False).aggregate(count=Count("id"), since=Min("created"))
        yield Gauge("clue_outbox_mails", "Mail that waits to be sent.", out["count"])
        yield Gauge("clue_outbox_age_seconds", "How long the oldest of it has waited.", age(out["since"]))
        into = Inbound.objects.filter(due_at__isnull=False).aggregate(count=Count("id"), since=Min("received"))
        yield Gauge("clue_inbound_backlog", "Mail that is stored and not yet handled.", into["count"])
        yield Gauge("clue_inbound_age_seconds", "How long the oldest of it has waited.", age(into["since"]))
        yield Gauge("clue_sweep_age_seconds", "Since the last recorded sweep.", age(heartbeat.last(heartbeat.SWEEP)))
        latency = Gauge("clue_reply_to_mail_seconds", "From a reply to a mail that it led to.", labels=["quantile"])
        newest = Mail.objects.order_by("-id").values_list("prompted", "sent")[:SAMPLE]
        waits = sorted((sent - prompted).total_seconds() for prompted, sent in newest if prompted and sent)
        for quantile in (0.5, 0.9, 0.99) if waits else ():
            latency.add_metric([str(quantile)], waits[ceil(quantile * len(waits)) - 1])
        yield latency
        shares = Gauge("clue_reply_share", "What came of the newest replies by mail.", labels=["outcome"])
        counts = reply_counts(Inbound.objects.all())
        for outcome, count in counts.items() if any(counts.values()) else ():
            shares.add_metric([outcome], count / sum(counts.values()))
        yield shares


def _broker_answers() -> bool:
    if not settings.REDIS_URL:
        return bool(settings.CLUE_HAS_BROKER)
    import redis  # late: 7 MB that a site with no Redis need not hold

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1) as broker:
            return bool(broker.ping())
    except redis.RedisError:
        return False


urlpatterns = [path("healthz", healthz, name="healthz"), path("metrics", metrics, name="metrics")]
