"""A club on a phone, with axe on each page."""

from playwright.sync_api import expect

from games.models import Club
from tests.browser import check_page
from tests.clubs import accuse, dealt, member, running
from tests.friends import ann, ben, cat, link_in, zoe


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def test_a_table_is_kept_joined_played_and_left(open_page):
    party = dealt(["Ann", "Ben", "Cat"])
    accuse(party, rightly=False)
    accuse(party)
    host = open_page(f"/play/{party.ann.player.link_key}/host/")
    host.get_by_label("The club's name").fill("<b>Sunday</b> club")
    check_page(host)
    press(host, "Keep it")
    club = Club.objects.get()

    guest = open_page(link_in(ben, "club"), dark=True)
    expect(guest.get_by_role("heading", level=1)).to_have_text("Join <b>Sunday</b> club?")
    expect(guest.locator("#standings")).to_have_count(0)
    check_page(guest)
    press(guest, "Join the club")
    press(guest, "Play every game")
    assert member(club, ben).every_game_since
    cat.reply("join")

    host.goto(link_in(ann, "club"))
    host.get_by_label("Invite a new member").fill(f"Zoe {zoe.address}")
    press(host, "Invite")
    host.get_by_text("For the host").click()
    host.get_by_label("Replace its house rules").select_option("quick")
    press(host, "Replace")
    press(host, "Invite the club to a new game")
    for each in (ben, cat):
        each.reply("join")
    (second,) = running(club)
    assert second.row.lobby.preset == "quick"
    accuse(second)

    for page in (host, guest):
        page.reload()
        expect(page.locator(".standings > li").first).to_contain_text("Ben")
        expect(
            page.get_by_role("row", name="Ben 1–1 1–0").or_(page.get_by_role("row", name="Ben 1–0 1–1"))
        ).to_be_visible()
        for summary in page.locator("main summary").all():
            summary.click()
        check_page(page)
    expect(guest.locator("#members")).not_to_contain_text("Zoe")
    press(host, "Remove Zoe")

    guest.goto("/sign-in/")
    guest.get_by_label("email").fill(ben.address)
    with guest.expect_navigation():
        guest.keyboard.press("Enter")
    guest.goto(link_in(ben, "sign-in"))
    with guest.expect_navigation():
        guest.locator("main button.primary").click()
    check_page(guest)
    guest.get_by_role("link", name="<b>Sunday</b> club", exact=True).click()
    guest.get_by_text("Your membership").click()
    press(guest, "Leave the club")
    expect(guest.get_by_role("heading", name="Clubs")).to_have_count(0)
    assert [each.name for each in club.joined] == ["Ann", "Cat"]
