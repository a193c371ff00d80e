"""The subject and the headline of a mail about play. Neither names a card, as both show on a locked phone."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.display.narration import verdict
from games.messages.guesses import ChooseByNumber, DidYouMean, NotUnderstood
from games.messages.notices import Purpose
from games.outbound import lookups, news
from games.outbound.recipient import Recipient
from games.play.messages import Planned
from games.play.prompts import AskAfterStanding
from games.rules.events import Peeked, Shown


class Lead(NamedTuple):
    subject: str
    headline: str = ""  # none where the first sentence is the point


def answering(to: Recipient) -> Lead | None:
    """If the mail is above all an answer."""
    facts = to.facts
    if isinstance(facts.refusal, NotUnderstood) or isinstance(facts.question, ChooseByNumber):
        return Lead(_("I did not follow that"))
    if isinstance(facts.question, DidYouMean) and to.purpose == Purpose.ANSWER and not facts.refusal:
        return Lead(_("did I read you right?"))
    if facts.refusal:
        return Lead(_("I could not do that"), _("I could not do that."))
    if facts.question and to.purpose == Purpose.ANSWER:
        return Lead(_("a question for you"))
    if facts.extras and not facts.understood:
        return Lead(lookups.title(facts.extras[0]))
    return None


def ended(to: Recipient) -> Lead:
    winner, how = to.view.table.winner, verdict(to.view, to.names)
    if to.game.annulled:
        return Lead(_("the result is annulled"), _("The result is annulled."))
    if winner == to.view.seat:
        return Lead(_("you won"), how)
    return Lead(
        _("{name} won").format(name=to.voice.name(winner)) if winner else _("the case is closed, unsolved"), how
    )


def asking(to: Recipient) -> Lead:
    briefing, name = to.briefing, to.player.name
    if briefing.step and briefing.owed:
        lead = _("your turn, and a card for {seats:who}"), _("Your turn, {name}, and a card for {seats:who}.")
    elif briefing.owed:
        lead = _("a card for {seats:who}"), _("A card for {seats:who}, please.")
    elif briefing.step == "close":
        lead = _("accuse or end your turn"), _("Will you accuse, {name}?")
    elif briefing.step == "suggest":
        lead = _("your turn to suggest"), _("Make your suggestion, {name}.")
    elif to.view.table.turn.number == 1:
        lead = _("you go first"), _("You go first, {name}.")
    else:
        lead = _("your turn"), _("It is your turn, {name}.")
    subject, headline = (to.say(text, name=name, seats=[owed.to for owed in briefing.owed]) for text in lead)
    if to.purpose == Purpose.REMINDER:
        subject = _("a reminder: {subject}").format(subject=subject)
    return Lead(subject, headline)


def telling(to: Recipient, invites: bool = False) -> Lead:
    """What matters most, when nothing is asked."""
    if to.view.table.over:
        return _plain(to)
    if to.facts.paused and to.purpose != Purpose.ANSWER:
        return Lead(_("the game is paused"))
    if to.purpose == Purpose.OPENING:
        return Lead(_("your cards are dealt"), _("The case is open, {name}.").format(name=to.player.name))
    if news.accused_wrongly(to):
        return Lead(_("your accusation was wrong"), _("Your accusation was wrong."))
    if invites and to.view.between_rounds:
        return Lead(_("your orders, please"), _("Your orders, please, {name}.").format(name=to.player.name))
    if any(isinstance(event, Peeked) for event in to.events):
        return Lead(_("a look in the envelope"), _("You open the envelope."))
    if isinstance(to.facts.question, AskAfterStanding):
        return Lead(_("your plan has stopped"))
    if to.view.between_rounds and to.own_turn:
        return Lead(_("the round is played"), _("The round is played."))
    if to.cards_seen:
        name = to.voice.name(to.cards_seen[-1].seat)
        return Lead(_("{name} showed you a card").format(name=name), _("A card, for your eyes only."))
    if to.own_turn:
        return Lead(_("your turn is played"))
    if any(isinstance(order, Planned) for order in to.facts.understood):
        return Lead(_("your plan is set"))
    if to.facts.understood and any(isinstance(event, Shown) for event in to.events):
        return Lead(_("your card is shown"))
    return _plain(to)


def _plain(to: Recipient) -> Lead:
    if to.purpose == Purpose.ANSWER:
        return Lead(_("an answer"))
    return Lead(_("talk at the table") if to.purpose == Purpose.TALK else _("news from the mansion"))
