"""The orders as data, for mail and the "How to play" page to render."""

from dataclasses import dataclass, replace

from games.rules.cards import Edition
from games.rules.options import PRESETS, Options
from games.words import N_, O_, languages, to_type
from games.words import gettext as _
from games.words.folders import order_for

TURN, AHEAD, CARDS, TALK = N_("Your turn"), N_("Planning ahead"), N_("Cards and notebook"), N_("Talking")
ASKING, SETTINGS = N_("Looking things up"), N_("You and your time")
LOBBY, HOST = N_("Starting a game"), N_("For the host")
CLUB = N_("Your club")

TIPS = (
    N_("Send your next two turns ahead as a plan. Nobody waits for you, and the game ends days sooner."),
    N_("Make a suggestion on every turn that you can. A turn in the corridor teaches you nothing."),
    N_(
        "Rooms are the hardest part, as there are most of them and you must be in one to ask about it. "
        "Work on them first."
    ),
    N_("To test one card, name it beside two of your own: whoever answers must hold that card."),
    N_("Whoever passes on a suggestion holds none of its three cards, so other people's turns are evidence too."),
    N_("When somebody shows a card, and you know that two of the three lie elsewhere, it was the third."),
    N_("If you have a choice, show a player a card that they have seen before. It tells them nothing new."),
    N_("Naming a rival's suspect brings their token to your room, and away from where they were going."),
    N_("A suggestion that nobody disproves is the answer only if you hold none of its cards yourself."),
    N_("You get one accusation. Save it until you are sure, or until a rival is about to be."),
)


@dataclass(frozen=True)
class HelpEntry:
    group: str
    examples: tuple[str, ...]  # each is a whole reply; in mail, put a label such as "Example:" before it
    meaning: str


def tips() -> tuple[str, ...]:
    return tuple(map(_, TIPS))


def help_for(edition: Edition, options: Options, host: bool = False) -> tuple[HelpEntry, ...]:
    """The orders of a game with these options, group by group."""
    entries = (*_turn(edition, options), *_cards(options), *_personal(options), *_lobby(), *_club())
    cards = example_cards(edition)
    return tuple(
        replace(entry, examples=tuple(to_type(example, edition, **cards) for example in entry.examples))
        for entry in (*entries, *(_host(options) if host else ()))
    )


def example_cards(edition: Edition) -> dict[str, str]:
    suspect, weapon, room = edition.suspects[-1], edition.weapons[0], edition.rooms[-1]
    square = min(edition.board.doors[room], default=edition.starts[edition.suspects[0]])
    cards = {"suspect": suspect, "weapon": weapon, "room": room}
    return cards | {"seat": suspect, "card": weapon, "other": edition.rooms[0], "square": square}


def _entry(group: str, meaning: str, *examples: str) -> HelpEntry:
    return HelpEntry(_(group), examples, meaning)


def _join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _turn(edition: Edition, options: Options) -> list[HelpEntry]:
    cost = _("It costs 3 of your 9 points.") if options.movement == "nine_moves" else ""
    reach = {"up_to_six": _("You may walk up to six steps."), "nine_moves": _("A step costs 1 of your 9 points.")}
    going = _join(
        _("Goes there by the best way."), reach.get(options.movement, ""), _("A room out of reach is headed for.")
    )
    entries = [
        _entry(TURN, going, O_("go to {room:the}"), O_("go {square}")),
        _entry(
            TURN,
            _("Takes the first of them that is possible this turn."),
            O_("{room:the} or {other:the}"),
            O_("stay or {room:the}"),
        ),
        _entry(TURN, _("Keeps you in a room that somebody's suggestion brought you to."), O_("stay")),
    ]
    if edition.board.passages:
        entries.append(_entry(TURN, _join(_("Takes the secret passage out of your room."), cost), O_("passage")))
    if options.movement in ("die", "two_dice"):
        one = _("Shows you the die, then asks where to. After that you must walk.")
        two = _("Shows you the dice, then asks where to. After that you must walk.")
        entries.append(_entry(TURN, one if options.movement == "die" else two, O_("roll")))
    if options.skeleton_key:
        meaning = _("Uses the skeleton key, if you hold it, before you move.")
        entries.append(_entry(TURN, meaning, O_("lock {room:the}"), O_("unlock {room:the}")))
    suggesting = _join(_("Asks the table about a suspect, a weapon and the room you are in, or go to first."), cost)
    return [
        *entries,
        _entry(
            TURN,
            suggesting,
            O_("suggest {suspect:the} with {weapon:the} in {room:the}"),
            O_("same again but with {weapon:the}"),
        ),
        _entry(
            TURN,
            _join(_("Makes your one final guess. If it is wrong, you cannot win."), cost),
            O_("accuse {suspect:the} with {weapon:the} in {room:the}"),
        ),
        _entry(
            TURN,
            _("Accuses with your suggestion, only if it stands."),
            O_("suggest {suspect:the} with {weapon:the}, accuse if nobody disproves"),
        ),
        _entry(TURN, _("Ends your turn, once you have moved."), O_("done"), O_("pass")),
        _entry(TURN, _("Answers the question in the mail that you reply to."), O_("confirm"), O_("yes"), O_("no")),
        _entry(TURN, _("Looks in the envelope, after a wrong accusation."), O_("peek")),
        _entry(
            AHEAD,
            _("Sent out of turn, this is your plan. It plays when your turn comes."),
            O_("{room:the}, suggest {suspect:the} with {weapon:the}"),
        ),
        _entry(
            AHEAD,
            _("A plan holds up to three turns. At the start of a message, this adds one to your plan."),
            O_(
                "{room:the}, suggest {suspect:the} with {weapon:the}. "
                "After that {other:the}, suggest {suspect:the} with {weapon:the}"
            ),
        ),
        _entry(AHEAD, _("Drops your whole plan."), O_("cancel")),
    ]


