from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client

from games import store
from games.messages import admin as a
from games.messages import moderation as m
from games.messages.dispatch import SenderIsMuted
from games.messages.handovers import AddressHasLooked
from games.models import ChatMessage, Clock, Event, Game
from games.models.moderation import Audit
from games.services.moderation import secret_access
from games.services.moderation.remedies import decisions
from games.services.moderation.remedies.conduct import Hide, Mute, RemovePlayer, Unmute
from games.services.moderation.remedies.contact import MendAddress, ReplacePlayer, Resend
from games.services.moderation.remedies.names import Rename, Retitle
from games.services.moderation.remedies.pace import Annul, CallOff, ExtendDeadline, PauseGame, ResumeGame, StandInNow
from games.services.notifications.mail import bounces
from games.wording import words_for
from tests.admin.moderators import audited, decide, moderator, refused_as, superuser
from tests.helpers import Inbox, pass_time, start_party, work


@pytest.fixture
def mo(db):
    return moderator()


@pytest.mark.parametrize(
    ("remedy", "deed"),
    [
        (lambda party: PauseGame(), "pause the game"),
        (lambda party: ExtendDeadline(3), "give Ann 3 more hours"),
        (lambda party: StandInNow(), "have a stand-in play turn 1 for Ann"),
        (lambda party: Resend(party.ben.id), "send Ben their mail again"),
        (lambda party: MendAddress(party.ben.id, "ben@new.example"), "send the mail of Ben to a new address"),
        (lambda party: ReplacePlayer("mustard", "zoe@example.com"), "offer the seat of Ben to a newcomer"),
        (lambda party: RemovePlayer(party.ben.id), "remove Ben from the game"),
        (lambda party: Mute(party.ben.id), "mute Ben"),
        (lambda party: CallOff(), "call the game off"),
    ],
)
def test_a_remedy_has_a_harmless_preview_a_reason_a_mail_to_the_table_and_a_record(party, mo, remedy, deed):
    remedy, version = remedy(party), party.row.version
    assert words_for(party.row)(decisions.preview(mo, party.row, remedy).terms.deed) == deed
    with refused_as(m.NothingWritten):
        decide(mo, party, remedy, " \n")
    work()
    assert (party.row.version, len(party.cat.mails), Audit.objects.count()) == (version, 1, 0)
    decide(mo, party, remedy, "Zebra.")
    assert all(f"Mo has decided to {deed}. The reason: Zebra." in each.reads for each in party.detectives)
    assert [(entry.moderator, entry.reason) for entry in Audit.objects.all()] == [("mo", "Zebra.")]


def test_a_form_sent_twice_counts_once(party, mo):
    seal = decisions.preview(mo, party.row, ExtendDeadline(3)).seal
    decisions.decide(mo, party.row, ExtendDeadline(3), "Holiday.", seal=seal)
    with refused_as(a.PreviewIsOld):
        decisions.decide(mo, party.row, ExtendDeadline(3), "Holiday.", seal=seal)
    assert Clock.objects.get().extra == 3 * 3600


def test_the_stand_in_does_not_play_a_turn_other_than_the_previewed_one(party, mo):
    seal = decisions.preview(mo, party.row, StandInNow()).seal
    party.ann.reply("library, suggest plum with the candlestick")
    with refused_as(a.PreviewIsOld):
        decisions.decide(mo, party.row, StandInNow(), "Slow.", seal=seal)


def test_the_stand_in_counts_as_no_timeout(party, mo):
    decide(mo, party, StandInNow())
    assert Event.objects.filter(cause="stand_in").exists()
    assert party.ann.player.timeouts == 0


def test_a_pause_stops_play_and_gives_the_time_back(party, mo, clock):
    before = Clock.objects.get().due_at
    decide(mo, party, PauseGame())
    assert "paused" in party.ann.reply("library, suggest plum with the rope")
    pass_time(clock, days=3)
    decide(mo, party, ResumeGame())
    assert (party.table.turn.number, Clock.objects.get().due_at) == (1, before + timedelta(days=3))


def test_resending_after_a_bounce_gives_a_full_clock(party, mo, clock):
    before = Clock.objects.get().due_at
    bounces.bounced(party.ann.player.address)
    pass_time(clock, hours=2)
    decide(mo, party, Resend(party.ann.id))
    assert party.ann.player.address.failing_since is None
    assert Clock.objects.get().due_at == before + timedelta(hours=2)
    assert "fingerprint" in party.ann.reads


def test_nothing_is_resent_to_someone_who_unsubscribed(party, mo):
    party.ben.reply("unsubscribe")
    with refused_as(a.GetsNoMail):
        decide(mo, party, Resend(party.ben.id))


def test_a_mended_address_takes_over_once_it_confirms(party, mo):
    decide(mo, party, MendAddress(party.ben.id, " Ben@New.example "))
    assert "new.example" not in party.cat.reads
    Inbox("Ben", "ben@new.example").reply("confirm")
    assert party.ben.player.address.email == "ben@new.example"
    assert "ben@new.example" in audited()


