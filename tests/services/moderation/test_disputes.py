from datetime import timedelta

import pytest
from django.utils import timezone

from games.messages import admin as a
from games.messages import moderation as m
from games.messages import moderation_notices as notices
from games.models import Clock, Mail
from games.models.moderation import Dispute, Statement
from games.services.moderation import disputes, evidence, rulings
from games.services.moderation.moderators import at_table
from games.wording import ref, words_for
from tests.admin.moderators import complain, moderator, refused_as, superuser
from tests.helpers import Inbox, pass_time, start_party, words_of, work


def due(detective):
    return Clock.objects.get(seat=detective.player.seat).due_at


def rule(user, dispute, text="I have looked.", upheld=False, **more):
    rulings.rule(user, dispute, upheld, text, **more)
    work()


def test_moderators_are_mailed_and_the_table_learns_only_that_there_is_one(party):
    moderator()
    answer = party.ann.reply("dispute the zebra dice hate me")
    assert "Your dispute is with the moderators" in answer
    assert "name a card of yours only if you must" in answer
    assert f"/admin/games/dispute/{Dispute.objects.get().id}/change/" in Inbox("Mo").reads
    party.ben.reply("status")
    assert party.ben.was_told(m.TableHasDispute)
    assert not [mail for box in (Inbox("Mo"), party.ben) for mail in box.mails if "zebra" in words_of(mail)]


def test_superusers_are_mailed_until_the_group_has_members(party):
    root = superuser()
    rule(root, complain(party.ann))
    moderator()
    complain(party.ben)
    assert (len(Inbox("Root").mails), len(Inbox("Mo").mails)) == (1, 1)


def test_the_clock_stops_for_a_day_at_most(party, clock):
    before = due(party.ann)
    complain(party.ann)
    assert due(party.ann) == before + timedelta(days=1)
    pass_time(clock, hours=47)
    assert party.table.turn.seat == "scarlet"
    pass_time(clock, hours=2)
    assert party.table.turn.seat == "mustard"


def test_the_clock_runs_again_from_the_ruling(party, clock):
    before, dispute = due(party.ann), complain(party.ann)
    pass_time(clock, hours=2)
    rule(moderator(), dispute)
    assert due(party.ann) == before + timedelta(hours=2)
    assert party.ann.was_told(notices.ModeratorsRuling).clock_runs


def test_another_players_dispute_stops_nobody_elses_clock(party):
    before = due(party.ann)
    complain(party.ben)
    assert due(party.ann) == before


def test_a_clock_stops_only_twice_a_game(party):
    mo, before = moderator(), due(party.ann)
    for n in range(2):
        rule(mo, complain(party.ann, f"complaint {n}"))
    party.ann.reply("dispute once more")
    assert party.ann.was_told(m.DisputeLeavesClock)
    assert due(party.ann) == before


def test_disputes_and_statements_are_limited(party):
    mo = moderator()
    for n in range(disputes.DISPUTES_A_DAY):
        rule(mo, complain(party.ann, f"complaint {n}"))
    party.ann.reply("dispute and another thing")
    assert party.ann.was_told(m.TooManyDisputes)
    dispute = complain(party.ben)
    had = len(Inbox("Mo").mails)
    for n in range(disputes.STATEMENTS_A_DAY):
        disputes.add_words(party.ben.player, dispute, f"also {n}")
    party.ben.reply("dispute and more")
    assert party.ben.was_told(m.TooManyStatements)
    assert len(Inbox("Mo").mails) == had


def test_more_words_join_ones_own_dispute_once_and_anothers_complaint_is_a_new_one(party):
    dispute = complain(party.ann, "first")
    for kind in (m.StatementAdded, m.StatementRepeated):
        party.ann.reply("dispute second")
        assert party.ann.was_told(kind)
    party.ben.reply("dispute something else")
    assert party.ben.was_told(m.DisputeStopsClock)
    assert Dispute.objects.count() == 2
    assert [s.text for s in dispute.statements.order_by("id")] == ["first", "second"]
    assert not disputes.readable_by(party.ben.player, dispute)


def test_a_pasted_link_is_not_kept(party):
    key = party.ann.player.link_key
    dispute = complain(party.ann, f"my link /play/{key.upper()}/ is broken")
    assert dispute.statements.get().text == "my link /play/[key removed]/ is broken"


