import pytest

from games.orders import kinds as k
from games.rules.cards import parse_edition
from tests.orders.table import CLASSIC, orders, read

HALL, CASE = k.Go(("hall",)), k.Suggest("plum", "rope")
WHOLE, ACCUSED = k.Suggest("plum", "rope", "hall"), k.Accuse("plum", "rope", "hall")

FORMS = [
    ([k.Mention("hall")], ["HALL", "the hall please", "Hi\nhall", "No problem, hall", "in the hall", "Thanks\nHall"]),
    ([HALL], ["go hall", "I’ll head for the Hall.", "Can I go to the hall?", "try the hall", "Actually, to the hall"]),
    ([HALL], ["take the passage to the hall", "stay in the hall", "Next turn I'd like to go into the\u00a0hall"]),
    ([k.Go(("H20",))], ["h20", "go H20", "move to square h20"]),
    ([k.Go(("stay", "hall", "passage"))], ["stay or hall or passage", "stay put, otherwise the hall or else passage"]),
    ([k.Go(("roll",))], ["roll", "Roll the dice for me please"]),
    ([CASE], ["plum rope", "sugest proffesor plum w/ the roep", "I think it was... Prof. Plum... with the noose!!!"]),
    ([CASE], ["Was it purple with the rope?", "I suggest Plum. With the rope.", "suggest plum\nwith the\nrope"]),
    ([WHOLE], ["rope, hall, plum", "Plum did it in the hall using a rope", "Plum. Rope. Hall.", "hall\nplum\nrope"]),
    ([HALL, CASE], ["hall, suggest plum with the rope", "Hall. Plum with the rope.", "go hall suggest plum rope"]),
    ([HALL, CASE], ["• hall\n• suggest plum rope", "1. hall\n2. try plum rope", "To the hall to try plum rope"]),
    ([HALL, k.Suggest("plum", "rope", "study")], ["go to the hall, suggest plum with the rope in the study"]),
    ([k.Suggest("mustard", "pipe", "dining")], ["col mustard led pipe dinning room", "Ben lead\npiping dining\nroom"]),
    ([k.Suggest("scarlet", "wrench")], ["suggest me with the spanner", "suggest Ann with the wrench"]),
    ([k.Suggest("white", "rope")], ["suggest will with the rope", "cat lee with the rope", "Mr White, rope"]),
    ([k.Suggest(weapon="knife", again=True)], ["same again, but with the dagger", "Same but knife this time"]),
    ([k.Suggest()], ["suggest", "No, just a suggestion"]),
    ([k.Accuse()], ["ACCUSE", "I'll make that my accusation", "yes, accuse"]),
    ([ACCUSED], ["OK, accuse plum rope hall", "Yes. I accuse Plum of the murder, in the hall with the rope. Yes!"]),
    ([ACCUSED, k.Confirm()], ["accuse plum rope hall confirm", "I accuse Plum with the rope in the hall. I'm sure."]),
    ([CASE, k.AccuseIfUndisproved()], ["plum rope, accuse if nobody disproves", "plum rope. If it stands, I accuse"]),
    ([k.Confirm()], ["yes", "Yes please", "y", "Yes, confirm", "Yep 👍\n\nAnn"]),
    ([k.Confirm()], ["yes\n\nThanks,\nMrs White"]),
    ([WHOLE], ["lets do plum w rope n hall", "I suggest the crime was committed in the hall by Plum with the rope"]),
    ([k.No()], ["no", "No thanks", "nope"]),
    ([k.Done()], ["done", "End my turn", "Thanks, done"]),
    ([k.Pass()], ["pass", "skip my turn"]),
    ([k.Cancel()], ["cancel", "Please drop my plan"]),
    ([k.Lock("study"), HALL], ["lock study, hall", "lock the study then go to the hall"]),
    ([k.Show("rope")], ["I've got the rope", "show her the rope card", "Let him see the rope"]),
    ([k.Show("rope", "green")], ["show Dev the rope", "show rope to green", "show green the rope", "Dev can see rope"]),
    ([k.Show("rope", "white")], ["show rope to Will", "show rope to cat"]),
    ([k.Show("rope"), k.Show("peacock")], ["show rope and peacock", "show rope, peacock"]),
    ([k.Show("peacock"), WHOLE], ["show peacock\nplum with the rope in the hall", "show peacock, plum, rope, hall"]),
    ([k.Show("peacock"), HALL], ["show peacock\nhall", "Show Peacock. Then go to the hall."]),
    ([CASE], ["Suspect: Plum / Weapon: Rope", "Who: Plum, What: rope", "ask plum rope", "I'll go with Plum and rope"]),
    ([WHOLE], ["Suspect: Plum\nWeapon: Rope\nRoom: Hall", "I suggest Plum / Rope / Hall"]),
    ([WHOLE], ["Does anyone have Plum, the rope or the hall?", "Scrap that. Hall, plum, rope"]),
    ([WHOLE], ["Change of plan: hall, plum, rope", "new plan: hall plum rope", "change my plan to hall, plum, rope"]),
    ([HALL, CASE], ["go hall and say plum with the rope", "Go to the hall. Next turn, suggest Plum with the rope"]),
    ([k.Done(), WHOLE], ["Done. Next turn: hall, plum, rope"]),
    ([ACCUSED], ["final answer: Plum, rope, hall", "accuse Plum / Rope / Hall"]),
    ([k.Accuse()], ["Accuse with those", "I'll accuse with the same three"]),
    ([k.No()], ["I won't accuse", "Not accusing yet"]),
    ([k.Mention("rope")], ["rope it is", "The rope is fine", "I'll go with the rope"]),
    ([k.Show("rope")], ["just show the rope", "Here's the rope"]),
    ([k.Show("rope", "green"), HALL], ["Rope for Dev. For my turn: go to the hall"]),
    ([k.Lock("hall")], ["lock the hall door", "lock the door to the hall with my key"]),
    ([k.Confirm()], ["Sure, why not", "go for it"]),
    ([k.NewGame(preset="family")], ["new game for the family"]),
    ([k.History()], ["What did I miss?"]),
    ([k.Status()], ["What's going on?"]),
    ([k.Ask("rules")], ["How does this work?"]),
    ([k.Ask("turn")], ["who are we waiting for?"]),
    ([k.Ask("hand")], ["what cards do I have", "show my cards"]),
    ([k.Help()], ["I don't understand"]),
]  # fmt: skip


