"""How well replies are understood. It counts outcomes, and reads nobody's words."""

from collections import Counter

from django.db.models import QuerySet

from games.models import Inbound

SAMPLE = 1000  # the newest replies
GROUPS = {
    "played": ("accepted",),
    "offered": ("offered",),
    "accepted": ("taken_up",),
    "refused": ("refused", "asked", "stale"),
    "not_understood": ("unread",),
}


def reply_counts(replies: QuerySet[Inbound]) -> dict[str, int]:
    counted = replies.filter(outcome__in=[outcome for outcomes in GROUPS.values() for outcome in outcomes])
    found = Counter(counted.order_by("-id").values_list("outcome", flat=True)[:SAMPLE])
    return {group: sum(found[outcome] for outcome in outcomes) for group, outcomes in GROUPS.items()}
