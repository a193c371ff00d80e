"""A known key from an address other than the one that we wrote to: an alias, a forward or a reply-all."""

from games.messages.dispatch import AliasAnswered, AliasNeedsReply, AskAboutAlias, WasThatYou
from games.models import Address, Alias, Inbound, Mail, Player, Question
from games.services import notifications
from games.services.accounts import rate_limits
from games.services.accounts.people import is_ours
from games.services.dispatch import inbox
from games.services.gameplay.handlers import Result, Seated, Sender, handler
from games.services.refused import Refused
from games.words import dump


def is_theirs(address: Address, inbound: Inbound, mail: Mail) -> bool:
    if inbound.sender == address.email or address.person.aliases.filter(email=inbound.sender).exists():
        return True
    # Whoever has the key of our question can read the owner's inbox, whichever address they answer from.
    prompt = mail.question.prompt if mail.question and mail.question.open else None
    return isinstance(prompt, AskAboutAlias) and prompt.email == inbound.sender


def ask_owner(address: Address, inbound: Inbound, player: Player | None = None) -> None:
    """Hold the mail, and ask at the address that we wrote to. Nothing goes to the sender."""
    if not inbound.sender or is_ours(inbound.sender):
        inbox.settle(inbound, "no_sender")
        return
    inbox.settle(inbound, "other_address", state=Inbound.State.HELD)
    if rate_limits.take("alias", address.email, rate_limits.PROMPTS):
        prompt, game = AskAboutAlias(inbound.sender, bool(player)), inbound.game
        question = Question.objects.create(game=game, player=player, code=prompt.code, data=dump(prompt))
        notice = WasThatYou(inbound.sender, bool(player))
        notifications.notify(address, notice, game=game, player=player, question=question)


@handler()
def answer(sender: Sender, prompt: AskAboutAlias, yes: bool) -> Result:
    """It covers all the mail that is held from there: the address is theirs in every game, or in none."""
    if yes and not sender.origin.proves_inbox:
        raise Refused(AliasNeedsReply())
    if isinstance(sender, Seated):
        sender.locked.close_questions(sender.player, lambda other: other == prompt)
    held = Inbound.objects.filter(state=Inbound.State.HELD, sender=prompt.email, mail__address=sender.address)
    for inbound in held.defer("raw").order_by("id"):
        inbox.release(inbound) if yes else inbox.settle(inbound, "disowned")
    if yes:
        Alias.objects.get_or_create(person=sender.address.person, email=prompt.email)
    return Result(AliasAnswered(prompt.email, yes))
