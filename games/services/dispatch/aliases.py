"""A known key from an address that is not the player's: an alias, a forward or a reply-all."""

from games.messages.dispatch import AskAboutAlias
from games.models import Alias, Inbound, Player, Question
from games.outbound.facts import Notice
from games.services.accounts import rate_limits
from games.services.accounts.people import is_ours
from games.services.dispatch import inbox
from games.services.gameplay.handlers import Done
from games.services.gameplay.transaction import LockedGame
from games.services.notifications.mail import outbox
from games.words import dump


def is_theirs(player: Player, inbound: Inbound) -> bool:
    assert player.address and inbound.mail
    if inbound.sender == player.address.email or player.address.person.aliases.filter(email=inbound.sender).exists():
        return True
    # Whoever has the key of our question can read the player's own inbox, whichever address they answer from.
    question = inbound.mail.question
    return bool(question and question.open and question.code == "alias" and question.data["email"] == inbound.sender)


def ask_owner(locked: LockedGame, player: Player, inbound: Inbound) -> None:
    """Hold the mail, and ask at the player's own address. Nothing goes to the sender."""
    assert player.address
    if not inbound.sender or is_ours(inbound.sender):
        inbox.settle(inbound, "no_sender")
        return
    inbox.settle(inbound, "other_address", state=Inbound.State.HELD)
    if not rate_limits.take("confirm address", player.address.email, rate_limits.PROMPTS):
        return
    text = f"A reply to one of your mails came from {inbound.sender}, and I have not played it yet. Was that you?"
    question = Question.objects.create(
        game=locked.row, player=player, code="alias", text=text, data=dump(AskAboutAlias(inbound.sender))
    )
    notice = Notice(
        subject="was that you?",
        paragraphs=(text, "If it was not, someone has seen a mail of yours, and you may want a new link."),
        replies=(("To play it and trust that address", "confirm"), ("To discard it", "no")),
    )
    outbox.notify(player.address, "alias", notice, game=locked.row, player=player, question=question)


def confirm(locked: LockedGame, player: Player, question: Question, yes: bool) -> Done:
    email = question.data["email"]
    player.questions.filter(code="alias", data__email=email).update(open=False)
    held = locked.row.inbound.filter(state=Inbound.State.HELD, sender=email, mail__player=player).defer("raw")
    for inbound in held:
        inbox.release(inbound) if yes else inbox.settle(inbound, "disowned")
    if not yes:
        return Done(f"I have discarded the mail from {email}.")
    Alias.objects.get_or_create(person=player.person, email=email)
    return Done(f"I now take replies from {email} as yours. The answer to the one that waited follows.")
