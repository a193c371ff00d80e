"""The statements on the path of a reply. Those of a form and a poll are counted in the tests of the pages."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.inbound.handle import handle_in_order
from games.inbound.receive import receive
from games.models import Mail
from games.services.notifications.mail import delivery
from tests.helpers import start_party


def test_a_reply_is_played_and_its_three_mails_are_sent_in_26_statements(transactional_db, clock, settings):
    settings.CLUE_HTTPS = True  # so that push looks for subscriptions
    party = start_party()
    reply = party.ann.draft("library, suggest plum with the revolver")
    inbound = receive(reply.as_bytes(), party.ann.address, reply["To"])
    with CaptureQueriesContext(connection) as played:
        handle_in_order(inbound.id)
    first, *others = Mail.objects.filter(state="queued").values_list("id", flat=True)
    with CaptureQueriesContext(connection) as sent:
        delivery.deliver(first, 0, *others)
    statements = [query["sql"] for query in (*played, *sent) if not query["sql"].startswith(("BEGIN", "COMMIT"))]
    assert len(others) == 2 and not Mail.objects.filter(state="queued").exists()
    assert len(statements) <= 26, "\n".join(statement[:100] for statement in statements)
