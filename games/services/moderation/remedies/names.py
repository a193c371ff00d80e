"""Remedies for a name or a title that nobody should have to read. Neither repeats the old one to anybody."""

import re

from games.messages import deeds
from games.messages import remedies as m
from games.messages.admin import PlayerHasLeft, SameAsBefore
from games.messages.gameplay import Renamed
from games.models import Person, Player
from games.models.game import TITLE_LENGTH
from games.services.accounts.people import clean_name, one_line
from games.services.gameplay.transaction import LockedGame
from games.services.moderation.moderators import Moderator
from games.services.moderation.remedies.base import Remedy, Terms
from games.services.refused import Refused
from games.wording import ref


class Rename(Remedy, frozen=True, tag="rename"):
    once_over = True

    bearer: int  # a player, who may have left
    new_name: str

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        player = self._player(locked)
        if clean_name(self.new_name) == player.name:
            raise Refused(SameAsBefore())
        return Terms(deeds.ToRename(player.seat.suspect), for_good=(m.SentMailKeepsIt(),))

    def apply(self, locked: LockedGame) -> None:
        game, player = locked.row, self._player(locked)
        old, player.name = player.name, clean_name(self.new_name)
        player.save(update_fields=["name"])
        mention = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)")
        # Other notices name people by id, save the sentences that release 1.0.0 stored.
        for notice in game.messages.filter(player=None, hidden=False):
            if mention.search(notice.text) or (isinstance(says := notice.says, Renamed) and says.player == ref(player)):
                notice.hidden = True
                notice.save(update_fields=["hidden"])
        if player.address:
            for rows in (game.guests, game.handovers):
                rows.filter(address=player.address).update(name=player.name)
            player.address.memberships.filter(name=old).update(name=player.name)
            Person.objects.filter(addresses=player.address, name=old).update(name=player.name)
            if player.address == game.host:  # a game is usually called after its host
                _set_title(locked, mention.sub(lambda _: player.name, game.title)[:TITLE_LENGTH])

    def _player(self, locked: LockedGame) -> Player:
        player = locked.roster.player(self.bearer) or locked.row.players.filter(id=self.bearer).first()
        if not player:
            raise Refused(PlayerHasLeft())
        return player


class Retitle(Remedy, frozen=True, tag="retitle"):
    once_over = True

    title: str

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        if one_line(self.title, "title", TITLE_LENGTH) == locked.row.title:
            raise Refused(SameAsBefore())
        return Terms(deeds.ToRetitle(), for_good=(m.SentMailKeepsIt(),))

    def apply(self, locked: LockedGame) -> None:
        _set_title(locked, one_line(self.title, "title", TITLE_LENGTH))


def _set_title(locked: LockedGame, title: str) -> None:
    locked.row.title = title
    locked.row.save(update_fields=["title"])
