from django.contrib.auth.models import User
from django.test import Client

from games.messages.clubs import ClubClosedByModerator, ClubRenamedByModerator
from games.models import Club, Game
from games.models.moderation import Audit
from games.services.moderation.moderators import POWERS, permissions
from tests.clubs import a_club
from tests.friends import ann, ben, post, words


def test_a_moderator_renames_and_closes_a_club_and_sees_no_members_link(db):
    _, club = a_club()
    ann.reply("new game")
    user, client = User.objects.create_user("mod", "mod@example.org", is_staff=True), Client()
    user.user_permissions.set(permissions("view_game"))
    client.force_login(user)
    remedy = f"/admin/games/club/{club.id}/remedy/"
    assert post(client, remedy, close="", reason="Rude").status_code == 403
    user.user_permissions.set(permissions(*POWERS))

    assert "Sunday club" in words(client.get("/admin/games/club/", {"q": ben.address}))
    page = post(client, remedy, name="Club 7", reason="Rude").content.decode()
    assert ann.was_told(ClubRenamedByModerator) and Game.objects.filter(title="Club 7 #2").exists()
    assert ben.address in page and not [key for key in club.members.values_list("link_key", flat=True) if key in page]
    post(client, remedy, close="", reason="")
    assert Club.objects.exists()
    post(client, remedy, close="", reason="Still rude")
    assert not Club.objects.exists() and Game.objects.count() == 2 and ben.was_told(ClubClosedByModerator)
    assert Audit.objects.filter(action="club").count() == 2 and club.id in words(client.get("/admin/games/audit/"))
