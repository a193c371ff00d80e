"""People with a mailbox at the provider, who know only what their mail tells them."""

import re

from tests.helpers import Inbox, text_of, words_of
from tests.servers import wait_for
from tests.servers.postfix import mails_in

KINDS = ("Suspect", "Weapon", "Room")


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
    """Show the card of the example. Ask about what the notebook has left, and accuse when that is one of each."""
    text = re.sub(r"\n +/", " /", text_of(mail))
    if "== A question for you ==" in text:
        return "yes"
    orders = re.findall(r"^Example: (Show .*)", text, re.M)
    if "== Your turn ==" in text:
        left = [re.search(rf"^{kind}.*?: (.*)", text.partition("== Your notebook ==")[2], re.M) for kind in KINDS]
        suspects, weapons, rooms = (found[1].split(" / ") for found in left)
        if len(suspects) == len(weapons) == len(rooms) == 1:
            orders.append(f"I accuse {suspects[0]} with the {weapons[0]} in the {rooms[0]}, confirm")
        else:
            turn = text.partition("== Your turn ==")[2].partition("==")[0]
            listed = " / ".join(re.findall(r"^(?:In reach|Steps to).*?: (.*)", turn, re.M))
            nearest_first = re.findall(r"([A-Z][A-Za-z ]+?) \d", listed)
            room = next((name for name in nearest_first if name in rooms), nearest_first[0])
            orders.append(f"I suggest {suspects[0]} with the {weapons[0]} in the {room}")
    return "\n".join(orders)
