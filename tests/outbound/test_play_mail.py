"""What a mail about play says, and what it keeps back."""

import re

import pytest
from msgspec.structs import replace

from games.messages.notices import Purpose
from games.models import Game
from games.orders.kinds import Accuse, Go
from games.play.messages import VerbatimPrompt
from games.rules import events as e
from games.services.gameplay.transaction import locked_game
from games.services.moderation.remedies.rewind import Rewind
from games.words import Verbatim
from tests.display.positions import TABLES, decisions, played
from tests.helpers import FOUR_SEATS, NAMES, pass_time, person, start_party, text_of, work
from tests.outbound.specimens import Stored

HALL = "hall, suggest green with the revolver"  # Ben has the Hall
PLAN = "Send your next two turns now"


def in_order(words, *phrases):
    places = [words.index(phrase) for phrase in phrases]
    return places == sorted(places)


def pictures(mail):
    return [part.get_filename() for part in mail.walk() if part.get_content_maintype() == "image"]


def test_the_opening_asks_first_then_sets_the_scene_and_the_table(party):
    assert party.ann.last["Subject"] == "Clue: you go first (Sunday game)"
    assert in_order(
        party.ann.reads,
        "You go first, Ann.",
        "You rolled a 5, enough for the Library or the Hall.",
        "Please answer by Tuesday 5 January, 9:00 a.m. London time",
        "Boddy",
        "You are Miss Scarlet",
        "Your cards: Peacock, Rope, Wrench, Kitchen, Study",
        "Cat (White), with 4 cards",
        "This game is arranged",
        f"/play/{party.ann.player.link_key}/",
        party.ann.view.fingerprint,
    )
    assert in_order(party.ben.reads, "Boddy", "It is Ann's turn", PLAN, "For example: I suggest")
    assert "seven steps" not in party.ann.reads


def test_a_receipt_is_a_few_lines_of_what_came_of_the_reply_and_how_it_was_read(party):
    answer = party.ann.reply(f"{HALL}. What a lovely day it is")
    assert in_order(
        answer,
        "Revolver",
        "as soon as you have your card from Ben",
        "Understood: go to the Hall, then suggest Green with the Revolver",
        'I passed over: "What a lovely day it is"',
    )
    assert not pictures(party.ann.last) and "Still possible" not in answer and PLAN not in answer


def test_a_refusal_has_the_reason_then_the_turn_in_short_with_one_example(party):
    answer = party.ann.reply("passage")
    assert in_order(answer, "I could not do that", "no secret passage", "enough for the Library", "For example")
    assert not pictures(party.ann.last) and answer.count("For example") == 1


def test_an_answer_to_a_question_comes_first_and_brings_no_notebook_or_board(db):
    stored = Stored(played(4))
    seat, n = stored.first(lambda view: view.seen and view.step == "move")
    mail = stored.mail(seat, n, "answer", since_event=n, remarks=(Verbatim("Yes.\nNo.\n\nMaybe."),))
    assert mail.text.splitlines()[1:4] == ["Yes.", "No.", "Maybe."]
    assert "still your turn" in mail.words and "Still possible" not in mail.words
    assert not mail.pictures and not mail.buttons and len(mail.words.split()) < 90


@pytest.mark.parametrize(("order", "buttons"), [(Go(("hall",)), ["yes", "no"]), (Accuse("plum", "rope", "hall"), [])])
def test_a_question_stands_alone_and_no_tap_says_yes_to_an_accusation(db, order, buttons):
    question = VerbatimPrompt("guess", "Did you mean that?", on_yes=(order,))
    mail = Stored(played(4)).mail("scarlet", 2, "answer", since_event=2, question=question)
    assert mail.text.splitlines()[1:3] == ["Did you mean that?", ""] and mail.text.splitlines()[3].startswith(
        "Your page"
    )
    assert mail.buttons == buttons and not mail.pictures


def test_a_card_owed_and_a_turn_are_one_mail_in_the_order_asked_happened_possible(party):
    party.ann.reply(HALL)
    assert party.ben.last["Subject"] == "Clue: your turn, and a card for Ann (Sunday game, round 1)"
    asked = ("You must show the Hall", "rolled a 4", "For example: Show the Hall. I suggest", "Please answer by")
    assert in_order(party.ben.reads, *asked, "Still possible: Scarlet, White, Green, Peacock, Plum;")
    assert "Revolver" in party.ben.reads.partition("Please answer by")[2].partition("Still possible")[0]
    assert pictures(party.ben.last) == ["board.png"]


