"""Choosing a language."""

from collections.abc import Iterable

from games.messages.notices import Notice, Purpose
from games.words import N_, Message, Words, gettext
from games.words.folders import order_for


class LanguageSet(Message):
    code: str

    def template(self, words: Words) -> str:
        # Translators: name your own language here, not English.
        return gettext("From now on I write to you in English.")


class LanguageChanged(Notice):
    code: str
    purpose = Purpose.LANGUAGE
    subject = N_("your language")

    def say(self, words: Words) -> str:
        return words(LanguageSet(self.code))


class ConfirmLanguage(Notice):
    """Whoever asked for a language may read no other."""

    code: str
    purpose = Purpose.LANGUAGE
    subject = N_("your language")
    text = N_("Shall I write to you in this language? If you did not ask for it, do nothing.")

    def written_in(self) -> str:
        return self.code

    def replies(self, words: Words) -> Iterable[tuple[str, str]]:
        return [(gettext("To change your language"), order_for(self.code))]
