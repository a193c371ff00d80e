"""The rules as they stand under a game's options. They need no seat, so a lobby is told them too."""

from collections.abc import Mapping

from games.answers.base import AnswerLine
from games.orders.kinds import Topic
from games.rules.options import OPTIONS, Options
from games.words import N_, Message, Sentences, Words


class RuleOfPlay(AnswerLine):
    sentences = {
        "case": N_("One suspect, one weapon and one room are sealed in an envelope; every other card is innocent."),
        "race": N_("The first to name all three wins."),
        "win": N_("You win by being the first to accuse the suspect, weapon and room that are in the envelope."),
        "last_wins": N_("The last detective left also wins."),
        "face_up": N_("Leftover cards lie face up."),
        "die": N_("Each turn I roll a die, and you walk that far."),
        "two_dice": N_("Each turn I roll two dice, and you walk their sum."),
        "up_to_six": N_("Each turn you walk up to six steps."),
        "nine_moves": N_("Each turn has nine points: a step costs 1; a passage, suggestion or accusation costs 3."),
        "name_a_room": N_("Just name a room, and I find the way."),
        "exact": N_("You need no exact roll to enter a room: enough is enough."),
        "leave": N_("You must leave a room before suggesting there again, unless a suggestion has brought you in."),
        "blocking": N_("You cannot walk through another token, and a secret passage takes the place of a walk."),
        "key": N_("The skeleton key on the staircase locks or opens one room."),
        "suggest": N_("In a room, suggest a suspect and a weapon."),
        "disprove": N_("The first player who holds one of the three must show you one, in private."),
        "ends_turn": N_("That ends your turn."),
        "may_accuse": N_("You may still accuse afterwards."),
        "accuse": N_("When you are sure, accuse on your turn, from anywhere."),
        "one_try": N_("Right, and you win; wrong, and you are out, though you still show cards."),
        "plans": N_("Orders sent early play by themselves when your turn comes."),
        "difference": N_(
            "A suggestion is a question that costs nothing, while an accusation is your one final answer."
        ),
        "wrong": N_("If your accusation is wrong, you are out: you take no more turns, though you still show cards."),
        "check": N_("If it would be a guess, I check with you first."),
        "own_cards": N_("Yes, you may suggest cards from your own hand. It tests the others, and may mislead rivals."),
        "murderer": N_(
            "Yes, your own suspect can be the murderer, unless you hold or have seen that card. "
            "You still win by accusing them."
        ),
        "must_show": N_(
            "You must show a card if you hold any of the three, and you cannot lie, as I know every hand. "
            "If you hold several, you choose which."
        ),
        "private": N_("Only the player who asked sees which card is shown. Everyone else learns just who showed one."),
        "keep": N_("You keep a card that you show: it stays in your hand, and you can show it again."),
        "undisproved": N_(
            "When nobody can disprove a suggestion, no other player holds any of its three cards. "
            "Each is in the envelope, unless the player who asked holds it or it lies face up."
        ),
        "stand_in": N_("If your time runs out, a stand-in plays that turn for you. It never accuses."),
        "absent": N_("After two such turns in a row it plays on at once, until you write BACK."),
        "rounds": N_("This game is played in rounds: everyone sends orders at once, and cards are shown for you."),
        "missed_round": N_("If a round closes without your orders, a stand-in plays for you. It never accuses."),
        "silent": N_("After two silent days, or six at the relaxed pace, rounds stop waiting until you write BACK."),
        "no_clock": N_("This game has no deadlines, so your turn waits for you."),
        "away": N_("Going away? Write AWAY UNTIL and a date, and a stand-in plays for you."),
    }


class PaceOfPlay(Message):
    pace: str

    def say(self, words: Words) -> str:
        return OPTIONS["pace"].values[self.pace]


def explain(topic: Topic, options: Options) -> Message | None:
    """None if the topic is no rule."""
    if not (cases := _cases(options).get(topic)):
        return None
    return Sentences(tuple(PaceOfPlay(options.pace) if case == "pace" else RuleOfPlay(case) for case in cases if case))


def _cases(options: Options) -> Mapping[Topic, tuple[str, ...]]:
    """The sentences of each topic. An empty one does not hold in this game."""
    last_wins, key = "last_wins" * (options.last_standing == "wins"), "key" * options.skeleton_key
    face_up, exact = "face_up" * (options.leftovers == "face_up"), "exact" * (options.movement in ("die", "two_dice"))
    suggesting = ("suggest", "disprove", "may_accuse" if options.accuse_after_disproof else "ends_turn")
    timed = ("no_clock",) if options.pace == "none" else ("stand_in", "absent", "pace")
    if options.in_rounds and options.pace != "none":
        timed = ("missed_round", "silent", "rounds")
    return {
        "rules": (
            *("case", "race", face_up, options.movement, "name_a_room", key),
            *(*suggesting, "accuse", "one_try", last_wins, "rounds" if options.in_rounds else "plans"),
        ),
        "rule_winning": ("win", last_wins, *suggesting[:2], "accuse"),
        "rule_suggesting": ("difference", *suggesting, "accuse", "one_try"),
        "rule_accusing": ("wrong", "accuse", "check", last_wins),
        "rule_own_cards": ("own_cards",),
        "rule_murderer": ("murderer",),
        "rule_showing": ("must_show",),
        "rule_privacy": ("private",),
        "rule_keeping": ("keep",),
        "rule_undisproved": ("undisproved",),
        "rule_moving": (exact, options.movement, "name_a_room", "leave", "blocking", key),
        "rule_absence": (*timed, "away"),
    }