@pytest.mark.parametrize("table", TABLES, ids=str)
@pytest.mark.slow
def test_at_any_decision_there_are_one_to_four_buttons_and_a_board_only_for_a_move(db, table):
    stored, situations = Stored(played(*table)), {}
    for n, seat in decisions(stored.game):
        view = stored.game.until(n).view(seat)
        situations.setdefault((view.step, len(view.owed), view.must_roll, view.may_stay, view.boxed_in), (seat, n))
    for (step, *_), (seat, n) in situations.items():
        mail = stored.mail(seat, n, since_event=n - 1)
        assert 1 <= len(mail.buttons) <= 4
        assert mail.pictures == ["board.png"] * (step == "move")


def test_a_card_shown_is_prominent_but_in_no_subject_or_preview(party):
    party.ann.reply(HALL)
    party.ben.reply("show hall")
    assert in_order(party.ann.reads, "Ben showed you the Hall.", PLAN, "Still possible")
    for reader in (party.ann, party.ben):
        assert "Hall" in reader.reads[:200]
        seen_first = " ".join(re.sub(r"(?s)<style.*</style>|<[^>]*>", " ", text_of(reader.last, "html")).split())
        assert "Hall" not in reader.last["Subject"] + seen_first[:250]


def test_a_suggestion_that_nobody_disproved_heads_everyones_next_mail(party):
    party.ann.reply("library, suggest plum with the knife")
    assert in_order(party.ann.reads, "Nobody could disprove Plum with the Knife in the Library", "To accuse:")
    party.ann.reply("done")
    heading = "Nobody could disprove what Ann suggested: Plum with the Knife in the Library."
    assert in_order(party.ben.reads, heading, "You rolled")
    assert heading in party.cat.reply("hall, suggest plum with the rope")[:130]
    assert heading not in party.cat.reply("cancel")


def test_a_plan_is_read_back_with_a_warning_once_it_names_a_card_seen(party):
    party.ann.reply("library, suggest mustard with the knife")
    answer = party.ann.reply("study, suggest mustard with the rope")
    assert party.ann.last["Subject"].startswith("Clue: your plan is set")
    assert answer.count("go to the Study, then suggest Mustard with the Rope") == 1
    assert "Take care" not in answer and PLAN not in answer and not pictures(party.ann.last)
    party.ben.reply("show mustard")
    assert "it names Mustard, which you have been shown" in party.ann.reads


def test_the_eliminated_may_peek_and_are_invited_to_no_plan(party):
    answer = party.ann.reply("accuse green with the knife in the hall, confirm")
    assert "PEEK" in answer and PLAN not in answer and "Library" not in answer
    assert "It was Plum with the Knife in the Library" in party.ann.reply("peek")
    assert party.ann.last["Subject"].startswith("Clue: a look in the envelope")


def test_the_ending_shows_everything_once_and_offers_a_rematch(party):
    party.ann.reply("accuse plum with the knife in the library, confirm")
    assert (party.ann.last["Subject"], party.cat.last["Subject"]) == tuple(
        f"Clue: {who} won (Sunday game)" for who in ("you", "Ann")
    )
    held = "Dev held Scarlet, Green, Revolver, Lounge"
    assert in_order(party.cat.reads, "Ann solved the case", "Knife", "REMATCH", held, FOUR_SEATS["seed"])
    assert held not in party.cat.reply("say Well done") and not pictures(party.cat.last)
    assert held in party.cat.reply("status")


def test_an_annulled_win_is_not_mailed_as_a_win(db):
    stored = Stored(played(4))
    stored.row.annulled = True
    for kind in ("ending", "news"):
        mail = stored.mail(stored.game.table.winner, stored.game.n, kind)
        assert "annulled" in mail.subject and "won" not in mail.subject


def test_a_paused_game_asks_for_nothing(db):
    stored = Stored(played(4))
    mail = stored.mail(*stored.first(lambda view: view.owed and view.step), paused=True)
    assert mail.subject.startswith("Clue: the game is paused")
    assert not mail.buttons and not re.search("For example|answer by|your turn", mail.words)


