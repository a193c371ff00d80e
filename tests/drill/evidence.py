"""What the players sent and received, and what the database holds, as plain values."""

import json
import re
from collections import Counter
from dataclasses import dataclass

from games import store
from games.messages.gameplay import DefaultShown
from games.messages.rounds import MissedTheRound
from games.models import ChatMessage, Event, Game, Inbound, Mail, Player
from games.play.record import record_of


@dataclass
class Evidence:
    replies: list
    visits: list  # the notes that the web server took
    deliveries: list
    deadlines_passed: int
    far_deadlines: list
    stalls: list
    records: dict  # by game
    seats: dict  # by game: suspect -> address
    planned: set  # the game and number of each event that a plan played
    running: list
    inbound: list
    mails: list
    notes: Counter
    timed_out: list


def gather(post, visitors, faults):
    rows, seats = list(Game.objects.all()), {}
    for game, suspect, address in Player.objects.values_list("game", "seat__suspect", "address__email"):
        seats.setdefault(game, {})[suspect] = address
    inbound = list(Inbound.objects.values("raw", "sender", "state", "outcome", "received"))
    for each in inbound:
        each["message_id"] = re.search(rb"^Message-ID: (\S+)", bytes(each.pop("raw")), re.M)[1].decode()
    mails = Mail.objects.values("message_id", "address__email", "kind", "as_of", "state", "prompted")
    return Evidence(
        replies=post.replies,
        visits=visitors.taken,
        deliveries=list(faults.cluster.mail.deliveries),
        deadlines_passed=faults.deadlines_passed,
        far_deadlines=faults.far_deadlines,
        stalls=faults.stalls,
        records={row.id: json.dumps(record_of(store.load(row), row.id, store.roster(row).names)) for row in rows},
        seats=seats,
        planned=set(Event.objects.filter(cause="plan").values_list("game", "n")),
        running=[row.id for row in rows if row.status != Game.Status.ENDED],
        inbound=inbound,
        mails=list(mails),
        notes=Counter(ChatMessage.objects.filter(channel=ChatMessage.Channel.NOTE).values_list("text", flat=True)),
        timed_out=[
            *Event.objects.filter(cause="clock").values_list("game", flat=True).distinct(),
            # In rounds a stand-in also finishes turns for people who did answer.
            *Event.objects.filter(cause="stand_in", game__released=0).values_list("game", flat=True).distinct(),
            *Mail.objects.filter(facts__icontains=MissedTheRound.__name__).values_list("game", flat=True),
            *Mail.objects.filter(facts__icontains=DefaultShown.__name__).values_list("game", flat=True),
        ],
    )
