"""From `new game` to the deal, by mail."""

import pytest
from django.db import transaction

from games.messages.dispatch import AnsweredTooLate, MailIsFromBefore, OnlyTheHost, WasThatYou
from games.messages.lobby import EveryoneAnswered, InvitedAlready, LobbyClosed, LobbyExpired, TableFull, TooFewSeats
from games.messages.lobby_orders import YouCalledOff, YouDeclined, YouPlay
from games.models import Game, Inbound, Mail
from games.services.lobby import seats as seating
from tests.friends import ann, answer, ben, bounce, cat, dev, newest, open_game, recipients, request, seats, zoe
from tests.helpers import Inbox, pass_time, text_of

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_the_sender_confirms_first_and_the_last_answer_deals():
    asked = ann.send(request(friends=(ben, cat, dev)))
    assert "Ben (ben@example.com), Cat (cat@example.com) and Dev" in asked and recipients() == [ann.address]
    assert "I have invited Ben, Cat and Dev" in ann.reply("confirm")
    assert "Ann (ann@example.com) invites you" in ben.reads
    assert "You play Professor Plum" in ben.reply("join as plum")
    assert YouDeclined in answer(cat, "No thanks") and not newest().started
    assert "Your cards" in dev.reply("Count me in!")
    assert seats(newest()) == {"scarlet": "Ann", "mustard": "Dev", "plum": "Ben"}
    assert len(cat.mails) == 2 and "go first" in ann.last["Subject"]


def test_a_forged_request_reaches_only_the_sender_three_times_and_then_lapses(clock):
    for _ in range(5):
        ann.send(request())
    assert recipients() == [ann.address] * 3
    pass_time(clock, days=8)
    assert not Game.objects.exists() and ann.reply("confirm") is None and len(recipients()) == 3


def test_a_confirmation_counts_only_as_a_reply():
    ann.send(request())
    assert "counts only as a reply" in ann.send(ann.compose("confirm")) and not ben.mails
    assert YouCalledOff in answer(ann, "no") and not ben.mails


@pytest.mark.parametrize(
    ("subject", "body", "title", "options"),
    [
        ("New game", "Hi all! I bet it was Mustard again.", "Ann's game", {}),
        ("Sunday night", "new game with two dice\npace=none", "Sunday night", {"movement": "two_dice", "pace": "none"}),
        ("Clue: NEW DUEL GAME", "", "Ann's game", {"movement": "two_dice"}),
        ("New game?", "brisk", "Ann's game", {"pace": "brisk"}),
        ("", "Hello,\n\nnew duel game for Ben and me", "Ann's game", {"movement": "two_dice"}),
        ("new game called Spies", "edition: orchid", "Spies", {"edition": "orchid"}),
    ],
)
def test_a_request_as_people_write_it(subject, body, title, options):
    ann.send(request(subject=subject, body=body))
    assert (newest().title, newest().options) == (title, options)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("new game pace=fast", "week, brisk, relaxed, none"),
        ("new game preset=speedy", "no preset called 'speedy'"),
        ("new game edition=mars", "mars"),
        ("new game with 6 bots", "no room for another bot"),
        ("new game\ninvite clue+x@game.example", "the game's own address"),
    ],
)
def test_a_bad_request_is_told_why_and_opens_nothing(body, cause):
    assert cause in ann.send(request(subject="", body=body))
    assert not Game.objects.exists() and recipients() == [ann.address]


def test_a_request_is_corrected_by_replying_and_keeps_its_friends():
    ann.send(request())
    first = ann.last
    assert "I will invite Ben" in ann.reply("new game with two dice")
    assert LobbyClosed in answer(ann, "confirm", to=first) and not ben.mails
    ann.reply("confirm", to=ann.mails[1])
    assert "Roll two dice" in ben.reads


def test_friends_in_to_count_and_the_sender_and_repeats_do_not():
    mail = request(friends=(ann, cat, Inbox("Cat", "CAT@example.com")))
    mail.replace_header("To", "clue@game.example, ben@example.com")
    ann.send(mail)
    ann.reply("yes")
    assert sorted(recipients(1)) == [ann.address, ben.address, cat.address]


def test_too_many_friends_are_refused():
    crowd = [Inbox(f"F{n}") for n in range(seating.MOST_GUESTS)]
    assert "30 people at most" in ann.send(request(friends=crowd)) and not Game.objects.exists()


@pytest.mark.parametrize(
    ("subject", "start", "table"),
    [
        ("new game", "start", ["Ann", "Ben"]),
        ("new game", "start with bots", ["Ann", "Ben", "normal", "normal"]),
        ("new game", "start with a sharp bot", ["Ann", "Ben", "sharp"]),
        ("new game with easy bots", "start", ["Ann", "Ben", "easy", "easy"]),
    ],
)
def test_the_host_starts_without_the_others(subject, start, table):
    game = open_game(friends=(ben, cat, dev), subject=subject)
    ben.reply("join")
    assert OnlyTheHost in answer(ben, "start")
    ann.reply(start)
    assert list(seats(game).values()) == table
    assert len(cat.mails) == 1 and AnsweredTooLate in answer(cat, "join")


@pytest.mark.parametrize("subject", ["new game with 2 bots", "new game with bots"])
def test_a_game_against_bots_begins_on_confirmation(subject):
    assert list(seats(open_game(friends=(), subject=subject)).values()) == ["Ann", "normal", "normal"]


def test_a_host_left_alone_is_told_and_can_invite_someone_else():
    game = open_game(friends=(ben,))
    ben.reply("no")
    assert ann.was_told(EveryoneAnswered) and TooFewSeats in answer(ann, "start")
    assert InvitedAlready in answer(ann, "invite ben@example.com")
    ann.reply("invite Zoe <zoe@example.com>")
    zoe.reply("join")
    assert list(seats(game).values()) == ["Ann", "Zoe"]


