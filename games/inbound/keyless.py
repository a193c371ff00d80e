"""Mail that answers none of our mail to a player."""

from games.inbound import game_requests, new_games
from games.inbound.reading import Received
from games.models import Inbound
from games.models.lobby import Lobby
from games.orders.kinds import ClubGame
from games.services.dispatch import club_mail, inbox, keyless, overview_replies, replies
from games.services.lobby.requests import thread_of

MOST_REFERENCES = 20


def handle_keyless(inbound: Inbound, received: Received, reply: inbox.Reply) -> None:
    threads = map(thread_of, received.heading.references[:MOST_REFERENCES])
    lobby = Lobby.objects.filter(thread__in=list(threads)).select_related("game").first()
    request = game_requests.read_request(received, may_be_private=bool(inbound.mail))
    if not (inbound.mail or lobby) and club_mail.take_fresh(inbound, _readings(received), guessing=not request):
        return
    if inbound.mail and request and (inbound.mail.purpose.is_of_a_club or ClubGame in map(type, request.orders)):
        request = None  # a club's game is an order like any other
    if request and (request.orders or not (lobby or inbound.mail)):
        new_games.open_game(inbound, received, request)
    elif inbound.mail and inbound.mail.purpose.is_about_all_games:
        overview_replies.take_reply(inbound, reply)
    elif inbound.mail:
        replies.take_reply(inbound, reply)
    elif lobby:  # a reply to all, on the host's own mail: its subject is not the sender's words
        keyless.send_again(inbound, inbox.Reply(received.typed), lobby.game)
    else:
        keyless.send_again(inbound, reply, None)


def _readings(received: Received) -> list[str]:
    """Orders may stand in the subject or the body, with mere talk in the other."""
    subject = game_requests.own_subject(received.heading)
    return list(dict.fromkeys(filter(None, (f"{subject}\n\n{received.typed}".strip(), subject, received.typed))))
