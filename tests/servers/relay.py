import asyncio
import email
import email.policy
from collections import defaultdict

from aiosmtpd.controller import Controller

from tests.servers.processes import LOOPBACK, free_port


class Relay:
    """A mail server that keeps what it is given. Set these at any time:

    `answer`: a refusal of each mail, such as "451 Try later"; `refuses`: address -> its refusal at RCPT;
    `delay`: seconds before each answer; `hangs`: no answer until it is set back.
    """

    def __init__(self):
        self.answer, self.refuses, self.delay, self.hangs = None, {}, 0, False
        self.offered = 0  # mails, whatever the answer was
        self.deliveries = []  # (address, mail), repeats included
        self.inboxes = defaultdict(list)  # one mail for each Message-ID, as mail clients show them
        self.port = free_port()
        self.url = f"smtp://{LOOPBACK}:{self.port}"
        self._controller = Controller(self, LOOPBACK, self.port, server_hostname="relay.example", ready_timeout=60)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.lower() in self.refuses:
            return self.refuses[address.lower()]
        envelope.rcpt_tos.append(address.lower())
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.offered += 1
        await asyncio.sleep(self.delay)
        while self.hangs:
            await asyncio.sleep(0.05)
        if self.answer:
            return self.answer
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        for address in envelope.rcpt_tos:
            self.deliveries.append((address, mail))
            if all(mail["Message-ID"] != had["Message-ID"] for had in self.inboxes[address]):
                self.inboxes[address].append(mail)
        return "250 OK"
