"""A game as one moderator may see it: a spectator's view, and rows with nothing secret in what is read from them."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from django.urls import reverse

from games import store
from games.display.narration import Entry, story
from games.messages.notices import Purpose
from games.models import Game, Inbound, Mail, Player
from games.models.lobby import Handover
from games.models.moderation import Dispute, Statement
from games.rules import events as e
from games.rules.view import SeatView
from games.services.moderation.moderators import Moderator
from games.wording import words_for
from games.words import Words

# Mail that only the game's public course can cause. Any other shows that its reader has written in, or had a plan.
FORESEEABLE = ("opening", "turn", "owed", "reminder", "ending")


@dataclass
class ModeratorView:
    moderator: Moderator
    dispute: Dispute | None = None

    @property
    def game(self) -> Game:
        return self.moderator.game

    @cached_property
    def view(self) -> SeatView:
        return store.view(self.game, None)

    @cached_property
    def roster(self) -> store.Roster:
        return store.roster(self.game)

    @cached_property
    def names(self) -> dict[str, str]:
        return dict(self.roster.names)

    @cached_property
    def words(self) -> Words:
        return words_for(self.roster)

    @cached_property
    def players(self) -> dict[int | None, Player]:
        """Those who have left too. In PostgreSQL's own order they would show whose row was written to last."""
        players = self.game.players.select_related("seat", "address__person").order_by("id")
        return {player.id: player for player in players}

    @cached_property
    def story(self) -> list[Entry]:
        return story(self.view, self.names, plain=True)

    @cached_property
    def event(self) -> int:
        """The disputed event, or the latest when the dispute was opened; on a game's own page, the latest."""
        return self.dispute.event if self.dispute else self.view.events[-1].n

    @cached_property
    def entry(self) -> Entry | None:
        """The part of the story that the complainant pointed at."""
        return self.entry_at(self.event) if self.dispute and self.dispute.event_named else None

    def entry_at(self, event: int) -> Entry | None:
        return next((entry for entry in reversed(self.story) if entry.n <= event <= entry.last), None)

    @cached_property
    def then(self) -> SeatView:
        """The table once the disputed part of the story was played."""
        if not self.dispute:
            return self.view
        return store.view(self.game, None, self.entry.last if self.entry else self.event)

    @cached_property
    def turns(self) -> list[e.TurnBegan]:
        return [event for event in e.in_force(self.view.events) if isinstance(event, e.TurnBegan)]

    @cached_property
    def statements(self) -> list[Statement]:
        return list(self.dispute.statements.order_by("id")) if self.dispute else []

    def follows(self, player_id: int | None) -> bool:
        """Whether the player's traffic is shown. To a rival, when and what someone writes gives away their plans."""
        return not self.moderator.seated or self.view.table.over or player_id in self.moderator.own

    @cached_property
    def mails_out(self) -> list[Mail]:
        mails = self.game.mails.exclude(player=None).defer("facts", "reply_key", "message_id").order_by("id")
        return [mail for mail in mails if self.follows(mail.player_id) or mail.kind in FORESEEABLE]

    @cached_property
    def seat_offers(self) -> list[tuple[Handover, Mail]]:
        """Each address that was asked to take a seat, with the mail that asked it."""
        mails = self.game.mails.filter(kind__in=[each for each in Purpose if each.offers_a_seat], player=None)
        mails = mails.defer("facts", "reply_key", "message_id").order_by("id")
        return [
            (offer, mail)
            for offer in self.game.handovers.select_related("address").defer("link_key").order_by("id")
            if offer.kind != Handover.Kind.MOVE or self.follows(offer.player_id)
            if (mail := mails.filter(address=offer.address, created__gte=offer.created).first())
        ]

    @cached_property
    def mails_in(self) -> list[tuple[Inbound, Player]]:
        released = {s.inbound_id for s in self.statements if self.moderator.may_read(s)}
        authors = dict(self.game.inbound.values_list("id", "mail__player"))
        return [
            (inbound, self.players[author])
            for inbound in self.game.inbound.defer("raw", "envelope_to").order_by("id")
            if (author := authors.get(inbound.id)) in self.players and (self.follows(author) or inbound.id in released)
        ]

    def url(self, screen: str, *args: object, **query: object) -> str:
        """A screen that leads back to this one."""
        query |= {"dispute": self.dispute.id} if self.dispute else {}
        return f"{reverse(f'admin:{screen}', args=args or [self.game.id])}?{urlencode(query)}".rstrip("?")

    def remedy_url(self, name: str, **query: object) -> str:
        return self.url("remedy", self.game.id, name, **query)
