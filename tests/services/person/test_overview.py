"""One mail about all one's games, and what a reply to it does."""

import pytest
from django.core import mail as django_mail

from games.messages import person as m
from games.messages.dispatch import MailNamedNoGame
from games.messages.lobby_orders import SentencesPassedOver
from games.models import Alias, Mail, Person, Player
from games.services.dispatch import loops
from games.services.privacy.erasure import erase
from tests.friends import ann, ben, cat, open_game, recipients, traces, zoe
from tests.helpers import Inbox, pass_time, person, start_party, text_of
from tests.services.person.tables import addresses_in, game, kinds_since, mail_of, reply, write

TURN = "library, plum with the revolver"


def test_a_fresh_mail_gets_one_overview_with_the_most_urgent_first_and_each_address_plays_its_game(three):
    slow, brisk, theirs = three
    for words in ("Which of my games are waiting?", "status", "hello, where were we?", ""):
        assert write(ann, words) == ["overview"] and not ann.row.notice.remarks
    first, second, third = addresses_in(ann.last)
    assert ann.reads.index("Brisk") < ann.reads.index("Slow") < ann.reads.index("Theirs")
    write(ann, TURN, second)
    assert (len(slow.events("suggested")), len(brisk.events("suggested"))) == (1, 0)
    write(ann, TURN, first)
    write(ann, "dining, plum with the rope", third)
    assert brisk.events("suggested") and theirs.ann.player.seat.plan


def test_my_games_in_a_reply_is_a_mail_of_its_own_and_knows_of_the_move_beside_it(three):
    slow, brisk, _ = three
    assert reply(ann, "my games", mail_of(slow, ann)) == ["overview"]
    assert sorted(reply(ann, f"{TURN}\nmy games", mail_of(slow, ann))) == ["answer", "overview"]
    assert Mail.objects.filter(kind="overview").last().notice.sole == brisk.ann.id
    open_game(cat, [ann])
    assert reply(ann, "my games") == ["overview"]
    write(ann, "join", addresses_in(ann.last)[1])
    assert Player.objects.filter(address__email=ann.address).count() == 4


def test_a_plain_reply_is_played_only_if_one_game_waited(three):
    slow, brisk, _ = three
    write(ann, "my games")
    two_waited = ann.last
    assert reply(ann, "thanks!") == []
    assert reply(ann, TURN, two_waited) == ["overview"] and ann.was_told(m.WhichGame)
    ann.reply(TURN, mail_of(slow, ann))
    ann.reply(TURN, two_waited)  # perhaps a correction for Slow
    assert not brisk.events("suggested")
    ann.reply(TURN)
    assert len(brisk.events("suggested")) == 1


def test_a_fresh_move_is_never_played_and_one_game_answers_it_as_in_1_0_0(party):
    assert write(ann, TURN) == ["answer"] and ann.was_told(MailNamedNoGame)
    other = game("Other")
    assert write(ann, TURN) == ["overview"] and ann.was_told(m.WhichGame)
    assert not party.events("suggested") and not other.events("suggested")
    assert write(ann, "erase me") == ["confirm_erase"]


def test_it_goes_only_to_their_own_address(three):
    slow, _, _ = three
    work = Inbox("Ann", "ann@work.example")
    sent = len(django_mail.outbox)
    write(zoe, "my games")
    write(work, "my games")
    forged = ann.compose("my games")
    forged["Reply-To"] = forged["Cc"] = zoe.address
    zoe.send(forged)
    assert recipients(sent) == [ann.address]

    zoe.reply("my games", mail_of(slow, ann))  # forwarded to her
    zoe.reply("away", ann.mails[-2])  # and so was the overview
    assert kinds_since(ann, -2) == ["alias", "alias"] and not zoe.mails and slow.ann.player.present

    Alias.objects.create(person=slow.ann.player.person, email=work.address)
    work.reply("my games", mail_of(slow, ann))
    write(work, "my games")
    assert kinds_since(ann, -2) == ["overview", "overview"] and not work.mails


def test_a_partner_sees_none_of_the_other_partners_games_or_keys(db, clock):
    game("Private")
    shared = start_party(entrants=[person("Ann", "scarlet"), person("Zoe", "scarlet"), person("Ben")])
    zoe.reply("my games")
    [address] = addresses_in(zoe.last)
    assert "Private" not in zoe.reads and shared.ann.player.link_key not in zoe.reads
    assert Mail.objects.get(reply_key=address[5:31]).player_id == shared.zoe.id


