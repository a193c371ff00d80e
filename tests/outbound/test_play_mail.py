"""What a mail about play says, and what it keeps back."""

import re

import pytest
from msgspec.structs import replace

from games.rules import events as e
from tests.display.positions import played
from tests.helpers import FOUR_SEATS, NAMES, pass_time, person, start_party, text_of
from tests.outbound.specimens import Stored

HALL = "hall, suggest green with the revolver"  # Ben has the Hall


def in_order(words, *phrases):
    places = [words.index(phrase) for phrase in phrases]
    return places == sorted(places)


def test_the_opening_asks_first_and_then_sets_the_table(party):
    assert party.ann.last["Subject"] == "Clue: you go first, Ann (Sunday game)"
    assert in_order(
        party.ann.reads,
        "You go first.",
        "You are Miss Scarlet",
        "you rolled a 5",
        "In reach now: Library / Hall",
        "Study 7",
        "Please answer by Tuesday 5 January, 9:00 am London time",
        f"/play/{party.ann.player.link_key}/",
        "Seat 3: Cat (White), with 4 cards",
        "This game is arranged",
        party.ann.view.fingerprint,
        "Your cards: Peacock / Rope / Wrench / Kitchen / Study",
    )
    assert in_order(party.ben.reads, "It is Ann's turn", "as a plan", "Example: I suggest")
    assert "seven steps" not in party.ann.reads


def test_an_answer_opens_with_what_was_understood_and_what_came_of_it(party):
    answer = party.ann.reply(f"{HALL}. What a lovely day it is")
    assert in_order(
        answer,
        "Understood: go to the Hall, then suggest Green with the Revolver",
        "Result: Ben disproved it",
        'I passed over: "What a lovely day it is"',
        "To talk to the table",
        "Ben owes you a card",
        "Example: I suggest",
    )


def test_a_refusal_comes_before_the_turn_which_is_asked_again(party):
    assert in_order(party.ann.reply("passage"), "I could not do that", "no secret passage", "In reach now")
    assert party.ann.last["Subject"].startswith("Clue: I could not do that + you go first")


def test_a_card_owed_and_a_turn_are_one_mail(party):
    party.ann.reply(HALL)
    assert party.ben.last["Subject"] == "Clue: your turn + Ann needs a card, Ben (Sunday game, round 1)"
    assert in_order(
        party.ben.reads, "Your only match: Hall", "Example: Show the Hall", "they see the Hall", "rolled a 4"
    )


def test_a_card_shown_is_prominent_but_in_no_subject_or_preview(party):
    party.ann.reply(HALL)
    party.ben.reply("show hall")
    for reader, words in ((party.ann, "** Ben showed you the Hall. **"), (party.ben, "** You showed Ann the Hall. **")):
        assert words in reader.reads[:400]
        seen_first = " ".join(re.sub(r"(?s)<style.*</style>|<[^>]*>", " ", text_of(reader.last, "html")).split(" "))
        assert "Hall" not in reader.last["Subject"] + reader.reads[:140] + seen_first.strip()[:250]


def test_a_plan_is_read_back_with_a_warning_once_it_names_a_card_seen(party):
    party.ann.reply("library, suggest mustard with the knife")
    answer = party.ann.reply("study, suggest mustard with the rope")
    assert "Your plan: go to the Study, then suggest Mustard with the Rope" in answer
    assert "Take care" not in answer and "as a plan" not in answer
    party.ben.reply("show mustard")
    assert "your plan names Mustard, which you have been shown" in party.ann.reads


def test_the_eliminated_may_peek_and_are_invited_to_no_plan(party):
    answer = party.ann.reply("accuse green with the knife in the hall, confirm")
    assert "PEEK" in answer and "as a plan" not in answer and "envelope:" not in answer
    assert "In the envelope: Plum / Knife / Library" in party.ann.reply("peek")
    assert party.ann.last["Subject"].startswith("Clue: a look in the envelope, Ann")


