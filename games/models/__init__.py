from games.models import channels, lobby, mailbox, moderation, review
from games.models.club import Club, Member
from games.models.game import ChatMessage, Clock, Event, FrozenEdition, Game, Hold, Player, Question, Seat, Secret
from games.models.mail import Inbound, LocalMail, Mail
from games.models.people import Address, Alias, Person
from games.models.site import Heartbeat, LocalLogin, RateCounter, SiteAddress, SpentTicket

__all__ = [
    "Address",
    "Alias",
    "ChatMessage",
    "Clock",
    "Club",
    "Event",
    "FrozenEdition",
    "Game",
    "Heartbeat",
    "Hold",
    "Inbound",
    "LocalLogin",
    "LocalMail",
    "Mail",
    "Member",
    "Person",
    "Player",
    "Question",
    "RateCounter",
    "Seat",
    "Secret",
    "SiteAddress",
    "SpentTicket",
    "channels",
    "lobby",
    "mailbox",
    "moderation",
    "review",
]
