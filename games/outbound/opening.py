"""A player's first mail: the scene, their suspect and cards, and the table."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display import scenes
from games.display.portraits import portrait_png
from games.display.teaching import steps_for
from games.links import absolute
from games.outbound import lookups, news
from games.outbound.blocks import Block, Labelled, Picture, Section, Text, WebLink
from games.outbound.recipient import Recipient


def portrait(to: Recipient, suspect: str) -> Picture:
    """The words beside it say who it is."""
    return Picture("portrait", portrait_png(to.view.edition, suspect), alt="", width=96)


def welcome(to: Recipient) -> Iterator[Section]:
    view = to.view
    yield Section([Text(paragraph, "story") for paragraph in scenes.opening(view)])
    blocks: list[Block] = [portrait(to, view.me), Text(to.say(_("You are {me:name}."), me=view.me), "loud")]
    said = [scenes.character(view, view.me)]
    if to.player.joined > (to.game.started or to.player.joined):
        said.append(_("You take over this seat, with its cards and notebook."))
    if to.partners:
        shared = _("You share one hand with {partners}, and the first orders count. WHISPER starts a private line.")
        said.append(to.say(shared, partners=to.partners))
    blocks += (Text(sentence) for sentence in said if sentence)
    yield Section([*blocks, news.hand(to), Text(_("To play, reply in plain words."), "small")], "secret")


def the_table(to: Recipient) -> Iterator[Section]:
    view = to.view
    if view.options.teaching:
        label = _("{number}. {title}:")
        numbered = enumerate(steps_for(view), 1)
        steps: list[Block] = [Labelled(label.format(number=at, title=title), text) for at, (title, text) in numbered]
        yield Section(steps, title=_("The game in seven steps"))
    blocks = lookups.table(to)
    if bots := [suspect for suspect, seat in to.roster.seats.items() if seat.bot]:
        blocks.append(Text(to.say(ngettext("{bots:who} is a bot.", "{bots:who} are bots.", len(bots)), bots=bots)))
    if view.table.face_up:
        blocks.append(Labelled(_("Face up:"), to.say("{cards:short commas}.", cards=view.table.face_up)))
    if view.arranged:
        blocks.append(Text(_("This game is arranged: whoever set it up chose some of the deal, and may know it.")))
    if url := absolute(reverse("how-to-play")):
        blocks.append(WebLink(_("The rules"), url))
    yield Section(blocks, title=_("At the table"))


def fingerprint(to: Recipient) -> str:
    text = _("Fair-deal fingerprint: {fingerprint}. The last mail gives the seed that it was made from.")
    return text.format(fingerprint=to.view.fingerprint)
