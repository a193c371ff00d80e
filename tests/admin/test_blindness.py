"""While a game runs, no page of the admin shows a secret or can be made to betray one."""

import pytest
from django.contrib import admin
from django.db.models import Q
from django.urls import resolve

from games import store
from games.admin import case, lists
from games.admin.remedy_forms import OFFERS
from games.models import Mail
from games.models.moderation import Audit, Dispute
from games.services.moderation import rulings, secret_access
from games.services.moderation.remedies.pace import ExtendDeadline
from tests.admin.crawling import BODY, NOTE, WHISPER, crawl, leaks, secret_words, usual_paths
from tests.admin.moderators import case_url, complain, decide, moderator, signed_in, superuser, words_on
from tests.helpers import FOUR_SEATS, NAMES, person, start_party, work

LISTS = [f"/admin/games/{table}/" for table in ("dispute", "game", "club", "person", "mail", "audit")]


@pytest.fixture
def party(db, clock):
    """A running game with a secret of every kind, and keys wherever people and mail servers put them."""
    party = start_party(entrants=[*map(person, NAMES, FOUR_SEATS["hands"]), person("Eve", "scarlet")])
    party.ann.reply(f"library, suggest white with the candlestick\n\nwhisper a {WHISPER}\n\nnote a {NOTE}")
    party.cat.reply(f"show candlestick\n\n-- \nA {BODY} wrote this")
    party.dev.reply("lounge, suggest peacock with the wrench")
    party.ben.reply(f"say look at /play/{party.ben.player.link_key}/")
    party.ben.reply("accuse green with the rope in the study")
    dispute = complain(party.ann, f"my link /play/{party.ann.player.link_key}/ is odd")
    other = moderator("Other", may_look=True)
    rulings.ask(other, dispute, party.ben.id, "Is yours?")
    secret_access.recheck(other, party.row, dispute)
    secret_access.look(other, party.row, list(secret_access.SECRETS), "To be sure.", dispute)
    decide(other, party, ExtendDeadline(1))
    party.ann.reply("keep this table as Sunday club")
    lost = Mail.objects.filter(player=party.dev.id).last()
    Mail.objects.filter(id=lost.id).update(state="failed", error=f"550 <clue+{lost.reply_key}@game.example> refused")
    return party


def searches(party):
    words = secret_words(party.row)
    terms = [*(secrets[-1] for secrets in words.values()), party.row.watch_key]
    return [f"{path}?q={term}" for path in LISTS for term in (*terms, "sunday")]


def remedies_with_previews(party):
    chosen = f"turn=1&player={party.ben.id}&seat=white&email=zoe@example.com"
    return [f"/admin/games/game/{party.id}/remedy/{name}/?{chosen}" for name in OFFERS]


@pytest.mark.parametrize("account", [moderator, superuser])
@pytest.mark.slow
def test_no_page_has_a_secret(party, account):
    client = signed_in(account())
    pages = crawl(client, ["/admin/", *usual_paths(), *remedies_with_previews(party)])
    pages |= crawl(client, searches(party), follow=False)
    assert leaks(client, party.row, pages) == []

    seen = {resolve(path.partition("?")[0]).url_name for path, (status, _) in pages.items() if status == 200}
    screens = {url.name for screen in admin.site._registry.values() for url in screen.urls if url.name}
    unseen = {"rule", "ask", "reopen", "recheck", "club-remedy"}  # buttons, which show no page
    if account is moderator:
        unseen |= {"look", *(name for name in screens if name.startswith("auth_user"))}
    assert screens - seen == unseen


def test_a_seated_moderator_sees_no_secret_nor_who_has_written_in(party):
    client, dispute = signed_in(moderator("Cat")), Dispute.objects.get()
    pages = crawl(client, [case_url(dispute), f"/admin/games/game/{party.id}/change/", *LISTS], follow=False)
    assert leaks(client, party.row, pages) == []
    page = words_on(client.get(case_url(dispute)))
    assert "From Cat, with a card" in page and "Kept from you" in page
    assert "From Dev" not in page and "is odd" not in page
    assert "is odd" not in words_on(client.get("/admin/games/dispute/"))
    assert "Nothing here" in words_on(client.get("/admin/games/dispute/?q=is+odd"))


PLANTED = {
    "shows a link": lambda game: game.players.first().link_key,
    "shows a reply address": lambda game: game.mails.first().message_id,
    "shows the seed": lambda game: store.load(game).deal.seed,
    "shows a note": lambda game: game.messages.get(channel="note").text,
    "shows a whisper": lambda game: game.messages.get(channel="whisper").text,
    "shows a mail's body": lambda game: b"".join(game.inbound.values_list("raw", flat=True)).decode(),
}
PLANTED_CARDS = (
    lambda game: store.load(game).deal.envelope[1],
    lambda game: store.view(game, "green").hand[0],
    lambda game: next(iter(store.view(game, "scarlet").seen)),
    lambda game: str(game.seats.exclude(plan=None).count()),
)


def test_the_crawl_finds_each_kind_of_leak(party, monkeypatch):
    client, path = signed_in(moderator()), "/admin/games/game/"
    for check, leak in (*PLANTED.items(), *(("changes with the secrets", leak) for leak in PLANTED_CARDS)):
        monkeypatch.setattr(case, "standing_of", leak)
        assert f"{path} {check}" in leaks(client, party.row, crawl(client, [path], follow=False))
    monkeypatch.undo()
    monkeypatch.setattr(lists.GameAdmin, "matching", lambda self, request, words: Q(watch_key=words))
    search = f"{path}?q={party.row.watch_key}"
    assert leaks(client, party.row, crawl(client, [search], follow=False)) == [f"{search} changes with the secrets"]


def test_a_list_cannot_be_filtered_or_sorted_by_a_column_that_it_does_not_offer(party):
    client = signed_in(superuser())
    queries = ("watch_key__startswith=a", "secret__deal__contains=plum", "reply_key__gt=m", "o=1", "_to_field=id")
    assert {client.get(f"{path}?{query}").status_code for path in LISTS for query in queries} == {404}
    assert client.get("/admin/autocomplete/?app_label=games&model_name=mail&field_name=player").status_code == 404


def test_not_even_a_superuser_can_change_or_delete_a_row(party):
    client, before = signed_in(superuser()), (party.game, list(Audit.objects.values()))
    for path in usual_paths():
        if path.startswith("/admin/games/"):
            form = {
                "post": "yes",
                "title": "Mine",
                "action": "delete_selected",
                "_selected_action": Audit.objects.last().id,
            }
            assert client.post(path, form).status_code in ((200, 302) if path in LISTS else (403, 404)), path
    work()
    assert (party.game.events, list(Audit.objects.values())) == (before[0].events, before[1])
    assert party.row.title == "Sunday game"
