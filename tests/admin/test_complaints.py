"""The six complaints in a browser, each from the player's mail to the ruling in their inbox."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Mail
from games.services.notifications.mail import bounces
from tests.admin.moderators import PASSWORD, moderator
from tests.browser import DESKTOP, PHONE, check_page
from tests.helpers import Inbox, pass_time, text_of

TRUTHFUL = "Every pass and disproof was truthful; every die follows from the seed"


def link_in(inbox, path):
    return re.search(rf"http://\S+{path}", text_of(inbox.last))[0]


def press(within, name):
    within.get_by_role("button", name=name).click()


@pytest.fixture
def take_up(open_page):
    """A player complains by mail. The moderator follows the link in the mail that this causes, and signs in."""

    def take_up(detective, words, name="Mo", may_look=False, **looks):
        user = moderator(name, may_look=may_look)
        assert "Your dispute is with the moderators" in detective.reply(f"dispute {words}")
        page = open_page(link_in(Inbox(name), "/change/"), **{"viewport": DESKTOP} | looks)
        page.get_by_label("Username").fill(user.username)
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Log in")
        expect(page.get_by_role("heading", level=1)).to_contain_text("Sunday game")
        return page

    return take_up


def unfolded(page, complaint):
    """The screen has opened the part that answers this complaint."""
    check = page.locator(".check[open]")
    expect(check.locator("summary")).to_contain_text(complaint)
    return check


def confirm(page, reason, button="Do it"):
    page.get_by_label("Your reason").fill(reason)
    press(page, button)
    expect(page.locator("#statements")).to_be_visible()


def ask(page, whom, question):
    page.get_by_text("Ask a player something").click()
    page.get_by_label("Whom").select_option(label=whom)
    page.get_by_label("Your question").fill(question)
    press(page, "Send the question")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Waiting for a player")


def rule(page, outcome, ruling=None):
    if ruling:
        page.get_by_label("Your ruling").fill(ruling)
    press(page, outcome)
    expect(page.get_by_text("your ruling is being mailed")).to_be_visible()


def test_i_never_got_the_mail(party, take_up, clock):
    party.ann.reply("go to the hall, done")
    bounces.bounced(party.ben.player.address, Mail.objects.filter(player=party.ben.id).last(), "bounced 5.1.1")
    pass_time(clock, hours=1)
    page = take_up(party.ben, "I never got the mail for my turn")
    check = unfolded(page, "Mail to Ben has failed")
    page.get_by_label("Mail", exact=True).check()
    expect(page.locator("#timeline").get_by_text("A turn mail to Ben: bounced (5.1.1).")).to_be_visible()
    expect(page.locator("#timeline").get_by_text("Turn 2 began")).to_be_hidden()
    check.get_by_role("link", name="Mend the address").first.click()
    page.get_by_label("New address").fill("ben@work.example")
    press(page, "Preview")
    confirm(page, "His old inbox is full.")
    at_work = Inbox("Ben", "ben@work.example")
    at_work.reply("confirm")
    assert at_work.row.play.clocks
    rule(page, "Uphold")
    assert "has upheld your dispute" in at_work.reads and "His old inbox is full." in at_work.reads


def test_that_is_not_what_i_typed(party, take_up, open_page, clock):
    party.ann.reply("hall, suggest plum with the candlestick")
    pass_time(clock, minutes=5)
    page = take_up(party.ann, "That's not what I typed: I meant the library", dark=True)
    unfolded(page, "No mail has been released")
    ask(page, "Ann", "Please show me that mail.")

    phone = open_page(link_in(party.ann, "/dispute/"))
    phone.get_by_text("Show the moderators one of your mails").click()
    check_page(phone)
    press(phone, "Release this mail")
    expect(phone.get_by_text("You released a mail")).to_be_visible()

    page.reload()
    expect(page.locator(".said.mail blockquote")).to_have_text("hall, suggest plum with the candlestick")
    expect(page.locator(".said.mail")).to_contain_text("The server read it as")
    check_page(page)
    unfolded(page, "Ann released a mail").get_by_role("link", name="Rewind to turn 1").click()
    expect(page.get_by_text("Everyone knows what Ann asked in turn 1")).to_be_visible()
    check_page(page)
    confirm(page, "A slip of the thumb.")
    assert all("back to the start of turn 1" in detective.reads for detective in party.detectives)
    rule(page, "Uphold")
    assert "has upheld your dispute" in party.ann.reads
    party.ann.reply("library, suggest plum with the candlestick")
    assert party.table.tokens["scarlet"] == "library"


def test_he_must_have_had_that_card(party, take_up):
    party.ann.reply("library, suggest plum with the candlestick")
    page = take_up(party.ann, "Ben passed, but he must have had one of those cards", viewport=PHONE)
    expect(unfolded(page, "He must have had that card")).to_contain_text("Ben passed. Cat disproved it. Not asked: Dev")
    press(page, "Re-check the game")
    expect(page.get_by_role("status")).to_contain_text(TRUTHFUL)
    check_page(page)
    rule(page, "Dismiss")
    assert "has dismissed your dispute" in party.ann.reads and TRUTHFUL in party.ann.reads
    assert "must have had" not in party.ben.reply("status")


def test_the_dice_are_rigged_and_the_moderator_sits_at_the_table(party, take_up):
    party.ann.reply("go to the hall, done")
    page = take_up(party.ben, "the dice are rigged", name="Dev")
    expect(page.locator("#statements")).to_contain_text("Kept from you")
    party.ben.reply("yes")
    page.reload()
    expect(unfolded(page, "The dice are rigged")).to_contain_text("Ben rolled 4.")
    press(page, "Re-check the game")
    expect(page.get_by_role("status")).to_contain_text(TRUTHFUL)
    page.get_by_label("Mail it to the whole table").check()
    rule(page, "Dismiss")
    assert "who sits at this table, has dismissed your dispute" in party.ben.reads
    assert TRUTHFUL in party.cat.reads


def test_those_two_are_sharing_their_hands(party, take_up):
    party.ann.reply("accuse plum with the knife in the hall, confirm")
    page = take_up(party.cat, "Ann and Ben are sharing their hands", may_look=True)
    ask(page, "Ben", "Have you told Ann your cards?")
    party.ben.reply("dispute Yes, over dinner. Sorry.")
    page.goto(link_in(Inbox("Mo"), "/change/"))
    expect(page.locator("#statements")).to_contain_text("Yes, over dinner.")
    unfolded(page, "sharing their hands").get_by_role("link", name="Look at secrets").click()
    page.get_by_label("How much each seat could know").check()
    page.get_by_label("Your reason").fill("An accusation came very early.")
    press(page, "Look, and tell the table")
    expect(page.get_by_text(re.compile(r"Ann accused wrongly with \d+ possible solutions left"))).to_be_visible()
    assert "has looked at how much each seat could know" in party.dev.reads
    page.get_by_role("link", name="Go back").click()
    unfolded(page, "sharing their hands").get_by_role("link", name="Call the game off").click()
    confirm(page, "Two hands were known to one player.")
    rule(page, "Uphold", "Ben has owned up.")
    assert party.row.status == "ended"
    assert ["Ben has owned up." in each.reads for each in party.detectives] == [False, True, True, False]


def test_rude_talk(party, take_up):
    party.ben.reply("say Ann is a <b>turnip</b>")
    page = take_up(party.ann, "Ben is being rude to me")
    for remedy in ("Hide", "Mute"):
        line = unfolded(page, "rude").get_by_role("listitem").filter(has_text="Ann is a <b>turnip</b>")
        line.get_by_role("link", name=remedy).click()
        confirm(page, "Keep it friendly.")
    expect(page.get_by_label("Your ruling")).to_have_value("Keep it friendly.")
    rule(page, "Uphold")
    assert "has upheld your dispute" in party.ann.reads
    assert "has muted you" in party.ben.reply("say and a parsnip")
    assert "turnip" not in party.cat.reply("status")


def test_a_newcomer_settles_the_sample_dispute(open_page):
    page = open_page("/", DESKTOP)
    page.locator('form[action="/demo/dispute/"] button').click()
    expect(unfolded(page, "He must have had that card")).to_contain_text("Tess passed. Uma disproved it.")
    check_page(page)
    press(page, "Re-check the game")
    rule(page, "Dismiss")
    assert TRUTHFUL in Inbox("Sam", "sam.sample@example.com").reads
    page.set_viewport_size(PHONE)
    for section in ("Needs someone", "Disputes", "Audit log"):
        page.get_by_role("navigation").get_by_role("link", name=section).click()
        check_page(page)