def test_no_seat_goes_to_the_moderator_or_to_one_who_has_looked(party, mo):
    secret_access.look(moderator("Nosy", may_look=True), party.row, ["envelope"], "Curious.")
    with refused_as(a.ModeratorsOwnAddress):
        decide(mo, party, MendAddress(party.ben.id, "Mo+spy@example.com"))
    with refused_as(AddressHasLooked):
        decide(mo, party, ReplacePlayer("mustard", "nosy@example.com"))


def test_a_removed_player_can_do_nothing(party, mo):
    turn_mail = party.ann.last
    decide(mo, party, RemovePlayer(party.ann.id))
    assert party.table.turn.seat == "mustard"
    party.ann.reply("say I am still here", to=turn_mail)
    assert not ChatMessage.objects.filter(channel="say").exists()


def test_talk_can_be_hidden_and_muted_but_a_note_is_out_of_reach(party, mo):
    party.ben.reply("say you are all zebras\n\nnote private thoughts")
    with refused_as(a.NothingToHide):
        decide(mo, party, Hide(ChatMessage.objects.get(channel="note").id))
    decide(mo, party, Hide(ChatMessage.objects.get(channel="say").id))
    assert "zebras" not in party.cat.reads
    assert not store.messages_for(party.row, party.cat.player).filter(channel="say").exists()
    decide(mo, party, Mute(party.ben.id))
    party.ben.reply("say hello")
    assert party.ben.was_told(SenderIsMuted)
    decide(mo, party, Unmute(party.ben.id))
    assert "The table will see" in party.ben.reply("say sorry")


def test_a_remedy_reaches_no_player_of_another_game(party, mo):
    with refused_as(a.PlayerHasLeft):
        decide(mo, party, Mute(start_party().ben.id))


def test_a_rude_name_is_changed_without_being_mailed_again_even_if_its_bearer_is_muted(party, mo):
    party.ben.reply("call me Turnip Head")
    party.row.messages.create(channel="notice", text="Turnip Head is back.", after_event=0)  # as 1.0.0 stored it
    decide(mo, party, Mute(party.ben.id))
    decide(mo, party, Rename(party.ben.id, "Player Two"))
    assert party.ben.player.name == "Player Two"
    assert not [each.name for each in party.detectives if "Turnip" in each.reads]
    for path in (f"/play/{party.cat.player.link_key}/", f"/watch/{party.row.watch_key}/"):
        assert "Turnip" not in Client().get(path).content.decode()
    assert audited(Audit.objects.first()) == "Decided to mute Player Two"


def test_a_rude_title_is_changed(party, mo):
    decide(mo, party, Retitle(" A  friendly game "))
    assert "A friendly game" in party.cat.last["Subject"] and "Sunday" not in party.cat.reads


def test_only_a_finished_games_result_can_be_annulled(party, mo):
    with refused_as(a.NotOverYet):
        decide(mo, party, Annul())
    party.ann.reply("accuse plum with the knife in the library, confirm")
    decide(mo, party, Annul())
    assert party.row.annulled and "annul the win of Ann" in party.dev.reads


def test_staff_without_the_permission_are_refused(party):
    clerk = User.objects.create_user("clerk", "clerk@example.com", is_staff=True)
    with refused_as(a.LacksPermission):
        decide(clerk, party, PauseGame())


def test_the_recheck_gives_a_verdict_and_catches_a_changed_roll(party, mo):
    party.ann.reply("library, suggest plum with the candlestick")
    assert not secret_access.recheck(mo, party.row).faults
    roll = Event.objects.filter(type="rolled").first()
    Event.objects.filter(id=roll.id).update(data=roll.data.replace("[5]", "[6]"))
    assert secret_access.recheck(mo, party.row).faults
    assert audited() == "Checked up to turn 2: The roll of turn 1 does not follow from the seed."


def test_a_look_takes_its_own_permission_and_a_reason_and_is_announced(party, mo):
    with refused_as(a.MayNotLook):
        secret_access.look(mo, party.row, ["envelope"], "Why not.")
    root = superuser()
    with refused_as(m.NothingWritten):
        secret_access.look(root, party.row, ["envelope"], "")
    seen = secret_access.look(root, party.row, ["envelope"], "Ann asked.")
    work()
    assert seen == {"envelope": [a.SecretEnvelope("plum", "knife", "library")]}
    assert all("has looked at the envelope. The reason: Ann asked." in each.reads for each in party.detectives)
    assert audited() == "Looked at the envelope"


def test_the_audit_log_outlives_users_and_games_and_takes_no_change(party, mo):
    decide(mo, party, PauseGame())
    entry = Audit.objects.get()
    for change in (entry.save, entry.delete, Audit.objects.all().delete, lambda: Audit.objects.update(reason="")):
        with pytest.raises(TypeError):
            change()
    mo.delete()
    Game.objects.all().delete()
    assert list(Audit.objects.values_list("moderator", "game", "reason")) == [("mo", party.id, "It is only fair.")]
