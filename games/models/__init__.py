from games.models import lobby, mailbox, moderation, review
from games.models.game import Clock, Event, FrozenEdition, Game, Hold, Message, Pending, Player, Seat, Secret
from games.models.mail import Inbound, Letter, Mail
from games.models.people import Address, Alias, Person
from games.models.site import Pulse, Tally

__all__ = [
    "Address",
    "Alias",
    "Clock",
    "Event",
    "FrozenEdition",
    "Game",
    "Hold",
    "Inbound",
    "Letter",
    "Mail",
    "Message",
    "Pending",
    "Person",
    "Player",
    "Pulse",
    "Seat",
    "Secret",
    "Tally",
    "lobby",
    "mailbox",
    "moderation",
    "review",
]
