"""A whole game, its lobby and its pages, in a language made by machine from the catalogue: no English is left over."""

import re
from gettext import GNUTranslations
from io import BytesIO

import polib
import pytest
from django.core import mail as django_mail
from django.utils import dates, translation
from django.utils.translation import trans_real
from selectolax.lexbor import LexborHTMLParser

from games import store
from games.mailmarks import KEY_PATTERN
from games.orders import Vocabulary, parse
from games.outbound.asks import blank_accusation
from games.rules import load_edition
from games.rules.editions import edition_files
from games.rules.options import PRESETS
from games.words.folders import languages, names_in, order_for
from tests.helpers import Inbox, Party, pass_time, text_of
from tests.journeys.players import play_by_mail
from tests.words.catalogue import ORDER, Text, entry, marked

pytestmark = pytest.mark.slow

EDITION = load_edition("classic")
# What stays as it is in every language.
NAMES = "Ann Ben Cat Dev Zoe Clue CLUE Mail MAIL London Europe Tokyo Asia GMT JST"
EDITIONS = [load_edition(name) for name in edition_files()]
CARDS = " ".join(f"{each.victim} {card.name} {card.short}" for each in EDITIONS for card in each.cards.values())
IDS = " ".join(f"{name} {name.title()}" for name in (*PRESETS, *edition_files()))
BEFORE_AN_ADDRESS = (
    "invite Invite mend replace with change address timezone club"  # orders whose rest is taken out below
)
FORMS = "the The card corridor"  # from names.toml
CHOOSING = " ".join(re.findall("[A-Za-z]+", " ".join(map(order_for, languages()))))
UNTRANSLATED = set(re.findall(r"\w+", f"{NAMES} {CARDS} {IDS} {BEFORE_AN_ADDRESS} {FORMS} {CHOOSING}"))
UNTRANSLATED |= {name[:3] for name in UNTRANSLATED if name.istitle()}  # heads of the notebook's columns
TECHNICAL = re.compile(rf"\S+@\S+|https?://\S+|\b{KEY_PATTERN}\b|\b[0-9a-f]{{12,}}\b|\b[A-Z]\d\d?\b|\b\w+[=_]\w+")
READ_ALOUD = ("alt", "aria-label", "placeholder", "title")
KEPT = re.compile(r"(\{[^{}]*\}|%\(\w+\)\w|%%|<[^>]*>|&#?\w+;)")  # placeholders and markup
DATE_FORMAT = re.compile(r"(?:[a-zA-Z][ ,:.]+)+[a-zA-Z]")
LETTERS = "abcdefghijklmnopqrstuvwxyz"
GREEK = str.maketrans(LETTERS + LETTERS.upper(), "αβψδεφγηιξκλμνοπϙρστθωϝχυζ" + "ΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϜΧΥΖ")


def pseudo(text):
    """In Greek letters, so that whatever is left in Latin ones was not translated."""
    if DATE_FORMAT.fullmatch(text):
        return text
    return "".join(part if at % 2 else part.translate(GREEK) for at, part in enumerate(KEPT.split(text)))


@pytest.fixture
def pseudo_locale(monkeypatch):
    """It takes the place of English, so that the orders which mail gives as examples can still be sent."""
    names = [str(name) for table in (dates.WEEKDAYS, dates.MONTHS, dates.MONTHS_3) for name in table.values()]
    file = polib.POFile()
    file.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for text in {*marked(), *(Text(None, name) for name in (*names, "a.m.", "p.m.", "AM", "PM"))}:
        file += [entry(text, [*map(pseudo, filter(None, text[1:]))])] * (text.context != ORDER)
    greek = trans_real.DjangoTranslation("en")
    greek.merge(GNUTranslations(BytesIO(file.to_binary())))
    monkeypatch.setitem(trans_real._translations, "en", greek)
    monkeypatch.setitem(names_in("en").you, "who", pseudo("you"))
    monkeypatch.setattr("games.display.narrator.story_of", lambda edition: None)
    with translation.override("en"):
        yield


