"""TRANSITION: callers move to games.rules.voice and to whole sentences."""

from games.rules import voice


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


class Voice(voice.Voice):
    def does(self, verb: str, *seats: str) -> str:
        several = len(seats) > 1 or seats[0] == self.reader or " & " in self.name(seats[0])
        return verb if several else f"{verb}s"

    def whose(self, seat: str) -> str:
        return "your" if seat == self.reader else f"{self.name(seat)}'s"

    def showed(self, to: str, card: str) -> str:
        return f"showed {self.who(to)} {self.as_card(card)}"
