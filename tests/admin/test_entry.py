"""Who gets into the admin, and how."""

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client
from msgspec.structs import replace

from games.admin.local_login import one_time_path
from games.models.moderation import Audit, Dispute
from games.services.moderation.moderators import GROUP, POWERS
from games.web.disputes import sample
from tests.admin.moderators import PASSWORD, audited, moderator, signed_in, superuser, words_on

pytestmark = pytest.mark.usefixtures("db")


def local(**headers):
    return Client(headers={"Host": "localhost"} | headers)


def sign_in(password, name="mo", **request):
    return Client().post("/admin/login/", {"username": name, "password": password, "next": "/admin/"}, **request)


def test_there_is_no_account_until_one_is_made_and_the_group_has_just_its_permissions():
    assert not User.objects.exists()
    assert {permission.codename for permission in Group.objects.get(name=GROUP).permissions.all()} == {*POWERS}


def test_five_wrong_passwords_lock_that_name_out_from_that_place_for_a_quarter_of_an_hour(clock):
    moderator()
    assert [sign_in("guess").status_code for _ in range(5)] == [200, 200, 200, 200, 429]
    locked = sign_in(PASSWORD)
    assert locked.status_code == 429 and "Try again in a quarter of an hour" in words_on(locked)
    assert sign_in(PASSWORD, REMOTE_ADDR="192.168.0.7").status_code == 302
    clock.shift(16 * 60)
    assert sign_in(PASSWORD).status_code == 302


@pytest.mark.parametrize("address", ["192.168.0.9", "2001:db8::{}"])
def test_a_guesser_gains_nothing_by_a_forged_header_or_a_neighbouring_address(address):
    moderator()
    for n in range(1, 6):
        answer = sign_in("guess", REMOTE_ADDR=address.format(n), headers={"X-Forwarded-For": f"192.0.2.{n}"})
    assert answer.status_code == 429
    assert sign_in(PASSWORD, REMOTE_ADDR="2001:db8:1::1").status_code == 302


@pytest.mark.parametrize("name", ["x" * 5000, "mo\0", "<b>", ""])
def test_an_odd_name_is_just_a_wrong_one(name):
    assert sign_in("guess", name).status_code == 200


def test_the_printed_link_works_once_and_only_by_its_button():
    path, client = one_time_path(), local()
    assert client.get(path).status_code == 200
    assert client.get("/admin/").status_code == 302
    assert "What needs someone" in words_on(client.post(path, follow=True))
    assert not User.objects.get().has_usable_password()
    assert local().post(path).status_code == 410


def test_the_printed_link_lapses(clock):
    path = one_time_path()
    clock.shift(31 * 60)
    assert local().post(path).status_code == 410


@pytest.mark.parametrize("way_in", [one_time_path, lambda: "/demo/dispute/"])
def test_no_way_in_without_a_password_works_through_a_proxy_or_with_real_mail(way_in, settings):
    path = way_in()
    assert local(**{"X-Forwarded-For": "203.0.113.9"}).post(path).status_code == 404
    client = local()
    assert client.post(path, follow=True).status_code == 200
    assert client.get("/admin/", headers={"X-Forwarded-For": "203.0.113.9"}).status_code == 302
    settings.CLUE_POST_OFFICE = False
    assert client.get("/admin/").status_code == 302
    assert local().post(way_in()).status_code == 404


def test_the_sample_works_on_the_worst_roll_is_opened_once_and_its_guest_is_only_a_moderator(monkeypatch):
    monkeypatch.setattr(sample, "SETUP", replace(sample.SETUP, dice=((1,),)))
    client = local()
    assert client.post("/demo/dispute/").url == client.post("/demo/dispute/").url
    dispute = Dispute.objects.get()
    assert client.get("/admin/auth/user/").status_code == 403
    assert client.get(f"/admin/games/game/{dispute.game_id}/look/").status_code == 403


def test_a_superuser_adds_a_moderator_who_can_sign_in_and_it_is_recorded():
    form = {
        "username": "mo",
        "email": "Mo@Example.com",
        "password1": PASSWORD,
        "password2": PASSWORD,
        "moderator": "on",
    }
    assert signed_in(superuser()).post("/admin/auth/user/add/", form).status_code == 302
    assert sign_in(PASSWORD).status_code == 302
    mo = User.objects.get(username="mo")
    assert mo.has_perm("games.rule_dispute") and not mo.has_perm("games.look_at_secrets")
    assert audited(Audit.objects.get()) == "Added the account mo (mo@example.com, moderator)"


def test_a_superuser_cannot_leave_their_table_by_changing_their_own_address():
    root = superuser()
    signed_in(root).post(f"/admin/auth/user/{root.id}/change/", {"first_name": "R", "email": "other@example.com"})
    root.refresh_from_db()
    assert (root.first_name, root.email) == ("R", "root@example.com")
