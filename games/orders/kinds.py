"""Orders as they are read, before the state of the game gives them a meaning.

Cards are ids and seats are suspects' ids. Unanswered questions store orders, so tags and fields never change.
"""

from typing import Literal

import msgspec

from games.rules.cards import Triple

STAY, PASSAGE, ROLL = "stay", "passage", "roll"


class BaseOrder(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="order", tag=str.lower):
    pass


class Go(BaseOrder, frozen=True):
    ways: tuple[str, ...]  # alternatives, best first: rooms, squares, STAY, PASSAGE or ROLL
    round_trip: bool = False  # out of the room and back in; only ever set by a question of ours


class Suggest(BaseOrder, frozen=True):
    """Cards left out are asked for. With none, it answers "accuse or suggest?"."""

    suspect: str | None = None
    weapon: str | None = None
    room: str | None = None
    again: bool = False  # "same again": the rest is as in the seat's last suggestion


class Accuse(BaseOrder, frozen=True):
    """With no cards, it means the suggestion that has just stood, or the accusation that we asked about."""

    suspect: str | None = None
    weapon: str | None = None
    room: str | None = None


class AccuseIfUndisproved(BaseOrder, frozen=True):
    pass


class Done(BaseOrder, frozen=True):
    pass


class Pass(BaseOrder, frozen=True):
    """ "Pass" or "skip my turn": as `done` where a turn may end, and never a way out of showing a card."""


class NextTurn(BaseOrder, frozen=True):
    """ "After that": what follows is for one turn later. At the start of a message, it adds to the plan."""


class Lock(BaseOrder, frozen=True):
    room: str


class Unlock(BaseOrder, frozen=True):
    room: str


class Mention(BaseOrder, frozen=True):
    """One bare card: a card to show, a destination or the missing part of a draft."""

    card: str


class Show(BaseOrder, frozen=True):
    card: str | None = None
    to: str | None = None


class Cancel(BaseOrder, frozen=True):
    pass


class Confirm(BaseOrder, frozen=True):
    warned: bool = False  # given after we said that a card is innocent; only ever set by a question of ours


class No(BaseOrder, frozen=True):
    pass


class Peek(BaseOrder, frozen=True):
    pass


class Talk(BaseOrder, frozen=True):
    channel: Literal["say", "whisper", "note", "dispute"]
    text: str


class Mark(BaseOrder, frozen=True):
    """A pencil mark in the notebook. The holder is a seat, "dummy" or "envelope"; no mark rubs it out."""

    card: str
    holder: str
    mark: Literal["yes", "no", "maybe"] | None


class Status(BaseOrder, frozen=True):
    pass


class History(BaseOrder, frozen=True):
    pass


class Help(BaseOrder, frozen=True):
    tips: bool = False
    full: bool = False  # "help all": every order, not only those for this moment


Topic = Literal[
    # About the seat and the table. `cards` and `seats` hold whatever the question named, and may be empty.
    "hand",  # my cards
    "possible",  # what may still be in the envelope; with cards, whether those are
    "shown",  # what I was shown, and by whom
    "showed",  # what I have shown, and to whom
    "owed",  # which cards I can show now, and to whom
    "last",  # the last suggestion (by `seats`), and who disproved it
    "turn",  # whose turn it is, and whom the table waits for
    "players",  # who plays whom, in what order, with how many cards
    "me",  # which suspect I am
    "todo",  # what I should do now
    "reach",  # where I can go, and the nearest room
    "distance",  # how far to the rooms in `cards`
    "where",  # where the tokens or weapons named are; with none, where I am
    "moved",  # how I got here
    "die",  # what I rolled
    "passage",  # where the secret passages lead
    "plan",
    "deadline",
    "worked",  # whether my last reply was played
    "undo",  # whether I can take it back, or change my plan
    "card",  # what a card is: "what is a wrench?"
    "hint",
    "notebook",
    "board",
    "score",
    "games",  # which of my games wait for me
    # About the rules, as they stand in this game.
    "rules",  # all of them, in short
    "rule_winning",
    "rule_suggesting",  # and how it differs from accusing
    "rule_accusing",  # and what a wrong accusation costs
    "rule_own_cards",  # suggesting cards that I hold
    "rule_murderer",  # whether my own suspect can have done it
    "rule_showing",  # whether I must show a card, or may lie
    "rule_privacy",  # who sees a card that is shown
    "rule_keeping",  # whether I lose a card that I show
    "rule_undisproved",  # what it means when nobody disproves
    "rule_moving",  # dice, exact rolls, doors, staying
    "rule_absence",  # what happens if I do not answer in time
]
ONE_WORD_TOPICS: tuple[Topic, ...] = ("rules", "hint", "notebook", "board", "score")


class Ask(BaseOrder, frozen=True):
    """A question to the game. It is answered from the seat's view, and changes nothing."""

    topic: Topic
    cards: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()  # players who were named as people


class Auto(BaseOrder, frozen=True):
    on: bool


class Manual(BaseOrder, frozen=True):
    on: bool


class Prefer(BaseOrder, frozen=True):
    cards: tuple[str, ...] = ()  # to be shown by default, in this order; none drops the preference


class MailAmount(BaseOrder, frozen=True):
    amount: Literal["less", "usual", "full"]


