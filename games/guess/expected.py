"""What a reply is likely to be about at this moment, whatever its words."""

from games.guess.situation import Situation

DUE, UNLIKELY = 3.0, 0.15
FOR_THE_HOST = ("nudge", "pause", "resume", "extend", "replace", "mend", "start", "invite", "wish", "chat_off")


def expected(situation: Situation) -> dict[str, float]:
    """A weight for each purpose and each topic that is more or less likely than usual."""
    view, due = situation.view, list[str]()
    unlikely = [] if situation.hosts else [*FOR_THE_HOST]
    if situation.role == "stranger":
        return {}
    if situation.role == "guest":
        due += ("players", "rules", *("join", "decline", "no") * (not situation.joined))
        unlikely += ("new_game", "rematch")
    elif view:
        unlikely += ["rematch"] * (not view.table.over) + ["peek"] * (view.me not in view.table.out)
        due += ["rematch"] * view.table.over
        if view.owed:
            due += ("show", "owed", "rule_showing", "rule_privacy", "rule_keeping")
        else:
            unlikely += ("show", "owed")
        if view.step == "close":
            due += ("accuse", "done", "rule_undisproved", "rule_accusing")
        if situation.plan:
            due += ("cancel", "plan", "undo")
        if situation.accusation:
            due += ("only_suggest", "rule_accusing")
    due += ("yes", "no") * (situation.asked is not None)
    return dict.fromkeys(unlikely, UNLIKELY) | dict.fromkeys(due, DUE)
