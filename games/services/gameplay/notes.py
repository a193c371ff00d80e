"""Change or delete a note to oneself."""

from dataclasses import dataclass

from games.messages.notes import NoteIsGone
from games.models import ChatMessage
from games.services.gameplay.handlers import Result, Seated, handler
from games.services.gameplay.talk import clean_words
from games.services.refused import Refused


@dataclass(frozen=True)
class ChangeNote:
    note_id: int
    text: str  # with none, it is deleted


@handler()
def change_note(sender: Seated, order: ChangeNote) -> Result:
    note = sender.player.messages.filter(id=order.note_id, channel=ChatMessage.Channel.NOTE, hidden=False)
    if not order.text:
        note.delete()
    elif not note.update(text=clean_words(order.text)):
        raise Refused(NoteIsGone())
    return Result()
