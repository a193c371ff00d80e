"""Where two features meet."""

import pytest

from games.messages.rematch import ShareAnAddress
from games.models import Address, Mail
from games.models.lobby import Lobby
from games.services.accounts.permissions import has_unsubscribed
from games.services.dispatch import from_seat, reports
from games.services.gameplay.handlers import Origin
from games.services.moderation import secret_access
from games.services.moderation.remedies.conduct import Mute, RemovePlayer
from games.services.notifications.mail import bounces, delivery
from games.services.privacy.unsubscribe import unsubscribe
from tests.admin.moderators import decide, moderator
from tests.helpers import Inbox, messages_in, pass_time, person, start_party, work

pytestmark = pytest.mark.usefixtures("db", "clock")
MOVE = "hall, done"


def by_link(detective, typed):
    answer = from_seat(detective.player, typed, Origin("api"))
    work()
    return answer


def one_inbox_for_ben_and_cat():
    return start_party(entrants=[person("Ann"), person("Ben"), person("Cat", address="ben@example.com"), person("Dev")])


@pytest.mark.parametrize("way_out", [unsubscribe, lambda mail: reports.complained(mail.address)])
def test_a_partner_is_asked_when_the_only_mail_that_asked_is_dropped(clock, mail_server, way_out):
    party = start_party(
        entrants=[*map(person, ("Ann", "Cat", "Dev")), person("Ben", "mustard"), person("Zoe", "mustard")]
    )
    party.zoe.reply("away")
    mail_server.down = True
    party.ann.reply(MOVE)
    by_link(party.zoe, "back")
    way_out(party.ben.player.mails.first())
    mail_server.down = False
    pass_time(clock, hours=1)
    assert party.row.clocks.get().due_at and "your turn" in party.zoe.last["Subject"].lower()


def test_a_game_started_with_an_address_that_has_complained_does_not_wait_for_it():
    reports.complained(person("Ann").address)
    party = start_party()
    assert not party.ann.mails and party.table.turn.seat != "scarlet"


def test_nobody_is_timed_out_for_a_mail_that_a_sending_limit_turned_back(party, clock):
    opening = party.ann.player.mails.get()
    for _ in range(30):
        delivery.send_again(opening, "Over the sending limit.", delivery.LONGEST_WAIT)
        pass_time(clock, hours=1)
    assert party.ann.view.step == "move" and not party.ann.player.timeouts
    pass_time(clock, hours=25)
    assert party.ann.player.timeouts == 1


def test_a_second_mail_that_is_turned_back_leaves_the_clock_running(party, clock):
    due = party.row.clocks.get().due_at
    pass_time(clock, hours=2)
    party.ann.reply("status")
    delivery.send_again(party.ann.player.mails.last(), "Over the sending limit.", delivery.LONGEST_WAIT)
    pass_time(clock, hours=2)
    assert party.row.clocks.get().due_at == due


@pytest.mark.parametrize("leaving", [["unsubscribe"], ["resign", "confirm"]])
def test_a_mail_that_is_turned_back_is_not_sent_again_to_someone_who_has_gone(party, leaving):
    opening = party.ben.player.mails.get()
    for typed in leaving:
        party.ben.reply(typed)
    delivery.send_again(opening, "Over the sending limit.", delivery.LONGEST_WAIT)
    assert not Mail.objects.filter(state="queued").exists()


def test_a_players_own_reply_to_a_mail_from_before_a_new_link_is_not_lost_in_silence(party):
    opening = party.ann.last
    party.ann.reply("new link")
    assert "nothing was played" in party.ann.reply(MOVE, opening)
    assert party.ann.view.step == "move"
    party.ann.reply(MOVE)
    assert party.table.turn.seat == "mustard"


def test_the_key_of_a_dead_mail_cannot_make_an_address_bounce(party):
    opening, daemon = party.ben.last, Inbox("Mail Delivery Subsystem", "mailer-daemon@example.com")
    bounce = daemon.compose("550 5.1.1 User unknown", subject="Delivery Status Notification (Failure)")
    party.ben.reply("new link")
    for mail, standing_after in ((opening, "good"), (party.ben.last, "bouncing")):
        del bounce["In-Reply-To"]
        bounce["In-Reply-To"] = mail["Message-ID"]
        daemon.send(bounce)
        assert party.ben.player.address.standing == standing_after