def test_a_pause_and_a_rewind_during_it_are_not_mailed_as_a_turn_but_its_end_is(party):
    Game.objects.update(host=party.cat.player.address)
    party.ann.reply(HALL)
    party.cat.reply("pause")
    with locked_game(party.id) as locked:
        Rewind(1).apply(locked)
    work()
    for detective in (party.ann, party.ben):
        assert detective.row.purpose == Purpose.NEWS and detective.last["Subject"].startswith(
            "Clue: the game is paused"
        )
        assert "For example" not in detective.reads
    party.cat.reply("resume")
    assert party.ann.last["Subject"].startswith("Clue: you go first") and "For example" in party.ann.reads


def test_mail_full_keeps_the_notebook_and_the_board_in_every_mail(party):
    party.cat.reply("mail full")
    answer = party.cat.reply("say Hello")
    assert "Your cards: White" in answer and "Square H7: you" in answer and pictures(party.cat.last) == ["board.png"]
    assert "Your cards" not in party.cat.reply("mail usual")


def test_nothing_is_promised_to_someone_who_wants_no_mail(party):
    party.ann.reply(HALL)
    assert "I will write" not in party.ann.reply("unsubscribe")


def test_whose_turn_it_is_is_said_once(party):
    assert party.ann.reply("whose turn is it?").count("your turn") == 1
    assert party.cat.reply("whose turn is it?").count("Ann's turn") == 1


def test_swapping_cards_that_a_seat_has_not_seen_changes_none_of_its_mail(db, clock):
    def mails_to_ann(**setup):
        party = start_party(**setup)
        party.ann.reply(HALL)
        party.ben.reply("show hall")
        parts = (f"{m['Subject']}{text_of(m)}{text_of(m, 'html')}" for m in party.ann.mails[-3:])
        return [re.sub(r"[a-z2-7]{26}|cid:\S+", "KEY", part) for part in parts]

    hands = FOUR_SEATS["hands"] | {"white": ["plum", "knife", "library", "billiard"]}
    assert mails_to_ann() == mails_to_ann(envelope=["white", "candlestick", "conservatory"], hands=hands)


def test_a_mail_sent_late_tells_nothing_that_came_after_it(db):
    game = played(4)
    whole, cut = Stored(game), Stored(game.until(60))
    whole.talk("mustard", "Too late for this mail")
    texts = {re.sub(r"[a-z2-7]{26}", "KEY", stored.mail("white", 60).text) for stored in (whole, cut)}
    assert len(texts) == 1


def test_talk_falls_into_the_news_and_reaches_only_its_readers(db):
    stored = Stored(played(4))
    stored.sit("Zed", stored.players["scarlet"].seat)
    old = stored.talk("mustard", "old news")
    first, second = [event.n for event in stored.game.events if isinstance(event, e.Suggested)][:2]
    stored.talk("mustard", "between them", after=first + 1)
    stored.talk("mustard", "our secret", "whisper")
    stored.talk("mustard", "my secret", "note")
    last = stored.talk("scarlet", "watch Ben", "note")
    mail = stored.mail("scarlet", second, since_message=old, until_message=last, extras=("notebook",))
    for part in (mail.text, mail.html_text):
        assert 'Ben said: "between them"' in part and 'You noted: "watch Ben"' in part
        assert "old news" not in part and 'secret"' not in part
    history = stored.mail("scarlet", second, since_message=last, until_message=last, extras=("history",))
    assert in_order(history.text, "old news", "Round 1", "between them")


def test_the_notebook_has_every_note_however_many(db):
    stored = Stored(played(4))
    last = max(stored.talk("scarlet", f"note {at} {'x' * 100}", "note") for at in range(60))
    assert stored.mail("scarlet", 2, until_message=last, extras=("notebook",)).text.count("You noted") == 60
    status = stored.mail("scarlet", 2, until_message=last, extras=("status",))
    assert "note 59" in status.text and "note 0" not in status.text and "NOTEBOOK for all" in status.words


