"""An answer to a mail that went to no player, from an address other than the one that we wrote to."""

from games.messages.dispatch import AskAboutAlias
from games.models import Alias, Inbound, Mail, Question
from games.outbound.facts import Notice
from games.services.accounts import permissions
from games.services.accounts.people import is_ours
from games.services.dispatch import inbox
from games.services.notifications.mail import outbox
from games.words import dump

# These test who reads an inbox, and their key is the proof, whichever address it comes back from.
PROOFS = ("confirm_game", "confirm_join", "confirm_address", "confirm_erase", "alias")


def is_theirs(inbound: Inbound, mail: Mail, is_yes_or_no: bool) -> bool:
    assert mail.address
    if inbound.sender == mail.address.email or (mail.kind in PROOFS and is_yes_or_no):
        return True
    return mail.address.person.aliases.filter(email=inbound.sender).exists()


def ask_owner(inbound: Inbound, mail: Mail) -> None:
    """Hold the answer, and ask at the address that we wrote to. Nothing goes to the sender."""
    assert mail.address
    if not inbound.sender or is_ours(inbound.sender):
        inbox.settle(inbound, "no_sender")
        return
    inbox.settle(inbound, "other_address", state=Inbound.State.HELD)
    if not permissions.take_prompt(mail.address.email):
        return
    text = f"An answer to my mail to you came from {inbound.sender}, and I have not acted on it yet. Was that you?"
    question = Question.objects.create(
        game=mail.game, code="alias", text=text, data=dump(AskAboutAlias(inbound.sender))
    )
    notice = Notice(
        subject="was that you?",
        paragraphs=(text, "If you passed my mail on to a friend, the host can send them an invitation of their own."),
        replies=(("To let it count and trust that address", "confirm"), ("To discard it", "no")),
    )
    outbox.notify(mail.address, "alias", notice, game=mail.game, question=question)


def take_word(mail: Mail, yes: bool) -> bool:
    """The answer to our question. Returns whether that was still open."""
    assert mail.address and mail.question
    if not Question.objects.filter(id=mail.question.id, open=True).update(open=False):
        return False
    email = mail.question.data["email"]
    held = Inbound.objects.filter(state=Inbound.State.HELD, game=mail.game, sender=email, mail__address=mail.address)
    for inbound in held.defer("raw").order_by("id"):
        inbox.release(inbound) if yes else inbox.settle(inbound, "disowned")
    if yes:
        Alias.objects.get_or_create(person=mail.address.person, email=email)
    return True
