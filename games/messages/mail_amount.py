"""What is said of how much mail a player gets."""

from games.words import Message, Words
from games.words import gettext as _


class MailAmountSet(Message):
    amount: str

    def template(self, words: Words) -> str:
        if self.amount == "full":
            return _("Every mail now has your notebook and the board. To go back, say MAIL USUAL.")
        if self.amount == "less":
            return _("You now get no receipt for orders that did just what you asked. To go back, say MAIL USUAL.")
        return _("You now get the usual mail: short, with an answer to every reply.")
