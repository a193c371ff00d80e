"""People with a mailbox at the provider, who know only what their mail tells them."""

import re

from tests.helpers import Inbox, text_of, words_of
from tests.servers import wait_for
from tests.servers.postfix import mails_in


class Reader(Inbox):
    def __init__(self, name, provider, stack):
        super().__init__(name, f"{name.lower()}@family.example")
        provider.empty(self.address)
        self.provider, self.client = provider, stack.enter_context(provider.imap(self.address))
        self.fetched = []

    @property
    def mails(self):
        self.fetched += mails_in(self.client, len(self.fetched))
        return self.fetched

    def waits_for(self, words):
        try:
            return wait_for(f"{self.name}'s {words!r}", lambda: [m for m in self.mails if words in words_of(m)])[0]
        except AssertionError as failure:
            failure.add_note("\n".join(map(words_of, self.mails[-2:])))
            raise

    def send(self, mail):
        self.provider.send(self.address, mail)

    def answers(self, words, typed):
        self.reply(typed, self.waits_for(words))


def orders_for(mail):
    """Send the example, if the mail waits for something. Accuse when one of each kind is still possible."""
    text = text_of(mail)
    if "Please answer by" not in words_of(mail):
        return ""
    examples = re.findall(r"^(?:For example|To end your turn): (.*?)\.?$", text, re.M)
    left = re.search(r"Still possible: ([^,;.]+); ([^,;.]+); ([^,;.]+)\.", words_of(mail))
    if left and not examples[0].startswith("Show"):
        return "I accuse {} with the {} in the {}, confirm".format(*left.groups())
    return examples[0] + ", confirm" * ("accuse" in examples[0])
