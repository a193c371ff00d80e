"""Celery tasks. Each takes ids, and is safe to run twice or not at all: the sweep finds what was missed."""

import gc

from celery import shared_task, signals
from django.db import close_old_connections

from games.inbound import handle, imap
from games.services import sweep as sweeping
from games.services.clubs import new_games
from games.services.gameplay import review
from games.services.notifications import outside
from games.services.notifications.chat import delivery as chat
from games.services.notifications.mail import delivery
from games.services.notifications.push import delivery as pushes
from games.services.privacy import retention


@signals.worker_process_init.connect
def _spare_the_collector(**_: object) -> None:
    """Looking through everything that was imported would stall a turn now and then."""
    gc.freeze()
    gc.set_threshold(20_000)


@signals.task_prerun.connect
def _check_connection(**_: object) -> None:
    """As Django does before each request, so that a worker outlives a restart of the database."""
    close_old_connections()


@shared_task
def sweep() -> None:
    sweeping.sweep()


@shared_task
def handle_mail(inbound_id: int) -> None:
    handle.handle_in_order(inbound_id)


@shared_task
def collect_mail() -> None:
    imap.collect()


@shared_task
def send_mail(mail_id: int, attempts: int, *along: int) -> None:
    delivery.deliver(mail_id, attempts, *along)


@shared_task
def send_push(push_id: int, attempts: int) -> None:
    outside.in_thread(pushes.deliver, push_id, attempts)


@shared_task
def send_chat(feed_id: int, attempts: int) -> None:
    outside.in_thread(chat.deliver, feed_id, attempts)


@shared_task
def wake_game(game_id: str) -> None:
    sweeping.wake_game(game_id)


@shared_task
def play_on(game_id: str) -> None:
    """The bots' turns that did not fit into the transaction which led to them."""
    sweeping.wake_game(game_id)


@shared_task
def start_club_game(club_id: str) -> None:
    new_games.start_next(club_id)


@shared_task
def review_case(game_id: str, attempts: int) -> None:
    review.prepare(game_id, attempts)


@shared_task
def tidy() -> None:
    retention.tidy()
