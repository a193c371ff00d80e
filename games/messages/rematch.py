"""What `services.lobby.rematch` says."""

from games.words import N_, Message, Reason


class RematchTooSoon(Reason):
    code = "not_over"
    text = N_("A rematch can be asked for once this game is over.")


class RematchNeedsHost(Reason):
    code = "not_a_host"
    text = N_("On this server only some people can host, so ask your host for the rematch.")


class RematchHasBegun(Reason):
    code = "begun"
    text = N_("The rematch has begun already.")


class InRematchAlready(Reason):
    code = "joined"
    text = N_("You are in the rematch already. It begins when everyone has answered.")


class RematchDealt(Message):
    text = N_("The rematch has begun, and its first mail is on its way.")


class RematchOpened(Message):
    text = N_("The rematch is open, with you as its host. The details are in a mail of their own.")


class RematchJoined(Message):
    host: str
    text = N_("{host:person} has asked for a rematch too, so I have given you your seat in that one.")


class ShareAnAddress(Message):
    who: tuple[str, ...]
    text = N_("{who:person} share an address, so they play as partners.")