def test_an_overlong_statement_is_refused_with_its_length(party):
    party.ann.reply("dispute " + "long\n" * 500)
    assert m.TooMuchWritten(2000, 2499) in party.ann.told
    assert not Dispute.objects.exists()


def test_a_question_waits_for_that_player_and_their_answer_calls_the_moderator(party):
    mo, dispute = moderator(), complain(party.ann)
    rulings.ask(mo, dispute, party.ben.id, "Did you phone Cat?")
    work()
    assert "Did you phone Cat?" in party.ben.reads
    party.ann.reply("dispute hurry up")
    assert Dispute.objects.get().status == "waiting"
    party.ben.reply("dispute never")
    assert Dispute.objects.get().status == "open"
    assert notices.CaseAddedTo(ref(party.ben.player), dispute.id) in Inbox("Mo").told


def test_a_ruling_goes_to_those_concerned_and_only_once(party):
    mo, dispute = moderator(), complain(party.ann)
    rulings.ask(mo, dispute, party.ben.id, "And you?")
    party.ben.reply("dispute my side")
    rule(mo, dispute, "Zebra is right.", upheld=True)
    assert "upheld your dispute" in party.ann.reads
    assert "Zebra is right." in party.ben.reads
    told = party.cat.reply("status")
    assert "has upheld a dispute" in told and "Zebra" not in told
    with refused_as(a.RuledAlready):
        rule(mo, dispute)
    assert Mail.objects.filter(kind="ruling").count() == 2


def test_a_complainant_who_has_left_still_gets_the_ruling(party):
    dispute = complain(party.ben)
    party.ben.reply("resign")
    party.ben.reply("confirm")
    rulings.rule(moderator(), dispute, True, "You were right.")
    work()
    assert party.ben.player.left
    assert "You were right." in party.ben.reads and "/play/" not in party.ben.reads


def test_a_ruling_can_go_to_the_whole_table(party):
    rule(moderator(), complain(party.ann), "Zebra for all.", to_table=True)
    assert all("Zebra for all." in detective.reads for detective in party.detectives)


def test_a_seated_moderator_reads_a_statement_only_once_its_writer_agrees(party):
    ben = moderator("Ben")
    answer = party.ann.reply("dispute I hold the rope, so how can that be")
    assert "Ben moderates, and also sits at this table" in answer and "There is no other moderator" in answer

    def readable(user):
        return [at_table(user, party.row).may_read(s) for s in Statement.objects.order_by("id")]

    assert readable(ben) == [False]
    party.ann.reply("yes")
    party.ann.reply("dispute and the wrench")
    assert readable(ben) == [True, True]
    assert readable(moderator("Cat")) == [False, False]
    assert readable(moderator("Mo")) == [True, True]


def test_a_seated_moderators_question_asks_for_that_agreement(party):
    ben, dispute = moderator("Ben"), complain(party.ann)
    party.ann.reply("no")
    assert not at_table(ben, party.row).may_read(dispute.statements.get())
    rulings.ask(ben, dispute, party.ann.id, "May I read it?")
    work()
    party.ann.reply("yes")
    assert at_table(ben, party.row).may_read(dispute.statements.earliest("id"))


def test_one_mail_of_ones_own_can_be_released_by_mail(party, clock):
    party.ann.reply("hall, suggest plum with the knife")
    pass_time(clock, minutes=5)
    dispute = complain(party.ann, "I meant the library")
    assert "Monday 4 January at 09:00" in party.ann.reply("Dispute: release my last mail")
    assert not dispute.statements.filter(kind="mail").exists()
    party.ann.reply("yes")
    released = dispute.statements.get(kind="mail")
    assert released.inbound.received == timezone.now() - timedelta(minutes=5)
    assert "Hall" in words_for(party.row)(released.read_as[0])
    party.ann.reply("dispute release")
    assert party.ann.was_told(m.NoMailToRelease)


def test_nobody_releases_anothers_mail(party):
    party.ann.reply("hall, suggest plum with the knife")
    anns = party.row.inbound.get()
    with refused_as(m.NotYourMail):
        evidence.release(party.ben.player, complain(party.ben), anns.id)


def test_a_finished_game_can_be_disputed_and_stops_no_clock(db, clock):
    party = start_party()
    party.ann.reply("accuse plum with the knife in the library, confirm")
    assert complain(party.ben).stopped_until is None


