"""Read a stored mail with all that we know: what we sent, and how its writer ends their mails."""

from dataclasses import replace

from games import store
from games.inbound.reading import Received, read_mail
from games.inbound.reading.endings import learn, without_learnt
from games.models import Inbound
from games.orders import Vocabulary, parse
from games.rules.editions import load_edition
from games.services.incoming import signatures


def read_stored(inbound: Inbound, *, learns: bool = False) -> Received:
    mail = inbound.mail
    received = read_mail(inbound.content, inbound.envelope_from, bytes(mail.text_digest) if mail else b"")
    if not (mail and mail.address and received.typed):
        return received

    def is_orders(line: str) -> bool:
        edition = store.edition_of(inbound.game) if inbound.game else load_edition("classic")
        reading = parse(line, Vocabulary(edition, language=mail.speaks))
        return bool(reading.orders or reading.draft)

    typed = without_learnt(received.typed, mail.address.endings, is_orders)
    if learns:
        signatures.remember(mail.address, learn(received.typed, mail.address.endings))
    return replace(received, typed=typed)