@pytest.mark.parametrize(("text", "meant"), [(text, meant) for meant, texts in FORMS for text in texts])
def test_ways_of_writing_the_same_orders(text, meant):
    assert orders(text) == meant
    assert read(text).skipped == ()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("plum rope hall\nNo wait, make that the knife.", "taken_back"),
        ("hall. Actually study", "taken_back"),
        ("hall, no, study", "taken_back"),
        ("go to the hall. Scratch that!", "taken_back"),
        ("go to the hall\ncancel", "taken_back"),
        ("go to the hall. No, don't.", "taken_back"),
        ("accuse plum rope hall confirm. Not yet though", "taken_back"),
        ("Yes. No.", "taken_back"),
        ("hall\n\nLove, Gran\nPS no wait", "taken_back"),
        ("hall\n\nLove, Gran\n\nI would rather have the study", "unread_card"),
        ("I won't accuse Plum yet", "unread_card"),
        ("accuse plum rope hall confirm\nif Ben has passed", "unread_card"),
        ("Accuse Plum with the rope in the hall?", "unread_card"),
        ("pass the rope", "unread_card"),
        ("no rope", "unread_card"),
        ("lovely candlestick", "unread_card"),
        ("Plum / Rope / Hall", "unread_card"),
        ("suggest Plum ❌ rope", "unread_card"),
        ("Scrap that.", "taken_back"),
        ("Wait. Accuse plum rope hall confirm", "taken_back"),
        ("suggest plum with the wife", "unread_card"),
        ("show rope or knife", "two_cards"),
        ("Example: suggest Plum with the Rope", "example"),
        ("say", "empty_talk"),
        ("timezone Atlantis", "unknown_timezone"),
        ("quiet 25-7", "unknown_time"),
        ("start with 999 bots", "how_many_bots"),
        ("status\n" * 21, "too_many_orders"),
        ("é" * 8193, "too_long"),
    ],
    ids=lambda value: value[:40],
)
def test_doubt_plays_nothing(text, code):
    reading = read(text)
    assert (reading.problem.code, reading.orders) == (code, ())


def test_twenty_orders_are_allowed():
    assert orders("status\n" * 20) == [k.Status()] * 20


def test_two_candidates_leave_their_slot_empty_in_the_draft():
    reading = read("go to the hall, suggest plum or green with the rope")
    assert reading.draft == (HALL, k.Suggest(weapon="rope"))
    assert "Plum or Green" in reading.problem.message


def test_a_name_that_fits_two_seats_is_a_question():
    players = {"plum": ("Sam Hill",), "green": ("Sam Roy",)}
    reading = read("suggest sam with the rope", players)
    assert (reading.problem.code, reading.draft) == ("ambiguous_player", (k.Suggest(weapon="rope"),))
    assert orders("suggest sam hill with the rope", players=players) == [CASE]


def test_a_typo_close_to_two_cards_is_a_question():
    edition = parse_edition(CLASSIC.source.replace('"noose"', '"pistil"'))
    reading = read("suggest plum with the pistl", edition=edition)
    assert (reading.problem.code, reading.draft) == ("ambiguous_card", (k.Suggest("plum"),))


@pytest.mark.parametrize("text", ["anything but the rope", "Don't show him the rope", "not the rope"])
def test_a_card_ruled_out_is_never_shown(text):
    reading = read(text)
    assert (reading.orders, reading.excluded, reading.problem.code) == ((), ("rope",), "excluded")


@pytest.mark.parametrize(
    "word", ["hope", "all", "plus", "while", "wife", "hell", "bathroom", "kitten", "sturdy", "role"]
)
def test_ordinary_words_are_not_cards(word):
    assert orders(word) == []
    assert read(f"suggest {word}").orders == ()


def test_a_bare_word_needs_a_closer_match():
    assert orders("libary") == [k.Mention("library")]
    assert orders("ropr") == []
    assert orders("show ropr") == [k.Show("rope")]


def test_an_echo_is_quoted_and_cut():
    message = read('the "rope" ' + "blah " * 50).problem.message
    assert message.count('"') == 2
    assert len(message.split('"')[1]) == 60