def test_the_ending_shows_everything_and_offers_a_rematch(party):
    party.ann.reply("accuse plum with the knife in the library, confirm")
    assert party.cat.last["Subject"] == "Clue: Ann won (Sunday game)"
    assert in_order(
        party.cat.reads,
        "Ann solved the case",
        "Plum / Knife / Library",
        "Dev held: Scarlet / Green / Revolver / Lounge",
        FOUR_SEATS["seed"],
        "reply: rematch",
    )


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
    mail = stored.mail("scarlet", second, since_message=old, until_message=last)
    for part in (mail.text, mail.html_text):
        assert re.search(r'(?s)Since your last mail.* asked: .*Ben said: "between them".* asked: ', part)
        assert 'You noted: "watch Ben"' in part and "For: Ann (Scarlet) with Zed" in part
        assert "old news" not in part and 'secret"' not in part
    assert (
        "old news" in stored.mail("scarlet", second, since_message=last, until_message=last, extras=("history",)).text
    )


@pytest.mark.parametrize("level", ["blank", "facts", "deduce"])
def test_the_notebook_keeps_to_its_level_and_has_the_pencil_marks(db, level):
    game = played(4)
    options = replace(game.table.options, notebook=level)
    stored = Stored(replace(game, table=replace(game.table, options=options)))
    seat, n = stored.first(lambda view: view.seen)
    stored.players[seat].seat.marks = {"rope": {"envelope": "maybe"}}
    mail = stored.mail(seat, n, since_event=n)
    for part in (mail.text, mail.html_text):
        assert ("You have seen:" in part, "odds:" in part) == (level != "blank", level == "deduce")
        assert "Pencilled for the envelope: Rope (maybe)" in part
    assert "<td>(?)</td>" in mail.html


def test_passes_and_overheard_disproofs_are_lines_in_the_text_and_signs_in_the_html(db):
    stored = Stored(played(4))
    seat, n = stored.first(lambda view: len(view.inquiries) > 15)
    mail = stored.mail(seat, n, since_event=n)
    assert "passed on:" in mail.text and "at least one of:" in mail.text
    assert "passed on:" not in mail.html and "<td>×</td>" in mail.html
    assert re.search(r"<td>\d+</td>", mail.html) and re.search(r"<td>✓ \d", mail.html)


def test_a_stand_in_tells_what_it_did_and_an_absent_player_is_invited_to_no_plan(party, clock):
    pass_time(clock, hours=25)
    assert in_order(party.ann.reads, "a stand-in played your turn", "You rolled a 5", "as a plan")
    assert "stand-in" not in party.ben.reads
    assert "as a plan" not in party.cat.reply("away")


def test_a_teaching_game_explains_as_many_suggestions_as_there_are_seats(db):
    stored = Stored(played(4, "teaching=true"))
    assert "Step 7, accusing" in stored.mail("white", 2, "opening").text
    seat, n = stored.first(lambda view: len(view.inquiries) > 6)
    assert stored.mail(seat, n).text.count("What anyone can tell") == 4
    assert "What anyone can tell" not in stored.mail(seat, n, since_event=n - 5).text


def test_the_deadline_is_in_the_readers_zone(db):
    stored = Stored(played(4))
    stored.players["scarlet"].address.person.time_zone = "America/New_York"
    assert "by Monday 4 January, 4:15 am New York time" in stored.mail("scarlet", 2).words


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
    words = set(re.findall(r"\w+", re.sub(r"http\S+|What follows is for", "", mail.text)))
    assert words <= set(re.findall(r"\w+", mail.html_text))
    assert max(len(line) for line in mail.text.splitlines() if "http" not in line) <= 78


def test_a_deadline_that_has_passed_is_not_asked_for(party, clock):
    party.ann.reply(HALL)
    party.ben.reply("dining, suggest scarlet with the wrench")
    assert "Please answer by" in party.dev.reads
    pass_time(clock, hours=3)
    answer = party.dev.reply("status")
    assert "A card for Ben" in answer
    assert "Please answer by" not in answer


def test_partners_are_plural(db):
    party = start_party(entrants=[person("Ann", "scarlet"), person("Eve", "scarlet"), *map(person, NAMES[1:4])])
    party.ann.reply(HALL)
    assert "Ann & Eve need a card" in party.ben.last["Subject"]
    assert "Ann & Eve need to see" in party.ben.reads
    party.ben.reply("dining, suggest peacock with the knife")
    assert "Ann & Eve owe you a card" in party.ben.reads
    assert "Ann & Eve have at least one of" in party.ben.reads


def test_the_turn_mail_names_a_square_that_fetches_the_key(db):
    party = start_party("skeleton_key=true")
    square = re.search(r"beside the staircase, such as (\w+), which is in reach", party.ann.reads)[1]
    party.ann.reply(f"go {square}")
    assert party.table.key_holder == "scarlet"
