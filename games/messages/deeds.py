"""What each remedy does, as the table is told of it. Its `effects` are for the admin alone, and stay English."""

from typing import ClassVar

from games.words import N_, Message, Words, ngettext


class SeatHolders(Message):
    """Who had a seat at the time. `{suspect:seat}` would name whoever has it now."""

    suspect: str
    players: tuple[str, ...]

    def say(self, words: Words) -> str:
        return " & ".join(words.format_field(who, "person") for who in self.players) or words.as_name(self.suspect)


class Deed(Message):
    """What a remedy does. Every sentence that holds one takes it as an infinitive: "has decided to {deed}"."""

    effects: ClassVar[tuple[str, ...]] = ()  # that always follow, for the preview


class ToHide(Deed):
    who: str
    text = N_("hide a message from {who:person}")
    effects = ("It leaves every page, and mail that has not gone out yet. Moderators can still read it.",)


class ToMute(Deed):
    who: str
    text = N_("mute {who:person}")
    effects = (
        "{who:person} can still play, but cannot talk to the table or take another name.",
        "The table's mail names them. If the name is the trouble, change it first.",
    )


class ToUnmute(Deed):
    who: str
    text = N_("let {who:person} talk to the table again")


class ToRename(Deed):
    suspect: str
    text = N_("give a player of {suspect:name} another name")
    effects = (
        "The old name leaves every page, and mail that has not gone out yet. Nobody is mailed it again.",
        "They can choose a name again, unless you mute them next.",
    )


class ToRetitle(Deed):
    text = N_("give the game another title")
    effects = ("The old title leaves every page, and mail that has not gone out yet.",)


class ToRemove(Deed):
    who: str
    text = N_("remove {who:person} from the game")
    effects = ("The link, reply addresses and any plan of {who:person} stop working. They cannot come back.",)


class ToResend(Deed):
    who: str
    text = N_("send {who:person} their mail again")
    effects = (
        "{who:person} gets a fresh mail, with the hand, the board and the news since they last replied.",
        "Whatever they are asked gets a full clock again.",
    )


class ToMend(Deed):
    who: str
    text = N_("send the mail of {who:person} to a new address")
    effects = (
        "That address is asked to confirm, and nothing changes until it does.",
        "Then the old address is told, and its link and reply addresses stop working.",
    )


class ToReplace(Deed):
    holders: Message
    text = N_("offer the seat of {holders} to a newcomer")
    effects = (
        "The newcomer gets one invitation, and nothing changes until it is accepted.",
        "Then {holders} leaves the game, and the seat's old links, reply addresses and any plan stop working.",
    )


class ToPause(Deed):
    text = N_("pause the game")
    effects = ("Every clock stops, and no move is taken until a moderator resumes it.", "Players can still talk.")


class ToResume(Deed):
    text = N_("resume the game")
    effects = ("Play goes on, and every clock runs from where it stopped.",)


class ToExtend(Deed):
    holders: tuple[Message, ...]
    hours: int
    effects = ("These are waking hours: a player's quiet hours do not count.",)

    def template(self, words: Words) -> str:
        return ngettext("give {holders} {hours} more hour", "give {holders} {hours} more hours", self.hours)


class ToShowDefault(Deed):
    holders: Message
    text = N_("have the default card of {holders} shown now")
    effects = ("The table waits for that card.",)


class ToStandIn(Deed):
    holders: Message
    turn: int
    text = N_("have a stand-in play turn {turn} for {holders}")
    effects = ("It knows only what that seat knows, and never accuses.", "This does not count as a timeout.")


class ToCallOff(Deed):
    text = N_("call the game off")
    effects = ("The game ends with no winner, and cannot be taken up again.",)


class ToAnnul(Deed):
    holders: Message
    text = N_("annul the win of {holders}")
    effects = ("The game no longer counts as a win or a loss for anyone. Its story stays.",)


class ToRewind(Deed):
    turn: int
    text = N_("take the game back to the start of turn {turn}")
    effects = (
        "Each turn keeps its roll, so nobody gets a new one.",
        "A card already shown for an earlier suggestion stays shown, and is not asked for again.",
        "Every plan is dropped, and so is any mail about play that has not gone out yet.",
        "Everyone is mailed afresh, with a full clock. A reply to an earlier mail is not played.",
    )


class ToBan(Deed):
    who: str
    text = N_("ban {who:person} from this server")
    effects = (
        "They can no longer join, host, talk or dispute, under any spelling of their address.",
        "They are told by mail.",
    )


class ToLiftBan(Deed):
    who: str
    text = N_("lift the ban on {who:person}")
    effects = ("They can join and host new games. Seats that they lost stay lost.", "They are told by mail.")
