"""The installed app: where its icon leads, its service worker, and push in Chromium."""

import json

import pytest
from django.test import Client
from playwright.sync_api import expect

from games.services.accounts import sign_in
from games.services.hosting.newcomers import change_locks
from tests.browser import check_page
from tests.helpers import start_party
from tests.other_services import Phone

# Chromium would ask Google for a subscription, so the page is given the stand-in's.
SUBSCRIBES = """
const subscription = { toJSON: () => (%s) };
PushManager.prototype.subscribe = async (how) => (localStorage.site = how.applicationServerKey) && subscription;
PushManager.prototype.getSubscription = async () => (localStorage.site ? subscription : null);
"""


def seat(who):
    return f"/play/{who.player.link_key}/"


@pytest.fixture
def https(settings):
    settings.CLUE_HTTPS = True


def test_without_https_nothing_is_offered(party, client):
    page = client.get(seat(party.ann)).text
    assert "manifest" not in page and "data-push" not in page
    assert {client.get(path).status_code for path in ("/service-worker.js", "/app/", "/app/push/")} == {404}


def test_an_app_with_cookies_of_its_own_leads_to_what_waits_with_no_sign_in(party, client, https):
    manifest = f"/app/manifest.webmanifest?seat={party.ben.player.link_key}"
    assert (
        manifest in client.get(seat(party.ben)).text
        and "?seat" not in client.get(f"/watch/{party.row.watch_key}/").text
    )
    described, app = client.get(manifest).json(), Client()
    assert {client.get(icon["src"]).status_code for icon in described["icons"]} == {200}
    start = described["start_url"]
    assert app.get(start).url == seat(party.ben)

    other = start_party()
    assert app.post("/app/games/", {"link": f" <https://clue.example{seat(other.ben).upper()}> "}).url == seat(
        other.ben
    )
    listed = app.get(start, follow=True).text
    assert seat(party.ben) in listed and seat(other.ben) in listed
    other.ann.reply("library, done")
    assert app.get(start).url == seat(other.ben)

    change_locks(other.ben.player)
    change_locks(party.ben.player)
    assert "/play/" not in app.get(start, follow=True).text


def test_a_pasted_link_signs_the_app_in_and_leads_nowhere_else(party, https):
    app = Client()
    assert app.post("/app/games/", {"link": "https://example.com/"}).status_code == 200
    link = f"/sign-in/{sign_in.issue_link(party.ben.address).link_key}/"
    assert app.post("/app/games/", {"link": f"https://example.com{link}"}).url == link
    app.post(link)
    assert app.get("/app/").url == "/games/"
    party.ann.reply("library, done")
    assert app.get("/app/").url == seat(party.ben)
    app.post("/app/push/", {"seat": party.ben.player.link_key, "installed": "true"})
    app.post("/sign-out/")
    assert app.get("/app/").url == "/app/games/"


def test_a_real_push_reaches_the_service_worker_and_offline_no_hand_is_kept(open_page, party, service, settings):
    phone, page = Phone(service), open_page("/", permissions=["notifications"])
    page.add_init_script(SUBSCRIBES % json.dumps({"endpoint": phone.endpoint, "keys": phone.keys}))
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    devtools.send("ServiceWorker.enable")
    page.goto(seat(party.ben))
    assert devtools.send("Page.getAppManifest")["errors"] == []
    page.wait_for_selector("html[data-push=off]")
    page.locator("button[data-push=on]").last.dispatch_event("click")
    page.wait_for_selector("html[data-push=seat]")

    page.goto("/app/games/")
    expect(page.get_by_role("link", name="Sunday game")).to_be_visible()
    check_page(page)
    party.ann.reply("library, done")
    (push,) = phone.pushes
    to = {"origin": settings.CLUE_URL, "registrationId": registrations[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(push)})
    assert shown(page, 1) == [["Sunday game", push["body"], seat(party.ben)]]
    page.goto(seat(party.ben))
    assert shown(page, 0) == []

    kept = page.evaluate(
        """async () => (await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys())))
          .flat().map((each) => new URL(each.url).pathname)"""
    )
    assert [path for path in kept if not path.startswith("/static/")] == ["/app/offline/"]
    page.wait_for_selector("html[data-push=seat]")
    page.locator("button[data-push=off]").last.dispatch_event("click")
    page.wait_for_selector("html[data-push=off]")
    assert not party.ben.player.subscriptions.exists()

    page.context.set_offline(True)
    page.reload()
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    check_page(page)


def shown(page, count):
    """The notifications in the tray, once there are so many."""
    return page.evaluate(
        """async (count) => {
          for (let tries = 0; ; tries++) {
            const all = await (await navigator.serviceWorker.ready).getNotifications();
            if (all.length === count || tries > 200) return all.map((each) => [each.title, each.body, each.tag]);
            await new Promise((go) => setTimeout(go, 100));
          }
        }""",
        count,
    )
