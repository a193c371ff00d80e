"""Words for one reader of one game. Besides cards and seats, they name people and times."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, tzinfo
from functools import cache

from django.contrib.auth.models import User
from django.db.models import Model
from django.template.defaultfilters import floatformat
from django.utils.dateformat import format as format_date
from django.utils.translation import activate, gettext, override, trans_real

from games import store
from games.models import Address, Club, Game, Member, Person, Player
from games.models.lobby import Guest, Handover
from games.words import Words, language, languages
from games.words.folders import ENGLISH, catalogue_of, names_in

NAMED: dict[str, type[Model]] = {
    m.__name__.lower(): m for m in (Address, Guest, Handover, Member, Person, Player, User)
}


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Within it, all words are in that language."""
    with override(ENGLISH):
        speak(code)
        yield


def speak(code: str | None) -> None:
    """For the rest of the enclosing `speaking`. No code, or one whose folder has gone, changes nothing."""
    if code and code in languages():
        _load(code)
        activate(code)


@cache
def _load(code: str) -> None:
    """Django reads only .mo files by itself."""
    if code != ENGLISH:
        trans_real.translation(code).merge(catalogue_of(code))


def ref(row: Address | Club | Guest | Handover | Member | Person | Player | User) -> str:
    """How a message refers to somebody: "player:12". An address stands for its email."""
    return f"{row._meta.model_name}:{row.pk}"


def name_of(row: Model) -> str:
    if isinstance(row, User):
        return row.first_name or row.username
    return row.name if isinstance(row, Handover) else str(row)


@dataclass
class GameWords(Words):
    zone: tzinfo = UTC
    people: dict[str, str] = field(default_factory=dict)  # by `ref`; any other is looked up when it is first named

    def as_person(self, who: str) -> str:
        """Their name as it is now, so that erasing somebody takes it out of all that was said of them."""
        if who not in self.people:
            table, _, key = who.partition(":")
            row = NAMED[table]._default_manager.filter(pk=key).first()
            self.people[who] = name_of(row) if row else gettext("Someone")
        return self.people[who]

    def as_club(self, club: str) -> str:
        return Club.objects.filter(id=club.partition(":")[2]).values_list("name", flat=True).first() or gettext(
            "the club"
        )

    def as_decimal(self, number: float) -> str:
        return floatformat(number, 1)

    def as_day(self, when: date) -> str:
        """As in "Monday 4 January"."""
        # Translators: a format of Django's `date` filter.
        return format_date(when.astimezone(self.zone) if isinstance(when, datetime) else when, gettext("l j F"))

    def as_clock(self, minutes: int) -> str:
        """Minutes after midnight."""
        return "{:02}:{:02}".format(*divmod(minutes, 60))

    def as_time(self, when: datetime) -> str:
        return f"{when.astimezone(self.zone):%H:%M}"

    def as_deadline(self, when: datetime) -> str:
        """As in "Monday 4 January, 9:15 a.m. London time". The zone may not be the reader's own, so it is named."""
        when, zone = when.astimezone(self.zone), str(self.zone)
        # Translators: a format of Django's `date` filter.
        moment = format_date(when, gettext("l j F, g:i a"))
        if "/" not in zone or zone.startswith("Etc/"):
            return f"{moment} {when.tzname()}"
        city = zone.rpartition("/")[2].replace("_", " ")
        return gettext("{moment} {city} time").format(moment=moment, city=names_in(language()).cities.get(city, city))


def words_for(game: Game | store.Roster | None, reader: Player | None = None, *, on_page: bool = False) -> GameWords:
    """Given a roster, it reads nothing again."""
    roster = store.roster(game) if isinstance(game, Game) and game.started else game
    words = GameWords(on_page=on_page, zone=reader.zone if reader else UTC)
    if isinstance(roster, store.Roster):
        words.seats, words.people = roster.names, {ref(player): player.name for player in roster.players}
        roster = roster.game
    words._edition = store.edition_of(roster) if roster else None
    return words