class Away(BaseOrder, frozen=True):
    until: str | None = None  # as typed: the date depends on the player's clock
    since: str | None = None  # the first day away, as typed; `until` is then the last


class Holiday(BaseOrder, frozen=True):
    """Away in all one's games. The days are as in `Away`."""

    until: str | None = None
    since: str | None = None


class Back(BaseOrder, frozen=True):
    pass


class Resign(BaseOrder, frozen=True):
    pass


class Unsubscribe(BaseOrder, frozen=True):
    pass


class Timezone(BaseOrder, frozen=True):
    zone: str  # an IANA name


class Quiet(BaseOrder, frozen=True):
    start: int  # minutes after midnight
    end: int


class CallMe(BaseOrder, frozen=True):
    name: str


class ChangeAddress(BaseOrder, frozen=True):
    address: str


class Language(BaseOrder, frozen=True):
    code: str


class NewLink(BaseOrder, frozen=True):
    pass


class Erase(BaseOrder, frozen=True):
    pass


class NewGame(BaseOrder, frozen=True):
    title: str = ""
    preset: str | None = None
    options: tuple[str, ...] = ()  # NAME=VALUE
    bots: tuple[str, ...] = ()  # their levels
    suspect: str | None = None  # the host's
    fill: str | None = None  # as in Start


class Join(BaseOrder, frozen=True):
    suspect: str | None = None
    partner: bool = False  # "join with plum": share that seat


class Invite(BaseOrder, frozen=True):
    address: str
    name: str = ""


class Start(BaseOrder, frozen=True):
    bots: tuple[str, ...] = ()  # their levels
    fill: str | None = None  # "with bots": this level for every seat that was not taken up


class Rematch(BaseOrder, frozen=True):
    pass


class Replace(BaseOrder, frozen=True):
    seat: str
    address: str
    name: str = ""


class Withdraw(BaseOrder, frozen=True):
    """The host's offer of that seat; with none, their only one."""

    seat: str | None = None


class Remove(BaseOrder, frozen=True):
    who: str  # a guest in a lobby, as typed: a name, an address, a suspect or "bot"


class Mend(BaseOrder, frozen=True):
    seat: str
    address: str


class Nudge(BaseOrder, frozen=True):
    pass


class Pause(BaseOrder, frozen=True):
    on: bool


class Rounds(BaseOrder, frozen=True):
    often: Literal["off", "twice_a_day", "daily"]


class Chat(BaseOrder, frozen=True):
    """A webhook for the table; with none, it is switched off. The URL is a secret, and is never stored as an order."""

    url: str = ""
    club: str | None = None  # if it is for a club: its name, or "" for the one at hand


class Extend(BaseOrder, frozen=True):
    hours: int | None = None


class KeepClub(BaseOrder, frozen=True):
    """Keep this table as a club. If it is one already, its host gives it this name and this game's rules."""

    name: str = ""


class RenameClub(BaseOrder, frozen=True):
    name: str


# In these, `club` is a name as typed. With none, it is the club that the mail is about, or the writer's only one.


class ClubGame(NewGame, frozen=True):
    """What it has of a `NewGame` differs from the club's rules, this once."""

    club: str = ""


class Standings(BaseOrder, frozen=True):
    club: str = ""


class JoinClub(BaseOrder, frozen=True):
    club: str = ""


class LeaveClub(BaseOrder, frozen=True):
    club: str = ""


class EveryGame(BaseOrder, frozen=True):
    """A member is dealt into the games that their club starts by itself."""

    on: bool
    club: str = ""


class AutomaticGames(BaseOrder, frozen=True):
    on: bool
    club: str = ""


class InviteToClub(BaseOrder, frozen=True):
    address: str
    name: str = ""
    club: str = ""


class RemoveFromClub(BaseOrder, frozen=True):
    who: str
    club: str = ""


ClubOrder = (
    KeepClub
    | RenameClub
    | ClubGame
    | Standings
    | JoinClub
    | LeaveClub
    | EveryGame
    | AutomaticGames
    | InviteToClub
    | RemoveFromClub
)
PlayOrder = (
    Go | Suggest | Accuse | AccuseIfUndisproved | Done | Pass | Lock | Unlock | Mention | Show | Cancel | Confirm | No
    | Peek | NextTurn
)  # fmt: skip
Order = (
    PlayOrder | Talk | Mark | Status | History | Help | Auto | Manual | Away | Back | Resign | Unsubscribe | Timezone
    | Holiday
    | Quiet | CallMe | ChangeAddress | NewLink | Erase | NewGame | Join | Invite | Start | Rematch | Replace
    | Language | Withdraw | Remove | Mend | ClubOrder
    | Nudge | Pause | Extend | Ask | MailAmount | Prefer | Rounds | Chat
)  # fmt: skip


class TurnOrders(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A whole turn, with nothing left to ask: what a reply comes to, what a bot decides, and what a plan stores.

    Its parts are played in this order. Any of them may be left out.
    """

    lock: str | None = None
    unlock: str | None = None
    ways: tuple[str, ...] = ()
    round_trip: bool = False
    suggestion: tuple[str, str] | None = None  # suspect and weapon, in whichever room the ways lead to
    accuse_if_undisproved: bool = False
    accusation: Triple | None = None
    done: bool = False
    confirmed: bool = False  # the accusation may be a guess
    warned: bool = False  # it may even name a card known to be innocent
