"""What `services.gameplay.notes` says."""

from games.words import N_, Reason


class NoteIsGone(Reason):
    code = "no_note"
    text = N_("That note has been deleted. You can write it again as a new one.")