def test_suspects_and_partners():
    game = open_game(friends=(ben, cat, dev))
    ben.reply("join as scarlet")  # Ann was merely given her
    assert "taken by Ben" in cat.reply("join as scarlet") and "not in yet" in cat.last["Subject"]
    cat.reply("join with ben\ncall me Kitty")
    dev.reply("Count me in! Can I be Plum?")
    assert seats(game) == {"scarlet": "Ben & Kitty", "mustard": "Ann", "plum": "Dev"}


def test_a_full_table_takes_only_partners():
    game = open_game(friends=(ben, cat), subject="new duel game")
    ann.reply("invite dev@example.com")
    ben.reply("join")
    assert TableFull in answer(cat, "join")
    cat.reply("join with ann")
    dev.reply("no")
    assert list(seats(game).values()) == ["Ann & Cat", "Ben"]


@pytest.mark.parametrize("typed", ["Hmm", "maybe", "join\nlibrary, plum with the rope"])
def test_an_unclear_answer_is_asked_again_and_changes_nothing(typed):
    game = open_game()
    assert "reply: join" in ben.reply(typed)
    assert game.guests.get(name="Ben").state == "invited"


def test_thanks_gets_no_answer_and_an_auto_responder_ends_in_silence():
    open_game()
    ben.reply("join")
    assert ben.reply("Thanks!") is None
    answers = [cat.reply("I am out of the office.") for _ in range(12)]
    assert all(answers[:10]) and not any(answers[10:]) and YouPlay in answer(ben, "join as plum")
    assert "Your cards" in cat.reply("join")


def test_every_reply_that_a_mail_offers_works():
    open_game()
    ben.reply("join")
    for reader, mail in ((cat, cat.last), (ben, ben.last), (ann, ann.last)):
        offers = [line.partition(", reply: ")[2] for line in text_of(mail).splitlines() if ", reply: " in line]
        assert len(offers) >= 3
        for offer in offers:
            with transaction.atomic():
                reader.reply(offer, to=mail)
                assert Inbound.objects.latest("id").outcome == "accepted", offer
                transaction.set_rollback(True)


def test_an_invitation_is_good_on_the_sixth_day_and_only_the_host_is_reminded(clock):
    game = open_game(friends=(ben,))
    pass_time(clock, days=6)
    assert "still waiting" in ann.last["Subject"] and len(ben.mails) == 1
    ben.reply("join")
    assert len(seats(game)) == 2


def test_a_lobby_that_never_starts_is_called_off(clock):
    open_game()
    ben.reply("join")
    pass_time(clock, days=15)
    assert ann.was_told(LobbyExpired) and ben.was_told(LobbyExpired) and len(cat.mails) == 1
    assert LobbyClosed in answer(cat, "join")


def test_a_reply_to_all_on_the_hosts_own_mail_is_sent_a_mail_to_answer():
    first = request()
    ann.send(first)
    ann.reply("confirm")
    for words, answered in (("See you on Sunday", False), ("I'm in", True)):
        reply = ben.compose(words, subject="Re: new game")
        reply["In-Reply-To"] = first["Message-ID"]
        assert bool(ben.send(reply)) == answered
    assert Game.objects.count() == 1 and YouPlay in answer(ben, "join")


def test_an_answer_from_another_address_waits_for_the_guests_word():
    game, at_work = open_game(), Inbox("Ben", "ben@work.example")
    assert at_work.reply("join as plum", to=ben.last) is None
    assert ben.was_told(WasThatYou) and game.guests.get(name="Ben").state == "invited"
    assert "You play Professor Plum" in ben.reply("yes") and not at_work.mails


def test_an_answer_delivered_twice_counts_once():
    open_game()
    reply = ben.draft("join")
    assert ben.send(reply) and ben.send(reply) is None


def test_orders_in_reply_to_a_lobby_mail_are_not_played():
    game = open_game(friends=(ben,))
    before = ann.last
    ben.reply("join")
    events = game.events.count()
    assert MailIsFromBefore in answer(ann, "lounge, plum with the rope", to=before)
    assert game.events.count() == events


def test_a_bounced_invitation_is_reported_each_time_and_a_better_address_takes_its_place():
    typo = Inbox("Bne")
    for _ in range(2):
        game = open_game(friends=(typo,))
        bounce(typo.last)
        assert "My mail came back from: bne@example.com" in ann.reads
    ann.reply("invite ben@example.com")
    ben.reply("join")
    assert list(seats(game).values()) == ["Ann", "Ben"]


def test_an_address_that_bounced_long_ago_works_again_once_it_joins(clock):
    open_game(friends=(ben,))
    bounce(ben.last)
    pass_time(clock, days=2)
    game = open_game(friends=(ben,), subject="new game pace=none")
    ben.reply("join")
    pass_time(clock, days=2)
    assert game.players.get(name="Ben").present


def test_names_and_titles_stay_text():
    rogue = Inbox('"<b>Al</b>. Join. Start"', "al@example.com")
    open_game(rogue, friends=(ben,), subject="<i>x</i>", body="new game")
    html = text_of(ben.last, "html")
    assert "&lt;b&gt;Al" in html and "<b>Al" not in html and "<i>x" not in html
    echo = ben.compose(text_of(ben.last).partition("\n")[2], ben.last["Reply-To"])
    ben.send(echo)
    assert not newest().started and not Mail.objects.filter(kind="opening").exists()


def test_the_host_learns_where_a_request_stopped_being_understood(db):
    ann = Inbox("Ann")
    asked = ann.send(ann.compose("new game with two dice and cheese"))
    assert 'from "cheese" on' in asked
    assert "Roll two dice" in asked
