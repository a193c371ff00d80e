"""Whatever happens, in whatever order, the game goes on and keeps its secrets and its promises."""

import re
from contextlib import suppress

import pytest
from django.core import mail as django_mail
from django.utils import timezone

from games.models import Address, ChatMessage, Hold, Inbound, Mail, Person, Player
from games.models.moderation import Audit, Statement
from games.play.verify import faults
from games.rules.chance import fingerprint
from games.services.dispatch import from_seat
from games.services.gameplay.handlers import Origin
from games.services.moderation.remedies import pace
from games.services.notifications.notify import FOR_THE_BANNED
from games.services.refused import Refused
from games.wording import words_for
from tests.friends import traces
from tests.helpers import SEED, Inbox, pass_time, text_of
from tests.services.history import GOSSIP, QUOTING, History

SEEDS, STEPS = 3, 30
CHOSEN = (Player.Absence.AWAY, Player.Absence.UNSUBSCRIBED)


class Before:
    """The state that a step began with."""

    def __init__(self, party):
        row = party.row
        self.n, self.ended, self.paused = party.game.n, row.ended, is_paused(row)
        self.players = {player.id: player for player in row.players.select_related("address__person", "seat")}
        self.people = people()
        self.banned = set(Address.objects.filter(person__banned=True).values_list("id", flat=True))
        self.words = own_words()
        self.last_mail = Mail.objects.latest("id").id

    def mails_since(self):
        return Mail.objects.filter(id__gt=self.last_mail)


def is_paused(row):
    return row.holds.filter(reason__in=Hold.PAUSES, ends=None).exists()


def people():
    return set(Person.objects.values_list("id", "name", "time_zone", "quiet_start", "quiet_end"))


def own_words():
    """Each with the player who wrote it; a moderator's with none."""
    return {
        *(("talk", m.id, m.text, m.player_id) for m in ChatMessage.objects.exclude(player=None)),
        *(("statement", s.id, s.text, None if s.moderator else s.player_id) for s in Statement.objects.all()),
        *(("reason", entry.id, entry.reason, None) for entry in Audit.objects.all()),
    }


def the_game_goes_on(party, before, step):
    row = party.row
    assert not Inbound.objects.filter(state="waiting").exists()
    if row.ended or row.holds.filter(ends=None).exists():
        return
    on_their_way = {clock for mail in row.mails.filter(state="queued") for clock in mail.play.clocks}
    awaited = row.clocks.filter(binding=True)
    assert awaited or (row.asleep_since and row.wake_at)
    for clock in awaited:
        assert clock.id in on_their_way or (clock.due_at and row.wake_at <= clock.due_at)


def only_their_own_wish_ends_an_absence_or_restarts_their_mail(party, before, step):
    for now in party.row.players.filter(left=""):
        was = before.players.get(now.id)
        if not was or was.absence not in CHOSEN:
            continue
        theirs = step.email == was.address.email
        wished = theirs and step.act in ("play", "order", "absence", "take_offer")
        if not wished and not (was.away_until and was.away_until <= timezone.now()):
            assert now.absence in (was.absence, Player.Absence.UNSUBSCRIBED)
        if was.absence == Player.Absence.UNSUBSCRIBED and not (wished or (theirs and step.act == "aside")):
            assert not before.mails_since().filter(player=now).exists()


def a_game_sleeps_until_the_last_promised_return(party, before, step):
    if not before.ended and any(ending.reason == "asleep" for ending in party.events("ended")):
        promised = [p for p in before.players.values() if p.away_until and p.seat.suspect not in party.table.out]
        assert all(player.away_until <= party.row.ended for player in promised)


def erasure_removes_a_person_and_leaves_others_words_alone(party, before, step):
    erased = {player.id: player for player in party.row.players.filter(address=None)}
    assert {words for words in before.words if words[-1] not in erased} <= own_words()
    gone = [was for id, was in before.players.items() if id in erased and was.address]
    assert bool(gone) >= (step.act == "erase")
    for was in gone:
        words = words_for(party.row)
        rows = (*party.row.messages.filter(player=None), *Audit.objects.all())
        told = " ".join(words(row.says) for row in rows).replace(GOSSIP, "")
        if not party.row.players.filter(name=was.name).exists():
            assert not re.search(rf"\b{was.name}\b", told)
        assert not traces(rf"\b{was.address.email}")