def test_a_new_link_also_ends_the_mail_that_offered_the_seat(party):
    party.ben.reply("away")
    party.ann.reply("replace ben with zoe@example.com")
    zoe = Inbox("Zoe")
    zoe.reply("join")
    zoe.reply("new link")
    unsubscribe(Mail.objects.get(kind="seat_offer"))
    assert party.row.players.get(name="Zoe").present


def test_a_link_cannot_answer_the_question_about_erasing_that_was_put_by_mail(party):
    party.ben.reply("erase me")
    by_link(party.ben, "confirm")
    assert party.ben.player.name == "Ben" and "shall I erase you" in party.ben.last["Subject"]


@pytest.mark.parametrize("looks_first", [True, False])
def test_no_host_gives_a_seat_to_a_moderator_who_has_looked(party, looks_first):
    nosy, inbox = moderator("Nosy", may_look=True), Inbox("Nosy")
    party.ben.reply("away")
    if not looks_first:
        party.ann.reply("replace ben with nosy@example.com")
    secret_access.look(nosy, party.row, ["envelope"], "Curious.")
    work()
    answer = party.ann.reply("replace ben with nosy@example.com") if looks_first else inbox.reply("join")
    assert "has looked" in answer and not party.row.players.filter(name="Nosy").exists()


def test_whoever_comes_back_after_one_click_is_no_longer_unsubscribed(party):
    unsubscribe(party.ben.player.mails.get())
    party.ben.reply("back")
    assert not has_unsubscribed(party.ben.player.address, party.row)
    party.ben.reply("change my address to ben@new.example")
    Inbox("Ben", "ben@new.example").reply("confirm")
    assert "your address has changed" in party.ben.last["Subject"]


def test_unsubscribing_by_mail_covers_both_seats_of_one_address():
    party = one_inbox_for_ben_and_cat()
    party.ben.reply("unsubscribe")
    assert party.ben.player.absence == party.cat.player.absence == "unsubscribed"


@pytest.mark.parametrize("together", [True, False])
def test_two_seats_of_one_address_can_both_move_to_another(together):
    party, new = one_inbox_for_ben_and_cat(), Inbox("Ben", "ben@new.example")
    bounces.bounced(Address.objects.get(email="ben@example.com"))
    for name in ("ben", "cat"):
        party.ann.reply(f"mend {name} {new.address}")
        if not together:
            new.reply("confirm")
    for offer in new.mails if together else ():
        new.reply("confirm", offer)
    assert party.ben.player.address.email == party.cat.player.address.email == new.address
    assert "another seat" in party.dev.reply(f"change my address to {new.address}")


def test_a_mute_covers_new_names_and_outlasts_retaking_the_seat(party):
    decide(moderator(), party, Mute(party.ben.id))
    assert "muted you" in party.ben.reply("call me Zebra")
    party.ben.reply("resign")
    party.ben.reply("confirm")
    party.ann.reply("replace mustard with ben@example.com")
    party.ben.reply("join")
    assert "muted you" in party.ben.reply("say hello")


def test_a_host_who_is_removed_loses_their_pause_and_their_powers(party):
    party.ann.reply("pause")
    decide(moderator(), party, RemovePlayer(party.ann.id))
    assert party.table.turn.seat != "scarlet"
    assert "removed you" in party.ann.reply("pause") and not party.row.holds.filter(ends=None).exists()


def test_the_table_is_told_how_a_forgotten_pause_ends(party):
    party.ann.reply("pause")
    assert "any player can end the pause" in party.ben.reads


@pytest.mark.parametrize("asker", ["ann", "cat"])
def test_a_rematch_seats_two_players_of_one_address_together(asker):
    party = one_inbox_for_ben_and_cat()
    party.ann.reply("accuse plum with the knife in the library, confirm")
    told = messages_in(by_link(getattr(party, asker), "rematch").update.remarks)
    assert any(isinstance(message, ShareAnAddress) for message in told)
    guests = Lobby.objects.get(rematch_of=party.row).game.guests
    assert guests.count() == 4 and guests.get(name="Ben").suspect == guests.get(name="Cat").suspect
    for inbox in (party.ann, party.ben, party.dev):
        inbox.reply("join", next(mail for mail in inbox.mails if "#2" in mail["Subject"]))
    assert party.row.rematches.get().game.seats.count() == 3
