"""The players. Each acts only on a mail that has reached them, so a mail that is lost leaves its game stuck."""

import itertools
import smtplib
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from email.utils import formatdate
from http.client import HTTPException
from random import Random
from unittest import mock

from games import store
from games.bots import decide
from games.models import Game, Inbound, Mail
from games.orders import kinds as o
from games.orders import spell
from games.orders.turns import orders_of
from games.play.simulate import seed_for
from games.rules.options import choose_options
from games.services.accounts.people import address_for
from games.services.gameplay import deal
from tests.servers.site import NAMES

HOUSE_RULES = ((), ("rounds=on",), ("movement=two_dice",), ("movement=nine_moves",), ("notebook=deduce",))
LONGEST_GAME = 80  # turns


@dataclass
class Reply:
    message_id: str
    sender: str
    to: str
    raw: bytes
    note: str  # unlike any other's, and kept by the game if the reply is played
    echo: bool  # the orders of a turn that is over, sent afresh
    accepted: int = 0  # times
    needs_answer: bool = True  # orders for a round get no receipt


def start_games(count, seed):
    """Of three to five people, some with a bot. Returns the ids."""
    games = []
    for number in range(count):
        names = NAMES[: 3 + number % 3]
        seats = [deal.Entrant(name, address_for(f"{name}@table{number}.example", name)) for name in names]
        seats += [deal.Entrant(bot="easy")] * (number % 4 == 3)
        with mock.patch("secrets.token_hex", return_value=seed_for(seed, number)):
            games.append(deal.start(seats, choose_options(HOUSE_RULES[number % len(HOUSE_RULES)])).id)
    return games


class Post:
    """The players' mail servers, which try until a reply is taken. Some replies go twice, late or both at once."""

    def __init__(self, site, seed, outage):
        self.site, self.luck, self.outage = site, Random(f"post {seed}"), outage
        self.replies, self.waiting, self.sending = [], [], []
        self.numbers, self.servers = itertools.count(1), ThreadPoolExecutor(6)

    def write(self, answered, typed, echo=False):
        number = next(self.numbers)
        message_id, note = f"<reply{number}@client.example>", f"this is reply {number}"
        quote = "".join(f"> {line}\n" for line in answered.text.splitlines())
        raw = (
            f"From: {answered.address}\nTo: {answered.reply_to}\nSubject: Re: Clue\nDate: {formatdate()}\n"
            f"Message-ID: {message_id}\nIn-Reply-To: {answered.message_id}\nContent-Type: text/plain; charset=utf-8\n\n"
            f"{typed}\nnote {note}\n\nOn Mon, 4 Jan 2027 at 09:12, Clue by Mail <clue@game.example> wrote:\n{quote}"
        )
        reply = Reply(message_id, answered.address, answered.reply_to, raw.replace("\n", "\r\n").encode(), note, echo)
        self.replies.append(reply)
        late = self.luck.uniform(2, 10)
        (delays,) = self.luck.choices([(0,), (0, 0), (0, late), (late,)], [6, 2, 1, 1])
        self.waiting += [(time.monotonic() + delay, reply) for delay in delays]
        return reply

    def carry(self):
        """Returns whether anything is still on its way."""
        now = 0 if self.outage.is_set() else time.monotonic()
        self.sending += [(self.servers.submit(self._offer, reply), reply) for at, reply in self.waiting if at <= now]
        self.waiting = [(at, reply) for at, reply in self.waiting if at > now]
        for attempt, reply in [pair for pair in self.sending if pair[0].done()]:
            self.sending = [pair for pair in self.sending if pair[0] is not attempt]
            if attempt.result():
                reply.accepted += 1
            else:
                self.waiting.append((time.monotonic() + 2, reply))
        return bool(self.waiting or self.sending)

    def _offer(self, reply):
        try:
            self.site.deliver(reply.sender, reply.to, reply.raw)
        except OSError as fault:
            if isinstance(fault, smtplib.SMTPRecipientsRefused) or getattr(fault, "smtp_code", 0) >= 500:
                raise  # a permanent refusal loses the reply
            return False
        return True


class Players:
    def __init__(self, post, seed, hurry):
        """Once `hurry()` is true, whoever has the turn names the envelope."""
        self.post, self.seed, self.hurry = post, seed, hurry
        self.seen, self.cards_shown = set(), set()
        self.turns = {}  # address: the decision that they last answered, the mail, the orders and the reply

    def read(self, delivery):
        """Safe to call again if the database fails."""
        if delivery.message_id in self.seen:
            return
        key = delivery.reply_to.partition("+")[2].partition("@")[0]
        mail = Mail.objects.select_related("player__seat").get(reply_key=key)
        if mail.player and mail.kind != "to_host":
            game = store.load(store.fetch(mail.game_id), mail.as_of)
            self._answer(delivery, mail, game, self._turned_down(delivery.address, mail))
        self.seen.add(delivery.message_id)

    def _turned_down(self, address, mail):
        """Whether this mail refuses their latest orders for a turn, or asks about them."""
        if address not in self.turns or not (mail.facts.get("refusal") or mail.facts.get("question")):
            return False
        answered = Inbound.objects.filter(game=mail.game_id, received=mail.prompted).values_list("raw", flat=True)
        return any(bytes(raw) == self.turns[address][-1].raw for raw in answered)

    def _answer(self, delivery, mail, game, turned_down):
        view, address = game.view(mail.player.seat.suspect).for_people(), delivery.address
        luck = Random(f"{self.seed} {address} {game.n} {turned_down and mail.id}")
        for debt in view.owed:
            if (address, debt.suggestion) not in self.cards_shown:
                self.cards_shown.add((address, debt.suggestion))
                self.post.write(delivery, spell(o.Show(luck.choice(view.showable(debt)), debt.to), view.edition))
        turn = view.table.turn
        decision, last = (turn.began, view.step, turn.dice), self.turns.get(address)
        in_a_round = view.between_rounds and mail.facts.get("clocks") and not mail.facts.get("plan")
        if not (view.step or in_a_round) or (last and last[0] == decision and not turned_down):
            return
        if turned_down and mail.question and mail.question.code == "must_leave":
            typed = "yes"
        elif self.hurry() or turn.number > LONGEST_GAME:
            typed = "accuse {} with the {} in the {}, confirm".format(*game.deal.envelope)
        else:
            typed = "\n".join(spell(order, view.edition) for order in orders_of(decide("normal", view, luck)))
        if last and last[0][0] != turn.began and last[2] != "yes" and not view.planning and luck.random() < 0.15:
            self.post.write(last[1], last[2], echo=True)
        reply = self.post.write(delivery, typed)
        reply.needs_answer = not in_a_round
        self.turns[address] = decision, delivery, typed, reply


class Visitors(threading.Thread):
    """Players who leave notes through the web server meanwhile, and so contend for their games' locks."""

    def __init__(self, site, games, seed, enough):
        super().__init__(daemon=True)
        self.site, self.luck, self.enough, self.taken = site, Random(f"web {seed}"), enough, []
        self.keys = list(Game.objects.filter(id__in=games).values_list("players__link_key", flat=True))

    def run(self):
        for number in itertools.count(1):
            if self.enough.wait(0.7):
                return
            note = f"this is visit {number}"
            try:
                status, _ = self.site.request("/api/v1/orders", self.luck.choice(self.keys), {"text": f"note {note}"})
            except (OSError, HTTPException):
                continue
            if status == 200:
                self.taken.append(note)
