"""Random orders, time, mail faults and remedies: no game sticks, and nothing private reaches another inbox."""

import re
from contextlib import suppress
from random import Random

import pytest
from django.core import mail as django_mail

from games.models import Inbound, Mail, Player
from games.models.lobby import Handover
from games.play.verify import faults
from games.rules.chance import fingerprint
from games.services.dispatch import from_seat, reports
from games.services.gameplay.deal import Entrant
from games.services.gameplay.handlers import Origin
from games.services.moderation.remedies import conduct, contact, decisions, pace
from games.services.moderation.remedies.rewind import Rewind
from games.services.notifications.mail import bounces, delivery
from games.services.privacy.unsubscribe import unsubscribe
from games.services.refused import Refused
from tests.admin.moderators import moderator
from tests.helpers import SEED, Inbox, pass_time, person, start_party, text_of, work
from tests.journeys.players import words_for

SEEDS, STEPS = 3, 30
ORDERS = (
    *("away", "away until 20 january", "back", "unsubscribe", "resign", "erase me", "new link", "dispute it is unfair"),
    *("pause", "resume", "nudge", "extend", "auto on", "auto off", "manual on", "cancel", "roll", "peek", "yes", "no"),
    *("study, plum with the rope", "kitchen, done", "accuse white with the rope in the hall, confirm"),
    *("change my address to {new}", "replace {seat} with {new}", "mend {seat} {new}"),
    *("note {secret}", "whisper {secret}"),
)


class History:
    def __init__(self, seed, clock, mail_server):
        self.luck, self.clock, self.server, self.mo = Random(seed), clock, mail_server, moderator()
        partners = [person("Ann", "scarlet"), person("Ben", "mustard"), person("Zoe", "mustard")]
        others = [person("Cat", "white"), person("Dev", "green", "cat@example.com"), Entrant(bot="easy")]
        options = self.luck.choice([(), ("accuse_after_disproof=true",), ("movement=nine_moves",)])
        self.party = start_party("pace=brisk", *options, entrants=partners + others)
        self.seats_of, self.checked, self.log = {}, 0, []

    def seated(self):
        return list(self.party.row.players.filter(left="").exclude(address=None).order_by("id"))

    def step(self, n):
        acts = (self.play, self.order, self.wait, self.fault, self.remedy, self.take_offer)
        act = self.luck.choices(acts, (4, 8, 2, 3, 3, 2))[0]
        with suppress(Refused):
            act(self.luck.choice(self.seated()), f"new{n}@example.com")
        work()

    def send(self, player, typed):
        self.log.append(f"{player.name}: {typed}")
        inbox = Inbox(player.name, player.address.email)
        ours = set(player.mails.values_list("message_id", flat=True))
        mails = [mail for mail in inbox.mails if mail["Message-ID"] in ours]
        if mails and self.luck.random() < 0.7:
            inbox.reply(typed, self.luck.choice(mails[-2:] + mails[-1:]))
        else:
            from_seat(player, typed, Origin("api"))

    def play(self, player, new):
        game = self.party.game
        views = [(each, game.view(each.seat.suspect)) for each in self.seated()]
        for each, view in [(each, view) for each, view in views if view.step or view.owed][:1]:
            self.send(each, words_for(view, self.luck, "easy"))

    def order(self, player, new):
        typed, seat = self.luck.choice(ORDERS), self.luck.choice(self.party.table.seats)
        if typed.startswith(("pause", "nudge", "extend", "replace", "mend")):
            player = self.seated()[0]
        self.send(player, typed.format(new=new, seat=seat, secret=f"hush{player.seat.suspect} {new}"))
        if typed in ("resign", "erase me"):
            self.send(player, "confirm")

    def wait(self, player, new):
        self.log.append("time passes")
        pass_time(self.clock, hours=self.luck.choice((1, 5, 12)))

    def fault(self, player, new):
        mail, fault = player.mails.last(), self.luck.choice(("down", "down", "bounce", "complaint", "click", "limit"))
        self.log.append(f"{fault} for {player.name}")
        if fault == "down":
            self.server.down = not self.server.down
        elif fault == "bounce":
            bounces.bounced(player.address, mail)
        elif fault == "complaint":
            reports.complained(player.address)
        elif mail:
            (unsubscribe if fault == "click" else delivery.send_again)(mail)

    def remedy(self, player, new):
        choices = (
            *(pace.PauseGame(), pace.ResumeGame(), pace.ResumeGame(), pace.StandInNow(), pace.ExtendDeadline(2)),
            *(conduct.Remove(player.id), contact.Resend(player.id), contact.MendAddress(player.id, new)),
            *(contact.ReplacePlayer(player.seat.suspect, new), Rewind(max(self.party.table.turn.number - 2, 1))),
        )
        self.log.append(repr(remedy := self.luck.choice(choices)))
        decisions.decide(self.mo, self.party.row, remedy, "It is only fair.")

    def take_offer(self, player, new):
        for offer in Handover.objects.filter(state="open"):
            if (inbox := Inbox("New", offer.address.email)).mails:
                self.log.append(f"{inbox.address} accepts")
                inbox.reply("confirm")

    def check_secrets(self):
        for player in self.party.row.players.exclude(address=None):
            self.seats_of.setdefault(player.address.email, set()).add(player.seat.suspect)
        for address in {message.recipients()[0] for message in django_mail.outbox[self.checked :]}:
            for mail in Inbox("", address).mails:
                text, row = text_of(mail), Mail.objects.filter(message_id=mail["Message-ID"]).first()
                linked = Player.objects.filter(link_key__in=re.findall(r"/play/(\w+)/", text))
                seats = {*re.findall(r"hush(\w+)", text), *(player.seat.suspect for player in linked)}
                seats |= {row.player.seat.suspect} if row and row.player else set()
                assert seats <= self.seats_of.get(address, set()), self.log
        self.checked = len(django_mail.outbox)

    def check_that_it_goes_on(self):
        row = self.party.row
        assert not Inbound.objects.filter(state="waiting").exists(), self.log
        if row.ended or row.holds.filter(ends=None).exists():
            return
        on_their_way = {clock for mail in row.mails.filter(state="queued") for clock in mail.facts.get("clocks", ())}
        awaited = row.clocks.filter(binding=True)
        assert awaited or (row.asleep_since and row.wake_at), self.log
        for clock in awaited:
            assert clock.id in on_their_way or (clock.due_at and row.wake_at <= clock.due_at), self.log


@pytest.mark.parametrize("seed", range(SEEDS))
def test_whatever_happens_the_game_goes_on_and_keeps_its_secrets(db, clock, mail_server, seed):
    history = History(seed, clock, mail_server)
    for n in range(STEPS):
        history.check_secrets()
        if history.party.row.ended or not history.seated():
            break
        history.step(n)
        history.check_that_it_goes_on()
    mail_server.down = False
    with suppress(Refused):
        decisions.decide(history.mo, history.party.row, pace.ResumeGame(), "On we go.")
    pass_time(clock, hours=6)
    for player in history.seated():
        from_seat(player, "away", Origin("api"))
    pass_time(clock, days=15)
    history.check_secrets()
    assert history.party.row.ended and not Mail.objects.filter(state="queued").exists(), history.log
    assert faults(history.party.game, fingerprint(SEED)) == []
