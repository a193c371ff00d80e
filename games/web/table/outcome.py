"""Send a form's orders, once, and put what came of them into a page's words."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.messages.dispatch import SentTwice
from games.messages.gameplay import StillAway, StillUnsubscribed
from games.messages.notices import Extra
from games.models import Player
from games.services.dispatch import Answer, from_seat
from games.services.gameplay.handlers import Origin
from games.web.table.forms import OrderForm, ShowForm, TurnForm
from games.words import Prompt, Words

IN_THE_BANNER = (StillAway, StillUnsubscribed)


@dataclass(frozen=True)
class FormOutcome:
    tone: str = "success"  # a notice's class
    lines: tuple[str, ...] = ()
    extras: tuple[Extra, ...] = ()
    accepted: bool = False  # if not, the form keeps what was in it
    echoes: bool = False  # its first line only repeats what was tapped


def send(player: Player, form: OrderForm) -> Answer:
    """The form is valid. Raises Refused if the link has died meanwhile."""
    # Each page has a ticket of its own. Staleness alone would take a repeat for a plan while the turn lasts.
    content = sorted((name, value) for name, value in form.data.items() if name != "csrfmiddlewaretoken")
    ticket = None if form.repeatable else (player.id, content)
    # A form that does not say how much its page knew is taken to be as old as the game.
    origin = Origin("web", form.cleaned_data["as_of"] or 0, form.cleaned_data["question"], ticket=ticket)
    return from_seat(player, form.orders, origin)


def outcome_of(form: OrderForm, answer: Answer, words: Words) -> FormOutcome:
    update, snag = answer.update, answer.snag
    if isinstance(snag, SentTwice):
        return FormOutcome("warning", (words(snag),), accepted=True)
    if form.plain_to_see and not snag:
        return FormOutcome(accepted=True)
    understood = "; ".join(map(words, update.understood))
    lines = [_("Understood: {orders}.").format(orders=understood)] if understood else []
    if snag and not isinstance(snag, Prompt):  # a question has a place of its own
        lines.append(words(snag))
    lines += (words(remark) for remark in update.remarks if not isinstance(remark, IN_THE_BANNER))
    lines += (_("Not understood, so skipped: “{words}”").format(words=sentence) for sentence in update.skipped)
    echoes = bool(understood) and not snag and isinstance(form, TurnForm | ShowForm)
    return FormOutcome("error" if snag else "success", tuple(lines), tuple(update.extras), not snag, echoes)
