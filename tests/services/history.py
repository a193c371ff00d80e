"""A game in which anything may happen next: orders, time, mail faults, remedies, rewinds, bans and erasures."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from random import Random

from games.models.lobby import Handover
from games.models.moderation import Dispute
from games.services.dispatch import from_seat, reports
from games.services.gameplay.deal import Entrant
from games.services.gameplay.handlers import Origin
from games.services.moderation import bans, rulings
from games.services.moderation.remedies import conduct, contact, decisions, pace
from games.services.moderation.remedies.rewind import Rewind
from games.services.notifications.mail import bounces, delivery
from games.services.privacy import erasure
from games.services.privacy.unsubscribe import unsubscribe
from games.services.refused import Refused
from tests.admin.moderators import moderator
from tests.helpers import Inbox, pass_time, person, start_party, work
from tests.journeys.players import words_for

GOSSIP = "Ann, Ben, Zoe, Cat and Dev know why."  # own words that name everyone who may be erased
QUOTING = f"dispute {GOSSIP} This is what I wrote:\n\nroll\n\nstudy, plum with the rope"
ASIDES = (  # these neither play nor end an absence
    *("note {secret}", "whisper {secret}", f"say {GOSSIP} {{n}}", QUOTING, "dispute reopen", "status", "new link"),
    *("timezone Tokyo", "quiet 23:00 to 07:00", "erase me"),
)
ABSENCES = ("away", "away until 20 january", "away until 10 february", "unsubscribe", "back")
ORDERS = (
    *("resign", "pause", "resume", "nudge", "extend", "auto on", "auto off", "manual on", "cancel", "roll", "peek"),
    *("yes", "no", "study, plum with the rope", "kitchen, done", "accuse white with the rope in the hall, confirm"),
    *("change my address to {new}", "replace {seat} with {new}", "mend {seat} {new}"),
)
HOSTS = ("pause", "nudge", "extend", "replace", "mend")
WEIGHTS = {
    "play": 9, "order": 7, "aside": 6, "absence": 4, "repeat": 2, "wait": 3, "fault": 3, "remedy": 3, "rewind": 2,
    "rule": 1, "take_offer": 2, "ban": 0.5, "erase": 0.5,
}  # fmt: skip


@dataclass
class Step:
    act: str
    email: str  # of the player whom it was by, or about
    typed: str = ""
    by_link: bool = False


class History:
    def __init__(self, seed, clock, mail_server):
        self.luck, self.clock, self.server, self.mo = Random(seed), clock, mail_server, moderator()
        partners = [person("Ann", "scarlet"), person("Ben", "mustard"), person("Zoe", "mustard")]
        others = [person("Cat", "white"), person("Dev", "green", "cat@example.com"), Entrant(bot="easy")]
        options = self.luck.choice([(), ("accuse_after_disproof=true",), ("movement=nine_moves",)])
        self.party = start_party("pace=brisk", *options, entrants=partners + others)
        self.log, self.last_reply = [], None

    def seated(self):
        return list(self.party.row.players.filter(left="").exclude(address=None).order_by("id"))

    def step(self, act=None):
        player = self.luck.choice(self.seated())
        self.now = Step(act or self.luck.choices([*WEIGHTS], [*WEIGHTS.values()])[0], player.address.email)
        self.log.append(self.now)
        with suppress(Refused):
            getattr(self, self.now.act)(player)
        work()
        return self.now

    @property
    def new(self):
        return f"new{len(self.log)}@example.com"

    def send(self, player, typed):
        seat, n = self.luck.choice(self.party.table.seats), len(self.log)
        typed = typed.format(new=self.new, seat=seat, n=n, secret=f"hush{player.seat.suspect} {n}")
        self.now.email, self.now.typed = player.address.email, typed
        inbox = Inbox(player.name, player.address.email)
        ours = set(player.mails.values_list("message_id", flat=True))
        mails = [mail for mail in inbox.mails if mail["Message-ID"] in ours]
        self.now.by_link = not mails or self.luck.random() > 0.7
        if self.now.by_link:
            from_seat(player, typed, Origin("api"))
        else:
            self.last_reply = inbox, inbox.draft(typed, self.luck.choice(mails[-2:] + mails[-1:]))
            inbox.send(self.last_reply[1])

    def play(self, player):
        game = self.party.game
        views = [(each, game.view(each.seat.suspect)) for each in self.seated()]
        for each, view in [(each, view) for each, view in views if view.step or view.owed][:1]:
            self.send(each, words_for(view, self.luck, "easy"))

    def order(self, player):
        typed = self.luck.choice(ORDERS)
        self.send(self.seated()[0] if typed.startswith(HOSTS) else player, typed)
        if typed == "resign":
            self.send(player, "confirm")

    def aside(self, player):
        absent = [each for each in self.seated() if each.absence]
        self.send(self.luck.choice([player, *absent]), self.luck.choice(ASIDES))

    def absence(self, player):
        self.send(player, self.luck.choice(ABSENCES))

    def repeat(self, player):
        """A mail server delivers the latest reply again."""
        if self.last_reply:
            self.last_reply[0].send(self.last_reply[1])

    def wait(self, player):
        pass_time(self.clock, hours=self.luck.choice((1, 5, 12)))

    def fault(self, player):
        self.now.typed = self.luck.choice(("down", "down", "bounce", "complaint", "click", "limit"))
        mail = player.mails.last()
        if self.now.typed == "down":
            self.server.down = not self.server.down
        elif self.now.typed == "bounce":
            bounces.bounced(player.address, mail)
        elif self.now.typed == "complaint":
            reports.complained(player.address)
        elif mail and self.now.typed == "click":
            unsubscribe(mail)
        elif mail:
            delivery.send_again(mail, "over the daily limit", timedelta(hours=1))

    def remedy(self, player):
        choices = (
            *(pace.PauseGame(), pace.ResumeGame(), pace.ResumeGame(), pace.StandInNow(), pace.ExtendDeadline(2)),
            *(conduct.RemovePlayer(player.id), conduct.Mute(player.id), contact.Resend(player.id)),
            *(contact.MendAddress(player.id, self.new), contact.ReplacePlayer(player.seat.suspect, self.new)),
        )
        self.decide(self.luck.choice(choices))

    def rewind(self, player):
        self.decide(Rewind(max(self.party.table.turn.number - self.luck.choice((0, 0, 1, 2)), 1)))

    def decide(self, remedy):
        """What has passed its preview is not refused."""
        self.now.typed, seal = repr(remedy), decisions.preview(self.mo, self.party.row, remedy).seal
        try:
            decisions.decide(self.mo, self.party.row, remedy, GOSSIP, seal=seal)
        except Refused as refused:
            raise AssertionError(self.log) from refused

    def rule(self, player):
        for dispute in Dispute.objects.filter(status__in=Dispute.UNSETTLED).order_by("id")[:1]:
            rulings.rule(self.mo, dispute, self.luck.random() < 0.5, GOSSIP)

    def take_offer(self, player):
        for offer in Handover.objects.filter(state="open").order_by("id")[:1]:
            if (inbox := Inbox("New", offer.address.email)).mails:
                self.now.email = offer.former.email if offer.former else inbox.address
                inbox.reply("confirm")

    def ban(self, player):
        bans.set_banned(self.mo, player.person, True, GOSSIP)

    def erase(self, player):
        erasure.erase(player.address)
