"""The front page, the queue, the case screen and the remedies' screens."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from games.admin.complaints import likely_complaint
from games.admin.remedy_forms import OFFERS
from games.models import ChatMessage, Game, Mail
from games.models.moderation import Audit
from games.services.moderation import rulings
from games.services.moderation.remedies.conduct import Remove
from games.services.moderation.remedies.pace import PauseGame, StandInNow
from games.services.moderation.remedies.rewind import Rewind
from games.services.notifications.mail import bounces
from tests.admin.moderators import case_url, complain, decide, moderator, signed_in, words_on
from tests.helpers import pass_time, start_party, work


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
        "hide": said, "mute": ben, "unmute": ben, "remove": ben, "annul": {},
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
    decide(mo, party, Remove(party.ann.id))
    page = words_on(client.get(case_url(dispute)))
    assert party.table.over and "removed)" in page and "Ann opened this dispute" in page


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
