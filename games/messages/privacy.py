"""What `services.privacy` says."""

from collections.abc import Iterator

from games.messages.notices import Notice, Purpose
from games.words import N_, Message, Prompt, Words, gettext, to_type


class WhatErasingDoes(Message):
    text = N_(
        "Erasing takes your name and address out of every game on this server, for good. "
        "You resign any seat that you hold, your links stop working, and I cannot write to say that it is done."
    )


class AskToErase(Prompt):
    code = "erase"

    def say(self, words: Words) -> str:
        return words.fill(gettext("{what_it_does} Reply CONFIRM to be erased."), what_it_does=WhatErasingDoes())


class ConfirmErasure(Notice):
    purpose = Purpose.CONFIRM_ERASE
    subject = N_("shall I erase you?")

    def say(self, words: Words) -> str:
        return words(WhatErasingDoes())

    def replies(self, words: Words) -> Iterator[tuple[str, str]]:
        yield gettext("To be erased"), to_type("confirm")
        yield gettext("To leave things as they are"), to_type("no")


class SomeoneLeft(Message):
    heir: Message
    text = N_("Someone has left, and {heir}.")