def test_forged_mail_changes_nothing_and_is_answered_only_so_often(three):
    had = len(ann.mails)
    for number in range(loops.RESENDS + 2):
        write(ann, f"mail less\ncall me Fool{number}")
    assert len(ann.mails) == had + loops.RESENDS and "Fool" not in ann.reads
    assert Person.objects.filter(name="Ann", mail_amount="usual").exists()


def test_settings_in_a_reply_hold_in_every_game_and_in_the_next(three):
    write(ann, "my games")
    assert reply(ann, "mail less\ntimezone Tokyo\nquiet 23-7") == ["overview"]
    for party in (*three, game("Next")):
        player = party.ann.player
        assert (player.mail_amount, str(player.zone), player.quiet_hours) == ("less", "Asia/Tokyo", (1380, 420))


def test_a_new_link_ends_what_an_overview_could_do(three):
    slow, _, _ = three
    write(ann, "my games")
    old = ann.last
    ann.reply("new link", mail_of(slow, ann))
    write(ann, TURN, addresses_in(old)[1])
    ann.reply("away", old)
    assert not slow.events("suggested") and slow.ann.player.present


@pytest.mark.parametrize("gone", ["banned", "erased"])
def test_nothing_answers_for_someone_who_is_gone(three, gone):
    write(ann, "my games")
    overview = ann.last
    ann.reply("away until 9 January")
    if gone == "banned":
        Person.objects.filter(name="Ann").update(banned=True)
    else:
        erase(three[0].ann.player.address)
        assert not traces(r"\bann\b") and not Mail.objects.filter(kind="overview").exists()
    assert write(ann, "my games") == reply(ann, "back", overview) == []


def test_reminders_that_fall_due_together_are_one_mail_and_a_partner_still_gets_theirs(db, clock):
    first = game("First")
    pass_time(clock, minutes=40)
    start_party(entrants=[person("Ann", "scarlet"), person("Zoe", "scarlet"), person("Ben")])
    pass_time(clock, hours=2)
    game("Later")
    had = len(ann.mails)
    pass_time(clock, hours=12)
    assert kinds_since(ann, had) == ["reminders", "reminder"] and kinds_since(zoe, 1) == ["reminder"]
    gathered = ann.mails[had]
    write(ann, TURN, addresses_in(gathered)[0])
    assert first.events("suggested")
    ann.reply("unsubscribe", gathered)
    assert set(Player.objects.filter(name="Ann").values_list("absence", flat=True)) == {"unsubscribed"}


def test_the_mail_after_a_turn_names_the_next_game_and_holds_no_key_to_it(three):
    slow, brisk, _ = three
    ann.reply(TURN, mail_of(slow, ann))
    both = text_of(ann.last) + text_of(ann.last, "html")
    keys = [brisk.ann.player.link_key, *brisk.row.mails.values_list("reply_key", flat=True)]
    assert "Brisk" in ann.reads and "/games/next/" in both and not any(key in both for key in keys)
    ann.reply(TURN, mail_of(brisk, ann))
    assert "/games/next/" not in ann.reads and "/games/next/" not in ben.reads


def test_a_move_beside_a_setting_is_read_in_the_edition_of_the_game_that_waited(db, clock):
    party = game("Grand", "edition=grand")
    write(ann, "my games")
    ann.reply("mail more\ngallery, plum with the rope")
    assert party.events("moved"), ann.reads


def test_what_was_not_understood_beside_a_setting_is_not_dropped_in_silence(three):
    write(ann, "my games")
    ann.reply("mail less\nflorb the zibble with a gronk")
    assert SentencesPassedOver() in ann.row.notice.remarks


def test_a_plain_join_brings_the_invitation_and_is_not_taken_for_the_running_game(party):
    invited = open_game(cat, [ann, zoe])
    write(ann, "my games")
    ann.reply("join")
    ann.reply("join", mail_of(invited, ann))
    assert invited.mails.filter(address__email=ann.address).count() == 3


def test_forged_mail_does_not_use_up_the_answers_to_their_own_replies(three):
    for _ in range(loops.RESENDS):
        write(ann, "my games")
    assert reply(ann, TURN) == ["overview"] and ann.was_told(m.WhichGame)