def lines_of(html):
    page = LexborHTMLParser(html)
    page.strip_tags(["script", "style"])
    spoken = [node.attributes.get(name) or "" for node in page.css("*") for name in READ_ALOUD]
    return [*page.root.text(separator="\n").splitlines(), *spoken]


def english_in(lines):
    """Runs of Latin words, other than names and orders that can be sent as they stand."""
    for line in lines:
        for run in re.findall(r"[A-Za-z][A-Za-z0-9 ,.'’-]*", TECHNICAL.sub(" ", line.replace(blank_accusation(), ""))):
            words = {word for word in re.findall(r"[A-Za-z]{3,}", run) if word not in UNTRANSLATED}
            if words and not is_orders(run):
                yield line


def is_orders(text):
    reading = parse(text, Vocabulary(EDITION, None, {"mustard": ("Ben",)}))
    return bool(reading.orders) and not reading.skipped


def test_no_english_is_left_over(db, clock, client, pseudo_locale):
    ann, ben, cat, dev = map(Inbox, ("Ann", "Ben", "Cat", "Dev"))
    pages = []

    def visit(*paths):
        for path in paths:
            response = client.get(path, follow=True)
            pages.extend(lines_of(response.content.decode()))

    def lobby_of(inbox):
        return f"/lobby/{game.guests.get(address__email=inbox.address).link_key}/"

    request = ann.compose("new game with a bot, teaching=true, notebook=deduce", subject="Κυριακή")
    request["Cc"] = ", ".join(f"{friend.name} <{friend.address}>" for friend in (ben, cat, dev))
    ann.send(request)
    game = ann.row.game
    visit("/", "/how-to-play/", "/new/", "/sign-in/", "/nowhere/", lobby_of(ann))
    ann.reply("confirm")
    visit(lobby_of(ann), lobby_of(ben), f"/join/{game.lobby.share_key}/")
    for guest, typed in ((ben, "help"), (ben, "start"), (ben, "join as plum"), (dev, "no"), (cat, "join")):
        guest.reply(typed)

    party = Party(game.id)
    seat = f"/play/{party.ann.player.link_key}/"
    visit(seat, f"{seat}host/", f"{seat}dispute/", f"{seat}accuse/", f"/watch/{game.watch_key}/")
    for typed in (
        *("status", "help", "help all", "tips", "history", "rules", "hint", "notebook", "board", "φλιμπερ γκαμπινς"),
        *("say γειά", "note σημείωση", "mark ben has rope", "timezone tokyo", "quiet 23-7", "auto on", "auto off"),
        *("away until 20 january", "back", "pause", "resume", "nudge", "resign", "no", "dispute άδικο"),
        *("accuse plum with the rope in the hall", "no", "show rope", "suggest plum"),
    ):
        party.ann.reply(typed)
    visit(seat, f"{seat}dispute/", f"/unsubscribe/{party.ann.row.reply_key}/")
    pass_time(clock, hours=30)
    play_by_mail(party, 12, after_each=lambda: visit(seat) if store.load(party.row).n % 4 == 0 else None)
    visit(seat, f"{seat}story/", f"{seat}review/", f"/watch/{game.watch_key}/", lobby_of(dev))
    party.ben.reply("rematch")

    mails = [mail for inbox in (ann, ben, cat, dev) for mail in inbox.mails]
    assert len(mails) == len(django_mail.outbox) > 60 and len(pages) > 1000
    lines = [line for m in mails for line in (m["Subject"], *text_of(m).split("\n\n"), *lines_of(text_of(m, "html")))]
    left_over = sorted({*english_in(" ".join(line.split()) for line in (*lines, *pages))})
    assert not left_over, "\n".join(left_over)


def test_the_search_finds_english():
    assert [*english_in(["Ἀνν Ann: Plum, Rope", "suggest Plum with the Rope", "Ψου It is your turn"])] == [
        "Ψου It is your turn"
    ]
