"""Play until the games end, let the site settle, and judge."""

import pickle
import subprocess
import sys
import time
from collections import Counter

from django.db import InterfaceError, OperationalError, connection

from games.models import Game, Inbound, Mail
from tests.drill.checks import SPOILERS
from tests.drill.evidence import gather
from tests.drill.faults import Faults
from tests.drill.players import Players, Post, Visitors, start_games

STUCK_AFTER = 240  # seconds without a new mail


def drill(cluster, count, seed, short, folder, referee):
    began, faults = time.monotonic(), Faults(cluster, seed, once=short)
    post = Post(cluster.site, seed, faults.outage)
    visitors = Visitors(cluster.site, start_games(count, seed), seed, faults.enough)
    faults.start()
    visitors.start()
    try:
        _play(cluster, faults, post, Players(post, seed, hurry=lambda: short and faults.all_seen.is_set()))
    finally:
        faults.enough.set()
        faults.join()  # it may be about to start a server, which must not outlive the drill
    visitors.join()
    connection.close()
    evidence = gather(post, visitors, faults)
    for game, text in evidence.records.items():
        (folder / f"{game}.json").write_text(text)
    _describe(evidence, faults, time.monotonic() - began)
    passed = all([_judge(check, spoilers, evidence) for check, spoilers in SPOILERS.items()])  # noqa: C419 - all print
    if referee:
        passed &= subprocess.run([sys.executable, referee, folder], check=False).returncode == 0
    print("The drill passed." if passed else f"The drill FAILED. The logs are in {folder}.")
    return passed


def _play(cluster, faults, post, players):
    deliveries, read, progress = cluster.mail.deliveries, 0, time.monotonic()
    while time.monotonic() - progress < STUCK_AFTER:
        if faults.error:
            raise faults.error
        faults.mend()
        try:
            for delivery in deliveries[read : read + 20]:
                progress = progress if delivery.message_id in players.seen else time.monotonic()
                players.read(delivery)
                read += 1
            if not post.carry() and read == len(deliveries) and _all_done():
                if not faults.is_alive():
                    return
                if faults.all_seen.is_set():
                    faults.enough.set()
        except (OperationalError, InterfaceError):
            connection.close()
            post.carry()
        time.sleep(0.1)
    print(f"No new mail has come for {STUCK_AFTER} seconds.")


def _all_done():
    unfinished = Game.objects.exclude(status=Game.Status.ENDED), Inbound.objects.filter(state=Inbound.State.WAITING)
    return not any(rows.exists() for rows in (*unfinished, Mail.objects.filter(state=Mail.State.QUEUED)))


def _describe(evidence, faults, seconds):
    turns = sum(text.count('"turn_began"') for text in evidence.records.values())
    outcomes = Counter(inbound["outcome"] for inbound in evidence.inbound)
    twice = sum(reply.accepted > 1 for reply in evidence.replies)
    mails = len({delivery.message_id for delivery in evidence.deliveries})
    print(f"{len(evidence.records)} games, {turns} turns and {faults.done.total()} faults in {seconds:.0f} seconds.")
    print(
        f"{len(evidence.replies)} replies, {twice} of them twice: {', '.join(f'{n} {o}' for o, n in outcomes.items())}."
    )
    print(f"{mails} mails, and {len(evidence.deliveries) - mails} repeats. {len(evidence.visits)} notes by the web.")
    print(f"{evidence.deadlines_passed} deadlines fell within the outage.")
    if faults.deaths:
        print(f"Started again after exiting by themselves: {', '.join(faults.deaths)}.")


def _judge(check, spoilers, evidence):
    """A check that passes is shown the evidence spoilt in each of its ways, and must object to each."""
    complaints = list(check(evidence))
    for number, spoil in enumerate(() if complaints else spoilers, 1):
        spoilt = pickle.loads(pickle.dumps(evidence))
        spoil(spoilt)
        if not any(check(spoilt)):
            complaints.append(f"the check did not notice spoiler {number}")
    print(f"{'FAILED' if complaints else 'ok    '} {check.__doc__}", *complaints[:10], sep="\n         ", flush=True)
    return not complaints
