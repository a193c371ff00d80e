"""A sample dispute for a newcomer, played by mail through the real path and left for them to settle."""

from email.message import EmailMessage
from email.utils import make_msgid

from django.conf import settings
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.inbound.handle import handle_in_order
from games.inbound.receive import receive
from games.models import Game, Mail
from games.models.moderation import Dispute
from games.rules.options import Options
from games.rules.setup import Setup
from games.services.accounts.people import address_for
from games.services.gameplay import deal
from games.services.gameplay.transaction import locked_game
from games.services.moderation import disputes, local_login, moderators
from games.services.notifications.mail import delivery
from games.web.local import has_post_office

TITLE = "Sample dispute"
PEOPLE = ("Sam", "Tess", "Uma")
# Sam stands at the door, so any roll leads in. Tess is asked about three cards that she does not hold.
SETUP = Setup(hands={"white": ("rope",), "scarlet": ("plum", "library")}, tokens={"scarlet": "Q17"})
REPLIES = (
    ("Sam", "library, suggest plum with the rope\n\nsay Good luck, everyone!"),
    ("Uma", "show rope"),
    ("Tess", "say Watch and learn, Sam."),
)
COMPLAINT = "Tess passed on my suggestion, but I am sure that she has one of those cards. Can you check?"


@require_POST
def open_sample(request: HttpRequest) -> HttpResponse:
    if not has_post_office(request):
        raise Http404
    if not request.user.has_perm("games.view_dispute"):
        login(request, local_login.local_user(moderators.GUEST), local_login.BACKEND)
    waiting = Dispute.objects.filter(status__in=Dispute.UNSETTLED, game__title=TITLE, game__status=Game.Status.RUNNING)
    return redirect("admin:games_dispute_change", (waiting.first() or _play_sample()).id)


def _play_sample() -> Dispute:
    people = [deal.Entrant(name, address_for(f"{name.lower()}.sample@example.com", name)) for name in PEOPLE]
    game = deal.start(people, Options(), SETUP, TITLE)
    for name, typed in REPLIES:
        _reply(game, name, typed)
    with locked_game(game.id) as locked:
        player = next(player for player in locked.roster.players if player.name == PEOPLE[0])
        suggestion = locked.live.game.view(None).inquiries[0].n
        return disputes.open_dispute(locked, player, COMPLAINT, suggestion, limited=False)[0]


def _reply(game: Game, name: str, typed: str) -> None:
    """Workers may get to a mail first, and then these calls find nothing to do."""
    for queued in game.mails.filter(state=Mail.State.QUEUED, attempts=0).order_by("id"):
        delivery.deliver(queued.id, 0)
    answered = game.mails.filter(player__name=name).latest("id")
    reply = EmailMessage()
    reply["From"], reply["Message-ID"] = str(answered.address), make_msgid(domain="example.com")
    reply["To"] = to = settings.CLUE_ADDRESS.replace("@", f"+{answered.reply_key}@")
    reply.set_content(typed)
    if inbound := receive(reply.as_bytes(), str(answered.address), to):
        handle_in_order(inbound.id)
