import pytest

from games.inbound import imap
from tests.servers import or_skip
from tests.servers.postfix import MailProvider


@pytest.fixture(scope="session")
def provider():
    with or_skip(MailProvider) as running:
        yield running


@pytest.fixture
def use_mailbox(provider, settings, monkeypatch):
    """Connects this process to one of the provider's mailboxes."""

    def use(address="clue@game.example"):
        given = provider.settings(address)
        monkeypatch.setenv("SSL_CERT_FILE", given.pop("SSL_CERT_FILE"))
        for name, value in given.items():
            setattr(settings, name, value)
        settings.CLUE_POST_OFFICE, settings.EMAIL_BACKEND = False, "games.outbound.transport.SmtpBackend"

    yield use
    imap.hang_up()
