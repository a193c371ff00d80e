"""The plain sentence for each thing that can happen in a game. A story has its own words for the same names."""

from games.words import N_

# Where the reader can be `{who}`, the sentence for "you" comes first.
PLAIN: dict[str, tuple[str, ...]] = {
    "entered": (
        N_("You rolled {throw} and entered {room:the}."),
        N_("{who:who} rolled {throw} and entered {room:the}."),
    ),
    "entered_without_dice": (N_("You entered {room:the}."), N_("{who:who} entered {room:the}.")),
    "passage": (
        N_("You took the secret passage to {room:the}."),
        N_("{who:who} took the secret passage to {room:the}."),
    ),
    "stayed": (N_("You stayed in the room."), N_("{who:who} stayed in the room.")),
    "you_walked": (N_("You rolled {throw} and walked to square {square}."),),
    "you_walked_without_dice": (N_("You walked to square {square}."),),
    "walked": (N_("{who:who} walked the corridors."),),
    "walked_together": (N_("{walkers:who} walked the corridors."),),
    "asked": (N_("You asked: {cards:slashed}"), N_("{who:who} asked: {cards:slashed}")),
    "summoned": (N_("That brought you into {room:the}."), N_("That brought {who:who} into {room:the}.")),
    "disproved": (N_("Result: you disproved it"), N_("Result: {who:who} disproved it")),
    "passed_and_disproved": (
        N_("Result: {passed:who} passed; you disproved it"),
        N_("Result: {passed:who} passed; {who:who} disproved it"),
    ),
    "shown": (N_("Result: you showed {to:who} {card:card}"), N_("Result: {who:who} showed {to:who} {card:card}")),
    "passed_and_shown": (
        N_("Result: {passed:who} passed; you showed {to:who} {card:card}"),
        N_("Result: {passed:who} passed; {who:who} showed {to:who} {card:card}"),
    ),
    "shown_later": (N_("You showed {to:who} {card:card}."), N_("{who:who} showed {to:who} {card:card}.")),
    "unanswered": (N_("Result: nobody could disprove it"),),
    "accused": (N_("You accused: {cards:slashed}"), N_("{who:who} accused: {cards:slashed}")),
    "wrong": (N_("Result: wrong, so you can no longer win"), N_("Result: wrong, so {who:who} can no longer win")),
    "right": (N_("Result: right!"),),
    "cleared_door": (
        N_("You stepped into {room:the}, to clear its door."),
        N_("{who:who} stepped into {room:the}, to clear its door."),
    ),
    "out_of_points": (
        N_("You had too few points left to suggest, and may do so next turn."),
        N_("{who:who} had too few points left to suggest, and may do so next turn."),
    ),
    "idled": (N_("You ended the turn."), N_("{who:who} ended the turn.")),
    "key_taken": (N_("You picked up the skeleton key."), N_("{who:who} picked up the skeleton key.")),
    "key_returned": (N_("The skeleton key returned to the staircase."),),
    "locked": (N_("You locked {room:the}."), N_("{who:who} locked {room:the}.")),
    "unlocked": (N_("You unlocked {room:the}."), N_("{who:who} unlocked {room:the}.")),
    "peeked": (N_("You saw in the envelope: {cards:slashed}"),),
    "rewound": (N_("A moderator took the game back to the start of turn {turn}."),),
    "cards_stay": (N_("Cards seen since then stay in the notebooks."),),
    "solved": (N_("You solved the case."), N_("{who:who} solved the case.")),
    "last_standing": (N_("You won as the last detective left."), N_("{who:who} won as the last detective left.")),
    "all_wrong": (N_("Every detective accused wrongly, so the case is unsolved."),),
    "stalled": (N_("Nobody made a suggestion for twenty rounds, so the case is unsolved."),),
    "asleep": (N_("Everyone was absent for two weeks, so the case is unsolved."),),
    "called_off": (N_("The game was called off, so the case is unsolved."),),
}
PLAIN["ended_turn"] = PLAIN["idled"]
PLAIN["asked_in"] = PLAIN["asked"]  # for a question that is told apart from the move before it