def _cards(options: Options) -> list[HelpEntry]:
    marks = (
        O_("mark {card:the} {seat:the} yes"),
        O_("mark {card:the} envelope maybe"),
        O_("unmark {card:the} {seat:the}"),
    )
    entries = [
        _entry(
            CARDS,
            _("Shows a card that you owe."),
            O_("show {card:the}"),
            O_("show {card:the} to {seat:short}"),
            O_("{card:the}"),
        ),
        _entry(CARDS, _("With this on, your default card is shown without asking you."), O_("auto on"), O_("auto off")),
        _entry(
            CARDS,
            _("Names the cards that you would rather show by default."),
            O_("prefer {card:the}"),
            O_("prefer no card"),
        ),
        _entry(CARDS, _("Pencils a yes, a no or a maybe into your notebook, or rubs it out."), *marks),
    ]
    clock = "" if options.pace == "none" else _("You also get a full clock for each card, and a stand-in only walks.")
    meaning = _join(_("With this on, your plan stops if your token is summoned."), clock)
    return [*entries, _entry(CARDS, meaning, O_("manual on"), O_("manual off"))]


def _personal(options: Options) -> list[HelpEntry]:
    entries = [
        _entry(
            TALK, _("Speaks to the table. Talk starts a line, and runs to the next blank line."), O_("say Good luck!")
        ),
        _entry(TALK, _("Speaks to the partners who share your seat."), O_("whisper Shall we risk it?")),
        _entry(TALK, _("Keeps a private reminder."), O_("note Ask about the same room again")),
        _entry(
            TALK,
            _("Writes to the moderators. It takes the rest of your message."),
            O_("dispute That was not the move I meant"),
        ),
        _entry(
            TALK, _("Shows the moderators what you typed in your last mail, after asking you."), O_("dispute release")
        ),
        _entry(TALK, _("Has a dismissed dispute looked at once more."), O_("dispute reopen")),
        _entry(ASKING, _("Sends where things stand, with your cards and notebook."), O_("status")),
        _entry(ASKING, _("Lists all your games, the most urgent first."), O_("my games")),
        _entry(ASKING, _("Sends all that has happened so far."), O_("history")),
        _entry(ASKING, _("Explains the game in short, or gives what help the notebook may."), O_("rules"), O_("hint")),
        _entry(
            ASKING,
            _("Sends your notebook, the board, or the score of this group."),
            O_("notebook"),
            O_("board"),
            O_("score"),
        ),
        _entry(
            ASKING,
            _("Sends what you can write now, this list, or good habits."),
            O_("help"),
            O_("help all"),
            O_("help tips"),
        ),
        _entry(
            SETTINGS,
            _("Lets a stand-in play for you. It never accuses."),
            O_("away until 3 january"),
            O_("play for me"),
        ),
        _entry(
            SETTINGS, _("Books one holiday for all your games."), O_("away 28 december to 2 january in all my games")
        ),
        _entry(SETTINGS, _("Takes your seat back from the stand-in, and ends a holiday."), O_("back")),
        _entry(
            SETTINGS,
            _("Sets the time zone of your dates and times."),
            O_("timezone Europe/London"),
            O_("timezone new york"),
        ),
    ]
    if options.pace != "none":
        entries.append(
            _entry(SETTINGS, _("Sets the hours in which your clock stops."), O_("quiet 23-7"), O_("quiet 11pm to 7am"))
        )
    return [
        *entries,
        _entry(SETTINGS, _("Puts the notebook and the board in every mail."), O_("mail full")),
        _entry(SETTINGS, _("Drops the receipts for orders that did just what you asked."), O_("mail less")),
        _entry(SETTINGS, _("Goes back to the usual mail."), O_("mail usual")),
        _entry(SETTINGS, _("Chooses the language of your mail and pages."), *map(order_for, languages())),
        _entry(SETTINGS, _("Changes your name."), O_("call me Ann")),
        _entry(
            SETTINGS, _("Moves your mail, once you confirm from there."), O_("change my address to ann@example.com")
        ),
        _entry(SETTINGS, _("Replaces your private link, should somebody else have it."), O_("new link")),
        _entry(SETTINGS, _("Gives up your seat for good, once you confirm."), O_("resign")),
        _entry(SETTINGS, _("Stops this game's mail."), O_("unsubscribe")),
        _entry(SETTINGS, _("Erases your name and address."), O_("erase me")),
    ]


