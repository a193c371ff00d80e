"""What is said by push, in a table's chat, and about that chat."""

from games.messages.notices import Notice, Purpose
from games.words import N_, Message, Reason, Words, gettext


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


class ChatGreeting(Message):
    club: bool

    def template(self, words: Words) -> str:
        if self.club:
            return gettext("Clue by Mail will post here what happens in this club's games, and whose turn it is.")
        return gettext("Clue by Mail will post here what happens in the game, and whose turn it is.")


class ChatSaysPaused(Message):
    text = N_("The game is paused.")


class ChatCutShort(Message):
    text = N_("Earlier moves are left out.")


class TableHasChat(Message):
    services: tuple[str, ...]
    text = N_("What a spectator sees of this game is posted to a chat on {services}. Cards and talk are not.")


class TableLostChat(Message):
    text = N_("The host has switched off this game's chat.")


class ChatConnected(Message):
    service: str
    club: str = ""  # a ref

    def template(self, words: Words) -> str:
        if self.club:
            return gettext("The games of {club:club} are now posted to {service}. A greeting is on its way there.")
        return gettext("This game and its rematches are now posted to {service}. A greeting is on its way there.")


class WebhookReadAlone(Message):
    text = N_("A webhook's address is a secret, so I read nothing else in that mail, and have not kept it.")


class ChatDisconnected(Message):
    text = N_("The chat is switched off.")


class NoChat(Reason):
    code = "no_chat"
    text = N_("There is no chat to switch off.")


class ChatIsTheClubs(Reason):
    code = "no_chat"
    text = N_("That chat belongs to the club, whose host can switch it off on the club's page.")


class NotAWebhook(Reason):
    code = "not_a_webhook"
    text = N_("That is not the whole address of a Discord or Slack webhook. Copy it again from the channel's settings.")


class TooManyWebhooks(Reason):
    most: int
    code = "too_many_webhooks"
    text = N_("A chat can be changed {most} times a day. Try again tomorrow.")


class ChatSwitchedOff(Notice):
    service: str
    why: str  # gone, failing or owner
    club: str = ""  # a ref
    purpose = Purpose.TO_HOST
    subject = N_("the chat on {service} is switched off")

    def template(self, words: Words) -> str:
        if self.why == "owner":
            why = gettext("Whoever gave me the webhook on {service} has left, so I have stopped posting there.")
        elif self.why == "gone":
            why = gettext("{service} says that the webhook does not exist, so I have stopped posting there.")
        else:
            why = gettext("{service} has taken none of my posts for several hours, so I have stopped posting there.")
        if self.club:
            again = gettext("To start again, make a new webhook and paste its address on the page of {club:club}.")
        else:
            again = gettext("The game goes on. To start again, make a new webhook and reply with its address.")
        return f"{why}\n\n{again}"