@pytest.mark.parametrize("opening", ["dispute I was misread.", "I want to dispute that."])
def test_a_dispute_takes_the_rest_of_the_message_and_plays_none_of_it(party, opening):
    before, quoted = party.game.n, "This is what I wrote:\n\nlibrary, suggest plum with the rope\n\nsay oops"
    party.ann.reply(f"{opening}\n\n{quoted}")
    assert Statement.objects.get().text == f"{opening.removeprefix('dispute ')}\n\n{quoted}"
    assert party.game.n == before and party.ann.was_told(m.NothingInItPlayed)


def test_a_turn_above_a_dispute_is_played(party):
    party.ann.reply("hall, done\n\ndispute the dice hate me")
    assert (party.table.tokens["scarlet"], Statement.objects.get().text) == ("hall", "the dice hate me")


@pytest.mark.parametrize("answer", ["I never phoned her.", "library, suggest plum with the rope", "Yes", "resign"])
def test_a_plain_reply_to_a_moderators_question_is_its_answer(party, answer):
    ben, dispute, before = moderator("Ben"), complain(party.ann), party.game.n
    rulings.ask(ben, dispute, party.ann.id, "What did you mean?")
    work()
    party.ann.reply(answer, to=party.ann.mails[-2])
    said = dispute.statements.latest("id")
    assert (said.text, Dispute.objects.get().status, party.game.n) == (answer, "open", before)
    assert not at_table(ben, party.row).may_read(said)


def test_an_answer_that_comes_after_the_ruling_is_not_played_either(party):
    mo, dispute, before = moderator(), complain(party.ann), party.game.n
    rulings.ask(mo, dispute, party.ann.id, "What did you type?")
    work()
    question = party.ann.last
    rule(mo, dispute)
    party.ann.reply("hall, done", to=question)
    assert party.ann.was_told(m.DisputeIsSettled) and party.game.n == before


def test_words_that_may_be_for_the_moderators_get_a_hint(party):
    rule(moderator(), complain(party.ann))
    party.ann.reply("That seems most unfair to me.")
    assert party.ann.was_told(m.HowToWriteToModerators)


def test_release_shows_the_mail_first_prefers_play_to_talk_and_offers_the_next_after_a_no(party, clock):
    for typed in ("go to the hall", "suggest plum with the knife", "say oops"):
        party.ann.reply(typed)
        clock.shift(60)
    dispute, before, offered = complain(party.ann), party.game.n, []
    for typed in ("dispute release\n\nThanks, Ann", "no", "yes", "dispute release", "yes"):
        party.ann.reply(typed)
        offered += [prompt.typed for prompt in party.ann.told if isinstance(prompt, m.AskToRelease)]
    assert offered == ["suggest plum with the knife", "go to the hall", "suggest plum with the knife"]
    assert (dispute.statements.filter(kind="mail").count(), party.game.n) == (2, before)


def test_a_dismissed_dispute_gets_one_second_look_which_stops_no_clock(party):
    mo, before, dispute = moderator(), due(party.ann), complain(party.ann)
    rule(mo, dispute)
    assert party.ann.was_told(notices.ModeratorsRuling).may_reopen
    party.ann.reply("dispute reopen: look at turn 1")
    assert Inbox("Mo").was_told(notices.CaseReopened)
    assert (Dispute.objects.get().status, dispute.statements.latest("id").text) == ("open", "look at turn 1")
    assert due(party.ann) == before
    rule(mo, dispute)
    party.ann.reply("dispute reopen")
    assert party.ann.was_told(m.NothingToReopen)
    rulings.reopen(mo, dispute)
    assert Dispute.objects.get().unsettled


def test_a_seated_moderator_leaves_a_dismissal_to_one_who_is_not(party):
    ben, mo = moderator("Ben"), moderator()
    for complainant, upheld in ((party.ben, True), (party.ann, False)):
        with refused_as(a.LeaveItToAnother):
            rule(ben, complain(complainant), upheld=upheld)
    rule(ben, party.ann.player.disputes.get(), upheld=True)
    rule(mo, party.ben.player.disputes.get())
    assert not Dispute.objects.filter(status="open").exists()


def test_the_only_moderator_if_seated_does_not_have_the_last_word(party):
    ben, dispute = moderator("Ben"), complain(party.ann, "Ben is rude")
    rule(ben, dispute)
    party.ann.reply("dispute reopen")
    with refused_as(a.CannotDismissTwice):
        rule(ben, dispute)
