"""What is said by push, in a table's chat, and about that chat."""

from games.words import N_, Message, Words, gettext


class PushText(Message):
    asked: tuple[str, ...]  # kinds of clock

    def template(self, words: Words) -> str:
        if "turn" in self.asked:
            both, alone = N_("It is your turn, and you have a card to show."), N_("It is your turn.")
        elif "round" in self.asked:
            both = N_("The round is open for your orders, and you have a card to show.")
            alone = N_("The round is open for your orders.")
        else:
            return gettext("You have a card to show.")
        return gettext(both if "card" in self.asked else alone)
