"""A club's standings, worked out from its games whenever they are asked for."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations

from games import scores
from games.messages import clubs as m
from games.models import Club, Member
from games.services.clubs.results import PlayerResult, results_of
from games.wording import ref
from games.words import Message


@dataclass
class Standing:
    member: Member
    results: list[PlayerResult] = field(default_factory=list)  # one for each game
    beat: Counter[int] = field(default_factory=Counter)  # by each rival's id: wins in the games that both played

    @property
    def figures(self) -> m.MemberFigures:
        waits = [result.waited for result in self.results if result.waited is not None]
        turns = sum(result.turns for result in self.results)
        return m.MemberFigures(
            who=ref(self.member),
            games=len(self.results),
            wins=sum(result.won for result in self.results),
            by_chance=sum(result.chance for result in self.results),
            wrong=sum(result.wrong for result in self.results),
            proofs=len(waits),
            waited=sum(waits) / max(len(waits), 1),
            guesses=sum(result.guessed for result in self.results),
            own_turns=100 * sum(result.own_turns for result in self.results) // turns if turns else None,
        )


@dataclass
class Standings:
    club: Club
    games: int
    ranked: list[Standing]  # by wins beyond chance
    unplayed: list[Member]

    def rivals(self, member: Member) -> list[tuple[Member, int, int]]:
        """Each one whom they have played against, with the wins of both."""
        own = next((each for each in self.ranked if each.member == member), Standing(member))
        met = (each for each in self.ranked if each.member.id in own.beat)
        return [(each.member, own.beat[each.member.id], each.beat[member.id]) for each in met]

    def told_to(self, reader: Member) -> Iterator[Message]:
        if not self.ranked:
            yield m.NoStandingsYet(ref(self.club))
            return
        yield m.StandingsAfter(ref(self.club), self.games)
        yield from (standing.figures for standing in self.ranked)
        if self.unplayed:
            yield m.YetToPlay(tuple(map(ref, self.unplayed)))
        if rivals := self.rivals(reader):
            yield m.YourHeadToHead(tuple(m.WinsAgainst(ref(rival), won, lost) for rival, won, lost in rivals))


def standings_of(club: Club) -> Standings:
    members: dict[int | None, Standing] = {member.address_id: Standing(member) for member in club.joined}
    tables: dict[str, dict[int | None, PlayerResult]] = defaultdict(dict)
    for result in results_of(scores.counted(club.games.all())):
        table, address = tables[result.game], next((each for each in result.addresses if each in members), None)
        if address and (address not in table or result.won):  # one address can hold two seats
            table[address] = result
    for table in tables.values():
        for address, result in table.items():
            members[address].results.append(result)
        for one, other in permutations(table, 2):
            if table[one].seat != table[other].seat:
                members[one].beat[members[other].member.id] += table[one].won
    ranked = sorted((each for each in members.values() if each.results), key=_rank)
    return Standings(club, len(tables), ranked, [each.member for each in members.values() if not each.results])


def _rank(standing: Standing) -> tuple[float, int, int]:
    figures = standing.figures
    return round(figures.by_chance - figures.wins, 6), figures.wrong, -(figures.own_turns or 0)