@pytest.mark.parametrize("level", ["blank", "facts", "deduce"])
def test_the_notebook_keeps_to_its_level_and_has_the_pencil_marks(db, level):
    game = played(4)
    options = replace(game.table.options, notebook=level)
    stored = Stored(replace(game, table=replace(game.table, options=options)))
    seat, n = stored.first(lambda view: view.seen)
    weapon = game.deal.envelope[1]  # no fact can overtake this mark
    stored.players[seat].seat.marks = {weapon: {"envelope": "maybe"}}
    mail = stored.mail(seat, n, since_event=n, extras=("notebook",))
    for part in (mail.text, mail.html_text):
        assert ("You have seen:" in part, "odds:" in part) == (level != "blank", level == "deduce")
        assert f"Pencilled for the envelope: {game.table.edition.short(weapon)} (maybe)" in part
    assert "<td>(?)</td>" in mail.html


def test_passes_and_overheard_disproofs_are_lines_in_the_text_and_signs_in_the_html(db):
    stored = Stored(played(4))
    seat, n = stored.first(lambda view: len(view.inquiries) > 15)
    mail = stored.mail(seat, n, since_event=n, extras=("notebook",))
    assert "passed on:" in mail.text and "at least one of:" in mail.text
    assert "passed on:" not in mail.html and "<td>×</td>" in mail.html
    assert re.search(r"<td>\d+</td>", mail.html) and re.search(r"<td>✓ \d", mail.html)


def test_a_blank_notebook_is_not_told_what_is_still_possible(db):
    party = start_party("notebook=blank")
    party.ann.reply(HALL)
    assert "Your cards: Mustard" in party.ben.reads and "Still possible" not in party.ben.reads


def test_a_stand_in_tells_what_it_did_and_an_absent_player_is_invited_to_no_plan(party, clock):
    pass_time(clock, hours=25)
    assert any("a stand-in played your turn" in " ".join(text_of(mail).split()) for mail in party.ann.mails)
    assert "stand-in" not in party.ben.reads
    assert PLAN not in party.cat.reply("away")


def test_a_teaching_game_explains_as_many_suggestions_as_there_are_seats(db):
    stored = Stored(played(4, "teaching=true"))
    assert "7. Accusing" in stored.mail("white", 2, "opening").text
    seat, n = stored.first(lambda view: len(view.inquiries) > 6)
    assert stored.mail(seat, n).text.count("What anyone can tell") == 4
    assert "What anyone can tell" not in stored.mail(seat, n, since_event=n - 5).text


def test_the_deadline_is_in_the_readers_zone(db):
    stored = Stored(played(4))
    stored.players["scarlet"].address.person.time_zone = "America/New_York"
    assert "by Monday 4 January, 4:15 a.m. New York time" in stored.mail("scarlet", 2).words


def test_only_the_host_is_told_the_hosts_orders(db):
    stored = Stored(played(4))
    stored.row.host = stored.players["scarlet"].address
    host, guest = (stored.mail(seat, 2, "answer", extras=("help",)).words.lower() for seat in ("scarlet", "white"))
    assert "nudge" in host and "suggest" in guest
    assert "nudge" not in guest


def test_all_that_the_text_says_the_html_says_too(db):
    stored = Stored(played(4, "teaching=true"))
    seat, n = stored.first(lambda view: view.owed and view.seen)
    mail = stored.mail(seat, n, "opening", extras=("status", "help", "tips"))
    words = set(re.findall(r"\w+", re.sub(r"http\S+", "", mail.text)))
    assert words <= set(re.findall(r"\w+", mail.html_text))
    assert max(len(line) for line in mail.text.splitlines() if not re.search("http|xample:", line)) <= 78


def test_a_deadline_that_has_passed_is_not_asked_for(party, clock):
    party.ann.reply(HALL)
    party.ben.reply("dining, suggest scarlet with the wrench")
    assert "Please answer by" in party.dev.reads
    pass_time(clock, hours=3)
    answer = party.dev.reply("status")
    assert "Ben asked about" in answer
    assert "Please answer by" not in answer


def test_an_address_with_two_seats_is_told_whose_each_mail_is(db):
    party = start_party(entrants=[person("Ann"), person("Kit", address="ann@example.com"), *map(person, NAMES[2:4])])
    assert sorted(mail["Subject"].rpartition(", ")[2] for mail in party.ann.mails) == ["for Ann)", "for Kit)"]
    assert "for Cat" not in party.cat.last["Subject"]


def test_the_turn_mail_names_a_square_that_fetches_the_key(db):
    party = start_party("skeleton_key=true")
    square = re.search(r"beside the staircase, such as (\w+), which is in reach", party.ann.reads)[1]
    party.ann.reply(f"go {square}")
    assert party.table.key_holder == "scarlet"