def a_link_gives_that_seat_and_no_more(party, before, step):
    if step.by_link:
        assert before.people <= people()


def nothing_is_played_twice_and_nothing_vanishes(party, before, step):
    if step.act in ("repeat", "aside"):
        assert party.game.n == before.n
    if step.act == "repeat":
        assert own_words() == before.words
    reply = Inbound.objects.order_by("id").last()
    is_talk = step.typed.startswith(("say", "note", "whisper")) or step.typed == QUOTING
    if is_talk and not step.by_link and reply.outcome == "accepted":
        assert step.typed.partition(" ")[2] in {text for _, _, text, _ in own_words()}


def no_mail_asks_for_a_move_during_a_pause(party, before, step):
    if before.paused and is_paused(party.row) and not party.row.ended:
        assert all(mail.play.paused for mail in before.mails_since() if mail.purpose.is_play)


def a_ban_holds(party, before, step):
    assert not party.row.players.filter(address__person__banned=True, left="", game__ended=None).exists()
    assert not before.mails_since().filter(address__in=before.banned).exclude(kind__in=FOR_THE_BANNED).exists()
    assert Person.objects.filter(addresses__email=step.email, banned=True).exists() >= (step.act == "ban")


def a_suggestion_yields_one_card(party, before, step):
    shown = {(event.suggestion, event.card) for event in party.events("shown")}
    assert len(shown) == len(dict(shown))


PROMISES = (
    the_game_goes_on,
    only_their_own_wish_ends_an_absence_or_restarts_their_mail,
    a_game_sleeps_until_the_last_promised_return,
    erasure_removes_a_person_and_leaves_others_words_alone,
    a_link_gives_that_seat_and_no_more,
    nothing_is_played_twice_and_nothing_vanishes,
    no_mail_asks_for_a_move_during_a_pause,
    a_ban_holds,
    a_suggestion_yields_one_card,
)


class Secrets:
    """No link, private word or player's mail reaches an address that has never had that seat."""

    def __init__(self, party):
        self.party, self.seats_of, self.checked = party, {}, 0

    def check(self):
        for player in self.party.row.players.exclude(address=None):
            self.seats_of.setdefault(player.address.email, set()).add(player.seat.suspect)
        for address in {message.recipients()[0] for message in django_mail.outbox[self.checked :]}:
            for mail in Inbox("", address).mails:
                text, row = text_of(mail), Mail.objects.filter(message_id=mail["Message-ID"]).first()
                linked = Player.objects.filter(link_key__in=re.findall(r"/play/(\w+)/", text))
                seats = {*re.findall(r"hush(\w+)", text), *(player.seat.suspect for player in linked)}
                seats |= {row.player.seat.suspect} if row and row.player else set()
                assert seats <= self.seats_of.get(address, set())
        self.checked = len(django_mail.outbox)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.slow
def test_whatever_happens_every_promise_is_kept(db, clock, mail_server, seed):
    history = History(seed, clock, mail_server)
    party, secrets = history.party, Secrets(history.party)
    # Rare as they are, no history is without them.
    certain = dict(zip(history.luck.sample(range(STEPS // 3, STEPS), 3), ("rewind", "ban", "erase"), strict=True))
    secrets.check()
    for n in range(STEPS):
        if party.row.ended or not history.seated():
            break
        before, step = Before(party), history.step(certain.get(n))
        print(step)
        secrets.check()
        for promise in PROMISES:
            promise(party, before, step)

    mail_server.down = False
    with suppress(Refused):
        history.decide(pace.ResumeGame())
    pass_time(clock, hours=6)
    for player in history.seated():
        from_seat(player, "away until 25 january" if seed % 2 else "away", Origin("api"))
    before = Before(party)
    pass_time(clock, days=55)
    secrets.check()
    a_game_sleeps_until_the_last_promised_return(party, before, None)
    assert party.row.ended and not Mail.objects.filter(state="queued").exists()
    assert faults(party.game, fingerprint(SEED)) == []
