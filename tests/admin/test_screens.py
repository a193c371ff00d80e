"""The front page, the queue, the case screen and the remedies' screens."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from games.admin.complaints import likely_complaint
from games.admin.remedy_forms import OFFERS
from games.messages.admin import AuditAccount
from games.models import ChatMessage, Game, Inbound, Mail
from games.models.moderation import Audit
from games.services.moderation import rulings
from games.services.moderation.remedies.conduct import RemovePlayer
from games.services.moderation.remedies.contact import MendAddress, Resend
from games.services.moderation.remedies.pace import PauseGame, StandInNow
from games.services.moderation.remedies.rewind import Rewind
from games.services.notifications.mail import bounces
from tests.admin.moderators import PASSWORD, case_url, complain, decide, moderator, signed_in, words_on
from tests.helpers import Inbox, pass_time, start_party, work


@pytest.fixture
def mo(db):
    return moderator()


@pytest.fixture
def client(mo):
    return signed_in(mo)


def carry_out(client, path, **choices):
    """As the form does it: a preview, then the same choices with its seal and a reason."""
    preview = client.post(path, choices)
    seal = re.search(r'name="seal" value="(\w+)"', preview.content.decode())
    assert seal, words_on(preview)
    done = client.post(path, choices | {"seal": seal[1], "reason": "It is fair.", "confirm": ""})
    work()
    return done


def test_the_front_page_shows_what_needs_someone(party, mo, client, clock):
    assert "has never run" in words_on(client.get("/admin/"))
    decide(mo, party, PauseGame())
    pass_time(clock, days=3)
    complain(party.ann)
    bounces.bounced(party.ben.player.address)
    Mail.objects.filter(id=Mail.objects.first().id).update(state="failed", error="451 full")
    Mail.objects.filter(id=Mail.objects.last().id).update(state="queued", error="no route", due_at=timezone.now())
    page = words_on(client.get("/admin/"))
    for need in ("Ann, in Sunday game", "paused for more than two days", "ben@example.com", "1 waiting", "1 given up"):
        assert need in page
    assert "last ran at 09:00:00 on 7 January" in page
    assert "451 full" in words_on(client.get("/admin/games/mail/?fate=failed"))


def test_the_queue_has_the_oldest_first_and_can_be_filtered_and_searched(party, mo, client, clock):
    cases = []
    for detective, words in zip(party.detectives, ("apples", "pears", "plums", "figs"), strict=True):
        cases.append(complain(detective, words))
        clock.shift(timedelta(minutes=1))
    rulings.rule(mo, cases[0], True, "Yes.")
    rulings.ask(mo, cases[1], party.ben.id, "Which?")
    rulings.rule(mo, cases[2], False, "No.")

    def listed(query):
        return re.findall("apples|pears|plums|figs", words_on(client.get(f"/admin/games/dispute/?{query}")))

    assert listed("") == ["pears", "figs", "apples", "plums"]
    statuses = {"open": "figs", "waiting": "pears", "upheld": "apples", "dismissed": "plums"}
    assert all(listed(f"status={status}") == [words] for status, words in statuses.items())
    assert listed("q=+DEV+") == listed("q=FIG") == listed(f"q=%23{cases[3].id}") == ["figs"]
    assert f'href="{case_url(cases[3])}">Go to the next' in client.get(case_url(cases[0])).content.decode()


def test_the_timeline_has_play_mail_clocks_and_stand_ins(party, client, clock):
    pass_time(clock, hours=25)
    page = words_on(client.get(case_url(complain(party.ann))))
    told = (
        "The opening mail to Ann, Ben, Cat and Dev: sent.",
        "From Ann, with a dispute: accepted.",
        "A reminder to Ann: sent.",
        "A stand-in played turn 1 for Ann.",
        "Ann opened this dispute.",
        "The clock of Ann stopped until",
    )
    assert [line for line in told if line not in page] == []
    assert "Rewind to turn 1" in page


def test_a_dispute_from_the_page_shows_the_board_at_its_event(party, client):
    party.ann.reply("library, suggest plum with the candlestick")
    party.ben.reply("dining room, suggest plum with the rope")
    event = party.events("suggested")[0].n
    client.post(f"/play/{party.cat.player.link_key}/dispute/", {"event": event, "text": "Odd."})
    response = client.get(case_url(party.row.disputes.get()))
    assert "The board in turn 1" in words_on(response) and "Disputed Ann rolled a 5" in words_on(response)
    assert response.context["case"].then.table.tokens["plum"] == "library"
    assert party.table.tokens["plum"] == "dining"


def test_every_remedy_can_be_carried_out_from_its_screen(party, client):
    party.ben.reply("say boo")
    ben, said = {"player": party.ben.id}, {"message": ChatMessage.objects.get(channel="say").id}
    steps = {
        "pause": {}, "resume": {}, "extend": {"hours": 2}, "standin": {}, "rewind": {"turn": 1}, "resend": ben,
        "mend": ben | {"email": "ben@work.example"}, "replace": {"seat": "white", "email": "zoe@example.com"},
        "hide": said, "mute": ben, "unmute": ben, "remove": ben,
        "rename": {"bearer": party.ben.id, "new_name": "Bob"}, "retitle": {"title": "Monday game"}, "annul": {},
    }  # fmt: skip
    assert {*steps, "calloff"} == {*OFFERS}
    for name, choices in steps.items():
        if name == "annul":
            party.ann.reply("accuse plum with the knife in the library, confirm")
        assert carry_out(client, f"/admin/games/game/{party.id}/remedy/{name}/", **choices).status_code == 302
        assert Audit.objects.last().action == name and "It is fair." in party.ann.reads
    page = words_on(client.get(f"/admin/games/game/{party.id}/change/"))
    assert "Annulled" in page and "It was Plum with the Knife" in page
    person = party.dev.player.person
    assert carry_out(client, f"/admin/games/person/{person.id}/ban/").status_code == 302
    assert party.dev.player.person.banned


def test_a_seated_moderators_rewind_is_put_to_the_others(party):
    client = signed_in(moderator("Ben"))
    carry_out(client, f"/admin/games/game/{party.id}/remedy/rewind/", turn=1)
    assert "It waits for another player's yes" in words_on(client.get(f"/admin/games/game/{party.id}/change/"))
    assert not party.events("rewound")
    party.cat.reply("yes")
    assert party.events("rewound")


@pytest.mark.parametrize("options", [("movement=nine_moves", "pace=none"), ("edition=grand", "skeleton_key=on")])
def test_the_case_screen_holds_up_through_a_rewind_a_removal_and_the_end(mo, client, clock, options):
    party = start_party(*options, people=1, bots=("normal",) * (2 if "edition=grand" in options else 1))
    decide(mo, party, StandInNow())
    dispute = complain(party.ann)
    decide(mo, party, Rewind(1))
    assert "Undone" in words_on(client.get(case_url(dispute)))
    decide(mo, party, RemovePlayer(party.ann.id))
    page = words_on(client.get(case_url(dispute)))
    assert party.table.over and "removed)" in page and "Ann opened this dispute" in page


def test_a_bounce_stays_with_its_own_address_and_a_bounced_confirmation_is_shown(party, mo, client):
    def mend(email):
        decide(mo, party, MendAddress(party.ben.id, email))
        return Inbox("Ben", email)

    def mail_check():
        return client.get(f"/admin/games/game/{party.id}/", follow=True).context["checks"][0]

    bounces.bounced(party.ben.player.address, party.ben.row, "bounced 5.1.1")
    asked = mend("ben@typo.example").row
    bounces.bounced(asked.address, asked, "bounced 5.4.4")
    assert "to ben@typo.example: bounced (5.4.4)." in mail_check().facts[-1].text
    assert "ben@typo.example" in words_on(client.get("/admin/"))
    mend("ben@work.example").reply("confirm")
    (fact,) = [fact for fact in mail_check().facts if fact.text.startswith("Ben, ben@work.example")]
    assert not fact.bad and "5.1.1" not in fact.text
    assert "ben@" not in words_on(client.get("/admin/"))


def test_resending_leaves_a_bouncing_address_on_the_front_page_until_it_answers(party, mo, client):
    bounces.bounced(party.ann.player.address)
    decide(mo, party, Resend(party.ann.id))
    assert "ann@example.com" in words_on(client.get("/admin/"))
    party.ann.reply("hall, done")
    assert "ann@example.com" not in words_on(client.get("/admin/"))


def test_no_button_wipes_what_has_been_typed(party, client):
    dispute = complain(party.ann)
    typed = {"text": "Half a ruling", "question": "Half a question", "to_table": "on", "player": party.ben.id}
    client.post(f"/admin/games/game/{party.id}/recheck/?dispute={dispute.id}", typed)
    assert {"Half a ruling", "Half a question"} <= {*re.findall("Half a \\w+", words_on(client.get(case_url(dispute))))}
    page = words_on(client.post(case_url(dispute).replace("change", "ask"), typed, follow=True))
    assert "Half a ruling" in page and page.count("Half a question") == 1


def test_a_verdict_belongs_to_its_own_dispute(party, mo, client):
    first = complain(party.ann)
    client.post(f"/admin/games/game/{party.id}/recheck/?dispute={first.id}")
    assert client.get(case_url(first)).context["verdict"]
    assert not client.get(case_url(complain(party.ben))).context["verdict"]


def test_a_turn_that_has_been_undone_offers_no_further_rewind(party, mo, client):
    party.ann.reply("hall, done")
    party.ben.reply("dining room, done")
    dispute = complain(party.ben)
    assert {*re.findall(r"Rewind to turn (\d)", words_on(client.get(case_url(dispute))))} == {"2"}
    decide(mo, party, Rewind(2))
    assert "Rewind to turn" not in words_on(client.get(case_url(dispute)))


def test_the_audit_log_has_a_ruling_for_those_who_may_read_it(party, mo, client):
    dispute = complain(party.ann)
    rulings.rule(mo, dispute, False, "You do hold the rope.")
    entry = f"Dismissed dispute {dispute.id}, from Ann"
    assert f"{entry} You do hold the rope." in words_on(client.get("/admin/games/audit/?q=from+ann"))
    seated = signed_in(moderator("Ben"))
    assert f"{entry} Kept from you" in words_on(seated.get("/admin/games/audit/"))
    assert "Nothing here" in words_on(seated.get("/admin/games/audit/?q=rope"))


def test_a_moderators_own_change_of_password_is_recorded(client):
    new = dict.fromkeys(("new_password1", "new_password2"), "a wrench in the study")
    client.post("/admin/password_change/", {"old_password": "wrong"} | new)
    assert not Audit.objects.exists()
    client.post("/admin/password_change/", {"old_password": PASSWORD} | new)
    assert Audit.objects.get().says == AuditAccount("Changed the password of", "mo", ("mo@example.com", "moderator"))


def test_reloading_a_look_shows_no_secret_again(party):
    client, path = signed_in(moderator(may_look=True)), f"/admin/games/game/{party.id}/look/"
    form = {"which": "envelope", "reason": "To be sure.", "ticket": client.get(path).context["ticket"]}
    assert ["Knife" in words_on(client.post(path, form)) for _ in range(2)] == [True, False]
    assert Audit.objects.count() == 1


def test_the_shares_of_replies_leave_out_a_moderators_own_running_game(party, client):
    for n, outcome in enumerate(["accepted"] * 5 + ["offered", "offered", "taken_up", "unread", "stale", "machine"]):
        Inbound.objects.create(raw=b"", digest=n, game=party.row, outcome=outcome, state="handled")
    shares = re.findall(r"(\d+)%", words_on(client.get("/admin/")))
    assert shares == ["50", "20", "10", "10", "10"]
    seated = [signed_in(moderator("Ben", "ben+mod@example.com")), signed_in(moderator("Nemo", ""))]
    assert [each.get("/admin/").context["replies"]["total"] for each in seated] == [0, 0]
    Game.objects.update(status="ended")
    assert [each.get("/admin/").context["replies"]["total"] for each in seated] == [10, 10]


def test_odd_input_changes_nothing_and_breaks_nothing(party, client):
    dispute, game = complain(party.ann), f"/admin/games/game/{party.id}"
    for odd in ("", "-1", "9" * 30, "²", "<b>", "a\0b"):
        fields = dict.fromkeys(("turn", "player", "email", "seal", "reason", "text", "outcome", "which"), odd)
        for path in (f"{game}/remedy/rewind/", f"{game}/remedy/mend/", f"{game}/look/", f"{game}/remedy/pause/"):
            assert client.post(path, fields | {"confirm": ""}).status_code in (200, 403)
        for button in ("rule", "ask"):
            assert client.post(f"/admin/games/dispute/{dispute.id}/{button}/", fields).status_code == 302
        assert client.post(f"{game}/recheck/", query_params={"dispute": odd}).status_code == 404
        for table in ("dispute", "game", "person", "audit"):
            assert client.get(f"/admin/games/{table}/", {"q": odd}).status_code in (200, 404)
        assert client.get(f"/admin/games/dispute/{odd}/change/").status_code == 404
    assert not Audit.objects.exists()


def test_staff_who_are_not_moderators_get_no_screen(party):
    dispute, game = complain(party.ann), f"/admin/games/game/{party.id}"
    client = signed_in(User.objects.create_user("sam", "sam@example.com", is_staff=True))
    paths = [case_url(dispute), f"{game}/change/", f"{game}/remedy/pause/", f"{game}/look/", "/admin/games/audit/"]
    assert {client.get(path).status_code for path in paths} == {403}
    assert {client.post(case_url(dispute).replace("change", button)).status_code for button in ("rule", "ask")} == {403}
    assert "Sunday" not in words_on(client.get("/admin/"))


def test_a_game_that_has_not_begun_has_a_page_and_no_remedies(party, client):
    lobby = Game.objects.create(title="Soon", edition=party.row.edition)
    assert "has not begun" in words_on(client.get(f"/admin/games/game/{lobby.id}/change/"))
    assert client.get(f"/admin/games/game/{lobby.id}/remedy/pause/").status_code == 404


@pytest.mark.parametrize(
    ("statement", "complaint"),
    [
        ("I didn’t get any email and was timed out", "mail"),
        ("I MEANT the Hall", "typed"),
        ("Ben is lying about his cards", "card"),
        ("three 1s in a row, who rolls like that", "dice"),
        ("they tell each other everything", "sharing"),
        ("he keeps calling me names", "talk"),
        ("something is off", ""),
    ],
)
def test_which_complaint_a_statement_sounds_like(statement, complaint):
    assert likely_complaint(statement) == complaint