def _lobby() -> list[HelpEntry]:
    opening = _("Opens a game for you and the friends in Cc. The presets are {presets}.").format(
        presets=", ".join(PRESETS)
    )
    games = (
        O_("new game"),
        O_("new game quick, called Sunday game"),
        O_("new game with two dice and 2 sharp bots, as {seat:short}"),
    )
    joining = _("Accepts an invitation: for any seat, for that one, or as a partner in it.")
    return [
        _entry(LOBBY, opening, *games),
        _entry(LOBBY, joining, O_("join"), O_("join as {seat:short}"), O_("join with {seat:short}")),
        _entry(LOBBY, _("Invites the same table again, after a game has ended."), O_("rematch")),
    ]


def _club() -> list[HelpEntry]:
    keeping = _("The host keeps this table as a club, and its players are invited to join.")
    every = _("Deals you in whenever your club starts its next game by itself, or stops that.")
    members = (O_("invite Zoe <zoe@example.com> to the club"), O_("remove Zoe from the club"))
    return [
        _entry(CLUB, keeping, O_("keep this table as Sunday club")),
        _entry(CLUB, _("Invites all its members to a game by its rules."), O_("new game for Sunday club")),
        _entry(CLUB, _("Sends how its members have done."), O_("standings")),
        _entry(CLUB, every, O_("play every game"), O_("ask me each time")),
        _entry(CLUB, _("Accepts its invitation, or ends your membership."), O_("join the club"), O_("leave the club")),
        _entry(CLUB, _("Its host says who belongs to it."), *members),
        _entry(CLUB, _("Its host gives it another name."), O_("call the club Monday club")),
        _entry(CLUB, _("Its host says whether it starts games by itself."), O_("automatic games off")),
    ]


def _host(options: Options) -> list[HelpEntry]:
    starting = _("Starts without waiting for the others. Bots are easy, normal or sharp.")
    chatting = _("Ends the posts to Discord or Slack. They begin when you send the address of a webhook.")
    replacing = _("Offers a resigned, absent or bouncing seat to somebody new.")
    entries = [
        _entry(HOST, _("Invites one more friend, before the game starts."), O_("invite Ann <ann@example.com>")),
        _entry(HOST, _("Takes a guest or a bot off the list, before the game starts."), O_("remove Ann")),
        _entry(HOST, starting, O_("start"), O_("start with bots"), O_("start with 2 sharp bots")),
        _entry(HOST, replacing, O_("replace {seat:short} with Zoe <zoe@example.com>")),
        _entry(HOST, _("Corrects an address that bounces."), O_("mend {seat:short} ben@example.com")),
        _entry(HOST, _("Takes back an offer of a seat."), O_("withdraw the offer for {seat:short}")),
        _entry(HOST, _("Reminds whoever the table is waiting for."), O_("nudge")),
        _entry(
            HOST,
            _("Switches a running game to rounds, or back."),
            O_("rounds on"),
            O_("rounds daily"),
            O_("rounds off"),
        ),
        _entry(HOST, _("Stops the game, and starts it again."), O_("pause"), O_("resume")),
        _entry(HOST, chatting, O_("chat off"), O_("chat off for the club")),
    ]
    return entries if options.pace == "none" else [*entries, _entry(HOST, _("Gives more time."), O_("extend 6 hours"))]
